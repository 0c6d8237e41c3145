//! The last few flips of a seal, with the models of each route in one word.
//!
//! It splits on the models of a short route, and its only bound is a greedy packing of routes. That
//! is far weaker than the simplex, but a case costs a thousandth as much.

use super::gaps::Gaps;
use super::proof::SumProof;
use super::routes::{self, ModelSet, Route, bit, models_in};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::trusted::logic::Lit;
use crate::trusted::maze::certificate::case::Case;
use std::cmp::Reverse;

/// The most routes of a packing that may share a model.
const MOST_LOAD: usize = 4;
/// The most routes that a case looks at.
const MOST_DEMANDS: usize = 4096;
/// With this many flips left, a case is worth sorting all its routes by length.
const SORTED_FROM: usize = 5;
/// Past this many routes, the next search starts afresh.
const MOST_ROUTES: usize = 1 << 17;

/// A route is shut by flipping one of `flips`, or by leaving one of `keeps` alone.
#[derive(Clone, Copy)]
struct RouteBits {
    flips: ModelSet,
    keeps: ModelSet,
}

/// A case, and the routes that it has not shut. They are taken from the tier above as needed.
#[derive(Default)]
struct Tier {
    flipped: ModelSet,
    kept: ModelSet,
    open: Vec<u32>,
    /// How many routes of the tier above have been looked at.
    seen: usize,
}

/// An open route, and the models that can still shut it.
type OpenRoute = (ModelSet, u32);

#[derive(Default)]
pub(super) struct Few {
    routes: Vec<Route>,
    rows: Vec<RouteBits>,
    /// One for each flip on the way down.
    tiers: Vec<Tier>,
    /// Of the case that is being looked at: its first demands, and the routes of its last sum.
    demands: Vec<OpenRoute>,
    packed: Vec<u32>,
    steps: usize,
}

/// What a search works with.
pub(super) struct Tools<'t, 'a> {
    pub task: &'a Task,
    pub meter: &'a Meter,
    pub gaps: &'t mut Gaps<'a>,
    pub proof: Option<&'t mut SumProof>,
}

impl Few {
    /// A seal of `case` with at most `spare` more flips, in a maze of at most 128 models.
    pub fn search(
        &mut self,
        case: &Case,
        spare: usize,
        tools: &mut Tools,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        if self.routes.len() > MOST_ROUTES {
            *self = Few::default();
        }
        self.tiers.resize_with(spare + 1, Tier::default);
        let RouteBits { flips, keeps } = RouteBits::of(case.fixed());
        self.enter(0, flips, keeps);
        let seal = self.below(0, tools)?;
        Ok(seal.map(|seal| models_in(seal).collect()))
    }

    fn enter(&mut self, depth: usize, flipped: ModelSet, kept: ModelSet) {
        let tier = &mut self.tiers[depth];
        (tier.flipped, tier.kept, tier.seen) = (flipped, kept, 0);
        tier.open.clear();
    }

    /// Each call flips a model, so they nest only a few deep.
    fn below(&mut self, depth: usize, tools: &mut Tools) -> Result<Option<ModelSet>, Stopped> {
        let spare = self.tiers.len() - 1 - depth;
        let flipped = self.tiers[depth].flipped;
        let (models, number) = loop {
            tools.meter.spend(2 + std::mem::take(&mut self.steps) / 4)?;
            let is_closed = match spare {
                0 | 1 => self.intersect(depth, spare, tools),
                _ => {
                    self.gather(depth, spare);
                    self.pack(depth, spare, tools)
                }
            };
            if is_closed {
                return Ok(None);
            }
            let kept = self.tiers[depth].kept;
            let demands = self
                .demands
                .iter()
                .map(|&(models, number)| (models & !kept, number));
            if let Some(shortest) = demands.min_by_key(|(models, _)| models.count_ones()) {
                break shortest;
            }
            if !self.learn(depth, tools)? {
                return Ok(Some(flipped));
            }
        };
        for model in self.busiest_first(models) {
            if let Some(proof) = &mut tools.proof {
                proof.split(Lit::new(model, true));
            }
            self.enter(depth + 1, flipped | bit(model), self.tiers[depth].kept);
            if let Some(seal) = self.below(depth + 1, tools)? {
                return Ok(Some(seal));
            }
            self.tiers[depth].kept |= bit(model);
        }
        self.packed.clear();
        self.packed.push(number);
        self.log(0, None, tools);
        Ok(None)
    }

    /// A model that has been tried is kept in all the later cases, which gain most from a busy one.
    fn busiest_first(&mut self, models: ModelSet) -> Vec<u32> {
        let mut order = Vec::from_iter(models_in(models));
        self.steps += (8 + order.len()) * self.demands.len() / 2;
        order.sort_by_cached_key(|&model| {
            let model = bit(model);
            Reverse(
                self.demands
                    .iter()
                    .filter(|(models, _)| models & model != 0)
                    .count(),
            )
        });
        order
    }

    /// The route at `place` among those that are open at `depth`.
    #[inline]
    fn open(&mut self, depth: usize, place: usize) -> Option<u32> {
        match self.tiers[depth].open.get(place) {
            Some(&number) => Some(number),
            None => self.take_next(depth),
        }
    }

    fn take_next(&mut self, depth: usize) -> Option<u32> {
        loop {
            let seen = self.tiers[depth].seen;
            let number = match depth {
                0 => (seen < self.rows.len()).then_some(seen as u32)?,
                _ => self.open(depth - 1, seen)?,
            };
            let (row, tier) = (&self.rows[number as usize], &mut self.tiers[depth]);
            tier.seen += 1;
            self.steps += 2;
            if (row.flips & tier.flipped) | (row.keeps & tier.kept) == 0 {
                tier.open.push(number);
                return Some(number);
            }
        }
    }

    /// The models that can still shut an open route, if one of them must be flipped.
    #[inline]
    fn demand(&self, depth: usize, number: u32) -> Option<OpenRoute> {
        let (row, tier) = (&self.rows[number as usize], &self.tiers[depth]);
        (row.keeps & !tier.flipped == 0).then_some((row.flips & !tier.kept, number))
    }

    /// Whether no `spare` flips, at most one, shut all the routes. If some might, they are the
    /// only demand, and all other models are kept.
    fn intersect(&mut self, depth: usize, spare: usize, tools: &mut Tools) -> bool {
        let mut shared = ModelSet::MAX;
        self.packed.clear();
        self.demands.clear();
        let mut place = 0;
        while let Some(number) = self.open(depth, place) {
            place += 1;
            let Some((models, _)) = self.demand(depth, number) else {
                continue;
            };
            if shared & !models != 0 || self.packed.is_empty() {
                shared &= models;
                self.packed.push(number);
            }
            if shared == 0 || spare == 0 {
                self.log(self.packed.len() - spare, None, tools);
                return true;
            }
        }
        if let Some(&number) = self.packed.first() {
            let others = self.rows[number as usize].flips & !self.tiers[depth].kept & !shared;
            self.keep(depth, others, self.packed.len(), tools);
            self.demands.push((shared, number));
        }
        false
    }

    /// Lists the first demands: the more, the more flips are left.
    fn gather(&mut self, depth: usize, spare: usize) {
        let most = 4_usize.saturating_pow(spare as u32 - 1).min(MOST_DEMANDS);
        if spare >= SORTED_FROM {
            while self.take_next(depth).is_some() {}
            let Tier { open, kept, .. } = &mut self.tiers[depth];
            self.steps += 16 * open.len();
            open.sort_by_cached_key(|&number| {
                (self.rows[number as usize].flips & !*kept).count_ones()
            });
        }
        self.demands.clear();
        let mut place = 0;
        while self.demands.len() < most
            && let Some(number) = self.open(depth, place)
        {
            place += 1;
            self.demands.extend(self.demand(depth, number));
        }
        self.steps += 2 * place;
    }

    /// Packs routes so that no model is on more than one, then two, and so on. Says whether they
    /// are more than `spare` flips can shut. Otherwise the models that shut too few are kept.
    fn pack(&mut self, depth: usize, spare: usize, tools: &mut Tools) -> bool {
        // The models on more than 0 routes, on more than 1, and so on.
        let mut above = [0; MOST_LOAD];
        self.packed.clear();
        if self.demands.is_empty() {
            return false;
        }
        for load in 1..=MOST_LOAD.min(2 * spare - 3) {
            let mut full = 0;
            for &(models, number) in &self.demands {
                if models & full != 0 {
                    continue;
                }
                let mut carry = models;
                for tier in &mut above[..load] {
                    (*tier, carry) = (*tier | carry, *tier & carry);
                }
                full = above[load - 1];
                self.packed.push(number);
            }
            self.steps += self.demands.len();
            let Some(slack) = (spare * load).checked_sub(self.packed.len()) else {
                self.log(load, None, tools);
                return true;
            };
            if slack < load {
                let all = ModelSet::MAX >> (ModelSet::BITS - tools.task.maze().model_count());
                let tier = &self.tiers[depth];
                let weak = all & !(above[load - slack - 1] | tier.flipped | tier.kept);
                self.keep(depth, weak, load, tools);
                return false;
            }
        }
        false
    }

    fn keep(&mut self, depth: usize, models: ModelSet, scale: usize, tools: &mut Tools) {
        if models != 0 {
            self.log(scale, Some(models), tools);
            self.tiers[depth].kept |= models;
        }
    }

    /// Writes the sum of the packed routes, which closes the case or makes it keep some models.
    #[inline]
    fn log(&self, scale: usize, kept: Option<ModelSet>, tools: &mut Tools) {
        let Some(proof) = &mut tools.proof else {
            return;
        };
        let term = |&number: &u32| (&self.routes[number as usize], 1);
        let terms = Vec::from_iter(self.packed.iter().map(term));
        match kept {
            None => proof.bound(scale as u32, &terms),
            Some(kept) => {
                let guards = Vec::from_iter(models_in(kept).map(|model| Lit::new(model, false)));
                proof.fix(scale as u32, &terms, &guards);
            }
        }
    }

    /// Adds routes that the flips at `depth` leave open, and says whether there are any.
    fn learn(&mut self, depth: usize, tools: &mut Tools) -> Result<bool, Stopped> {
        let Tier { flipped, kept, .. } = self.tiers[depth];
        let mut found = tools.gaps.past(flipped, kept, tools.meter)?;
        if found.is_empty() {
            found = routes::open(tools.task, &Vec::from_iter(models_in(flipped)), tools.meter)?;
        }
        let is_open = !found.is_empty();
        self.rows
            .extend(found.iter().map(|route| RouteBits::of(&route.shutters)));
        self.routes.extend(found);
        Ok(is_open)
    }
}

impl RouteBits {
    fn of(guards: &[Lit]) -> RouteBits {
        let models = |is_flip| {
            let alike = guards.iter().filter(|guard| guard.is_positive() == is_flip);
            alike.map(|guard| bit(guard.variable())).sum()
        };
        RouteBits {
            flips: models(true),
            keeps: models(false),
        }
    }
}

//! The first seal by branch and cut, for seals of more flips than clause learning can count.
//!
//! The number of flips rises until a seal is found. Then each smaller model is tried in turn, which
//! puts it first in order. A case is closed by a weighted sum of routes, as in a certificate.

use super::node::{Examiner, Prospect, Subproblem};
use super::proof::SumProof;
use super::rough;
use super::routes::ModelSet;
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::bounds::Bounds;
use crate::trusted::logic::Lit;

/// Each case costs a pass over the models, and each search for routes a word for each room.
const MOST_MODELS: u32 = 2000;
const MOST_ROOMS: u32 = 1 << 20;
/// The most numbers that the cases still to come may hold in all. Past that the search gives up.
const MOST_WAITING: usize = 1 << 25;
/// Once this many steps are spent, one for every few goes to finding any seal at all.
const FIRST_DIVE: u64 = 1 << 22;
const DIVE_SHARE: u64 = 4;

/// When the search for few flips is used in place of the simplex.
#[derive(Clone, Copy)]
pub(super) struct FewFlips {
    /// Always, up to this many flips.
    pub always: usize,
    /// Up to this many, if the routes are so long that the simplex shows less than `weak_bound`.
    pub at_most: usize,
    pub weak_bound: f64,
}

impl FewFlips {
    pub const USUAL: FewFlips = FewFlips {
        always: 7,
        at_most: 14,
        weak_bound: 8.5,
    };
}

pub(super) struct BranchAndCut<'a> {
    examiner: Examiner<'a>,
    few: FewFlips,
    /// The node of the case in which every model is free.
    root: Subproblem,
    /// By model: how much keeping it has raised the bound, and how much of a flip that took away.
    gains: Vec<(f64, f64)>,
}

/// A split whose second case, in which the model is kept, is still to come.
struct Fork {
    node: Subproblem,
    fixed: usize,
    flip: Lit,
}

impl<'a> BranchAndCut<'a> {
    /// A search, unless the maze is too large for one.
    pub fn new(task: &'a Task, few: FewFlips, meter: &'a Meter) -> Result<Self, Stopped> {
        let models = task.maze().model_count();
        if models > MOST_MODELS || task.maze().room_count() > MOST_ROOMS {
            return Err(Stopped);
        }
        Ok(BranchAndCut {
            examiner: Examiner::new(task, meter),
            few,
            root: Subproblem::new(task),
            gains: vec![(0.5, 0.5); models as usize + 1],
        })
    }

    /// The first seal of a maze that is open, if it has any.
    pub fn first(&mut self, bounds: &Bounds) -> Result<Option<Vec<u32>>, Stopped> {
        let Some(mut seal) = self.fewest(bounds)? else {
            return Ok(None);
        };
        bounds.raise(seal.len());
        bounds.improve(&seal);
        self.put_first(&mut seal, bounds)?;
        Ok(Some(seal))
    }

    /// The steps which show that no set before `first` is a seal, or that none is at all.
    pub fn prove(mut self, first: Option<&[u32]>) -> Result<SumProof, Stopped> {
        if let Some(seal) = first.filter(|seal| seal.len() > self.few.always) {
            self.examiner.raise(&mut self.root, seal.len())?;
        }
        self.examiner.proof = Some(SumProof::default());
        // If `first` is wrong, the steps will not pass their audit.
        match first {
            Some(seal) => self.put_first(&mut seal.to_vec(), &Bounds::default())?,
            None => drop(self.anywhere(self.models(), false)?),
        }
        Ok(self.examiner.proof.take().unwrap_or_default())
    }

    fn fewest(&mut self, bounds: &Bounds) -> Result<Option<Vec<u32>>, Stopped> {
        let meter = self.examiner.meter;
        let mut best: Option<Vec<u32>> = None;
        let mut next_dive = FIRST_DIVE;
        for most in 1..=self.models() {
            bounds.raise(most);
            if meter.spent() > next_dive {
                next_dive = 2 * meter.spent();
                let steps = meter.spent() / DIVE_SHARE;
                if meter
                    .attempt(steps, || self.dive(&mut best, bounds))?
                    .is_some()
                {
                    break;
                }
            }
            if best.as_ref().is_some_and(|seal| seal.len() == most) {
                break;
            }
            if most > self.few.always {
                self.examiner.case.undo(0);
                if let Prospect::Closed = self.examiner.raise(&mut self.root, most)? {
                    continue;
                }
            }
            if let Some(seal) = self.anywhere(most, self.has_few(most))? {
                return Ok(Some(seal));
            }
        }
        Ok(best)
    }

    /// Finds smaller and smaller seals, until there is none.
    fn dive(&mut self, best: &mut Option<Vec<u32>>, bounds: &Bounds) -> Result<(), Stopped> {
        let (task, meter) = (self.examiner.task, self.examiner.meter);
        if best.is_none() {
            *best = rough::near_entrance(task, meter)?;
            best.iter().for_each(|seal| bounds.improve(seal));
        }
        loop {
            let most = best.as_ref().map_or(self.models(), |seal| seal.len() - 1);
            let Some(seal) = self.anywhere(most, false)? else {
                return Ok(());
            };
            let seal = rough::trimmed(task, seal, meter)?;
            bounds.improve(&seal);
            *best = Some(seal);
        }
    }

    /// Makes `seal`, which has the fewest flips, the first of its size. The models are decided in
    /// ascending order. A set that first differs by an extra one is earlier. One that first lacks
    /// one is so only with fewer flips, which only a proof has yet to rule out.
    fn put_first(&mut self, seal: &mut Vec<u32>, bounds: &Bounds) -> Result<(), Stopped> {
        let size = seal.len();
        let has_few = self.has_few(size);
        let mut node = self.root.clone();
        self.examiner.case.undo(0);
        let shuts = self.shutting_models();
        let mut model = 0;
        while seal.last().is_some_and(|&last| model < last) {
            model += 1;
            let is_free = |search: &Self| search.examiner.case.guard_of(model).is_none();
            if is_free(self) && !has_few {
                self.examiner.examine(&mut node, size)?;
            }
            if !is_free(self) {
                continue;
            }
            let is_in = seal.contains(&model);
            if (!is_in && shuts[model as usize]) || self.examiner.proof.is_some() {
                let fixed = self.examiner.case.fixed().len();
                let mut other = node.clone();
                self.split(&mut other, Lit::new(model, !is_in));
                if let Some(earlier) = self.within(other, size - usize::from(is_in), has_few)? {
                    bounds.improve(&earlier);
                    *seal = earlier;
                }
                self.examiner.case.undo(fixed);
            }
            self.examiner
                .fix(&mut node, Lit::new(model, seal.contains(&model)));
        }
        // What is left holds all of the seal.
        if let Some(proof) = &mut self.examiner.proof {
            proof.bound(1, &[]);
        }
        Ok(())
    }

    fn anywhere(&mut self, most: usize, has_few: bool) -> Result<Option<Vec<u32>>, Stopped> {
        self.examiner.case.undo(0);
        self.within(self.root.clone(), most, has_few)
    }

    /// Some seal of at most `most` flips in the current case, whose node this is.
    fn within(
        &mut self,
        mut node: Subproblem,
        most: usize,
        has_few: bool,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        if has_few && let Some(spare) = most.checked_sub(self.examiner.case.flip_count()) {
            return self.examiner.search_few(spare);
        }
        let mut splits: Vec<Fork> = Vec::new();
        let mut prospect = self.examiner.examine(&mut node, most)?;
        loop {
            match prospect {
                Prospect::Seal(seal) => return Ok(Some(seal)),
                Prospect::Open if let Some(flip) = self.choice(&node) => {
                    if splits.len() * node.simplex.size() > MOST_WAITING {
                        return Err(Stopped);
                    }
                    splits.push(Fork {
                        node: node.clone(),
                        fixed: self.examiner.case.fixed().len(),
                        flip,
                    });
                    self.split(&mut node, flip);
                    prospect = self.examiner.examine(&mut node, most)?;
                    continue;
                }
                Prospect::Open => {
                    if let Some(seal) = self.examiner.try_out(&node, most)? {
                        return Ok(Some(seal));
                    }
                }
                Prospect::Closed => {}
            }
            let Some(split) = splits.pop() else {
                return Ok(None);
            };
            node = split.node;
            self.examiner.case.undo(split.fixed);
            prospect = self.keep(&mut node, split.flip, most)?;
        }
    }

    fn split(&mut self, node: &mut Subproblem, guard: Lit) {
        if let Some(proof) = &mut self.examiner.proof {
            proof.split(guard);
        }
        self.examiner.fix(node, guard);
    }

    /// Examines the second case of a split, and notes what it has gained.
    fn keep(&mut self, node: &mut Subproblem, flip: Lit, most: usize) -> Result<Prospect, Stopped> {
        let (before, taken) = (node.simplex.bound(), node.simplex.value(flip));
        self.examiner.fix(node, !flip);
        let prospect = self.examiner.examine(node, most)?;
        let after = match prospect {
            Prospect::Closed => most as f64,
            _ => node.simplex.bound(),
        };
        let gain = &mut self.gains[flip.variable() as usize];
        *gain = (gain.0 + (after - before).max(0.0), gain.1 + taken.max(0.0));
        Ok(prospect)
    }

    /// The flip to split on: one that is far from decided, and that has been hard to do without.
    fn choice(&self, node: &Subproblem) -> Option<Lit> {
        let score = |flip: Lit| {
            let (gained, taken) = self.gains[flip.variable() as usize];
            node.simplex.value(flip) * node.simplex.value(!flip) * gained / taken
        };
        let flips = self.examiner.undecided().map(|model| Lit::new(model, true));
        flips.max_by(|&a, &b| score(a).total_cmp(&score(b)))
    }

    /// By model: whether its flip shuts any room. If not, no seal of the fewest flips has it.
    fn shutting_models(&self) -> Vec<bool> {
        let task = self.examiner.task;
        let mut shuts = vec![false; self.models() + 1];
        for guard in (1..=task.maze().room_count()).filter_map(|room| task.guard(room)) {
            shuts[guard.variable() as usize] |= !guard.is_positive();
        }
        shuts
    }

    fn has_few(&self, most: usize) -> bool {
        let is_weak = self.root.simplex.bound() < self.few.weak_bound;
        let most_flips = if is_weak {
            self.few.at_most
        } else {
            self.few.always
        };
        most <= most_flips && self.models() <= ModelSet::BITS as usize
    }

    fn models(&self) -> usize {
        self.examiner.task.maze().model_count() as usize
    }
}

//! One case of the branch and cut: routes are added until their weights close it, or no longer
//! raise its bound.

use super::few::{Few, Tools};
use super::gaps::Gaps;
use super::proof::SumProof;
use super::routes::{self, Route};
use super::simplex::{SLIGHT, Simplex};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::trusted::logic::Lit;
use crate::trusted::maze::certificate::case::Case;
use crate::trusted::maze::certificate::sum::{MAX_WEIGHT, Sum};
use std::rc::Rc;

/// The weight that stands for one flip, and how far past the limit a bound must be to survive
/// rounding to that.
const SCALE: f64 = 100_000.0;
const MARGIN: f64 = 0.005;
/// Pivots after which a case is split as it stands.
const MOST_PIVOTS: usize = 20_000;
/// New routes are sought while the last ones made up this share of what the bound lacks.
const WORTHWHILE: f64 = 0.005;
/// The most spare routes that a case hands down.
const MOST_SPARE: usize = 60;

/// What a case hands down to those that it is split into.
#[derive(Clone)]
pub(super) struct Subproblem {
    pub simplex: Simplex,
    /// Routes that are nearly tight.
    spare: Vec<Rc<Route>>,
}

impl Subproblem {
    pub fn new(task: &Task) -> Subproblem {
        Subproblem {
            simplex: Simplex::new(task.maze().model_count()),
            spare: Vec::new(),
        }
    }
}

pub(super) enum Prospect {
    Closed,
    Seal(Vec<u32>),
    Open,
}

pub(super) struct Examiner<'a> {
    pub task: &'a Task,
    pub meter: &'a Meter,
    pub case: Case,
    pub proof: Option<SumProof>,
    gaps: Gaps<'a>,
    few: Few,
    sum: Sum,
}

impl<'a> Examiner<'a> {
    pub fn new(task: &'a Task, meter: &'a Meter) -> Self {
        Examiner {
            task,
            meter,
            case: Case::new(task),
            proof: None,
            gaps: Gaps::new(task),
            few: Few::default(),
            sum: Sum::new(task),
        }
    }

    pub fn fix(&mut self, node: &mut Subproblem, guard: Lit) {
        self.case.fix(guard);
        node.simplex.fix(guard);
    }

    /// A seal of the case with at most `spare` more flips, by the search for few flips.
    pub fn search_few(&mut self, spare: usize) -> Result<Option<Vec<u32>>, Stopped> {
        let mut tools = Tools {
            task: self.task,
            meter: self.meter,
            gaps: &mut self.gaps,
            proof: self.proof.as_mut(),
        };
        self.few.search(&self.case, spare, &mut tools)
    }

    /// Whether the case has a seal of at most `most` flips. If that stays open, it is narrowed.
    pub fn examine(&mut self, node: &mut Subproblem, most: usize) -> Result<Prospect, Stopped> {
        let prospect = self.raise(node, most)?;
        if let Prospect::Open = prospect {
            self.narrow(node, most);
        }
        Ok(prospect)
    }

    /// Raises the bound towards `most` for as long as that pays.
    pub fn raise(&mut self, node: &mut Subproblem, most: usize) -> Result<Prospect, Stopped> {
        let mut last = f64::MIN;
        loop {
            if self.optimise(node, most)? {
                return Ok(Prospect::Closed);
            }
            let bound = node.simplex.bound();
            let has_risen = bound - last > WORTHWHILE * (most as f64 - bound).max(MARGIN);
            last = bound;
            let is_whole = self.is_whole(node);
            if !has_risen && !is_whole {
                break;
            }
            let mut found = self.gaps.at(&node.simplex, &self.case, self.meter)?;
            found.retain(|route| node.simplex.shortfall(route) > SLIGHT);
            if found.is_empty() && is_whole {
                let flips = self.flips(node);
                found = routes::open(self.task, &flips, self.meter)?;
                if found.is_empty() && flips.len() <= most {
                    return Ok(Prospect::Seal(flips));
                }
            }
            // The point has not met those that are known already if rounding has got in the way.
            let is_open = |route: &Rc<Route>| node.simplex.shortfall(route) > SLIGHT;
            let is_stuck = node.spare.iter().any(is_open);
            node.spare.extend(found.into_iter().map(Rc::new));
            if is_stuck || !node.spare.iter().any(is_open) {
                break;
            }
        }
        let Subproblem { simplex, spare } = node;
        spare.sort_by_cached_key(|route| (-simplex.shortfall(route) * SCALE) as i64);
        spare.truncate(MOST_SPARE);
        Ok(Prospect::Open)
    }

    /// Pivots until the known routes are shut, and says whether that has closed the case.
    fn optimise(&mut self, node: &mut Subproblem, most: usize) -> Result<bool, Stopped> {
        let Subproblem { simplex, spare } = node;
        for _ in 0..MOST_PIVOTS {
            let needed = most as f64 + MARGIN - simplex.bound();
            if needed <= 0.0 && self.closes(simplex.weights(), most) {
                return Ok(true);
            }
            self.meter.spend(simplex.size() / 16 + 2 * spare.len())?;
            let Some((shortfall, demand)) = simplex.steepest(spare, &self.case) else {
                break;
            };
            let pivot = simplex.plan(demand, shortfall, &self.case);
            if pivot.gain() >= needed {
                let gain = pivot.gain().min(needed + 0.1);
                if self.closes(simplex.weights_along(&pivot, gain), most) {
                    return Ok(true);
                }
            }
            if pivot.gain().is_infinite() {
                spare.extend(pivot.into_route());
                break;
            }
            spare.extend(simplex.turn(pivot));
        }
        Ok(false)
    }

    /// Adds up `weights` in integers, as an audit does. Returns the slack, the scale and the terms.
    fn weigh<'r>(
        &mut self,
        weights: impl Iterator<Item = (&'r Rc<Route>, f64)>,
        most: usize,
    ) -> (i64, u32, Vec<(&'r Route, u32)>) {
        let weights = Vec::from_iter(weights);
        let heaviest = weights.iter().map(|term| term.1).fold(1.0, f64::max);
        let scale = SCALE.min(f64::from(MAX_WEIGHT) / heaviest).floor();
        self.sum.restart(scale as u32);
        let mut terms = Vec::new();
        for (route, weight) in weights {
            if let weight @ 1.. = (weight * scale).round() as u32 {
                self.sum.add(&route.shutters, weight);
                terms.push((&**route, weight));
            }
        }
        (self.sum.slack(&self.case, most), scale as u32, terms)
    }

    fn closes<'r>(
        &mut self,
        weights: impl Iterator<Item = (&'r Rc<Route>, f64)>,
        most: usize,
    ) -> bool {
        let (slack, scale, terms) = self.weigh(weights, most);
        if slack < 0
            && let Some(proof) = &mut self.proof
        {
            proof.bound(scale, &terms);
        }
        slack < 0
    }

    /// Rules out each guard that the weights make too costly.
    fn narrow(&mut self, node: &mut Subproblem, most: usize) {
        let (slack, scale, terms) = self.weigh(node.simplex.weights(), most);
        let mut forced = Vec::new();
        for model in self.undecided() {
            let flip = Lit::new(model, true);
            let is_forced = |guard: &Lit| self.sum.cost(!*guard) > slack.max(0);
            forced.extend([flip, !flip].into_iter().find(is_forced));
        }
        if !forced.is_empty()
            && let Some(proof) = &mut self.proof
        {
            proof.fix(scale, &terms, &forced);
        }
        for guard in forced {
            self.fix(node, guard);
        }
    }

    /// The models that the case leaves free.
    pub fn undecided(&self) -> impl Iterator<Item = u32> {
        let models = 1..=self.task.maze().model_count();
        models.filter(|&model| self.case.guard_of(model).is_none())
    }

    fn is_whole(&self, node: &Subproblem) -> bool {
        let value = |&model: &u32| node.simplex.value(Lit::new(model, true));
        let mut values = node.simplex.loose().iter().map(value);
        values.all(|value| value.min(1.0 - value) < MARGIN)
    }

    /// The point, rounded to a set of the case.
    fn flips(&self, node: &Subproblem) -> Vec<u32> {
        let is_flipped = |&model: &u32| match self.case.guard_of(model) {
            Some(guard) => guard.is_positive(),
            None => node.simplex.value(Lit::new(model, true)) > 0.5,
        };
        (1..=self.task.maze().model_count())
            .filter(is_flipped)
            .collect()
    }

    /// The seal of a case that leaves no model free, if it is one. It owes nothing to the simplex.
    pub fn try_out(&mut self, node: &Subproblem, most: usize) -> Result<Option<Vec<u32>>, Stopped> {
        let flips = self.flips(node);
        let route = routes::first_open(self.task, &flips, self.meter)?.map(Rc::new);
        let weights = route.iter().map(|route| (route, most as f64 + 1.0));
        Ok((!self.closes(weights, most)).then_some(flips))
    }
}

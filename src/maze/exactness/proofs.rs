//! Arguments that spare the searches their hardest work, which is all about routes. Each either
//! proves its claim or says nothing.

use super::stops::{self, Guide, Stop};
use super::traversal::Traversal;
use super::{accepted, clauses, cuts, demands, induction, numbered, ranks, recognise, witnesses};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::sat::Propagator;
use crate::trusted::logic::{Cnf, Lit};
use std::cmp::Reverse;

/// The steps that an argument may take: a fixed part, and a part per clause.
const QUICK: (u64, u64) = (5_000_000, 500);
const THOROUGH: (u64, u64) = (100_000_000, 400);
/// The steps for listing the demands of routes. They take up to a byte each.
const LISTING: u64 = 1_000_000_000;
/// How many implications may lie between a door and its room, in the order that they are tried.
const DEPTHS: [usize; 2] = [1, 3];
/// A part with more clauses than this for each room is taken to be no simple path.
const PATH_CLAUSES_PER_ROOM: usize = 100;
/// So many of a formula's largest parts are tried on the demands.
const PARTS_TRIED: usize = 4;

pub(super) struct Proofs<'a> {
    task: &'a Task,
    formula: Propagator<'a>,
    traversals: [Traversal; 2],
    /// Stops whose true doors are known to lead on.
    stops: Option<Vec<Stop>>,
    runs_back: bool,
    /// The clauses of the part that has those stops, and of the other parts. No two parts share a
    /// variable but flips. One is dropped once it is known to accept all flips that work.
    about_routes: Vec<usize>,
    other_parts: Vec<Vec<usize>>,
    /// All flips within the limit that the formula accepts open a way out.
    pub is_sound: bool,
}

impl<'a> Proofs<'a> {
    /// Nothing is proved yet.
    pub fn new(task: &'a Task, formula: &'a Cnf, meter: &'a Meter) -> Result<Self, Stopped> {
        let formula = Propagator::new(formula, meter)?;
        Ok(Proofs {
            task,
            traversals: Traversal::both(task.maze()),
            stops: None,
            runs_back: false,
            about_routes: Vec::new(),
            other_parts: {
                let is_own = |variable| variable > task.maze().model_count();
                let mut parts = clauses::parts(formula.cnf, is_own);
                parts.retain(|part| !is_about_excess(task, formula.cnf, part));
                parts
            },
            formula,
            is_sound: false,
        })
    }

    /// Whether the formula is proved right about routes, by its stops.
    pub fn is_right_about_routes(&self) -> bool {
        self.is_sound && self.stops.is_some() && self.about_routes.is_empty()
    }

    /// The clauses that may forbid flips that work.
    pub fn doubtful(&self) -> Cnf {
        let indices = self.other_parts.iter().flatten().chain(&self.about_routes);
        self.extract(indices.copied().collect())
    }

    /// Clauses that are likely to hold the counter, and little about routes.
    pub fn counting(&self) -> Cnf {
        let cnf = self.formula.cnf;
        let direct = (0..cnf.len()).filter(|&index| is_about_excess(self.task, cnf, &[index]));
        self.extract(direct.chain(self.other_parts.concat()).collect())
    }

    fn extract(&self, mut indices: Vec<usize>) -> Cnf {
        indices.sort_unstable();
        let subset = clauses::subset(self.formula.cnf, indices);
        clauses::renumbered(&subset, self.task.maze().model_count())
    }

    fn budget(&self, (fixed, per_clause): (u64, u64)) -> u64 {
        fixed + per_clause * self.formula.cnf.len() as u64
    }

    /// Whether each part is small enough to be a simple path.
    pub fn may_be_a_path(&self) -> bool {
        let most = PATH_CLAUSES_PER_ROOM * self.traversals[0].size();
        let mut parts = self.other_parts.iter().chain([&self.about_routes]);
        parts.all(|part| part.len() <= most)
    }

    /// Under a low limit, tries to derive a cut for each trapped set of flips.
    pub fn derive_cuts(&mut self) -> Result<(), Stopped> {
        let (task, meter, budget) = (self.task, self.formula.meter, self.budget(THOROUGH));
        if task.flip_limit() <= demands::LOW_LIMIT {
            let by_cuts = || cuts::are_all_implied(task, &mut self.formula);
            self.is_sound |= meter.attempt(budget, by_cuts)? == Some(true);
        }
        Ok(())
    }

    /// Looks for the formula's rooms and doors, and compares them with a simple path.
    pub fn follow_stops(&mut self) -> Result<(), Stopped> {
        let (task, meter, budget) = (self.task, self.formula.meter, self.budget(QUICK));
        for (depth, heading) in DEPTHS
            .into_iter()
            .flat_map(|depth| [(depth, 0), (depth, 1)])
        {
            let guess = || recognise::guess(task, &self.formula, &self.traversals[heading], depth);
            if let Some(stops) = meter.attempt(budget, guess)?.flatten() {
                self.try_stops(stops, heading)?;
            }
            if self.stops.is_some() {
                break;
            }
        }
        let rooms = self.traversals[0].size();
        if !self.is_right_about_routes() && self.may_be_a_path() {
            let guess = || numbered::guess(task, self.formula.cnf, meter);
            if let Some(stops) = meter.attempt(budget, guess)?.filter(|it| it.len() <= rooms) {
                self.try_stops(stops, 0)?;
            }
        }
        Ok(())
    }

    /// Proves what it can from a guess, and keeps the first whose doors lead on.
    fn try_stops(&mut self, stops: Vec<Stop>, heading: usize) -> Result<(), Stopped> {
        let (task, meter, budget) = (self.task, self.formula.meter, self.budget(QUICK));
        let (formula, traversal) = (&mut self.formula, &self.traversals[heading]);
        let leads_on =
            meter.attempt(budget, || stops::lead_on(task, formula, traversal, &stops))?;
        if leads_on != Some(true) {
            return Ok(());
        }
        let is_simple = meter.attempt(budget, || stops::are_entered_once(formula, &stops))?;
        self.is_sound |= is_simple == Some(true);

        if self.stops.is_none() {
            let first_door = stops[0].doors.first().map(|door| door.0);
            let clause = first_door.and_then(|door| formula.holding.of(door).next());
            let has_stops = |part: &Vec<usize>| clause.is_some_and(|it| part.contains(&it));
            if let Some(place) = self.other_parts.iter().position(has_stops) {
                self.about_routes = self.other_parts.swap_remove(place);
            }
        }
        if is_simple == Some(true) {
            let part = clauses::subset(formula.cnf, self.about_routes.iter().copied());
            let allow = || stops::allow_every_way_out(task, &part, traversal, &stops, meter);
            if meter.attempt(budget, allow)? == Some(true) {
                self.about_routes.clear();
            }
        }
        if self.stops.is_none() {
            self.stops = Some(stops);
            self.runs_back = heading == 1;
        }
        Ok(())
    }

    /// Tries the arguments for soundness that need no simple path.
    pub fn rule_out_loops(&mut self) -> Result<(), Stopped> {
        let (task, formula, budget) = (self.task, &self.formula, self.budget(THOROUGH));
        if !self.is_sound
            && let Some(stops) = &self.stops
        {
            let by_ranks = || ranks::forbid_cycles(formula, task.maze().model_count(), stops);
            self.is_sound = formula.meter.attempt(budget, by_ranks)? == Some(true);
        }
        if !self.is_sound {
            let by_steps = || induction::forces_a_way_out(task, formula, &self.traversals);
            self.is_sound = formula.meter.attempt(budget, by_steps)? == Some(true);
        }
        Ok(())
    }

    /// Tries the parts that may be about routes on the demand of each route.
    pub fn serve_routes(&mut self) -> Result<(), Stopped> {
        let (task, meter) = (self.task, self.formula.meter);
        if self.stops.is_some() && self.about_routes.is_empty() {
            return Ok(());
        }
        let list = || demands::of_routes(task, &self.traversals[0], meter);
        let Some(demands) = meter.attempt(LISTING, list)? else {
            return Ok(());
        };
        if let Some(stops) = &self.stops {
            let part = clauses::subset(self.formula.cnf, self.about_routes.iter().copied());
            let guide = Guide::new(stops, self.runs_back);
            if witnesses::serve_all(task, &part, &demands, &guide, meter)? {
                self.about_routes.clear();
            }
            return Ok(());
        }
        let is_flip = |literal: &Lit| literal.variable() <= task.maze().model_count();
        let cnf = self.formula.cnf;
        self.other_parts.sort_by_cached_key(|part| {
            let mut literals = part.iter().flat_map(|&index| cnf.clause(index));
            Reverse((literals.any(is_flip), part.len()))
        });
        for place in (0..self.other_parts.len().min(PARTS_TRIED)).rev() {
            let part = self.extract(self.other_parts[place].clone());
            if witnesses::serve_all(task, &part, &demands, &Guide::default(), meter)? {
                self.other_parts.swap_remove(place);
            }
        }
        Ok(())
    }
}

/// Whether `part` is one clause that only forbids more flips than the limit.
fn is_about_excess(task: &Task, formula: &Cnf, part: &[usize]) -> bool {
    matches!(*part, [only] if accepted::forbids_excess(task, formula.clause(only)))
}

//! Arguments that spare the searches their hardest work, which is all about routes. Each either
//! proves its claim or says nothing.

use super::parts::OpenParts;
use super::stops::{self, Guide, Stop};
use super::traversal::Traversal;
use super::{cuts, demands, induction, numbered, ranks, recognise};
use crate::effort::{Cancel, Meter, Stopped};
use crate::engines::side_by_side;
use crate::maze::Task;
use crate::sat::Propagator;
use crate::trusted::logic::Cnf;

/// The steps that an argument may take: a fixed part, and a part per clause.
const QUICK: (u64, u64) = (5_000_000, 500);
const THOROUGH: (u64, u64) = (100_000_000, 400);
/// How many implications may lie between a door and its room, in the order that they are tried.
const DEPTHS: [usize; 2] = [1, 3];
/// A part with more clauses than this for each room is taken to be no simple path.
const PATH_CLAUSES_PER_ROOM: usize = 100;

pub(super) struct Proofs<'a> {
    task: &'a Task,
    formula: Propagator<'a>,
    traversals: [Traversal; 2],
    /// Stops whose true doors are known to lead on.
    stops: Option<Vec<Stop>>,
    runs_back: bool,
    pub parts: OpenParts<'a>,
    /// All flips within the limit that the formula accepts open a way out.
    pub is_sound: bool,
}

impl<'a> Proofs<'a> {
    /// Nothing is proved yet.
    pub fn new(task: &'a Task, formula: &'a Cnf, meter: &'a Meter) -> Result<Self, Stopped> {
        Ok(Proofs {
            task,
            traversals: Traversal::both(task.maze()),
            stops: None,
            runs_back: false,
            parts: OpenParts::new(task, formula),
            formula: Propagator::new(formula, meter)?,
            is_sound: false,
        })
    }

    /// Whether the formula is proved right about routes, by its stops.
    pub fn is_right_about_routes(&self) -> bool {
        self.is_sound && self.stops.is_some() && self.parts.about_routes.is_empty()
    }

    fn budget(&self, (fixed, per_clause): (u64, u64)) -> u64 {
        fixed + per_clause * self.formula.cnf.len() as u64
    }

    /// Whether each part is small enough to be a simple path.
    pub fn may_be_a_path(&self) -> bool {
        let most = PATH_CLAUSES_PER_ROOM * self.traversals[0].size();
        self.parts.largest() <= most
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
            if let Some(clause) = clause {
                self.parts.take_as_about_routes(clause);
            }
        }
        if is_simple == Some(true) {
            let part = self.parts.route_clauses();
            let allow = || stops::allow_every_way_out(task, &part, traversal, &stops, meter);
            if meter.attempt(budget, allow)? == Some(true) {
                self.parts.about_routes.clear();
            }
        }
        if self.stops.is_none() {
            self.stops = Some(stops);
            self.runs_back = heading == 1;
        }
        Ok(())
    }

    /// Tries the arguments that need no simple path. Neither kind rests on the other, so those for
    /// soundness run beside the one for completeness.
    pub fn argue_thoroughly(&mut self, cancel: &Cancel) -> Result<(), Stopped> {
        let (task, formula, budget) = (self.task, &self.formula, self.budget(THOROUGH));
        let (stops, traversals) = (self.stops.as_deref(), &self.traversals);
        let rule_out_loops = || {
            if !self.is_sound
                && let Some(stops) = stops
            {
                let by_ranks = || ranks::forbid_cycles(formula, task.maze().model_count(), stops);
                self.is_sound = formula.meter.attempt(budget, by_ranks)? == Some(true);
            }
            if !self.is_sound {
                let by_steps = || induction::forces_a_way_out(task, formula, traversals);
                self.is_sound = formula.meter.attempt(budget, by_steps)? == Some(true);
            }
            Ok(())
        };
        let guide = stops.map(|stops| Guide::new(stops, self.runs_back));
        let serve_routes = || {
            self.parts
                .serve_routes(&traversals[0], guide, &Meter::new(cancel))
        };
        let (here, there) = side_by_side(rule_out_loops, serve_routes);
        here.and(there)
    }
}

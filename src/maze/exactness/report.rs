//! What checking an encoding finds, in the maze's words.

use crate::maze::explain::{blocking_rooms, room_list, rooms_json, route_text};
use crate::maze::{Answer, Task, Walker};
use crate::trusted::logic::Cnf;
use crate::trusted::text::counted;
use serde_json::{Value, json};
use std::fmt;

/// How the sets of flips that a formula accepts compare with those that work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exactness {
    /// They are the same.
    Exact,
    /// The first set on which they differ is accepted, and does not work.
    Unsound,
    /// The first set on which they differ works, and is not accepted.
    Incomplete,
}

impl fmt::Display for Exactness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Exactness::Exact => "exact",
            Exactness::Unsound => "unsound",
            Exactness::Incomplete => "incomplete",
        })
    }
}

/// The verdict on a formula. It displays as `promet check-encoding` prints it, and that text
/// depends only on the task and the formula, so it can be kept as a snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactnessReport {
    task: Task,
    variables: usize,
    clauses: usize,
    flips: Option<Vec<u32>>,
    route: Option<Vec<u32>>,
    blocking: Vec<u32>,
}

impl ExactnessReport {
    /// The report on a formula that errs first on `flips`, if at all. They are replayed by BFS.
    pub(super) fn new(task: &Task, formula: &Cnf, flips: Option<Vec<u32>>) -> ExactnessReport {
        let replay = |flips: &Vec<u32>| Walker::new(task).shortest_route(flips);
        let route = flips.as_ref().and_then(replay);
        let trapping = flips.as_ref().filter(|_| route.is_none());
        ExactnessReport {
            task: task.clone(),
            variables: formula.variables() as usize,
            clauses: formula.len(),
            blocking: trapping.map_or(Vec::new(), |flips| blocking_rooms(task, flips)),
            flips,
            route,
        }
    }

    /// Whether the formula is exact, and if not, how it first errs.
    pub fn verdict(&self) -> Exactness {
        match (&self.flips, &self.route) {
            (None, _) => Exactness::Exact,
            (Some(flips), Some(_)) if flips.len() <= self.task.flip_limit() => {
                Exactness::Incomplete
            }
            (Some(_), _) => Exactness::Unsound,
        }
    }

    /// The first set of flips, in hack order, on which the formula errs; `None` if it is exact.
    pub fn flips(&self) -> Option<&[u32]> {
        self.flips.as_deref()
    }

    /// A shortest way out under those flips, if there is one.
    pub fn route(&self) -> Option<&[u32]> {
        self.route.as_deref()
    }

    /// If those flips leave no way out: the blocked rooms that one can get as far as, ascending.
    pub fn blocking(&self) -> &[u32] {
        &self.blocking
    }

    /// The number of variables that the formula declares.
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    /// The number of its clauses.
    pub fn clause_count(&self) -> usize {
        self.clauses
    }

    /// What the formula gets wrong, unless it is exact.
    fn reason(&self) -> Option<String> {
        let task = &self.task;
        let flips = self.flips.as_ref()?;
        Some(match &self.route {
            Some(route) if self.verdict() == Exactness::Incomplete => format!(
                "the formula forbids these flips, which get out by {}",
                route_text(task, route)
            ),
            Some(_) => format!(
                "the formula accepts {}, and the limit is {}",
                counted(flips.len(), "flip"),
                task.flip_limit()
            ),
            None if self.blocking.is_empty() => {
                "the formula accepts these flips, but the doors never lead to an exit".into()
            }
            None => format!(
                "the formula accepts these flips, but every way is blocked at {}",
                room_list(task, &self.blocking)
            ),
        })
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "verdict": self.verdict().to_string(),
            "flips": self.flips,
            "reason": self.reason(),
            "route": self.route.as_ref().map(|route| rooms_json(&self.task, route)),
            "blocking": rooms_json(&self.task, &self.blocking),
            "variables": self.variables,
            "clauses": self.clauses,
        })
    }
}

/// A line per fact, with no line break after the last.
impl fmt::Display for ExactnessReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rooms = counted(self.task.maze().room_count(), "room");
        let models = counted(self.task.maze().model_count(), "model");
        let variables = counted(self.variables, "variable");
        let clauses = counted(self.clauses, "clause");
        writeln!(f, "verdict: {}", self.verdict())?;
        writeln!(f, "task: {}, on {rooms} and {models}", self.task.question())?;
        write!(f, "formula: {variables} and {clauses}")?;
        if let (Some(flips), Some(reason)) = (&self.flips, self.reason()) {
            write!(f, "\ncounterexample: {}", Answer::Flip(flips.clone()))?;
            write!(f, "\nreason: {reason}")?;
        }
        Ok(())
    }
}

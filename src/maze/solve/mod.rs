//! Answering a task: ask the engines, compare them, and replay the route.

mod outside;
mod stream;
#[cfg(test)]
mod tests;

pub(crate) use stream::{Event, Stream};

use super::bounds::{Bounds, Known};
use super::reference::{self, Walker};
use super::sat::{self, Tuning};
use super::{Answer, Method, Question, Task};
use crate::effort::{Cancel, Meter, Stopped};
use crate::engines::{Engine, consult};
use crate::sat::outside::OutsideSolver;
use crate::trusted::maze::certificate::routes;

/// Under `auto`, both engines always finish a hack of up to 2 flips on this many rooms, and a check
/// on this many.
const ALWAYS_BOTH_HACK: u32 = 1000;
const ALWAYS_BOTH_CHECK: u32 = 100;
/// Under `auto`, a check on more rooms than this goes to BFS alone.
const LARGEST_SAT_CHECK: u32 = 10_000;
/// The steps that the slower engine may take under `auto`: a fixed part, and a part per room.
const BUDGET: u64 = 500_000;
const BUDGET_PER_ROOM: u64 = 4;

/// An answer, with what supports it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The answer.
    pub answer: Answer,
    /// The rooms of a shortest way out under the answer's flips, if there is one. It has been
    /// replayed, and is the same whichever engine answered.
    pub route: Option<Vec<u32>>,
    /// The methods that reached this answer: two if it was cross-validated.
    pub engines: Vec<Method>,
    /// Whether a SAT solver took part in choosing this answer. It is false where another
    /// [`Method`] took the solver's place, so count [`engines`](Self::engines) to see whether the
    /// answer was cross-validated.
    pub by_sat: bool,
    /// Whether the BFS reference reached this answer.
    pub by_bfs: bool,
}

/// Why there is no [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The engines gave different answers, which is a bug in promet.
    #[error("the engines disagree: SAT says `{sat}`, BFS says `{bfs}`")]
    #[non_exhaustive]
    Disagreement {
        /// The SAT engine's answer.
        sat: Answer,
        /// The BFS reference's answer.
        bfs: Answer,
    },
    /// An answer failed its replay or its audit, which is a bug in promet.
    #[error("the engines say `{answer}`, but {reason}")]
    #[non_exhaustive]
    Unconfirmed {
        /// The answer that failed.
        answer: Answer,
        /// What failed.
        reason: String,
    },
    /// The [`Cancel`] signal was raised. For a hack, this is what was known by then.
    #[error("the work was stopped before it had an answer")]
    Stopped(Known),
    /// A check that the SAT engine was required to answer, or a proof, needs too large a formula.
    #[error("the formula for this task would be too large")]
    TooLarge,
    /// An outside solver failed, or said something false.
    #[error("the solver failed: {0}")]
    Outside(String),
}

/// Answers tasks.
///
/// ```
/// use promet::maze::{Answer, Script, Solver};
/// use promet::{Cancel, Engine};
/// use std::time::Duration;
///
/// let a_minute = Cancel::after(Duration::from_secs(60));
/// let solver = Solver::new().engine(Engine::Both).cancel_on(a_minute);
/// let task = Script::new("tree 2  1 2 0 0  config 0 1  hack".as_bytes()).next().unwrap()?;
/// let solution = solver.solve(&task)?;
/// assert_eq!(solution.answer, Answer::Flip(vec![1]));
/// assert!(solution.by_sat && solution.by_bfs);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    pub(super) cancel: Cancel,
    pub(super) tuning: Tuning,
    outside: Option<OutsideSolver>,
}

/// Answers `task` with the default [`Solver`].
pub fn solve(task: &Task) -> Result<Solution, SolveError> {
    Solver::new().solve(task)
}

impl Solver {
    /// A solver with [`Engine::Auto`] that is never cancelled.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Chooses the engines.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Solver {
        Solver { engine, ..self }
    }

    /// Stops all of this solver's work once `cancel` is raised.
    #[must_use]
    pub fn cancel_on(self, cancel: Cancel) -> Solver {
        Solver { cancel, ..self }
    }

    /// Answers `task`, on two threads, and on rayon's pool while it counts a cover. Nothing is
    /// still running when it returns.
    pub fn solve(&self, task: &Task) -> Result<Solution, SolveError> {
        self.solve_reporting(task, &Bounds::default())
    }

    /// As [`Solver::solve`], keeping `bounds` up to date for whoever watches.
    pub(crate) fn solve_reporting(
        &self,
        task: &Task,
        bounds: &Bounds,
    ) -> Result<Solution, SolveError> {
        if let Some(outside) = self.outside_for(task) {
            return Ok(self.solve_outside(outside, task, bounds)?.0);
        }
        let (engine, budget) = self.plan(task);
        // A task that both engines always finish is varisat's to the end.
        let first_try = if budget.is_some() {
            self.tuning.first_try
        } else {
            u64::MAX
        };
        let tuning = Tuning {
            first_try,
            ..self.tuning
        };
        let sat = |meter: &Meter| sat::answer(task, tuning, bounds, meter);
        let bfs = |meter: &Meter| {
            let search = || reference::answer(task, bounds, meter);
            let is_cover = || !tuning.walks(task) && sat::is_cover(task);
            match budget {
                // Past its budget it is no match for counting, which can use its core.
                Some(budget) if engine == Engine::Auto && is_cover() => {
                    meter.attempt(budget, search)?.ok_or(Stopped)
                }
                _ => search(),
            }
        };
        self.cross_validate(task, bounds, sat, bfs)
    }

    fn cross_validate(
        &self,
        task: &Task,
        bounds: &Bounds,
        sat: impl FnOnce(&Meter) -> Result<(Answer, Method), sat::Unfinished>,
        bfs: impl FnOnce(&Meter) -> Result<Answer, Stopped> + Send,
    ) -> Result<Solution, SolveError> {
        if self.cancel.is_cancelled() {
            return Err(SolveError::Stopped(bounds.at_stop(task)));
        }
        let mut engines = Vec::new();
        let mut is_too_large = false;
        let sat = |meter: &Meter| match sat(meter) {
            Ok((answer, method)) => {
                engines.push(method);
                Ok(answer)
            }
            Err(failure) => {
                is_too_large = matches!(failure, sat::Unfinished::TooLarge);
                Err(Stopped)
            }
        };
        let (engine, budget) = self.plan(task);
        let findings = match consult(engine, budget, &self.cancel, sat, bfs) {
            Ok(findings) => findings,
            Err(Stopped) if is_too_large => return Err(SolveError::TooLarge),
            Err(Stopped) => return Err(SolveError::Stopped(bounds.at_stop(task))),
        };
        if findings.reference.is_some() {
            engines.push(Method::Bfs);
        }
        let answer = findings
            .agree()
            .map_err(|[sat, bfs]| SolveError::Disagreement { sat, bfs })?;
        Solution::replayed(task, answer, engines)
    }

    /// The engines to ask, and their budget unless the task is small enough to need none.
    fn plan(&self, task: &Task) -> (Engine, Option<u64>) {
        let rooms = task.maze().room_count();
        let is_check = task.question() == Question::Check;
        let is_small = match is_check {
            true => rooms <= ALWAYS_BOTH_CHECK,
            false => rooms <= ALWAYS_BOTH_HACK && task.flip_limit() <= 2,
        };
        let budget = (!is_small).then_some(BUDGET + BUDGET_PER_ROOM * u64::from(rooms));
        if self.engine == Engine::Auto && is_check && rooms > LARGEST_SAT_CHECK {
            return (Engine::Bfs, budget);
        }
        (self.engine, budget)
    }
}

impl Solution {
    /// The solution with `answer`, once its route has been found and replayed.
    pub(super) fn replayed(
        task: &Task,
        answer: Answer,
        engines: Vec<Method>,
    ) -> Result<Solution, SolveError> {
        match replayed_route(task, &answer) {
            Ok(route) => Ok(Solution {
                answer,
                route,
                by_sat: engines.contains(&Method::Sat),
                by_bfs: engines.contains(&Method::Bfs),
                engines,
            }),
            Err(reason) => Err(SolveError::Unconfirmed { answer, reason }),
        }
    }
}

fn replayed_route(task: &Task, answer: &Answer) -> Result<Option<Vec<u32>>, String> {
    if matches!(answer, Answer::Trapped | Answer::Impossible) {
        return Ok(None);
    }
    let route = Walker::new(task)
        .shortest_route(answer.flips())
        .ok_or("BFS finds no way out")?;
    if matches!(*answer, Answer::Exit(rooms) if rooms as usize != route.len()) {
        return Err(format!(
            "BFS finds a shortest route of {}",
            crate::trusted::text::counted(route.len(), "room")
        ));
    }
    routes::replay(task, answer.flips(), &route)?;
    Ok(Some(route))
}

impl Bounds {
    /// What is known about `task` once the work has stopped. A hack is kept only with its route.
    pub(crate) fn at_stop(&self, task: &Task) -> Known {
        if task.question() != Question::Check && self.get().best.is_none() {
            sat::guess(task, self);
        }
        let mut known = self.get();
        if let Some(best) = &known.best {
            let route = Walker::new(task).shortest_route(best);
            known.route = route.filter(|route| routes::replay(task, best, route).is_ok());
        }
        if known.route.is_none() {
            known.best = None;
        }
        known
    }
}

//! Judges what a solver printed for one of our formulas.
//!
//! A model is checked against the clauses and replayed in the maze, which needs no search. Only a
//! claim that something does not exist, or one that comes without a model, needs the task proved.

use crate::effort::{Cancel, Meter, Stopped};
use crate::maze::explain::{blocking_rooms, room_list, route_text};
use crate::maze::{
    Answer, EncodeError, Encoder, Known, Question, SolveError, Solver, Task, Walker, hack_order,
};
use crate::sat::output::{SolverOutput, SolverStatus, ValueLines, ValueStyle};
use crate::sat::{self, Cardinality, Formula};
use crate::trusted::logic::{Lit, Terminated};
use crate::trusted::text::{ReadError, counted};
use serde_json::{Value, json};
use std::fmt;
use std::io::{self, Read};

/// A task, and how its formula was written.
pub(crate) struct ClaimJudge<'a> {
    pub task: &'a Task,
    pub encoder: &'a Encoder,
    /// If not, the number of values may show that the counter is not the encoder's.
    pub is_counter_known: bool,
    /// Whether the values must satisfy every clause as they stand, as the competitions demand.
    pub strict: bool,
    pub solver: &'a Solver,
    pub cancel: &'a Cancel,
}

/// Whether a solver's claim is true, and why.
pub(crate) struct ClaimVerdict {
    pub status: Option<SolverStatus>,
    /// The flips of the model, if the task is a hack and the model holds.
    pub flips: Option<Vec<u32>>,
    pub reason: Result<String, String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClaimError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Encode(#[from] EncodeError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The verdict depends on the counter, and the values do not show which it is.
    #[error(
        "the values are a model with `--cardinality {0}`, and not with every counter that they \
         could be for; give the --cardinality of the formula, which may be `default`"
    )]
    WhichCounter(String),
}

impl From<Stopped> for ClaimError {
    fn from(Stopped: Stopped) -> Self {
        SolveError::Stopped(Known::default()).into()
    }
}

/// What a model of the formula says.
struct Witness {
    flips: Vec<u32>,
    cost: usize,
    /// The counter that the values were taken to be for, if it is not the encoder's.
    counter: Option<Cardinality>,
}

/// The reason for a true claim or a false one, unless the work failed.
type Reasoned<T = String> = Result<Result<T, String>, ClaimError>;

impl ClaimJudge<'_> {
    pub fn judge(&self, output: impl Read) -> Result<ClaimVerdict, ClaimError> {
        // Options that do not fit the task are bad usage, whatever the output says.
        let formula = self.encoder.encode(self.task)?;
        let mut verdict = ClaimVerdict {
            status: None,
            flips: None,
            reason: Err("the output has no line such as `s SATISFIABLE`".into()),
        };
        let output = match SolverOutput::read(output) {
            Ok(output) => output,
            Err(ReadError::Io(error)) => return Err(error.into()),
            Err(ReadError::Syntax(error)) => {
                verdict.reason = Err(format!("the output is malformed at {error}"));
                return Ok(verdict);
            }
        };
        verdict.status = output.status;
        verdict.reason = match (output.status, &output.values) {
            (None, _) => return Ok(verdict),
            (Some(SolverStatus::Unknown), _) => {
                Err("the solver gave up, and claims nothing".into())
            }
            (Some(SolverStatus::Unsatisfiable), _) => self.unsatisfiable(&output)?,
            (Some(_), None) => self.without_values(&output)?,
            (Some(_), Some(values)) => match self.witness(&formula, values)? {
                Err(fault) => Err(fault),
                Ok(witness) => {
                    verdict.flips = self.is_hack().then(|| witness.flips.clone());
                    let reason = self.with_witness(&output, &witness)?;
                    reason.map(|reason| reason + &aside(witness.counter))
                }
            },
        };
        Ok(verdict)
    }

    fn is_hack(&self) -> bool {
        self.task.question() != Question::Check
    }

    /// The proved answer, and the formula's optimum unless it is unsatisfiable.
    fn truth(&self) -> Result<(Answer, Option<usize>), SolveError> {
        let mut proved = self.solver.prove(std::slice::from_ref(self.task))?;
        let answer = proved.solutions.remove(0).answer;
        let optimum = match (&answer, &self.encoder.better_than) {
            (Answer::Trapped | Answer::Impossible, _) => None,
            (&Answer::Exit(rooms), _) => {
                let fits = self.encoder.max_rooms.is_none_or(|most| rooms <= most);
                fits.then_some(rooms as usize)
            }
            (Answer::Flip(best), Some(Answer::Flip(bound))) => {
                let is_better = hack_order(best) < hack_order(bound);
                is_better.then_some(best.len())
            }
            (Answer::Flip(best), _) => Some(best.len()),
        };
        Ok((answer, optimum))
    }

    fn unsatisfiable(&self, output: &SolverOutput) -> Reasoned {
        if output.values.is_some() || output.cost.is_some() {
            return Ok(Err("the output also gives a solution".into()));
        }
        Ok(match self.truth()? {
            (answer, None) => Ok(format!("the answer is `{answer}`")),
            (answer, Some(_)) => Err(format!("the formula has a model: the answer is `{answer}`")),
        })
    }

    fn without_values(&self, output: &SolverOutput) -> Reasoned {
        if self.strict {
            return Ok(Err("the output gives no values".into()));
        }
        let (answer, optimum) = self.truth()?;
        let Some(optimum) = optimum.map(|optimum| optimum as i64) else {
            return Ok(Err(format!(
                "the formula has no model: the answer is `{answer}`"
            )));
        };
        let is_optimum = output.status == Some(SolverStatus::Optimum);
        Ok(match output.cost {
            None if is_optimum => Err("the output gives neither a cost nor values".into()),
            Some(cost) if cost < optimum || (is_optimum && cost > optimum) => Err(format!(
                "the optimum is {optimum}, not {cost}: the answer is `{answer}`"
            )),
            Some(cost) if cost > optimum => Err(format!(
                "no values show a model of cost {cost}, and the optimum is {optimum}"
            )),
            _ => Ok(format!("no values are given, and the answer is `{answer}`")),
        })
    }

    fn with_witness(&self, output: &SolverOutput, witness: &Witness) -> Reasoned {
        let cost = witness.cost;
        if let Some(stated) = output.cost.filter(|&stated| stated != cost as i64) {
            return Ok(Err(format!("the values cost {cost}, not {stated}")));
        }
        let Some(route) = Walker::new(self.task).shortest_route(&witness.flips) else {
            let answer = Answer::Flip(witness.flips.clone());
            let reason = "its formula has a model, and BFS finds no way out".into();
            return Err(SolveError::Unconfirmed { answer, reason }.into());
        };
        let route = route_text(self.task, &route);
        let works = if self.is_hack() {
            format!(
                "`{}` gets out by {route}",
                Answer::Flip(witness.flips.clone())
            )
        } else {
            format!("one gets out by {route}")
        };
        if output.status != Some(SolverStatus::Optimum) {
            return Ok(Ok(works));
        }
        let (answer, optimum) = self.truth()?;
        Ok(if optimum != Some(cost) {
            Err(format!("the values cost {cost}, and `{answer}` costs less"))
        } else if answer.flips() == witness.flips {
            Ok(format!("{works}, and the answer is `{answer}`"))
        } else {
            Ok(format!("{works}; `{answer}` is as short and comes earlier"))
        })
    }

    /// What `values` say, if they are a model.
    ///
    /// Where the counter is not known, they are held to each whose formula ends at their last
    /// variable, or failing that has room for it. The default is believed if it is among those.
    /// Otherwise they must all agree, since wrong values for one may be a model with another.
    fn witness(&self, formula: &Formula, values: &ValueLines) -> Reasoned<Witness> {
        let default = self.witness_of(formula, values)?;
        let has_counter = formula.size_without_counter().1 < formula.clause_count();
        let last = values.literals.iter().map(|l| l.variable()).max();
        let last = last.unwrap_or(0) as usize;
        let default_fits = formula.variable_count() == last;
        if self.is_counter_known
            || !has_counter
            || values.style == ValueStyle::Names
            || (default_fits && default.is_ok())
        {
            return Ok(default);
        }

        let encode = |counter| self.encoder.clone().cardinality(counter).encode(self.task);
        let others = Cardinality::ALL.into_iter();
        let mut others: Vec<_> = others.filter_map(|c| Some((c, encode(c).ok()?))).collect();
        others.retain(|(_, other)| other.variable_count() >= last);
        let any_fits = default_fits || others.iter().any(|it| it.1.variable_count() == last);
        others.retain(|(_, other)| !any_fits || other.variable_count() == last);
        let may_be_default = default_fits || (!any_fits && formula.variable_count() > last);
        if may_be_default && default.is_ok() {
            return Ok(default);
        }

        let (mut models, mut faults) = (Vec::new(), Vec::new());
        for (counter, other) in others {
            match self.witness_of(&other, values)? {
                Ok(witness) => models.push((counter, witness)),
                Err(fault) => faults.push(fault + &aside(Some(counter))),
            }
        }
        match (models.into_iter().next(), faults.into_iter().next()) {
            (Some((counter, witness)), None) if !may_be_default => {
                let counter = Some(counter);
                Ok(Ok(Witness { counter, ..witness }))
            }
            (Some((counter, _)), _) => Err(ClaimError::WhichCounter(counter.to_string())),
            (None, _) if default.is_ok() => Err(ClaimError::WhichCounter("default".into())),
            (None, Some(fault)) if !may_be_default => Ok(Err(fault)),
            (None, _) => Ok(default),
        }
    }

    fn witness_of(&self, formula: &Formula, listed: &ValueLines) -> Reasoned<Witness> {
        let (variables, clauses) = match listed.style {
            ValueStyle::Names => formula.size_without_counter(),
            _ => (formula.cnf.variables(), formula.cnf.len()),
        };
        let values = match listed.by_variable(variables) {
            Ok(values) => values,
            Err(fault) => return Ok(Err(fault)),
        };
        let value =
            |literal: &Lit| Some(values[literal.variable() as usize]? == literal.is_positive());
        let (counted_in, left_out): (Vec<Lit>, Vec<Lit>) = formula
            .objective
            .iter()
            .partition(|l| value(l) == Some(true));
        let mut witness = Witness {
            flips: Vec::new(),
            cost: counted_in.len(),
            counter: None,
        };
        if self.is_hack() {
            witness.flips = counted_in.iter().map(|flip| flip.variable()).collect();
            if let Some(fault) = self.fault_of(&witness.flips) {
                return Ok(Err(fault));
            }
        }

        let may_be_partial = listed.is_closed && !self.strict;
        let mut is_whole = clauses == formula.clause_count();
        for (number, clause) in (1..).zip(formula.cnf.clauses().take(clauses)) {
            let fault = if clause.iter().any(|l| value(l) == Some(true)) {
                continue;
            } else if clause.iter().all(|l| value(l).is_some()) {
                "is false"
            } else if !may_be_partial {
                "has no true literal among the values"
            } else {
                is_whole = false;
                continue;
            };
            return Ok(Err(format!(
                "clause {number}, `{}`, {fault}",
                Terminated(clause)
            )));
        }
        if !is_whole {
            let mut assumed = listed.literals.clone();
            assumed.extend(left_out.iter().map(|&literal| !literal));
            let meter = Meter::new(self.cancel);
            let mut solver = sat::Solver::new(formula.cnf.clone(), &meter);
            let mut model = solver.solve(&assumed)?;
            // A flip that is left out is not made, but a room that is left out may be on the route.
            if model.is_none() && !self.is_hack() {
                model = solver.solve(&listed.literals)?;
            }
            let Some(model) = model else {
                return Ok(Err("no model of the formula has these values".into()));
            };
            witness.cost = formula
                .objective
                .iter()
                .filter(|&&term| model.holds(term))
                .count();
        }
        Ok(Ok(witness))
    }

    /// Why no model has these flips, in the maze's words.
    fn fault_of(&self, flips: &[u32]) -> Option<String> {
        let limit = self.task.flip_limit();
        let fault = if flips.len() > limit {
            format!(
                "has {}, and the limit is {limit}",
                counted(flips.len(), "flip")
            )
        } else if Walker::new(self.task).shortest_route(flips).is_none() {
            match &blocking_rooms(self.task, flips)[..] {
                [] => "does not get out: the doors never lead to an exit".into(),
                rooms => format!("is blocked at {}", room_list(self.task, rooms)),
            }
        } else if let Some(bound @ Answer::Flip(to_beat)) = &self.encoder.better_than
            && hack_order(flips) >= hack_order(to_beat)
        {
            format!("does not come before `{bound}`")
        } else {
            return None;
        };
        let answer = Answer::Flip(flips.to_vec());
        Some(format!("the values say `{answer}`, which {fault}"))
    }
}

/// Tells that the values were taken to be for `counter`.
fn aside(counter: Option<Cardinality>) -> String {
    counter.map_or_else(String::new, |it| format!(" (for `--cardinality {it}`)"))
}

impl ClaimVerdict {
    pub fn to_json(&self) -> Value {
        let (Ok(reason) | Err(reason)) = &self.reason;
        json!({
            "claim": self.status.map(|status| status.to_string()),
            "correct": self.reason.is_ok(),
            "flips": self.flips,
            "reason": reason,
        })
    }
}

impl fmt::Display for ClaimVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.status, &self.reason) {
            (None | Some(SolverStatus::Unknown), Ok(reason) | Err(reason)) => {
                write!(f, "no claim: {reason}")
            }
            (Some(status), Ok(reason)) => write!(f, "{status} is correct: {reason}"),
            (Some(status), Err(reason)) => write!(f, "{status} is wrong: {reason}"),
        }
    }
}

#[cfg(test)]
mod tests;

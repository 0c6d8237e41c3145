//! A task as one self-contained, exact formula, for outside solvers.

pub(super) mod escape;
pub(super) mod region;
pub(super) mod steps;
#[cfg(test)]
mod tests;

use super::{Answer, Question, Task};
use crate::sat::{Cardinality, Formula};
use crate::trusted::logic::{Lit, cardinality, order};
use crate::trusted::text::counted;
use steps::ModelStates;

/// The most pairs of a room and a step, and the most clauses that count flips. Beyond either, the
/// formula would not fit in an ordinary machine's memory.
const MAX_PLACES: usize = 20_000_000;
const MAX_COUNTER: usize = 500_000_000;

/// Why a task has no formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// Too many pairs of a room and a step.
    #[error(
        "the formula would have over {MAX_PLACES} pairs of a room and a step; \
         ask for fewer rooms, or for no bound"
    )]
    Steps,
    /// Too many models to count up to the limit.
    #[error("counting the flips would take over {MAX_COUNTER} clauses; use a lower limit, or none")]
    Counter,
    /// The answer given to [`Encoder::better_than`] does not fit the task.
    #[error("`{answer}` is no answer to this task: {reason}")]
    #[non_exhaustive]
    Unfit {
        /// That answer.
        answer: Answer,
        /// What is wrong with it.
        reason: String,
    },
}

/// Chooses among the formulas for a task. With no choice made, it writes that of [`encode`].
///
/// ```
/// use promet::maze::{Answer, Encoder, Script};
/// use promet::{Cardinality, Format};
///
/// let task = Script::new("tree 3  2 2 0 0  config 0 0 0  hack".as_bytes()).next().unwrap()?;
/// let encoder = Encoder::new().cardinality(Cardinality::Sequential);
/// let rivals = encoder.better_than(Answer::Flip(vec![2])).encode(&task)?;
/// let mut dimacs = Vec::new();
/// rivals.write(Format::Dimacs, &mut dimacs)?;
/// assert!(String::from_utf8(dimacs)?.contains("comes before `flip 1 2`"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Encoder {
    pub(crate) cardinality: Option<Cardinality>,
    pub(crate) better_than: Option<Answer>,
    /// The formula is that of [`encode_check_within`].
    pub(crate) max_rooms: Option<u32>,
}

/// The formula that is satisfiable iff the answer is not `trapped` or `impossible`.
///
/// For a hack, variable `i` is "flip model `i`", an assignment of those variables extends to a
/// model exactly when it is a working hack within the limit, and the optimum is the fewest flips.
/// For a check the optimum is the fewest rooms.
///
/// ```
/// use promet::{Format, maze};
///
/// let task = maze::Script::new("tree 1  1 2 0 0  config 0  hack".as_bytes()).next().unwrap()?;
/// let mut dimacs = Vec::new();
/// maze::encode(&task)?.write(Format::Dimacs, &mut dimacs)?;
/// assert!(String::from_utf8(dimacs)?.contains("c 1 = flip model 1\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn encode(task: &Task) -> Result<Formula, EncodeError> {
    Encoder::new().encode(task)
}

impl Encoder {
    /// An encoder with no choice made.
    pub fn new() -> Encoder {
        Encoder::default()
    }

    /// Chooses the clauses for a hack's limit. OPB needs none, and is the same with each.
    #[must_use]
    pub fn cardinality(self, cardinality: Cardinality) -> Encoder {
        Encoder {
            cardinality: Some(cardinality),
            ..self
        }
    }

    /// Accepts only the hacks that come before `answer`: those with fewer flips, or as many and a
    /// smaller list. Every hack comes before [`Answer::Impossible`].
    #[must_use]
    pub fn better_than(self, answer: Answer) -> Encoder {
        Encoder {
            better_than: Some(answer),
            ..self
        }
    }

    /// The formula for `task`.
    pub fn encode(&self, task: &Task) -> Result<Formula, EncodeError> {
        if let Some(answer) = &self.better_than {
            check_fit(task, answer)?;
        }
        match (self.max_rooms, task.question()) {
            (Some(max_rooms), _) => encode_check_within(task, max_rooms),
            (None, Question::Check) => Ok(encode_check(task)),
            (None, Question::Hack { .. }) => self.encode_hack(task),
        }
    }

    fn encode_hack(&self, task: &Task) -> Result<Formula, EncodeError> {
        // An answer over the limit comes after every hack.
        let to_beat = match &self.better_than {
            Some(Answer::Flip(flips)) if flips.len() <= task.flip_limit() => Some(flips),
            _ => None,
        };
        let most = to_beat.map_or(task.flip_limit(), Vec::len);
        let inputs = task.maze().model_count() as usize + usize::from(to_beat.is_some());
        let counter_size = match self.cardinality {
            Some(counter) => counter.size(inputs, most),
            None => cardinality::size(inputs, most + 1),
        };
        if most < inputs && counter_size > MAX_COUNTER {
            return Err(EncodeError::Counter);
        }

        let mut formula = opening(task, &task.question().to_string());
        let claim = match &self.better_than {
            Some(answer) => format!("comes before `{answer}`"),
            None => "exists".into(),
        };
        formula.describe(format!(
            "Satisfiable iff a hack within the limit {claim}. The counted variables are the flips."
        ));
        formula.objective = flip_variables(task, &mut formula);
        escape::encode(task, &mut formula);
        let fewer = to_beat.map(|flips| come_before(flips, &mut formula));
        formula.limit(most, fewer, self.cardinality);
        Ok(formula)
    }
}

fn check_fit(task: &Task, answer: &Answer) -> Result<(), EncodeError> {
    let models = task.maze().model_count();
    let flips = answer.flips();
    let reason = if task.question() == Question::Check {
        "only hacks have an order, and the task is a check".into()
    } else if matches!(answer, Answer::Exit(_) | Answer::Trapped) {
        "a hack takes `flip` or `impossible`".into()
    } else if flips.iter().any(|model| !(1..=models).contains(model)) {
        format!("the models are 1 to {models}")
    } else if !flips.is_sorted_by(|a, b| a < b) {
        "the models must be in ascending order, each once".into()
    } else {
        return Ok(());
    };
    let answer = answer.clone();
    Err(EncodeError::Unfit { answer, reason })
}

/// Adds the clauses of `encodings/better-than.md`. They hold only together with a limit of
/// `to_beat.len()` on the flips and the variable that is returned.
fn come_before(to_beat: &[u32], formula: &mut Formula) -> Lit {
    let fewer = formula.variable("there are fewer flips than in the answer".into());
    formula.group("with as many flips as the answer, the list is smaller");
    if to_beat.is_empty() {
        formula.cnf.add([fewer]);
        return fewer;
    }
    let flips: Vec<(u32, Lit)> = (1..).zip(formula.objective.iter().copied()).collect();
    order::before(&mut formula.cnf, &flips, !fewer, to_beat);

    // The order has a variable for each of the answer's models that follows one which it skips.
    let mut variable = fewer.variable();
    let mut previous = 0;
    for &model in to_beat {
        if model > previous + 1 {
            variable += 1;
            let name = format!("a model below {model} is flipped that the answer leaves alone");
            formula.name(Lit::new(variable, true), name);
        }
        previous = model;
    }
    fewer
}

fn encode_check(task: &Task) -> Formula {
    let mut formula = opening(task, "check");
    formula.describe("Satisfiable iff one can get out. The counted variables are the rooms.");
    let flips = flip_variables(task, &mut formula);
    formula.objective = escape::encode(task, &mut formula);
    formula.group("a check flips nothing");
    for flip in flips {
        formula.cnf.add([!flip]);
    }
    formula
}

/// The formula that is satisfiable iff one can get out through at most `max_rooms` rooms with
/// nothing flipped, whatever the task's question. Its optimum is the fewest rooms.
pub fn encode_check_within(task: &Task, max_rooms: u32) -> Result<Formula, EncodeError> {
    let maze = task.maze();
    let question = format!("check within {}", counted(max_rooms, "room"));
    let mut formula = opening(task, &question);
    formula.describe(
        "Satisfiable iff one can get out that soon. \
         The counted variables are the rooms at each step.",
    );
    if max_rooms == 0 {
        // Some readers cannot take an empty clause.
        let entered = formula.variable("the route enters the maze".into());
        formula.group("every route visits the entrance, and no room is allowed");
        formula.cnf.add([entered]);
        formula.cnf.add([!entered]);
        return Ok(formula);
    }
    // A shortest route repeats no room.
    let horizon = max_rooms.min(maze.room_count()) as usize;
    let layers = steps::layers(maze, MAX_PLACES, |_, step| step <= horizon);
    let layers = layers.ok_or(EncodeError::Steps)?;
    formula.group(
        "the route starts at the entrance; \
         each room on it is passable, and has an exit or a next room",
    );
    let mut states = ModelStates::default();
    let places = steps::encode(task, &layers, &mut states, &mut formula.cnf);
    for (step, (layer, places)) in (1..).zip(layers.iter().zip(&places)) {
        for (&room, &place) in layer.iter().zip(places) {
            formula.name(place, format!("step {step} is room {}", maze.label(room)));
        }
    }
    let mut states: Vec<(u32, Lit)> = states.0.into_iter().collect();
    states.sort_unstable_by_key(|&(_, open)| open);
    for (model, open) in states {
        formula.name(open, format!("model {model} is open"));
    }
    formula.objective = places.concat();
    Ok(formula)
}

fn opening(task: &Task, question: &str) -> Formula {
    let rooms = counted(task.maze().room_count(), "room");
    let models = counted(task.maze().model_count(), "model");
    let mut formula = Formula::default();
    formula.describe(format!(
        "promet maze encoding 1: {question}, on {rooms} and {models}"
    ));
    formula
}

fn flip_variables(task: &Task, formula: &mut Formula) -> Vec<Lit> {
    (1..=task.maze().model_count())
        .map(|model| formula.variable(format!("flip model {model}")))
        .collect()
}

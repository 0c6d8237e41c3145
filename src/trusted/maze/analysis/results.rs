//! What an analysis says about a hack.

use crate::trusted::maze::{Answer, Task};
use std::fmt;

/// One of the three parts of an [`Analysis`]. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnalysisPart {
    /// Every hack of the fewest flips.
    Hacks,
    /// The rooms that rule out anything better.
    Why,
    /// The flips that leave no way out.
    Seal,
}

impl AnalysisPart {
    pub(crate) const ALL: [AnalysisPart; 3] =
        [AnalysisPart::Hacks, AnalysisPart::Why, AnalysisPart::Seal];
}

impl fmt::Display for AnalysisPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            AnalysisPart::Hacks => "hacks",
            AnalysisPart::Why => "why",
            AnalysisPart::Seal => "seal",
        })
    }
}

/// The results of analysing a hack. A result that is `None` is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The number of the task in its script, from 1.
    pub task_number: usize,
    /// The task.
    pub task: Task,
    /// Its answer, on which `hacks` and `why` rest.
    pub answer: Option<Answer>,
    /// The hacks that work and have the fewest flips.
    pub hacks: Option<BestHacks>,
    /// Rooms, ascending. With every other room free, still no hack of fewer flips works, or none
    /// within the limit if the task is impossible. No room can be dropped.
    pub why: Option<Vec<u32>>,
    /// The first flips in hack order, however many, that leave no way out.
    pub seal: Option<Seal>,
}

/// The hacks that work and have the fewest flips.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestHacks {
    /// The first of them, in hack order.
    pub listed: Vec<Vec<u32>>,
    /// How many there are, unless the list was cut short.
    pub count: Option<usize>,
    /// The models that every one of them flips, listed or not.
    pub always: Vec<u32>,
}

/// How to leave no way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seal {
    /// Flip these models, in ascending order: none if there is no way out already.
    Flip(Vec<u32>),
    /// Every configuration has a way out.
    Impossible,
}

impl Analysis {
    /// An analysis that knows nothing yet.
    pub(crate) fn of(task_number: usize, task: &Task) -> Analysis {
        Analysis {
            task_number,
            task: task.clone(),
            answer: None,
            hacks: None,
            why: None,
            seal: None,
        }
    }

    /// The line that gives the task's answer, if that is known.
    pub(crate) fn heading(&self) -> Option<String> {
        let answer = self.answer.as_ref()?;
        Some(format!("answer: {answer}"))
    }

    /// The lines that state `part`, if it is known.
    pub(crate) fn lines(&self, part: AnalysisPart) -> Option<Vec<String>> {
        let maze = self.task.maze();
        Some(match part {
            AnalysisPart::Hacks => self.hacks.as_ref()?.lines(),
            AnalysisPart::Why => {
                let rooms = self.why.as_ref()?.iter().map(|&room| maze.label(room));
                vec![format!("why: {}", listed("room", rooms.collect()))]
            }
            AnalysisPart::Seal => vec![match self.seal.as_ref()? {
                Seal::Flip(flips) => format!("seal: {}", Answer::Flip(flips.clone())),
                Seal::Impossible => "seal: impossible".into(),
            }],
        })
    }
}

impl BestHacks {
    fn lines(&self) -> Vec<String> {
        let mut lines = vec![match self.count {
            Some(count) => format!("hacks: {count}"),
            None => format!("hacks: more than {}", self.listed.len()),
        }];
        for hack in &self.listed {
            lines.push(format!("  {}", Answer::Flip(hack.clone())));
        }
        let always = self.always.iter().map(u32::to_string);
        lines.push(format!("always: {}", listed("model", always.collect())));
        lines
    }
}

fn listed(noun: &str, names: Vec<String>) -> String {
    match names.len() {
        0 => format!("no {noun}"),
        1 => format!("{noun} {}", names[0]),
        _ => format!("{noun}s {}", names.join(", ")),
    }
}

//! `promet encode`.

use super::picking::Wanted;
use super::{Failure, streams};
use crate::maze::{Answer, Encoder, Question, Task};
use crate::{Cancel, Cardinality, Format};
use clap::{Args, ValueEnum};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// Write a task as an exact formula for another solver
#[derive(Args)]
#[command(after_help = "Examples:
  promet encode examples/vault.maze --task 2 | cadical
  promet encode examples/vault.maze --task 2 --format wcnf -o vault.wcnf
  promet encode examples/vault.maze --task 2 --cardinality sequential --better-than 'flip 2 2 3'
  promet encode examples/vault.maze --task 1 --max-rooms 4")]
pub(in crate::cli) struct Encode {
    /// A script or a JSON maze; - is standard input
    file: PathBuf,

    #[command(flatten)]
    choices: FormulaChoices,

    /// The file format [default: by the output's extension, or else dimacs]
    #[arg(long, value_enum)]
    format: Option<FormatName>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// The options that say which formula is meant.
#[derive(Args)]
pub(super) struct FormulaChoices {
    /// The task, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    task: Option<NonZeroUsize>,

    /// For a check: the way out may visit at most this many rooms
    #[arg(long, value_name = "L")]
    max_rooms: Option<u32>,

    /// For a hack: the clauses for its limit
    #[arg(long, value_enum, value_name = "COUNTER")]
    cardinality: Option<CardinalityName>,

    /// For a hack: accept only the hacks that come before this answer, such as 'flip 2 3 4'
    #[arg(long, value_name = "ANSWER", value_parser = hack_answer)]
    better_than: Option<Answer>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// CNF: satisfiable iff there is a way out
    Dimacs,
    /// MaxSAT, 2022 dialect: the optimum is the fewest flips, or rooms for a check
    Wcnf,
    /// Pseudo-Boolean, with the same optimum
    Opb,
}

#[derive(Clone, Copy, ValueEnum)]
enum CardinalityName {
    /// A totalizer, with a network for long counts
    Default,
    /// A running count after each model
    Sequential,
    /// A tree of unary sums
    Totalizer,
    /// An odd-even merge sort
    Network,
}

impl Encode {
    pub fn run(self) -> Result<(), Failure> {
        let (task, encoder) = self.choices.pick(&self.file, &Cancel::new())?;
        let formula = encoder.encode(&task);
        let formula = formula.map_err(|error| Failure::Input(error.to_string()))?;
        let format = match self.format.or_else(|| self.format_by_extension()) {
            None | Some(FormatName::Dimacs) => Format::Dimacs,
            Some(FormatName::Wcnf) => Format::Wcnf,
            Some(FormatName::Opb) => Format::Opb,
        };
        let has_counter = format != Format::Opb && task.question() != Question::Check;
        if self.choices.cardinality.is_some() && !has_counter {
            streams::note("note: --cardinality changes nothing in OPB, or for a check");
        }
        streams::emit(self.output.as_deref(), &[&self.file], |out| {
            formula.write(format, out)
        })
    }

    fn format_by_extension(&self) -> Option<FormatName> {
        let extension = self.output.as_ref()?.extension()?.to_str()?;
        FormatName::from_str(extension, true).ok()
    }
}

impl FormulaChoices {
    pub fn is_given(&self) -> bool {
        self.task.is_some()
            || self.max_rooms.is_some()
            || self.cardinality.is_some()
            || self.better_than.is_some()
    }

    pub fn names_counter(&self) -> bool {
        self.cardinality.is_some()
    }

    /// The number of the chosen task.
    pub fn number(&self) -> usize {
        self.task.map_or(1, usize::from)
    }

    /// The chosen task of the script at `path`, and the encoder for it.
    pub fn pick(&self, path: &Path, cancel: &Cancel) -> Result<(Task, Encoder), Failure> {
        let (_, task) = Wanted::First.unless(self.task).pick(path, cancel)?;
        let question = task.question();
        if self.max_rooms.is_some() && question != Question::Check {
            return Err(Failure::Input(format!(
                "--max-rooms is for a check, and this task is `{question}`"
            )));
        }
        let cardinality = self.cardinality.and_then(|name| match name {
            CardinalityName::Default => None,
            CardinalityName::Sequential => Some(Cardinality::Sequential),
            CardinalityName::Totalizer => Some(Cardinality::Totalizer),
            CardinalityName::Network => Some(Cardinality::Network),
        });
        let encoder = Encoder {
            cardinality,
            better_than: self.better_than.clone(),
            max_rooms: self.max_rooms,
        };
        Ok((task, encoder))
    }
}

/// Parses the line that answers a hack.
fn hack_answer(line: &str) -> Result<Answer, &'static str> {
    const EXPECTED: &str = "expected `impossible`, or `flip`, a count and that many models";
    let line = line.to_lowercase();
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["impossible"] => Ok(Answer::Impossible),
        ["flip", count, ref models @ ..] if count.parse() == Ok(models.len()) => {
            let models: Result<_, _> = models.iter().map(|model| model.parse()).collect();
            models.map(Answer::Flip).or(Err(EXPECTED))
        }
        _ => Err(EXPECTED),
    }
}

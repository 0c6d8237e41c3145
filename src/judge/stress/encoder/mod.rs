//! Feeds mazes to someone's encoder until a formula is not exact, and finds the smallest maze on
//! which that still happens.

mod cases;

use super::shrink::shrink;
use crate::Cancel;
use crate::judge::steps::{ScriptStyle, Step, TestInput};
use crate::maze::{Exactness, ExactnessError, ExactnessReport, Question, Solver, Task};
use crate::process::{Execution, Mishap, Program, RunError, RunLimits};
use crate::random::Random;
use crate::trusted::text::ReadError;
use cases::EncoderCase;
use std::fmt::{self, Write};
use std::mem::discriminant;
use std::time::Duration;

pub(crate) struct EncoderStress {
    pub program: Program,
    pub seed: u64,
    pub limits: RunLimits,
    /// How long to look for a failure, and how long to work on one.
    pub search_time: Duration,
    pub shrink_time: Duration,
    pub cancel: Cancel,
}

pub(crate) enum EncoderVerdict {
    Passed {
        mazes: usize,
    },
    Failed {
        /// The case on which the encoder first failed.
        case: String,
        smallest: Box<Misencoding>,
    },
}

/// A run that did not end in an exact formula.
pub(crate) struct Misencoding {
    pub script: String,
    pub run: Execution,
    pub defect: Defect,
}

pub(crate) enum Defect {
    Mishap(Mishap),
    Unreadable(ReadError),
    Inexact(ExactnessReport),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EncoderStressError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Check(ExactnessError),
}

impl EncoderStress {
    /// `status` is told what is going on.
    pub fn run(&self, status: impl Fn(String)) -> Result<EncoderVerdict, EncoderStressError> {
        let deadline = Cancel::after(self.search_time);
        let mut random = Random::new(self.seed);
        let telling = cases::telling(&mut random);
        // A pass that skipped a telling case would mean little, so only the others watch the clock.
        let in_time = (1..).take_while(|_| !deadline.is_cancelled());
        let others = in_time.map(|number| cases::random(number, &mut random));
        let mut mazes = 0;
        for EncoderCase { name, steps } in telling.into_iter().chain(others) {
            status(format!("trying {name}"));
            if let Some(failure) = self.trial(&task_of(&steps))? {
                status(format!("{name} fails; shrinking it"));
                return Ok(EncoderVerdict::Failed {
                    case: name,
                    smallest: Box::new(self.smallest(steps, failure)),
                });
            }
            mazes += 1;
        }
        Ok(EncoderVerdict::Passed { mazes })
    }

    fn trial(&self, task: &Task) -> Result<Option<Misencoding>, EncoderStressError> {
        let script = script_of(task);
        let input = script.as_bytes();
        let run = self.program.run(input, self.limits, &self.cancel)?;
        let solver = Solver::new().cancel_on(self.cancel.clone());
        let defect = match run.mishap {
            Some(mishap) => Defect::Mishap(mishap),
            None => match solver.check_encoding(task, &run.output[..]) {
                Ok(report) if report.verdict() == Exactness::Exact => return Ok(None),
                Ok(report) => Defect::Inexact(report),
                Err(ExactnessError::Input(error)) => Defect::Unreadable(error),
                Err(ExactnessError::Stopped { .. }) => return Err(RunError::Interrupted.into()),
                Err(error) => return Err(EncoderStressError::Check(error)),
            },
        };
        Ok(Some(Misencoding {
            script,
            run,
            defect,
        }))
    }

    /// Shrinks the maze and lowers the limit in turn, for as long as the same kind of defect shows.
    fn smallest(&self, mut steps: Vec<Step>, mut smallest: Misencoding) -> Misencoding {
        let deadline = Cancel::after(self.shrink_time);
        let kind = discriminant(&smallest.defect);
        // After Ctrl-C, what has been found so far is still worth showing.
        let mut fails = |task: &Task| {
            if deadline.is_cancelled() {
                return None;
            }
            let failure = self.trial(task).ok()?;
            let Some(failure) = failure.filter(|it| discriminant(&it.defect) == kind) else {
                return Some(false);
            };
            smallest = failure;
            Some(true)
        };
        loop {
            steps = shrink(steps, None, &ScriptStyle::default(), |input| {
                fails(&input.tasks[0])
            });
            let task = task_of(&steps);
            let lower =
                (0..task.flip_limit() as u32).map(|limit| Question::Hack { limit: Some(limit) });
            match lower
                .rev()
                .find(|&hack| fails(&task.asking(hack)) == Some(true))
            {
                Some(hack) => *steps.last_mut().expect("the hack comes last") = Step::Ask(hack),
                None => return smallest,
            }
        }
    }
}

fn task_of(steps: &[Step]) -> Task {
    let input = TestInput::write(steps, &ScriptStyle::default()).expect("a case is a valid script");
    input.tasks[0].clone()
}

/// The plainest script there is: rows in order, states as 0 and 1, a stated limit, and no `end`.
fn script_of(task: &Task) -> String {
    let maze = task.maze();
    let mut script = format!("maze {} {}\n", maze.room_count(), maze.model_count());
    for (number, room) in maze.rooms() {
        let (model, room_type) = (room.model, room.room_type as u8);
        let (left, right) = (room.doors[0], room.doors[1]);
        let _ = writeln!(script, "{number} {model} {room_type} {left} {right}");
    }
    script += "config";
    for &open in task.config() {
        script += if open { " 1" } else { " 0" };
    }
    let Question::Hack { limit: Some(limit) } = task.question() else {
        unreachable!("every case is a hack with a limit");
    };
    format!("{script}\nhack {limit}\n")
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Defect::Mishap(mishap) => write!(f, "verdict: {mishap}"),
            Defect::Unreadable(error) => write!(f, "verdict: the output is not DIMACS at {error}"),
            Defect::Inexact(report) => report.fmt(f),
        }
    }
}

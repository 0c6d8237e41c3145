//! Picking the one task of a script that a command studies.

use super::{Failure, streams, waiting};
use crate::Cancel;
use crate::maze::{Question, Script, Task};
use crate::trusted::text::counted;
use std::num::NonZeroUsize;
use std::path::Path;

/// Which task is meant.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Number(NonZeroUsize),
    First,
    FirstHack,
}

impl Wanted {
    /// The task that `--task` names, or else this one.
    pub fn unless(self, number: Option<NonZeroUsize>) -> Wanted {
        number.map_or(self, Wanted::Number)
    }

    /// That task of the script at `path`, and its number. All of the script must be valid. If no
    /// number was given and there are other tasks, a note says so.
    pub fn pick(self, path: &Path, cancel: &Cancel) -> Result<(usize, Task), Failure> {
        let source = waiting::TimedInput::open(path, cancel);
        let script = if streams::is_standard(path) {
            Script::interactive(source)
        } else {
            Script::new(source)
        };
        let mut chosen = None;
        let mut count = 0;
        for task in script {
            let task = task.map_err(|error| waiting::unreadable(path, error, cancel))?;
            count += 1;
            let is_wanted = match self {
                Wanted::Number(number) => number.get() == count,
                Wanted::First => true,
                Wanted::FirstHack => task.question() != Question::Check,
            };
            if is_wanted {
                chosen.get_or_insert((count, task));
            }
        }
        let (number, task) = chosen.ok_or_else(|| match self {
            Wanted::Number(number) => no_such(path, number, count),
            Wanted::First => no_such(path, NonZeroUsize::MIN, count),
            Wanted::FirstHack => Failure::Input(format!("{} has no `hack`", streams::name(path))),
        })?;
        if count > 1 && !matches!(self, Wanted::Number(_)) {
            let question = task.question();
            streams::note(format_args!(
                "note: this is task {number} of {count} (`{question}`); --task picks another"
            ));
        }
        Ok((number, task))
    }
}

/// The script at `path` has only `count` tasks.
pub(super) fn no_such(path: &Path, number: NonZeroUsize, count: usize) -> Failure {
    let name = streams::name(path);
    let tasks = counted(count, "task");
    Failure::Input(format!("there is no task {number}: {name} has {tasks}"))
}

//! Picking the one task of a script that a command studies.

use super::{Failure, streams, tasks, waiting};
use crate::Cancel;
use crate::course::Course;
use crate::maze::{Question, Solver, Task};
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

pub(super) struct Picked {
    pub number: usize,
    pub task: Task,
    /// Whether it comes after a hack whose flips persist, and so rests on that hack's answer.
    pub follows_a_hack: bool,
}

impl Wanted {
    /// The task that `--task` names, or else this one.
    pub fn unless(self, number: Option<NonZeroUsize>) -> Wanted {
        number.map_or(self, Wanted::Number)
    }

    /// That task of the script at `path`, and its number. All of the script must be valid. If no
    /// number was given and there are other tasks, a note says so.
    pub fn pick(self, path: &Path, cancel: &Cancel) -> Result<(usize, Task), Failure> {
        let Picked { number, task, .. } = self.pick_in(&Course::default(), path, cancel)?;
        Ok((number, task))
    }

    /// The same in a course's syntax. Where hacks persist, those before the task are solved.
    pub fn pick_in(self, course: &Course, path: &Path, cancel: &Cancel) -> Result<Picked, Failure> {
        let source = waiting::TimedInput::open(path, cancel);
        let mut script = if streams::is_standard(path) {
            course.conversation(source)
        } else {
            course.script(source)
        };
        let mut chosen = None;
        let mut count = 0;
        let mut follows_a_hack = false;
        let unreadable = |error| waiting::unreadable(path, error, cancel);
        while let Some(task) = script.next_task().map_err(unreadable)? {
            count += 1;
            let is_wanted = match self {
                Wanted::Number(number) => number.get() == count,
                Wanted::First => true,
                Wanted::FirstHack => task.question() != Question::Check,
            };
            if is_wanted {
                chosen.get_or_insert((count, task));
            } else if course.hack_persists && chosen.is_none() && task.question() != Question::Check
            {
                let solution = Solver::new().cancel_on(cancel.clone()).solve(&task);
                let solution = solution.map_err(|error| tasks::failure(count, &task, error))?;
                script.settle(&solution.answer);
                follows_a_hack = true;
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
        Ok(Picked {
            number,
            task,
            follows_a_hack,
        })
    }
}

/// The script at `path` has only `count` tasks.
pub(super) fn no_such(path: &Path, number: NonZeroUsize, count: usize) -> Failure {
    let name = streams::name(path);
    let tasks = counted(count, "task");
    Failure::Input(format!("there is no task {number}: {name} has {tasks}"))
}

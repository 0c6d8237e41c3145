//! A script's text as tasks, in promet's syntax or a course's.

use super::JsonReply;
use crate::course::Course;
use crate::maze::{Current, Known, Question, SolveError, Solver, Task};
use crate::workbench::refusal::Refusal;
use crate::{Cancel, ReadError, SyntaxError};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
pub(super) struct ScriptSource {
    script: String,
    /// The text of a course file.
    course: Option<String>,
}

/// Why a script gives no tasks.
pub(super) enum Unread {
    /// The editor can point at this one.
    Syntax(SyntaxError),
    Refused(Refusal),
}

impl ScriptSource {
    pub fn course(&self) -> Result<Course, Refusal> {
        match &self.course {
            Some(text) => Ok(Course::read(text.as_bytes())?),
            None => Ok(Course::default()),
        }
    }

    /// Where hacks persist, a task's configuration depends on the answers before it. Only the
    /// first `solved` tasks are answered, so it is right up to the task at that index.
    pub fn tasks(&self, solved: usize, solver: &Solver) -> Result<Vec<Task>, Unread> {
        let course = self.course()?;
        let mut script = course.script(self.script.as_bytes());
        let mut tasks = Vec::new();
        while let Some(task) = script.next_task()? {
            let lasts = course.hack_persists && task.question() != Question::Check;
            if lasts && tasks.len() < solved {
                script.settle(&solver.solve(&task).map_err(Refusal::from)?.answer);
            }
            tasks.push(task);
        }
        Ok(tasks)
    }

    /// For what concerns every task of the script, and so needs one.
    pub fn all_tasks(&self, solver: &Solver) -> Result<Vec<Task>, Refusal> {
        let tasks = self.tasks(usize::MAX, solver)?;
        if tasks.is_empty() {
            return Err(Refusal::invalid(
                "the script has no task; add a check or a hack",
            ));
        }
        Ok(tasks)
    }

    /// A check of the last maze, if it has a configuration.
    pub fn final_check(&self) -> Result<Option<Task>, Unread> {
        let mut current = Current::default();
        for command in self.course()?.script(self.script.as_bytes()).commands()? {
            current.follow(&command);
        }
        Ok(current.task(Question::Check))
    }
}

pub(super) fn solver(cancel: &Cancel) -> Solver {
    Solver::new().cancel_on(cancel.clone())
}

/// Refuses a faulty course file, and otherwise gives its rules.
pub(super) fn rules(source: ScriptSource) -> JsonReply {
    let course = source.course()?;
    Ok(json!({"limit": course.limit, "persists": course.hack_persists}))
}

impl From<Refusal> for Unread {
    fn from(refusal: Refusal) -> Unread {
        Unread::Refused(refusal)
    }
}

impl From<ReadError> for Unread {
    fn from(error: ReadError) -> Unread {
        match error {
            ReadError::Syntax(error) => Unread::Syntax(error),
            other => Unread::Refused(Refusal::invalid(other)),
        }
    }
}

impl From<Unread> for Refusal {
    fn from(unread: Unread) -> Refusal {
        match unread {
            Unread::Syntax(error) => error.into(),
            Unread::Refused(refusal) => refusal,
        }
    }
}

impl From<SyntaxError> for Refusal {
    fn from(error: SyntaxError) -> Refusal {
        let place = format!("line {}, column {}", error.line(), error.column());
        Refusal::invalid(format!("{place}: {}", error.message()))
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Refusal {
        match error {
            SolveError::Stopped(known) if known == Known::default() => Refusal::out_of_time(),
            SolveError::Stopped(known) => {
                Refusal::invalid(format!("{}: {known}", Refusal::out_of_time().message))
            }
            SolveError::TooLarge => Refusal::invalid(error),
            _ => Refusal::bug(error),
        }
    }
}

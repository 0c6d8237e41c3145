//! What the maze view shows. Each request brings the script, so the server keeps nothing of it.

use super::source::{ScriptSource, Unread};
use crate::maze::convert::{Form, convert};
use crate::maze::draw::{Drawing, View};
use crate::maze::{Command, ENTRANCE, Question, Solver, Task};
use crate::workbench::refusal::Refusal;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Deserialize)]
pub(super) struct MazeScene {
    #[serde(flatten)]
    pub source: ScriptSource,
    /// From 0. Past the end it means the last, since an edit may have just removed a task.
    task: usize,
    /// The models that the user has flipped.
    flips: Vec<u32>,
    /// The rooms that are lit up, as those that say why no hack is better.
    #[serde(default)]
    why: BTreeSet<u32>,
    /// Whether they say instead why no hack works within the limit of `ask`.
    #[serde(default)]
    impossible: bool,
    /// The [`basis`] of the task to which the flips and the lit rooms belong.
    basis: Option<String>,
    rooms: u32,
    /// What a button asked, in place of the script's own question.
    pub ask: Option<Ask>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Ask {
    Check,
    Hack { limit: Option<u32> },
}

impl MazeScene {
    /// The script's tasks, and the chosen one. A maze that no task asks about yet gets a check.
    pub fn read(&self, solver: &Solver) -> Result<(Vec<Task>, Option<Task>), Unread> {
        let tasks = self.source.tasks(self.task, solver)?;
        let chosen = match tasks.get(self.task).or(tasks.last()) {
            Some(task) => Some(task.clone()),
            None => self.source.final_check()?,
        };
        Ok((tasks, chosen))
    }

    pub fn chosen(&self, solver: &Solver) -> Result<Task, Refusal> {
        let (_, chosen) = self.read(solver)?;
        chosen.ok_or_else(|| Refusal::invalid("the script needs a maze and a `config`"))
    }

    /// The task that is asked. A check sees the user's flips, and a hack does not.
    pub fn asked(&self, solver: &Solver) -> Result<Task, Refusal> {
        let task = self.chosen(solver)?;
        match self.ask {
            None => Ok(task),
            Some(Ask::Hack { limit }) => Ok(task.asking(Question::Hack { limit })),
            Some(Ask::Check) => {
                let mut config = task.config().to_vec();
                for model in self.flips(&task) {
                    config[model as usize - 1] = !task.config()[model as usize - 1];
                }
                Task::new(task.maze().clone(), config, Question::Check).map_err(Refusal::bug)
            }
        }
    }

    /// The hack that says what the limit is: the chosen task, or else the next hack of its maze,
    /// or else the one before.
    pub fn nearest_hack(&self, tasks: &[Task], chosen: &Task) -> Option<Question> {
        let (earlier, later) = tasks.split_at(self.task.min(tasks.len()));
        let mut nearest_first = later.iter().chain(earlier.iter().rev());
        let is_its_hack = |task: &&Task| {
            task.question() != Question::Check && Arc::ptr_eq(&task.maze, &chosen.maze)
        };
        nearest_first.find(is_its_hack).map(Task::question)
    }

    pub fn drawing(&self, task: &Task) -> Result<Drawing, Refusal> {
        let task = match self.ask {
            Some(Ask::Hack { limit }) => &task.clone().asking(Question::Hack { limit }),
            _ => task,
        };
        let view = View {
            flips: &self.flips(task),
            why: &self.why(task),
            is_impossible: self.impossible,
            rooms: self.rooms,
            ..View::default()
        };
        Drawing::new(task, view).map_err(Refusal::bug)
    }

    fn flips(&self, task: &Task) -> Vec<u32> {
        self.still_meant(&self.flips, task.maze().model_count(), task)
    }

    fn why(&self, task: &Task) -> Vec<u32> {
        self.still_meant(&self.why, task.maze().room_count(), task)
    }

    /// The numbers from 1 to `most`, or none if they were chosen on another maze or configuration.
    fn still_meant<'a>(
        &self,
        numbers: impl IntoIterator<Item = &'a u32>,
        most: u32,
        task: &Task,
    ) -> Vec<u32> {
        let numbers = numbers.into_iter().copied();
        let numbers: Vec<u32> = numbers
            .filter(|number| (1..=most).contains(number))
            .collect();
        let is_other = |old: &String| !numbers.is_empty() && *old != basis(task);
        if self.basis.as_ref().is_some_and(is_other) {
            return Vec::new();
        }
        numbers
    }
}

/// Changes with the task's maze or configuration, and with nothing else in the script.
pub(super) fn basis(task: &Task) -> String {
    let mut hasher = DefaultHasher::new();
    task.config().hash(&mut hasher);
    let maze = task.maze();
    for (number, room) in maze.rooms() {
        (maze.room_name(number), maze.model_name(room.model)).hash(&mut hasher);
        (room.model, room.room_type, room.doors).hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

/// The task alone. It is in JSON if it has names or doors that a script cannot hold.
pub(super) fn script_of(task: &Task) -> Result<String, Refusal> {
    let commands = Command::asking(task);
    let maze = task.maze();
    let has_names = maze.room_name(ENTRANCE).is_some() || maze.model_name(1).is_some();
    if !has_names && let Ok(script) = convert(&commands, Form::Script) {
        return Ok(script);
    }
    convert(&commands, Form::Json).map_err(Refusal::invalid)
}

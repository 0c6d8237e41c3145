//! A script's tasks under a course's rules. Where hacks persist, each depends on earlier answers.

use super::Course;
use super::reader::TemplateReader;
use crate::trusted::certificate::AuditError;
use crate::trusted::maze::certificate::{Exports, audit_in_turn};
use crate::trusted::maze::script::{Command, Current};
use crate::trusted::maze::{Answer, Question, Script, Task};
use crate::trusted::text::ReadError;
use std::io::Read;
use std::sync::mpsc::Receiver;

/// A script that is read as its tasks are asked for. It must not be read on after an error.
pub(crate) struct CourseScript<R> {
    commands: CommandSource<R>,
    current: Current,
    hack_persists: bool,
}

enum CommandSource<R> {
    Plain(Box<Script<R>>),
    Templates(Box<TemplateReader<R>>),
    Ended,
}

/// A whole script, with the task that each question comes to and its answer.
#[derive(Clone, Debug)]
pub(crate) struct Transcript {
    pub commands: Vec<Command>,
    pub tasks: Vec<Task>,
    pub answers: Vec<Answer>,
}

impl Course {
    /// Reads a file: nothing may follow its `end`.
    pub fn script<R: Read>(&self, source: R) -> CourseScript<R> {
        self.open(source, false)
    }

    /// Reads a conversation: its `end` ends it at once.
    pub fn conversation<R: Read>(&self, source: R) -> CourseScript<R> {
        self.open(source, true)
    }

    fn open<R: Read>(&self, source: R, stops_at_end: bool) -> CourseScript<R> {
        let commands = match (self.has_plain_input(), stops_at_end) {
            (true, false) => CommandSource::Plain(Script::new(source).into()),
            (true, true) => CommandSource::Plain(Script::interactive(source).into()),
            _ => CommandSource::Templates(TemplateReader::new(self, source, stops_at_end).into()),
        };
        CourseScript {
            commands,
            current: Current::default(),
            hack_persists: self.hack_persists,
        }
    }

    /// Goes through the `commands` of a valid script, and has each task answered in turn.
    pub fn transcript<E>(
        &self,
        commands: Vec<Command>,
        mut answer: impl FnMut(&Task) -> Result<Answer, E>,
    ) -> Result<Transcript, E> {
        let mut current = Current::default();
        let mut tasks = Vec::new();
        let mut answers = Vec::new();
        for command in &commands {
            current.follow(command);
            if let Command::Ask(question) = command {
                let task = current.task(*question).expect("the script is valid");
                let given = answer(&task)?;
                if self.hack_persists {
                    keep_flips(&mut current, &given);
                }
                tasks.push(task);
                answers.push(given);
            }
        }
        Ok(Transcript {
            commands,
            tasks,
            answers,
        })
    }

    /// Commands that ask in this course what `plain` asks where no hack persists: a task that
    /// follows a hack gets its configuration again.
    pub fn undoing_hacks(&self, plain: Vec<Command>) -> Vec<Command> {
        let mut commands = Vec::new();
        let mut current = Current::default();
        let mut is_hacked = false;
        for command in plain {
            current.follow(&command);
            match command {
                Command::Maze(_) => {}
                Command::Config(_) => is_hacked = false,
                Command::Ask(question) => {
                    if let Some(task) = current.task(question).filter(|_| is_hacked) {
                        commands.push(Command::Config(task.config));
                    }
                    is_hacked = self.hack_persists && question != Question::Check;
                }
            }
            commands.push(command);
        }
        commands
    }
}

/// Leaves the flips of `answer` in the current configuration.
pub(crate) fn keep_flips(current: &mut Current, answer: &Answer) {
    let changed = current.task(Question::Check);
    if let Some(task) = changed.filter(|_| !answer.flips().is_empty()) {
        let mut states = task.config().to_vec();
        for &model in answer.flips() {
            states[model as usize - 1] ^= true;
        }
        current.follow(&Command::Config(states.into()));
    }
}

impl Transcript {
    /// The plain script that asks the same tasks: it spells out each configuration that a hack has
    /// left behind.
    pub fn plain_commands(&self) -> Vec<Command> {
        let mut plain = Vec::new();
        let mut current = Current::default();
        let mut tasks = self.tasks.iter();
        for command in &self.commands {
            if let Command::Ask(question) = command
                && let Some((task, stated)) = tasks.next().zip(current.task(*question))
                && task.config != stated.config
            {
                current.follow(plain.push_mut(Command::Config(task.config.clone())));
            }
            current.follow(plain.push_mut(command.clone()));
        }
        plain
    }
}

impl<R: Read> CourseScript<R> {
    fn next_command(&mut self) -> Result<Option<Command>, ReadError> {
        let command = match &mut self.commands {
            CommandSource::Plain(script) => script.next_command()?,
            CommandSource::Templates(reader) => reader.command(&self.current)?,
            CommandSource::Ended => None,
        };
        match &command {
            Some(command) => self.current.follow(command),
            None => self.commands = CommandSource::Ended,
        }
        Ok(command)
    }

    /// All the commands, as they are written.
    pub fn commands(mut self) -> Result<Vec<Command>, ReadError> {
        std::iter::from_fn(|| self.next_command().transpose()).collect()
    }

    /// The next task. The answer to the one before it must have been [settled](Self::settle).
    pub fn next_task(&mut self) -> Result<Option<Task>, ReadError> {
        while let Some(command) = self.next_command()? {
            if let Command::Ask(question) = command {
                return Ok(self.current.task(question));
            }
        }
        Ok(None)
    }

    /// Takes note of the answer to the last task.
    pub fn settle(&mut self, answer: &Answer) {
        if self.hack_persists {
            keep_flips(&mut self.current, answer);
        }
    }

    /// The tasks, if these are their answers.
    pub fn tasks_given(mut self, answers: &[Answer]) -> Result<Vec<Task>, ReadError> {
        let mut tasks = Vec::new();
        for answer in answers {
            tasks.extend(self.next_task()?);
            self.settle(answer);
        }
        Ok(tasks)
    }

    /// The answers that `certificate` proves. For a script with no task it is not even opened.
    pub fn audit(
        mut self,
        certificate: impl Read,
        exports: Option<Exports>,
    ) -> Result<Vec<Answer>, AuditError> {
        let mut first = self.next_task_to_audit()?;
        if first.is_none() {
            return Ok(Vec::new());
        }
        let next_task = |confirmed: Option<&Answer>| match confirmed {
            None => Ok(first.take()),
            Some(answer) => {
                self.settle(answer);
                self.next_task_to_audit()
            }
        };
        audit_in_turn(next_task, certificate, exports)
    }

    /// The tasks that rest on no earlier answer: all, or up to the first hack where hacks persist.
    /// Only these can be audited when those answers are not proved.
    pub fn tasks_needing_no_answer(mut self) -> impl Iterator<Item = Result<Task, ReadError>> {
        let mut is_settled = true;
        std::iter::from_fn(move || {
            let task = is_settled.then(|| self.next_task_to_audit().transpose())??;
            let is_check = matches!(&task, Ok(task) if task.question() == Question::Check);
            is_settled = is_check || !self.hack_persists;
            Some(task)
        })
    }

    /// A plain script's tasks come straight from the trusted reader.
    fn next_task_to_audit(&mut self) -> Result<Option<Task>, ReadError> {
        match &mut self.commands {
            CommandSource::Plain(script) if !self.hack_persists => script.next().transpose(),
            _ => self.next_task(),
        }
    }

    /// The tasks, for another thread to answer. Where hacks persist, reading stops after each task
    /// until its answer comes through `answers`.
    pub fn paced_by(
        mut self,
        answers: Receiver<Answer>,
    ) -> impl Iterator<Item = Result<Task, ReadError>> {
        let mut is_waiting = false;
        std::iter::from_fn(move || {
            if is_waiting {
                self.settle(&answers.recv().ok()?);
            }
            is_waiting = self.hack_persists;
            self.next_task().transpose()
        })
    }
}

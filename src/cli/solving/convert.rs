//! `promet convert`.

use super::picking::{self, Wanted};
use super::{Failure, streams, tasks};
use crate::Cancel;
use crate::cli::course::{self, CourseOption};
use crate::course::Course;
use crate::maze::convert::{Form, convert};
use crate::maze::import::{self, ImportError, Journey};
use crate::maze::{Answer, Command, Task, solve};
use clap::{Args, ValueEnum};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Rewrite a script in another form, or another problem as a maze
#[derive(Args)]
#[command(after_help = "Examples:
  promet convert examples/vault.maze --to json
  promet convert examples/tree.maze --to numeric -o tree.txt
  promet convert formula.cnf --from cnf --to script
  promet convert roads.dot --from dot --source a --target b --to json")]
pub(in crate::cli) struct Convert {
    /// A script or a JSON maze, or a file in the format of --from; - is standard input
    file: PathBuf,

    /// The form to write
    #[arg(long, value_enum, value_name = "FORM", requires_if("course", "course"))]
    to: FormName,

    /// Read another problem, and write a maze whose best hack is its smallest solution
    #[arg(long, value_enum, value_name = "FORMAT", conflicts_with = "task")]
    from: Option<Problem>,

    /// With --from edges or dot: the node where the path starts
    #[arg(
        long,
        value_name = "NODE",
        requires = "from",
        allow_negative_numbers = true
    )]
    source: Option<String>,

    /// With --from edges or dot: the node where the path ends
    #[arg(
        long,
        value_name = "NODE",
        requires = "from",
        allow_negative_numbers = true
    )]
    target: Option<String>,

    /// With --from edges or dot: let the path take each arc either way
    #[arg(long, requires = "from")]
    undirected: bool,

    /// Keep only this task, from 1, with its maze and configuration
    #[arg(long, value_name = "N")]
    task: Option<NonZeroUsize>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    course: CourseOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    /// `maze` commands, a row per room
    Script,
    /// `tree` commands, in preorder
    Tree,
    /// Trees, with the codes -1 to -5 for keywords
    Numeric,
    /// One maze with named rooms
    Json,
    /// The syntax of --course, from any of the other forms
    Course,
}

#[derive(Clone, Copy, ValueEnum)]
enum Problem {
    /// DIMACS: the fewest true variables that satisfy a formula
    Cnf,
    /// PACE 2025: the fewest elements that meet every set
    HittingSet,
    /// OR-Library set cover, with equal costs: the fewest columns that cover every row
    Orlib,
    /// A line per arc, FROM TO LABEL...: the fewest labels that make a path
    Edges,
    /// The same as a Graphviz graph, with the label in an edge's `label`
    Dot,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let name = streams::name(&self.file);
        let course = self.course.read()?;
        let form = match self.to {
            FormName::Script => Some(Form::Script),
            FormName::Tree => Some(Form::Tree),
            FormName::Numeric => Some(Form::Numeric),
            FormName::Json => Some(Form::Json),
            FormName::Course => None,
        };
        let text = match form {
            None => {
                let commands = course.undoing_hacks(self.commands(&name)?);
                course.write(&commands).map_err(|why| why.to_string())
            }
            Some(form) => {
                let commands = match self.course.path.is_some() && self.from.is_none() {
                    true => self.commands_of(&course, &name)?,
                    false => self.commands(&name)?,
                };
                convert(&commands, form).map_err(|unfit| unfit.to_string())
            }
        };
        let text = text.map_err(|why| Failure::Input(format!("cannot convert {name}: {why}")))?;
        let inputs = self.course.beside(&self.file);
        streams::emit(self.output.as_deref(), &inputs, |out| {
            out.write_all(text.as_bytes())
        })
    }

    /// The plain commands that ask what the file asks in `course`.
    fn commands_of(&self, course: &Course, name: &str) -> Result<Vec<Command>, Failure> {
        let commands = course::script(course, &self.file)?.commands();
        let commands = commands.map_err(|error| Failure::reading(name, error))?;
        let mut number = 0;
        let transcript = course.transcript(commands, |task| {
            number += 1;
            // Unless hacks persist, the answers make no difference.
            match course.hack_persists.then(|| solve(task)) {
                Some(Ok(solution)) => Ok(solution.answer),
                Some(Err(error)) => Err(tasks::failure(number, task, error)),
                None => Ok(Answer::Impossible),
            }
        })?;
        let Some(number) = self.task else {
            return Ok(transcript.plain_commands());
        };
        match transcript.tasks.get(number.get() - 1) {
            Some(task) => Ok(Command::asking(task).into()),
            None => Err(picking::no_such(
                &self.file,
                number,
                transcript.answers.len(),
            )),
        }
    }

    fn commands(&self, name: &str) -> Result<Vec<Command>, Failure> {
        if let Some(problem) = self.from {
            return Ok(Command::asking(&self.import(problem, name)?).into());
        }
        if let Some(number) = self.task {
            let (_, task) = Wanted::Number(number).pick(&self.file, &Cancel::new())?;
            return Ok(Command::asking(&task).into());
        }
        let commands = streams::script(&self.file)?.commands();
        commands.map_err(|error| Failure::reading(name, error))
    }

    fn journey(&self) -> Result<Journey, Failure> {
        let (Some(source), Some(target)) = (&self.source, &self.target) else {
            let usage = "a graph needs --source NODE and --target NODE";
            return Err(Failure::Input(usage.into()));
        };
        let journey = Journey::new(source, target);
        Ok(if self.undirected {
            journey.undirected()
        } else {
            journey
        })
    }

    fn import(&self, problem: Problem, name: &str) -> Result<Task, Failure> {
        let is_graph = matches!(problem, Problem::Edges | Problem::Dot);
        if !is_graph && (self.source.is_some() || self.target.is_some() || self.undirected) {
            let usage = "--source, --target and --undirected go with --from edges or dot";
            return Err(Failure::Input(usage.into()));
        }
        let input = streams::open(&self.file)?;
        let imported = match problem {
            Problem::Cnf => import::cnf(input),
            Problem::HittingSet => import::hitting_set(input),
            Problem::Orlib => import::orlib(input),
            Problem::Edges => import::edges(input, &self.journey()?),
            Problem::Dot => import::dot(input, &self.journey()?),
        };
        imported.map_err(|error| match error {
            ImportError::Read(error) => Failure::reading(name, error),
            error => Failure::Input(format!("cannot convert {name}: {error}")),
        })
    }
}

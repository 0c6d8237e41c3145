//! `promet solve`.

use super::options::Effort;
use super::outside::SolverOption;
use super::{Failure, streams, tasks};
use crate::Engine;
use crate::cli::course::CourseOption;
use crate::course::{Course, Language};
use crate::maze::analyse::quick_why;
use crate::maze::explain::{Explanation, rooms_json};
use crate::maze::{Solution, Task};
use clap::Args;
use serde_json::{Value, json};
use std::cell::Cell;
use std::io::Write;
use std::path::PathBuf;

/// Answer the tasks of a maze script, one line each
#[derive(Args)]
#[command(after_help = "Examples:
  promet solve examples/vault.maze
  promet solve examples/vault.maze --explain
  promet solve examples/manor.json --json --engine both
  echo 'tree 1  1 2 0 0  config 0  check hack' | promet solve")]
pub(in crate::cli) struct Solve {
    /// A script or a JSON maze; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    course: CourseOption,

    #[command(flatten)]
    effort: Effort,

    #[command(flatten)]
    solver: SolverOption,

    #[command(flatten)]
    style: Style,
}

/// How answers are printed.
#[derive(Args)]
pub(in crate::cli) struct Style {
    /// Print a JSON object per task, with the route and the engines that reached the answer
    #[arg(long)]
    json: bool,

    /// Say why: the route, what each flip does, or what blocks the way (on standard error, or in
    /// the JSON)
    #[arg(long)]
    explain: bool,

    #[arg(skip)]
    has_noted_a_lone_engine: Cell<bool>,
}

impl Solve {
    pub fn run(mut self) -> Result<(), Failure> {
        self.effort.outside = self.solver.for_solving(self.effort.engine())?;
        let course = self.course.read()?;
        let count = tasks::solve_each(
            &self.file,
            &course,
            &self.effort,
            streams::stdout(),
            |out, number, task, solution| {
                self.style
                    .print(out, &course, number, task, solution, self.effort.engine())
            },
        )?;
        tasks::note_if_none(&self.file, count);
        Ok(())
    }
}

impl Style {
    pub fn print(
        &self,
        out: &mut dyn Write,
        course: &Course,
        number: usize,
        task: &Task,
        solution: &Solution,
        engine: Engine,
    ) -> Result<(), Failure> {
        let explanation = self.explain.then(|| {
            let why = quick_why(task, &solution.answer, Language::English);
            Explanation::new(task, solution).with_why(why)
        });
        if self.json {
            let engines = solution.engines.iter().map(ToString::to_string);
            let mut object = json!({
                "task": number,
                "question": task.question().to_string(),
                "answer": course.phrase(&solution.answer),
                "route": solution.route.as_ref().map(|route| rooms_json(task, route)),
                "engines": Value::from_iter(engines),
            });
            if let Some(explanation) = explanation {
                object["explanation"] = explanation.to_json();
            }
            return Ok(writeln!(out, "{object}")?);
        }
        writeln!(out, "{}", course.phrase(&solution.answer))?;
        if let Some(explanation) = explanation {
            out.flush()?;
            streams::note(format_args!(
                "  {}",
                explanation.to_string().trim_end().replace('\n', "\n  ")
            ));
        }
        if let (Engine::Auto, [method]) = (engine, &solution.engines[..])
            && !self.has_noted_a_lone_engine.replace(true)
        {
            out.flush()?;
            streams::note(format_args!(
                "note: only one engine ({method}) answered task {number}, and perhaps later ones; \
                 --engine both gives a second opinion"
            ));
        }
        Ok(())
    }
}

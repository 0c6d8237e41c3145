//! `promet draw`.

use super::options::Effort;
use super::picking::{Picked, Wanted};
use super::status::StatusLine;
use super::{Failure, streams, tasks};
use crate::cli::course::CourseOption;
use crate::course::Language;
use crate::maze::analyse::quick_why;
use crate::maze::draw::{self, Drawing, FEWEST_ROOMS, MOST_ROOMS, USUAL_ROOMS, View};
use crate::maze::{Answer, Bounds, Question, Solution, Solver, Task};
use crate::{Cancel, files};
use clap::{Args, ValueEnum, value_parser};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Draw a maze with a task's flips and route, as SVG or DOT
#[derive(Args)]
#[command(after_help = "Examples:
  promet draw examples/vault.maze --task 2 -o vault.svg
  promet draw examples/manor.json --task 2 --format dot | dot -Tpdf -o manor.pdf")]
pub(in crate::cli) struct Draw {
    /// A script or a JSON maze; - is standard input
    file: PathBuf,

    /// The task, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    task: Option<NonZeroUsize>,

    /// Write to this .svg or .dot file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// The file format [default: by the output's extension, or else svg]
    #[arg(long, value_enum)]
    format: Option<PictureFormat>,

    /// Draw a maze of up to this many rooms whole, and a larger one around its whole route
    #[arg(long, value_name = "R", default_value_t = USUAL_ROOMS)]
    #[arg(value_parser = value_parser!(u32).range(FEWEST_ROOMS as i64..=MOST_ROOMS as i64))]
    rooms: u32,

    #[command(flatten)]
    course: CourseOption,

    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, ValueEnum)]
enum PictureFormat {
    /// A finished picture
    Svg,
    /// For Graphviz to lay out
    #[value(alias = "gv")]
    Dot,
}

impl Draw {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.format()?;
        let cancel = self.effort.start();
        let inputs = self.course.beside(&self.file);
        // A file that cannot be written should not cost a long search first.
        if let Some(output) = &self.output
            && !streams::is_standard(output)
        {
            streams::protect(&inputs, output)?;
            files::check_writable(output).map_err(|error| Failure::writing(output, error))?;
        }
        let wanted = Wanted::First.unless(self.task);
        let Picked { number, task, .. } =
            wanted.pick_in(&self.course.read()?, &self.file, &cancel)?;
        let solution = self.solve(number, &task, cancel)?;

        let answer = draw::title(task.question(), &solution.answer);
        let title = format!("Task {number}: {answer}");
        let why = quick_why(&task, &solution.answer, Language::English);
        let view = View {
            flips: solution.answer.flips(),
            route: solution.route.as_deref(),
            why: why.as_ref().map_or(&[], |why| &why.rooms),
            is_impossible: solution.answer == Answer::Impossible,
            title: Some(&title),
            rooms: self.rooms,
        };
        let drawing = Drawing::new(&task, view)
            .map_err(|error| Failure::Disagreement(format!("task {number}: {error}")))?;
        let text = match format {
            PictureFormat::Svg => drawing.svg(),
            PictureFormat::Dot => drawing.dot(),
        };
        streams::emit(self.output.as_deref(), &inputs, |out| {
            out.write_all(text.as_bytes())
        })
    }

    fn solve(&self, number: usize, task: &Task, cancel: Cancel) -> Result<Solution, Failure> {
        let bounds = Bounds::default();
        let watched = bounds.clone();
        let question = task.question();
        let _status = StatusLine::start(move || match question {
            Question::Check => Some(format!("task {number}")),
            _ => Some(format!("task {number}: {}", watched.known())),
        });
        let solver = Solver::new().engine(self.effort.engine()).cancel_on(cancel);
        let solution = solver.solve_reporting(task, &bounds);
        solution.map_err(|error| tasks::failure(number, task, error))
    }

    fn format(&self) -> Result<PictureFormat, Failure> {
        let named = self
            .output
            .as_deref()
            .and_then(|output| Some((output, output.extension()?)));
        match (self.format, named) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(PictureFormat::Svg),
            (None, Some((output, extension))) => {
                PictureFormat::from_str(&extension.to_string_lossy(), true).map_err(|_| {
                    let name = streams::name(output);
                    Failure::Input(format!(
                        "{name} ends in neither .svg nor .dot; rename it or give --format"
                    ))
                })
            }
        }
    }
}

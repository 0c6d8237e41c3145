//! What the maze commands share: going through a script's tasks, or picking one of them.

use super::options::Effort;
use super::outside::Supervision;
use super::status::StatusLine;
use super::{Failure, streams};
use crate::cli::course;
use crate::course::Course;
use crate::maze::{
    Bounds, Event, Known, Question, Solution, SolveError, Solver, Stream, Task, certificate_of,
};
use crate::progress::Progress;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc;

/// Solves the tasks of the script at `path`, and has `print` write each solution to `out`, in
/// order. It returns how many there were.
pub(super) fn solve_each(
    path: &Path,
    course: &Course,
    effort: &Effort,
    out: impl Write,
    mut print: impl FnMut(&mut dyn Write, usize, &Task, &Solution) -> Result<(), Failure>,
) -> Result<usize, Failure> {
    let solve = |solver: &Solver, _, task: &Task, bounds: &Bounds| {
        Ok((solver.solve_reporting(task, bounds)?, ()))
    };
    let deliver = |out: &mut dyn Write, number, task: &Task, solution: &Solution, ()| {
        print(out, number, task, solution)
    };
    for_each(path, course, effort, out, solve, deliver)
}

/// As [`solve_each`], with a certificate for all the answers.
pub(super) fn prove_each(
    path: &Path,
    course: &Course,
    effort: &Effort,
    out: impl Write,
    mut print: impl FnMut(&mut dyn Write, usize, &Task, &Solution) -> Result<(), Failure>,
) -> Result<(usize, Vec<u8>), Failure> {
    let mut sections = Vec::new();
    let deliver = |out: &mut dyn Write, number, task: &Task, solution: &Solution, section| {
        sections.push(section);
        print(out, number, task, solution)
    };
    let count = for_each(path, course, effort, out, Solver::prove_task, deliver)?;
    Ok((count, certificate_of(sections)))
}

pub(super) fn note_if_none(path: &Path, count: usize) {
    if count == 0 {
        let name = streams::name(path);
        streams::note(format_args!("note: {name} has no `check` or `hack`"));
    }
}

/// Solves the task with this number, and perhaps makes something more of it.
type TaskWork<T> = fn(&Solver, usize, &Task, &Bounds) -> Result<(Solution, T), SolveError>;

/// Runs `work` on the tasks in parallel, and `deliver` on each result in order. `out` is flushed
/// whenever the next result is not ready.
fn for_each<T: Send + 'static>(
    path: &Path,
    course: &Course,
    effort: &Effort,
    mut out: impl Write,
    work: TaskWork<T>,
    mut deliver: impl FnMut(&mut dyn Write, usize, &Task, &Solution, T) -> Result<(), Failure>,
) -> Result<usize, Failure> {
    let cancel = effort.start();
    let solver = Solver::new()
        .engine(effort.engine())
        .outside(effort.outside.clone())
        .prefer_lrat(effort.prefers_lrat)
        .cancel_on(cancel.clone());
    let supervise = |outside| Supervision::start(outside, &cancel);
    let supervision = effort.outside.as_ref().map(supervise).transpose()?;
    let (settled, answers) = mpsc::channel();
    let tasks = course::script(course, path)?.paced_by(answers);
    let mut stream = Stream::start(tasks, move |number, task, bounds| {
        work(&solver, number, task, bounds)
    });
    let status = Progress::<Option<String>>::default();
    let shown = status.clone();
    let line = StatusLine::start(move || shown.get());
    let mut answered = 0;
    let mut is_flushed = true;
    let outcome = loop {
        if let Some(failure) = supervision.as_ref().and_then(Supervision::interruption) {
            break Err(failure);
        }
        match stream.next(is_flushed) {
            Event::Done(number, task, Ok((solution, rest))) => {
                line.suspend(|| deliver(&mut out, number, &task, &solution, rest))?;
                answered = number;
                is_flushed = false;
                if course.hack_persists {
                    // The reader has gone if the script has ended.
                    let _ = settled.send(solution.answer);
                }
            }
            Event::Done(number, task, Err(error)) => break Err(failure(number, &task, error)),
            Event::Failed(error) => break Err(Failure::reading(&streams::name(path), error)),
            Event::End => break Ok(()),
            Event::Waiting(awaited) if cancel.is_cancelled() => {
                break Err(match awaited {
                    Some((number, task, bounds)) => {
                        out_of_time(number, &task, &bounds.at_stop(&task))
                    }
                    None => Failure::TimeLimit(format!(
                        "the time limit ran out while reading task {}",
                        answered + 1
                    )),
                });
            }
            Event::Waiting(awaited) => {
                if !is_flushed {
                    line.suspend(|| out.flush())?;
                    is_flushed = true;
                }
                status.set(match awaited {
                    Some((number, task, _)) if task.question() == Question::Check => {
                        Some(format!("task {number}"))
                    }
                    Some((number, _, bounds)) => Some(format!("task {number}: {}", bounds.known())),
                    // Someone may be typing.
                    None if streams::is_standard(path) => None,
                    None => Some(format!("reading task {}", answered + 1)),
                });
            }
        }
    };
    drop(line);
    // A failure matters more than a pipe that closed on the answers before it.
    let written = out.flush();
    outcome?;
    written?;
    Ok(answered)
}

/// How the command ends when task `number` has no answer.
pub(in crate::cli) fn failure(number: usize, task: &Task, error: SolveError) -> Failure {
    match error {
        SolveError::Stopped(known) => out_of_time(number, task, &known),
        SolveError::TooLarge if task.question() == Question::Check => Failure::Input(format!(
            "task {number}: {error} for the SAT engine; use --engine auto or bfs"
        )),
        SolveError::TooLarge => Failure::Input(format!("task {number}: {error} for a certificate")),
        SolveError::Outside(_) => Failure::Input(format!("task {number}: {error}")),
        _ => Failure::Disagreement(format!(
            "task {number}: {error}\nThis is a bug in promet; please report it with the input."
        )),
    }
}

fn out_of_time(number: usize, task: &Task, known: &Known) -> Failure {
    let mut message = format!("the time limit ran out on task {number}");
    if task.question() != Question::Check {
        message += &format!(": {known}");
    }
    if let Some(route) = &known.route {
        let rooms: Vec<String> = route.iter().map(|&room| task.maze().label(room)).collect();
        message += &format!("\nits route: {} -> exit", rooms.join(" -> "));
    }
    Failure::TimeLimit(message)
}

//! Writes certificates. Nothing here is trusted: each task's part is audited before it is kept.

mod evidence;
#[cfg(test)]
mod tests;

use crate::effort::Cancel;
use crate::maze::bounds::{Bounds, Known};
use crate::maze::reference::Walker;
use crate::maze::sat::Unfinished;
use crate::maze::{Answer, Solution, SolveError, Solver, Task};
use crate::trusted::certificate::{AuditError, MAGIC};
use crate::trusted::logic::Terminated;
use crate::trusted::maze::certificate::case::Claim;
use crate::trusted::maze::certificate::{Auditor, PROBLEM, VERSION};
use std::io::{self, Read};

const END: &[u8] = b"end\n";

/// Answers, and the certificate that an audit has confirmed them from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proved {
    /// One per task, in order.
    pub solutions: Vec<Solution>,
    /// The text that [`audit`](crate::maze::audit) reads.
    pub certificate: Vec<u8>,
}

/// Answers `tasks` with the default [`Solver`] and certifies the answers.
///
/// ```
/// use promet::maze::{Answer, Script, audit, prove};
///
/// let script = "maze 2 2  1 1 2 2 1  2 2 2 1 exit  config 0 0  check  hack";
/// let tasks = Script::new(script.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// let certificate = prove(&tasks)?.certificate;
/// let confirmed = audit(Script::new(script.as_bytes()), &certificate[..])?;
/// assert_eq!(confirmed, [Answer::Trapped, Answer::Flip(vec![1, 2])]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn prove(tasks: &[Task]) -> Result<Proved, SolveError> {
    Solver::new().prove(tasks)
}

impl Solver {
    /// Answers `tasks` and certifies the answers. The certificate depends only on the tasks.
    pub fn prove(&self, tasks: &[Task]) -> Result<Proved, SolveError> {
        let prove = |(number, task)| self.prove_task(number, task, &Bounds::default());
        let (solutions, sections): (_, Vec<Section>) =
            (1..).zip(tasks).map(prove).collect::<Result<_, _>>()?;
        Ok(Proved {
            solutions,
            certificate: certificate_of(sections),
        })
    }

    /// Leaves every proof that is not a tree's walk to varisat.
    pub(crate) fn prefer_lrat(mut self, prefer: bool) -> Solver {
        if prefer {
            self.tuning.first_try = u64::MAX;
        }
        self
    }

    /// Solves task `number` of a script, and writes and audits its part of the certificate.
    pub(crate) fn prove_task(
        &self,
        number: usize,
        task: &Task,
        bounds: &Bounds,
    ) -> Result<(Solution, Section), SolveError> {
        if let Some(outside) = self.outside_for(task) {
            let (solution, evidence) = self.solve_outside(outside, task, bounds)?;
            let section = Section::new(number, task, &solution, &self.cancel, |_| Ok(evidence))?;
            return Ok((solution, section));
        }
        let solution = self.solve_reporting(task, bounds)?;
        if let Answer::Flip(flips) = &solution.answer {
            bounds.raise(flips.len());
            bounds.improve(flips);
        }
        match self.certify(number, task, &solution) {
            Ok(section) => Ok((solution, section)),
            Err(SolveError::Stopped(_)) => Err(SolveError::Stopped(bounds.at_stop(task))),
            Err(error) => Err(error),
        }
    }

    /// Writes and audits the part of a certificate that proves `solution` for task `number`.
    pub(crate) fn certify(
        &self,
        number: usize,
        task: &Task,
        solution: &Solution,
    ) -> Result<Section, SolveError> {
        let find = |claim: Claim| evidence::find(task, claim, self.tuning, &self.cancel);
        Section::new(number, task, solution, &self.cancel, find)
    }
}

fn header() -> Vec<u8> {
    format!("{MAGIC} {PROBLEM} {VERSION}\n").into_bytes()
}

/// The certificate that is made of these parts.
pub(crate) fn certificate_of(sections: impl IntoIterator<Item = Section>) -> Vec<u8> {
    let mut text = header();
    for section in sections {
        text.extend(section.0);
    }
    text.extend(END);
    text
}

/// One task's part of a certificate, which has passed an audit.
pub(crate) struct Section(Vec<u8>);

impl Section {
    pub fn text(&self) -> &[u8] {
        &self.0
    }

    /// `no_rival` gives the text that shows a claim about a hack, or `None` if the claim is false.
    pub(in crate::maze) fn new(
        number: usize,
        task: &Task,
        solution: &Solution,
        cancel: &Cancel,
        no_rival: impl FnOnce(Claim) -> Result<Option<Vec<u8>>, Unfinished>,
    ) -> Result<Section, SolveError> {
        let stopped = || SolveError::Stopped(Known::default());
        let unconfirmed = |reason: String| SolveError::Unconfirmed {
            answer: solution.answer.clone(),
            reason,
        };
        let evidence = match &solution.answer {
            Answer::Trapped => Ok(Some(region(task))),
            Answer::Exit(length) => Ok(Some(depths(task, *length))),
            Answer::Flip(flips) if flips.is_empty() => Ok(Some(Vec::new())),
            Answer::Flip(flips) => no_rival(Claim::new(task, Some(flips))),
            Answer::Impossible => no_rival(Claim::new(task, None)),
        };
        let mut text = match evidence {
            Ok(Some(evidence)) => evidence,
            Ok(None) => {
                return Err(unconfirmed(
                    "the search for its proof met a better answer".into(),
                ));
            }
            Err(Unfinished::Stopped) => return Err(stopped()),
            Err(Unfinished::TooLarge) => return Err(SolveError::TooLarge),
        };
        let mut opening = format!("task {number} {}\n", solution.answer);
        if let Some(route) = &solution.route {
            opening += &format!("route {}\n", Terminated(route));
        }
        text.splice(..0, opening.into_bytes());

        match audit_section(number, task, &text, cancel) {
            Ok(confirmed) if confirmed == solution.answer => Ok(Section(text)),
            Ok(_) => Err(unconfirmed("its certificate proves another answer".into())),
            Err(AuditError::Io(_)) => Err(stopped()),
            Err(error) => Err(unconfirmed(format!("its certificate is rejected: {error}"))),
        }
    }
}

fn region(task: &Task) -> Vec<u8> {
    let reached = Walker::from_entrance(task, &[]).reached;
    format!("region {}\n", Terminated(&reached)).into_bytes()
}

/// The rooms that are nearer than the end of a route of `length` rooms, with their depths.
fn depths(task: &Task, length: u32) -> Vec<u8> {
    let depths = Walker::from_entrance(task, &[]).depths();
    let nearer = depths.take_while(|&(_, depth)| depth < length);
    let numbers: Vec<u32> = nearer.flat_map(|(room, depth)| [room, depth]).collect();
    format!("depths {}\n", Terminated(&numbers)).into_bytes()
}

fn audit_section(
    number: usize,
    task: &Task,
    section: &[u8],
    cancel: &Cancel,
) -> Result<Answer, AuditError> {
    let header = header();
    let whole = header.as_slice().chain(section).chain(END);
    let mut auditor = Auditor::open(Cancellable(whole, cancel), None)?;
    let answer = auditor.confirm(number, task)?;
    auditor.finish()?;
    Ok(answer)
}

/// Fails once the signal is raised, which is how an audit is stopped.
pub(super) struct Cancellable<'a, R>(pub R, pub &'a Cancel);

impl<R: Read> Read for Cancellable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_cancelled() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.0.read(buffer)
    }
}

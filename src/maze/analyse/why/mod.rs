//! Rooms whose devices alone rule out a better hack, and of which none can be dropped.
//!
//! All the rooms together do. They are freed one by one, in a fixed order, and a room is put back
//! if a better hack appears. That room is needed by every smaller set too, so one pass is enough.
//!
//! `sweep` decides each room from what it knows of the last, which suits few flips on many rooms.
//! `asking` puts the question to the solver. Steps are counted, not timed, so a task has the same
//! rooms on every run.

mod asking;
mod ends;
mod needs;
mod precedents;
mod suspects;
mod sweep;
#[cfg(test)]
mod tests;

use super::error::Halt;
use super::evidence::Evidence;
use super::reason;
use super::status::Status;
use crate::course::Language;
use crate::effort::{Cancel, Meter};
use crate::maze::explain::Why;
use crate::maze::{Answer, Method, Question, Task};
use crate::progress::Progress;
use crate::trusted::logic::Terminated;
use crate::trusted::maze::analysis::{derived, witness};
use suspects::Suspects;

/// The steps within which a sweep counts as quick: a fixed part, and a part for each room.
const QUICK_STEPS: u64 = 200_000;
const QUICK_STEPS_PER_ROOM: u64 = 8;

/// The rooms that [`find`] gives and the reason in words, if a quick sweep decides them all. There
/// is none for a check, nor where no room is to blame.
pub(crate) fn quick_why(task: &Task, answer: &Answer, language: Language) -> Option<Why> {
    if task.question() == Question::Check {
        return None;
    }
    let most = witness::most_flips_to_beat(task, answer)?;
    let status = Progress::default();
    let mut suspects = Suspects::new(task, most, false, &status);
    let steps = QUICK_STEPS + QUICK_STEPS_PER_ROOM * u64::from(task.maze().room_count());
    ends::decide(&mut suspects, steps, &Cancel::new()).ok()?;

    let rooms = suspects.rooms();
    let is_found = suspects.are_decided() && !rooms.is_empty();
    is_found.then(|| reason::tell(language, task, most, rooms))
}

/// The rooms for a task whose `answer` is known. If it is stopped, those left are in `so_far`.
pub(super) fn find(
    task: &Task,
    answer: &Answer,
    evidence: &mut Evidence,
    status: &Progress<Status>,
    so_far: &mut Option<Vec<u32>>,
) -> Result<Vec<u32>, Halt> {
    let Some(most) = witness::most_flips_to_beat(task, answer) else {
        evidence.write(0);
        return Ok(Vec::new());
    };
    let mut suspects = Suspects::new(task, most, evidence.is_wanted(), status);
    let outcome = decide(&mut suspects, evidence);
    let rooms = suspects.rooms();
    *so_far = Some(rooms.clone());
    outcome?;

    evidence.write(Terminated(&rooms));
    let better = evidence.confirm(derived::freed(task, &suspects.kept, most))?;
    if better != Answer::Impossible {
        let reason = format!("the rooms of `why` do not rule out `{better}`");
        return Err(Halt::unconfirmed(reason));
    }
    evidence.write_routes(suspects.routes()?)?;
    Ok(rooms)
}

fn decide(suspects: &mut Suspects, evidence: &mut Evidence) -> Result<(), Halt> {
    let meter = Meter::new(evidence.cancel());
    if !ends::is_small(suspects.task) {
        let undecided = suspects.undecided();
        ends::decide(suspects, u64::MAX, evidence.cancel())?;
        evidence.credit((suspects.undecided() < undecided).then_some(Method::Sweep));
    }
    let methods = asking::decide(suspects, evidence.solver, &meter)?;
    evidence.credit(methods);
    Ok(())
}

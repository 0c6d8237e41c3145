//! Which end of the maze a sweep starts from, and how long it may take.

use super::suspects::Suspects;
use super::sweep::{Direction, Setback, Sweep};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::analyse::links::Links;

/// On up to this many rooms, the search starts with all of them and from the entrance.
const SMALL: u32 = 200;
/// The steps for each room that the first try from either end may take, and how that grows.
const FIRST_STEPS_PER_ROOM: u64 = 16;
const GROWTH: u64 = 4;
/// The steps for each room that finding a start may take in all, and then the freeing. After
/// either, the solver takes over.
const START_STEPS_PER_ROOM: u64 = 4000;
const FREEING_STEPS_PER_ROOM: u64 = 40_000;

pub(super) fn is_small(task: &Task) -> bool {
    task.maze().room_count() <= SMALL
}

/// Decides rooms until none is left, or steps or memory run short. A stop undoes no decision.
pub(super) fn decide(suspects: &mut Suspects, meter: &Meter) -> Result<(), Stopped> {
    if is_small(suspects.task) {
        from_the_entrance(suspects, meter)
    } else {
        let rooms = u64::from(suspects.task.maze().room_count());
        from_either_end(suspects, FREEING_STEPS_PER_ROOM * rooms, meter)
    }
}

pub(super) fn from_the_entrance(suspects: &mut Suspects, meter: &Meter) -> Result<(), Stopped> {
    let onward = Links::onward(suspects.task.maze());
    let backward = onward.reversed();
    let forwards = Direction::forwards(&onward, &backward);
    let mut kept = suspects.kept.clone();
    let start = Sweep::start(suspects, forwards, &mut kept, meter);
    unless_stopped(start.and_then(|sweep| sweep.free_each(true, suspects)))
}

/// The end that is easier to start from can still be far harder to finish from. The other then
/// begins afresh, as the rooms freed by then would only widen its search.
pub(super) fn from_either_end(
    suspects: &mut Suspects,
    freeing_steps: u64,
    meter: &Meter,
) -> Result<(), Stopped> {
    let onward = Links::onward(suspects.task.maze());
    let backward = onward.reversed();
    let forwards = Direction::forwards(&onward, &backward);
    let start_steps = START_STEPS_PER_ROOM * u64::from(suspects.task.maze().room_count());
    let mut afresh = suspects.clone();
    let mut ends = vec![forwards, forwards.reversed()];
    let mut sweep_once = |suspects: &mut Suspects<'_>| {
        let start = || start_from_easier_end(suspects, &ends, meter);
        let sweep = within(start_steps, meter, start)?;
        let used = sweep.direction.is_backwards;
        ends.retain(|end| end.is_backwards != used);
        within(freeing_steps, meter, || sweep.free_each(false, suspects))
    };
    unless_stopped(sweep_once(suspects))?;
    // If no room was decided, neither end had a start.
    if !suspects.are_decided() && suspects.undecided() < afresh.undecided() {
        unless_stopped(sweep_once(&mut afresh))?;
        if afresh.undecided() < suspects.undecided() {
            *suspects = afresh;
        }
    }
    Ok(())
}

fn unless_stopped(outcome: Result<(), Setback>) -> Result<(), Stopped> {
    match outcome {
        Ok(()) | Err(Setback::GivenUp) => Ok(()),
        Err(Setback::Stopped) => Err(Stopped),
    }
}

fn within<T>(
    steps: u64,
    meter: &Meter,
    work: impl FnOnce() -> Result<T, Setback>,
) -> Result<T, Setback> {
    meter.attempt(steps, work)?.ok_or(Setback::GivenUp)
}

/// Far fewer visits can lead from one end to what stands in the way than from the other.
fn start_from_easier_end<'a>(
    suspects: &Suspects<'a>,
    directions: &[Direction<'a>],
    meter: &'a Meter,
) -> Result<Sweep<'a>, Setback> {
    let task = suspects.task;
    let mut kept = suspects.kept.clone();
    for room in 1..=task.maze().room_count() {
        kept[room as usize] &= task.guard(room).is_some_and(|guard| guard.is_positive());
    }
    let mut steps = FIRST_STEPS_PER_ROOM * kept.len() as u64;
    loop {
        for &direction in directions {
            let start = || Sweep::start(suspects, direction, &mut kept, meter);
            if let Some(sweep) = meter.attempt(steps, start)? {
                return Ok(sweep);
            }
        }
        steps = steps.saturating_mul(GROWTH);
    }
}

//! Which end of the maze a sweep starts from, and how long it may take.

use super::suspects::Suspects;
use super::sweep::{Direction, Setback, Sweep};
use crate::effort::{Cancel, Meter, Stopped};
use crate::engines::race;
use crate::maze::Task;
use crate::maze::analyse::links::Links;

/// On up to this many rooms, the search starts with all of them and from the entrance.
const SMALL: u32 = 200;
/// The steps for each room that finding a start may take, and then the freeing. After either, the
/// solver takes over.
const START_STEPS_PER_ROOM: u64 = 4000;
const FREEING_STEPS_PER_ROOM: u64 = 40_000;

pub(super) fn is_small(task: &Task) -> bool {
    task.maze().room_count() <= SMALL
}

/// Decides rooms until none is left, or `steps` or memory run short. A stop undoes no decision.
pub(super) fn decide(suspects: &mut Suspects, steps: u64, cancel: &Cancel) -> Result<(), Stopped> {
    if is_small(suspects.task) {
        let meter = Meter::new(cancel);
        meter.attempt(steps, || from_the_entrance(suspects, &meter))?;
        Ok(())
    } else {
        from_both_ends(suspects, steps, cancel)
    }
}

pub(super) fn from_the_entrance(suspects: &mut Suspects, meter: &Meter) -> Result<(), Stopped> {
    let onward = Links::onward(suspects.task.maze());
    let backward = onward.reversed();
    let forwards = Direction::forwards(&onward, &backward);
    let start = Sweep::start(suspects, forwards, suspects.kept.clone(), meter);
    match start.and_then(|sweep| sweep.free_each(true, suspects)) {
        Ok(()) | Err(Setback::GivenUp) => Ok(()),
        Err(Setback::Stopped) => Err(Stopped),
    }
}

/// One end can be far easier than the other, and that may show only near the finish. So they race.
/// If neither finishes, the one that has freed more rooms counts.
pub(super) fn from_both_ends(
    suspects: &mut Suspects,
    steps: u64,
    cancel: &Cancel,
) -> Result<(), Stopped> {
    let onward = Links::onward(suspects.task.maze());
    let backward = onward.reversed();
    let forwards = Direction::forwards(&onward, &backward);
    let mut from_exits = suspects.clone();
    let run = |suspects: &mut Suspects<'_>, direction: Direction<'_>, meter: &Meter| {
        within(steps, meter, || from_one_end(suspects, direction, meter))?;
        Ok(direction.is_backwards)
    };
    let winner: Result<bool, Setback> = race(
        cancel,
        |meter| run(suspects, forwards, meter),
        |meter| run(&mut from_exits, forwards.reversed(), meter),
    );
    let is_backwards = match winner {
        Ok(is_backwards) => is_backwards,
        Err(_) => from_exits.rooms().len() < suspects.rooms().len(),
    };
    if is_backwards {
        *suspects = from_exits;
    }
    match winner {
        Err(_) if cancel.is_cancelled() => Err(Stopped),
        _ => Ok(()),
    }
}

fn from_one_end(
    suspects: &mut Suspects,
    direction: Direction,
    meter: &Meter,
) -> Result<(), Setback> {
    let task = suspects.task;
    let rooms = task.maze().room_count();
    let mut kept = suspects.kept.clone();
    for room in 1..=rooms {
        kept[room as usize] &= task.guard(room).is_some_and(|guard| guard.is_positive());
    }
    let start = || Sweep::start(suspects, direction, kept, meter);
    let sweep = within(START_STEPS_PER_ROOM * u64::from(rooms), meter, start)?;
    let finish = || sweep.free_each(false, suspects);
    within(FREEING_STEPS_PER_ROOM * u64::from(rooms), meter, finish)
}

fn within<T>(
    steps: u64,
    meter: &Meter,
    work: impl FnOnce() -> Result<T, Setback>,
) -> Result<T, Setback> {
    meter.attempt(steps, work)?.ok_or(Setback::GivenUp)
}

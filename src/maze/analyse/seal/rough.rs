//! Seals that are quick to find, and may be far from the best. They are what a time limit reports.

use super::routes::{self, Route};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;

/// A seal that shuts each open route at its first room that a flip can shut, if that comes to one.
pub(super) fn near_entrance(task: &Task, meter: &Meter) -> Result<Option<Vec<u32>>, Stopped> {
    let first_model = |route: &Route| {
        let mut guards = route.rooms.iter().filter_map(|&room| task.guard(room));
        Some(guards.find(|guard| !guard.is_positive())?.variable())
    };
    let mut flips = Vec::new();
    while let Some(route) = routes::first_open(task, &flips, meter)? {
        let Some(model) = first_model(&route) else {
            return Ok(None);
        };
        flips.insert(flips.partition_point(|&other| other < model), model);
    }
    trimmed(task, flips, meter).map(Some)
}

/// `seal` without the flips that it can do without, tried one at a time.
pub(super) fn trimmed(task: &Task, mut seal: Vec<u32>, meter: &Meter) -> Result<Vec<u32>, Stopped> {
    for place in (0..seal.len()).rev() {
        let model = seal.remove(place);
        if routes::first_open(task, &seal, meter)?.is_some() {
            seal.insert(place, model);
        }
    }
    Ok(seal)
}

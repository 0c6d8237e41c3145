//! Chooses how to show that no rival works.
//!
//! varisat goes first, and finishes small tasks. A cover or a formula then goes back to the SAT
//! side. On any other maze either that side or the states can be far the quicker, so they race.
//! Steps are counted, not timed, so a task has the same proof on every run.

use crate::effort::{Cancel, Meter};
use crate::engines::race;
use crate::maze::sat::{self, MAX_EVIDENCE, Tuning, Unfinished};
use crate::maze::{Task, reference};
use crate::trusted::logic::{Cnf, Lit, Terminated};
use crate::trusted::maze::certificate::case::{Case, Claim};
use crate::trusted::maze::certificate::states::States;

/// States that take this many steps per room are cheap beside reading the maze.
const FEW_STEPS_PER_ROOM: u64 = 16;

/// The text that shows `claim`, or `None` if the claim is false.
pub(super) fn find(
    task: &Task,
    claim: Claim,
    tuning: Tuning,
    cancel: &Cancel,
) -> Result<Option<Vec<u8>>, Unfinished> {
    if tuning.walks(task) {
        return Ok(Some(b"walk\n".into()));
    }
    let meter = Meter::new(cancel);
    if tuning.counting_only {
        return sat::refute(task, claim, tuning, &meter);
    }
    let by_clauses = |meter: &Meter| sat::refute_by_clauses(task, claim, tuning, meter);
    match meter.attempt(tuning.first_try, || by_clauses(&meter)) {
        Ok(None) | Err(Unfinished::TooLarge) => {}
        done => return done.map(Option::flatten),
    }
    let few_steps = FEW_STEPS_PER_ROOM * u64::from(task.maze().room_count());
    match meter.attempt(few_steps, || by_states(task, claim, Vec::new(), &meter)) {
        Ok(None) | Err(Unfinished::TooLarge) => {}
        done => return done.map(Option::flatten),
    }
    let by_cuts = |meter: &Meter| sat::refute(task, claim, tuning, meter);
    if sat::is_series(task) {
        return by_cuts(&meter);
    }
    race(
        cancel,
        |meter| by_states(task, claim, reference::gates(task), meter),
        by_cuts,
    )
}

/// Lists the states. Every hack flips a model of each of the `gates`.
pub(super) fn by_states(
    task: &Task,
    claim: Claim,
    mut gates: Vec<Vec<u32>>,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Unfinished> {
    // Few sets miss a long row, so checking it would not pay.
    gates.retain(|gate| 2 * gate.len() <= task.maze().model_count() as usize);
    gates.sort_by_key(Vec::len);
    let mut rows = Cnf::default();
    let mut text = Vec::new();
    for gate in gates {
        let row: Vec<Lit> = gate
            .into_iter()
            .map(|model| Lit::new(model, true))
            .collect();
        text.extend(format!("row {}\n", Terminated(&row)).bytes());
        rows.add(row);
    }
    let numbers = Vec::from_iter(1..=rows.len());
    text.extend(format!("states {}\n", Terminated(&numbers)).bytes());

    let rows = Vec::from_iter(rows.clauses());
    let mut case = Case::new(task);
    // A walk fails if the claim is false or its restarts nest too deeply. Another method will say.
    let mut states =
        States::new(task, claim, &mut case, &rows).map_err(|_| Unfinished::TooLarge)?;
    let mut listed = 0_usize;
    while let Some(child) = states.advance().map_err(|_| Unfinished::TooLarge)? {
        meter.spend(4 + std::mem::take(&mut states.doors_tried))?;
        if child.is_listed {
            listed += 1;
            text.extend(itoa::Buffer::new().format(child.model).bytes());
            text.push(if listed.is_multiple_of(20) {
                b'\n'
            } else {
                b' '
            });
        }
        if text.len() > MAX_EVIDENCE {
            return Err(Unfinished::TooLarge);
        }
    }
    text.extend(b"0\n");
    Ok(Some(text))
}

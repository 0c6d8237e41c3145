//! The SAT side: varisat, and beside it the methods that count, which clause learning cannot.
//! Each technique has a file that opens with why it is sound.

mod check;
mod corridors;
mod cover;
mod flood;
mod groups;
mod hack;
mod instance;
mod outside;
mod refutation;
mod relaxation;
mod rough;
mod rows;
mod tree;
mod turns;

pub(super) use outside::Consultation;

use super::bounds::Bounds;
use super::{Answer, Method, Question, Task};
use crate::effort::{Cancel, Meter, Stopped};
use crate::trusted::maze::certificate::case::Claim;
use crate::trusted::maze::cut::OUTSIDE;
use cover::Counting;
use relaxation::Relaxation;
use rows::Rows;
use std::cell::RefCell;

/// The most bytes that branch and bound or the states may write for one task.
pub(super) const MAX_EVIDENCE: usize = 1 << 30;

/// Branching multiplies the costs of a cover's separate parts, and clause learning nearly adds
/// them.
const MANY_PARTS: usize = 4;

/// When each technique is used. No setting changes an answer; the tests run the extremes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// Trees with more rooms than this are walked instead of searched.
    pub small_tree: u32,
    /// The steps that varisat has to itself before another method is tried. Other tries that may
    /// come to nothing are of this order too.
    pub first_try: u64,
    /// How many times the expected cost of the whole maze's formula lazy cuts may take first.
    pub patience: u64,
    /// Whether to use nothing but the doors of a simple path.
    pub paths_only: bool,
    /// Whether to use nothing but branch and bound.
    pub counting_only: bool,
    /// The most rooms, and pairs of a room and a step, in the formulas of a check.
    pub max_places: usize,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning::DEFAULT
    }
}

impl Tuning {
    pub const DEFAULT: Tuning = Tuning {
        small_tree: 1000,
        first_try: 200_000,
        patience: 1,
        paths_only: false,
        counting_only: false,
        max_places: 4_000_000,
    };

    pub fn walks(self, task: &Task) -> bool {
        task.maze().room_count() > self.small_tree && task.maze().is_tree()
    }
}

#[derive(Debug)]
pub(super) enum Unfinished {
    Stopped,
    /// The formula or the proof would exceed a stated limit.
    TooLarge,
}

impl From<Stopped> for Unfinished {
    fn from(Stopped: Stopped) -> Unfinished {
        Unfinished::Stopped
    }
}

/// Whether the maze is a series of choices, as a cover or a formula is.
pub(super) fn is_series(task: &Task) -> bool {
    Rows::of(task).is_exact
}

/// Whether it is such a series, and its flips seldom interact.
pub(super) fn is_cover(task: &Task) -> bool {
    Rows::of(task).is_cover()
}

/// Reports a hack, if one can be found in a few milliseconds. It is for work that has none to show.
pub(super) fn guess(task: &Task, bounds: &Bounds) {
    let steps = Tuning::DEFAULT.first_try;
    let meter = Meter::new(&Cancel::new());
    let _ = meter.attempt(10 * steps, || rough::hack(task, steps, bounds, &meter));
}

/// The answer, and the method that chose it.
pub(super) fn answer(
    task: &Task,
    tuning: Tuning,
    bounds: &Bounds,
    meter: &Meter,
) -> Result<(Answer, Method), Unfinished> {
    if task.question() == Question::Check {
        return Ok((check::answer(task, tuning.max_places, meter)?, Method::Sat));
    }
    let (hack, method) = best_hack(task, tuning, bounds, meter)?;
    Ok((hack.map_or(Answer::Impossible, Answer::Flip), method))
}

fn best_hack(
    task: &Task,
    tuning: Tuning,
    bounds: &Bounds,
    meter: &Meter,
) -> Result<(Option<Vec<u32>>, Method), Unfinished> {
    if tuning.walks(task) {
        return Ok((tree::best_hack(task, meter)?, Method::Tree));
    }
    let cuts = RefCell::new(Vec::new());
    let search = |relaxation: &mut Relaxation| {
        let hack = hack::best(relaxation, task.flip_limit(), bounds);
        cuts.replace(std::mem::take(&mut relaxation.cuts));
        hack
    };
    let by_clauses = || Ok((turns::take(task, tuning, meter, search)?, Method::Sat));
    if let Some(found) = meter.attempt(tuning.first_try, by_clauses)? {
        return Ok(found);
    }

    let mut rows = Rows::of(task);
    let mut hack = None;
    if !rows.is_exact {
        hack = rough::hack(task, tuning.first_try, bounds, meter)?;
        for cut in cuts.take() {
            if cut.from == OUTSIDE && cut.rooms.is_empty() {
                rows.add(cut.guards);
            }
        }
    }
    let mut counting = Counting::new(task, rows, hack, tuning, meter)?;
    let mut turn = Turn::first(tuning);
    while let Some(steps) = turn.for_counting(counting.rows()) {
        if let Some(hack) = meter.attempt(steps, || counting.run(bounds))? {
            return Ok((hack, Method::BranchAndBound));
        }
        if let Some(found) = meter.attempt(turn.for_clauses(), by_clauses)? {
            return Ok(found);
        }
    }
    by_clauses()
}

/// The part of a certificate that shows `claim` by LRAT, or `None` if the claim is false.
pub(super) fn refute_by_clauses(
    task: &Task,
    claim: Claim,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Unfinished> {
    refutation::refute(task, claim.best, tuning, meter)
}

/// The same by LRAT or by cases and sums, whichever suits the maze.
pub(super) fn refute(
    task: &Task,
    claim: Claim,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Unfinished> {
    let by_clauses = || refute_by_clauses(task, claim, tuning, meter);
    let mut rows = Rows::of(task);
    let mut turn = Turn::first(tuning);
    while let Some(steps) = turn.for_counting(&rows) {
        match meter.attempt(steps, || {
            cover::refute(task, &mut rows, claim, tuning, meter)
        }) {
            Ok(None) => {}
            Err(Unfinished::TooLarge) => break,
            done => return done.map(Option::flatten),
        }
        if let Some(evidence) = meter.attempt(turn.for_clauses(), by_clauses)? {
            return Ok(evidence);
        }
    }
    by_clauses()
}

/// Shares the work between counting and clause learning. Flips that interact are left to varisat.
/// Otherwise either may win, so they take longer and longer turns. On a cover that is all of a
/// piece counting nearly always does, and gets nearly all the time.
struct Turn {
    tuning: Tuning,
    counting: u64,
    clauses: u64,
}

impl Turn {
    fn first(tuning: Tuning) -> Turn {
        Turn {
            tuning,
            counting: tuning.first_try.max(1000),
            clauses: 0,
        }
    }

    fn for_counting(&mut self, rows: &Rows) -> Option<u64> {
        if self.tuning.counting_only {
            return Some(u64::MAX);
        }
        let (growth, share) = match rows.is_cover() && rows.parts() < MANY_PARTS {
            true if self.clauses == 0 => (256, 16),
            true => (8, 16),
            false => (3, 2),
        };
        self.counting = self.counting.saturating_mul(growth);
        self.clauses = self.counting / share;
        (!rows.flips_interact()).then_some(self.counting)
    }

    fn for_clauses(&self) -> u64 {
        self.clauses
    }
}

//! The hitting-set problem over the known rows, by branch and bound with dual weights.
//!
//! Clause learning cannot count, so it is slow to show that a cover needs so many flips. A sum of
//! weighted rows shows that in one step. Where the rows are not exact, each set that meets them is
//! tried in the maze, and a failure adds rows.

mod branch;
mod columns;
mod dominance;
mod local;
mod log;
mod masks;
mod node;
mod order;
mod share;
mod weights;

use super::rows::Rows;
use super::{Tuning, Unfinished};
use crate::effort::Meter;
use crate::maze::Task;
use crate::maze::bounds::Bounds;
use crate::trusted::maze::certificate::case::Claim;
use branch::CoverSearch;
use local::LocalSearch;
use log::Log;
use order::Goal;
use std::borrow::Cow;

/// With exact rows, a hack this near to the lower bound is put to the proof at once.
const NEAR: usize = 6;
/// Before each bound is tried, local search gets one step for this many taken so far.
const LOCAL_SHARE: u64 = 32;

/// A search for the best hack. After a stop it can be run again, and keeps what it has found.
pub(super) struct Counting<'a> {
    search: CoverSearch<'a>,
    local: Option<LocalSearch>,
    hack: Option<Vec<u32>>,
    /// No hack has fewer flips.
    least: usize,
}

impl<'a> Counting<'a> {
    /// `hack` is one that is known to work.
    pub fn new(
        task: &'a Task,
        mut rows: Rows,
        hack: Option<Vec<u32>>,
        tuning: Tuning,
        meter: &'a Meter,
    ) -> Result<Self, Unfinished> {
        if rows.is_exact {
            dominance::reduce(task, &mut rows, meter)?;
        }
        Ok(Counting {
            local: LocalSearch::new(task, &rows),
            search: CoverSearch::new(task, Cow::Owned(rows), Log::none(), tuning, meter),
            hack,
            least: 0,
        })
    }

    pub fn rows(&self) -> &Rows {
        &self.search.rows
    }

    /// The best hack within the task's limit.
    pub fn run(&mut self, bounds: &Bounds) -> Result<Option<Vec<u32>>, Unfinished> {
        self.search.case.undo(0);
        self.close_the_gap(bounds)?;
        let Some(hack) = &mut self.hack else {
            return Ok(None);
        };
        loop {
            let goal = if hack.len() > self.least {
                Goal::Fewest
            } else {
                Goal::Order
            };
            match order::settle(&mut self.search, hack, goal, bounds)? {
                Some(smaller) => *hack = smaller,
                None => return Ok(Some(hack.clone())),
            }
            bounds.improve(hack);
        }
    }

    /// Raises the lower bound and shrinks the hack until they meet or, with exact rows, are near.
    fn close_the_gap(&mut self, bounds: &Bounds) -> Result<(), Unfinished> {
        let is_exact = self.rows().is_exact;
        loop {
            self.search_locally(bounds)?;
            let too_many = self.too_many();
            self.least = self.least.max(self.search.lower_bound(too_many)?);
            bounds.raise(self.least.min(too_many));
            let gap = too_many.saturating_sub(self.least);
            if gap == 0 || (is_exact && self.hack.is_some() && gap <= NEAR) {
                return Ok(());
            }
            // Each bound that holds costs more than all before it, and is what a time limit
            // reports.
            let most = self.least + if is_exact { (gap - 1) / 4 } else { 0 };
            match share::within(&mut self.search, most)? {
                Some(smaller) => {
                    bounds.improve(&smaller);
                    self.hack = Some(smaller);
                }
                None => self.least = most + 1,
            }
        }
    }

    fn search_locally(&mut self, bounds: &Bounds) -> Result<(), Unfinished> {
        let too_many = self.too_many();
        let Some(local) = &mut self.local else {
            return Ok(());
        };
        let meter = self.search.meter;
        let steps = self.search.tuning.first_try / 2 + meter.spent() / LOCAL_SHARE;
        let cover = local.run(steps, self.least, meter)?;
        if cover.len() < too_many {
            bounds.improve(cover);
            self.hack = Some(cover.to_vec());
        }
        Ok(())
    }

    /// The fewest flips that would be no gain.
    fn too_many(&self) -> usize {
        self.hack
            .as_ref()
            .map_or(self.search.task.flip_limit() + 1, Vec::len)
    }
}

/// The rows and cases that show `claim`, as a certificate has them, or `None` if it is false.
/// `rows` gains those that are found on the way, also if the search is stopped.
pub(super) fn refute(
    task: &Task,
    rows: &mut Rows,
    claim: Claim,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Unfinished> {
    let mut search = CoverSearch::new(
        task,
        Cow::Owned(std::mem::take(rows)),
        Log::text(),
        tuning,
        meter,
    );
    let rival = search
        .lower_bound(claim.size + 1)
        .and_then(|_| match claim.best {
            Some(best) => order::settle(
                &mut search,
                &mut best.to_vec(),
                Goal::Proof,
                &Bounds::default(),
            ),
            None => share::within(&mut search, claim.size),
        });
    let cases;
    (*rows, cases) = search.finish();
    if rival?.is_some() {
        return Ok(None);
    }
    let mut text = String::new();
    rows.write(&mut text);
    text += cases.as_str();
    Ok(Some(text.into_bytes()))
}

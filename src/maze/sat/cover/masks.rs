//! The same search for at most 64 models, with each row in one machine word.
//!
//! Its only bound is a number of disjoint rows, each of which needs a flip of its own. Where the
//! weights show little more than that, a node here costs a small fraction of what theirs does.

use super::log::Log;
use super::node::Node;
use super::weights::SCALE;
use crate::effort::Meter;
use crate::maze::sat::Unfinished;
use crate::trusted::logic::Lit;

/// Disjoint rows must show this part of what the weights do.
const GOOD_ENOUGH: f32 = 0.6;

#[derive(Clone, Copy)]
struct MaskRow {
    models: u64,
    number: u32,
}

#[derive(Default)]
pub(super) struct Masks {
    /// The model of each bit, ascending.
    models: Vec<u32>,
    /// The open rows of each node on the way down.
    rows: Vec<MaskRow>,
    /// The rows of the last sum.
    reasons: Vec<u32>,
}

impl Masks {
    /// Takes over `node`, which has no unit row, if it fits and its weights' `bound` is weak.
    pub fn load(&mut self, node: &Node, models: &[u32], bound: i64) -> bool {
        if models.len() > 64 || !node.guards.iter().all(|guard| guard.is_positive()) {
            return false;
        }
        self.models.clear();
        self.models.extend(models);
        self.models.sort_unstable();
        self.rows.clear();
        for row in &node.rows {
            let bit = |guard: &Lit| {
                1 << self
                    .models
                    .partition_point(|&model| model < guard.variable())
            };
            let models = node.guards_of(row).iter().map(bit).sum();
            self.rows.push(MaskRow {
                models,
                number: row.number,
            });
        }
        self.pack(0);
        self.reasons.len() as f32 * SCALE as f32 >= GOOD_ENOUGH * bound as f32
    }

    /// At most `spare` models that meet the rows.
    pub fn search(
        &mut self,
        spare: usize,
        log: &mut Log,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>, Unfinished> {
        let flips = self.below(0, spare, log, meter)?;
        Ok(flips.map(|flips| bits(flips).map(|bit| self.models[bit]).collect()))
    }

    /// Searches the rows from `first` on. Each call flips a model, so they nest at most 64 deep.
    fn below(
        &mut self,
        first: usize,
        mut spare: usize,
        log: &mut Log,
        meter: &Meter,
    ) -> Result<Option<u64>, Unfinished> {
        let mut flips = 0;
        while self.rows.len() > first {
            meter.spend(8 + self.rows.len() - first)?;
            let packed = self.pack(first);
            if self.reasons.len() > spare {
                log.bound(1, self.sum(log));
                return Ok(None);
            }
            let rows = &self.rows[first..];
            let outside = rows.iter().fold(0, |all, row| all | row.models) & !packed;
            let kept = if self.reasons.len() == spare && outside != 0 {
                let guards = self.guards(outside, false, log);
                log.fix(1, self.sum(log), guards);
                outside
            } else {
                let bit = busiest(rows);
                log.check_size()?;
                log.split(Lit::new(self.models[bit], true));
                let end = self.rows.len();
                self.rows.extend_from_within(first..);
                self.drop_met(end, 1 << bit);
                if let Some(more) = self.below(end, spare - 1, log, meter)? {
                    return Ok(Some(flips | 1 << bit | more));
                }
                self.rows.truncate(end);
                1 << bit
            };
            let forced = self.keep(first, kept);
            if self.reasons.len() > spare {
                log.bound(1, self.sum(log));
                return Ok(None);
            }
            if forced != 0 {
                let guards = self.guards(forced, true, log);
                log.fix(0, self.sum(log), guards);
                self.drop_met(first, forced);
                spare -= self.reasons.len();
                flips |= forced;
            }
        }
        Ok(Some(flips))
    }

    /// Picks disjoint rows as the reasons, pairs first, and returns their models.
    fn pack(&mut self, first: usize) -> u64 {
        self.reasons.clear();
        let mut packed = 0;
        for longest in [2, 64] {
            for row in &self.rows[first..] {
                if row.models & packed == 0 && (longest > 2 || is_pair(row.models)) {
                    packed |= row.models;
                    self.reasons.push(row.number);
                }
            }
        }
        packed
    }

    /// Takes `kept` out of the rows, none of which that leaves empty. Returns the models that are
    /// then alone in a row, with a row for each as the reasons.
    fn keep(&mut self, first: usize, kept: u64) -> u64 {
        self.reasons.clear();
        let mut forced = 0;
        for row in &mut self.rows[first..] {
            row.models &= !kept;
            if row.models & (row.models - 1) == 0 && row.models & forced == 0 {
                forced |= row.models;
                self.reasons.push(row.number);
            }
        }
        forced
    }

    fn drop_met(&mut self, first: usize, flipped: u64) {
        let rows = &mut self.rows[first..];
        let mut open = 0;
        // Copying every row is quicker than a branch that cannot be predicted.
        for index in 0..rows.len() {
            let row = rows[index];
            rows[open] = row;
            open += usize::from(row.models & flipped == 0);
        }
        self.rows.truncate(first + open);
    }

    fn sum(&mut self, log: &Log) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        if log.is_on() {
            self.reasons.sort_unstable();
        }
        self.reasons.iter().map(|&number| (number, 1))
    }

    fn guards(&self, models: u64, flip: bool, log: &Log) -> Vec<Lit> {
        let logged = if log.is_on() { models } else { 0 };
        bits(logged)
            .map(|bit| Lit::new(self.models[bit], flip))
            .collect()
    }
}

fn is_pair(models: u64) -> bool {
    let rest = models & (models - 1);
    rest & rest.wrapping_sub(1) == 0
}

/// The model in the most pairs or, if there is no pair, in the most rows.
fn busiest(rows: &[MaskRow]) -> usize {
    let mut counts = [0_u32; 64];
    let mut has_pair = false;
    for row in rows {
        let is_pair = is_pair(row.models);
        has_pair |= is_pair;
        counts[row.models.trailing_zeros() as usize % 64] += u32::from(is_pair);
        counts[63 - row.models.leading_zeros() as usize % 64] += u32::from(is_pair);
    }
    if !has_pair {
        for bit in rows.iter().flat_map(|row| bits(row.models)) {
            counts[bit] += 1;
        }
    }
    (0..64).max_by_key(|&bit| counts[bit]).unwrap_or_default()
}

fn bits(mut models: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (models != 0).then(|| models.trailing_zeros() as usize);
        models &= models.wrapping_sub(1);
        lowest
    })
}

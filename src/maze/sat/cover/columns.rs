//! The last few flips of a cover with long rows, with each model's rows as a set of bits.
//!
//! Its bound gives every row the weight 1: if the models that meet the most open rows do not add
//! up to all of them, no others do. Counting bits for that is far cheaper than an ascent.

use super::log::Log;
use super::node::Node;
use crate::effort::Meter;
use crate::maze::sat::Unfinished;
use crate::trusted::logic::Lit;
use crate::trusted::maze::certificate::sum::MAX_WEIGHT;
use std::cmp::Reverse;

/// With more flips, or with shorter rows to split on, the stronger bound of the weights pays.
const MOST_FLIPS: usize = 4;
const SHORTEST_ROW: usize = 10;
/// The sets of rows may take this many bits, if every guard has a model of its own.
const MOST_BITS: usize = 1 << 31;

pub(super) struct Columns {
    /// The number of each row, by bit.
    numbers: Vec<u32>,
    /// The words that a set of rows takes.
    width: usize,
    /// Each column's model, and its rows.
    models: Vec<u32>,
    rows: Vec<u64>,
    /// By model: its column, while a node is loaded.
    column_of: Vec<u32>,
    /// For each flip on the way down: the open rows, and the columns that can still be flipped.
    open: Vec<u64>,
    candidates: Vec<Candidate>,
}

#[derive(Clone, Copy)]
struct Candidate {
    column: u32,
    /// How many open rows it meets.
    meets: u32,
}

impl Columns {
    pub fn new(models: u32) -> Columns {
        Columns {
            numbers: Vec::new(),
            width: 0,
            models: Vec::new(),
            rows: Vec::new(),
            column_of: vec![u32::MAX; models as usize + 1],
            open: Vec::new(),
            candidates: Vec::new(),
        }
    }

    /// Whether to search `node` here. A scale can be as large as its number of rows.
    pub fn suit(node: &Node, spare: usize) -> bool {
        spare <= MOST_FLIPS
            && node.rows.len().saturating_mul(node.guards.len()) <= MOST_BITS
            && node.rows.len() <= MAX_WEIGHT as usize
            && node.demands().all(|row| row.len() >= SHORTEST_ROW)
    }

    /// At most `spare` models that meet all the rows of `node` that only a flip can meet.
    pub fn search(
        &mut self,
        node: &Node,
        spare: usize,
        log: &mut Log,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>, Unfinished> {
        self.load(node);
        meter.spend(2 * node.steps())?;
        self.below(0, spare, log, meter)
    }

    fn load(&mut self, node: &Node) {
        for model in self.models.drain(..) {
            self.column_of[model as usize] = u32::MAX;
        }
        self.numbers.clear();
        self.rows.clear();
        self.width = node.rows.len().div_ceil(64);
        self.open.clear();
        self.open.resize(self.width, 0);
        for row in node.demands() {
            let word = self.numbers.len() / 64;
            let bit = 1 << (self.numbers.len() % 64);
            self.numbers.push(row.number);
            self.open[word] |= bit;
            for guard in node.guards_of(row) {
                let column = &mut self.column_of[guard.variable() as usize];
                if *column == u32::MAX {
                    *column = self.models.len() as u32;
                    self.models.push(guard.variable());
                    self.rows.resize(self.rows.len() + self.width, 0);
                }
                self.rows[*column as usize * self.width + word] |= bit;
            }
        }
        self.candidates.clear();
        let columns = 0..self.models.len() as u32;
        self.candidates
            .extend(columns.map(|column| Candidate { column, meets: 0 }));
    }

    /// Searches the last set of open rows with the candidates from `first` on, and takes both off.
    fn below(
        &mut self,
        first: usize,
        spare: usize,
        log: &mut Log,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>, Unfinished> {
        let level = self.open.len() - self.width;
        let open: u32 = self.open[level..]
            .iter()
            .map(|word| word.count_ones())
            .sum();
        if open == 0 {
            return Ok(Some(Vec::new()));
        }
        meter.spend(4 + (self.candidates.len() - first) * self.width / 2)?;
        log.check_size()?;
        let mut best = self.count(first, spare);
        if let Some(slack) = best.total.checked_sub(open) {
            self.drop_weak(first, best.least, slack, log);
            self.candidates[first..].sort_unstable_by_key(|candidate| Reverse(candidate.meets));
        }
        let end = self.candidates.len();
        let mut next = first;
        while best.total >= open {
            let column = self.candidates[next].column as usize;
            next += 1;
            log.split(Lit::new(self.models[column], true));
            for word in 0..self.width {
                self.open
                    .push(self.open[level + word] & !self.rows[column * self.width + word]);
            }
            self.candidates.extend_from_within(next..end);
            if let Some(mut flips) = self.below(end, spare - 1, log, meter)? {
                flips.push(self.models[column]);
                return Ok(Some(flips));
            }
            best = Best::of(&self.candidates[next..end.min(next + spare)], spare);
        }
        log.bound(best.least, self.weights());
        self.open.truncate(level);
        self.candidates.truncate(first);
        Ok(None)
    }

    fn count(&mut self, first: usize, spare: usize) -> Best {
        let open = &self.open[self.open.len() - self.width..];
        let candidates = &mut self.candidates[first..];
        for candidate in &mut *candidates {
            let rows = &self.rows[candidate.column as usize * self.width..][..self.width];
            let shared = rows
                .iter()
                .zip(open)
                .map(|(rows, open)| (rows & open).count_ones());
            candidate.meets = shared.sum();
        }
        Best::of(candidates, spare)
    }

    /// Drops the candidates that fall short of `least` by more than `slack`.
    fn drop_weak(&mut self, first: usize, least: u32, slack: u32, log: &mut Log) {
        let weak = self
            .candidates
            .extract_if(first.., |candidate| candidate.meets + slack < least);
        let kept: Vec<Lit> = weak
            .map(|weak| Lit::new(self.models[weak.column as usize], false))
            .collect();
        if !kept.is_empty() {
            log.fix(least, self.weights(), kept);
        }
    }

    /// The open rows, each with the weight 1.
    fn weights(&self) -> impl Iterator<Item = (u32, u32)> {
        let open = &self.open[self.open.len() - self.width..];
        let is_open = |&(bit, _): &(usize, &u32)| open[bit / 64] >> (bit % 64) & 1 == 1;
        self.numbers
            .iter()
            .enumerate()
            .filter(is_open)
            .map(|(_, &number)| (number, 1))
    }
}

/// The open rows that the best few candidates meet, counted with repeats.
struct Best {
    total: u32,
    /// Those of the last of them. It is the scale at which a sum shows what the total does.
    least: u32,
}

impl Best {
    fn of(candidates: &[Candidate], few: usize) -> Best {
        let mut counts = [0; MOST_FLIPS];
        let counts = &mut counts[..few.max(1)];
        for candidate in candidates {
            if candidate.meets > counts[0] {
                counts[0] = candidate.meets;
                counts.sort_unstable();
            }
        }
        Best {
            total: counts[..few].iter().sum(),
            least: counts[0],
        }
    }
}

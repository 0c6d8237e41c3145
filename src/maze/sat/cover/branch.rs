//! Depth-first branch and bound. Each node is narrowed by its unit rows and by the costs of its
//! weights, and then split on a flip of its shortest row.

use super::columns::Columns;
use super::log::Log;
use super::masks::Masks;
use super::node::Node;
use super::weights::{Ascent, SCALE, Weigher};
use crate::effort::Meter;
use crate::maze::Task;
use crate::maze::sat::flood::Flood;
use crate::maze::sat::rows::Rows;
use crate::maze::sat::{Tuning, Unfinished};
use crate::trusted::logic::Lit;
use crate::trusted::maze::certificate::case::Case;
use std::borrow::Cow;

const SHORT_ASCENT: Ascent = Ascent {
    rounds: 8,
    decay: 0.9,
};
/// A node that others start from is worth a long ascent.
const LONG_ASCENT: Ascent = Ascent {
    rounds: 30,
    decay: 0.93,
};
/// How often a node is weighed while the flips of one row are ruled out.
const WEIGHINGS_PER_ROW: usize = 6;
/// The part of a search that is small enough for a job.
const GRAIN: f32 = 1.0 / 48.0;

pub(super) struct CoverSearch<'a> {
    pub task: &'a Task,
    pub tuning: Tuning,
    pub rows: Cow<'a, Rows>,
    /// Tries sets in the maze, unless the rows are exact.
    flood: Option<Flood<'a>>,
    pub case: Case,
    pub log: Log,
    pub meter: &'a Meter,
    weigher: Weigher,
    masks: Masks,
    columns: Columns,
    /// The node of the case in which every model is free.
    pub root: Node,
    /// Nodes whose memory can be used again.
    unused: Vec<Node>,
}

/// A case that is left for another thread.
pub(super) struct Job {
    pub fixed: Vec<Lit>,
    /// Where its steps belong in the log.
    pub place: usize,
}

/// A split whose second case is still to come.
struct Split {
    node: Node,
    fixed: usize,
    flip: Lit,
    /// The flips to split on next, last first, before the node is examined again.
    queue: Vec<Lit>,
    choices: usize,
    /// A guess at the second case's part of the whole search.
    part: f32,
}

enum NodeOutcome {
    Closed,
    Hack(Vec<u32>),
    /// The flips to split on in turn, last first, and the length of their row.
    Split(Vec<Lit>, usize),
}

impl<'a> CoverSearch<'a> {
    pub fn new(
        task: &'a Task,
        rows: Cow<'a, Rows>,
        log: Log,
        tuning: Tuning,
        meter: &'a Meter,
    ) -> Self {
        CoverSearch {
            task,
            tuning,
            flood: (!rows.is_exact).then(|| Flood::new(task)),
            rows,
            case: Case::new(task),
            log,
            meter,
            weigher: Weigher::new(task),
            masks: Masks::default(),
            columns: Columns::new(task.maze().model_count()),
            root: Node::default(),
            unused: Vec::new(),
        }
    }

    pub fn finish(self) -> (Rows, Log) {
        (self.rows.into_owned(), self.log)
    }

    /// A number of flips that no hack is below. The ascent aims at `too_many`.
    pub fn lower_bound(&mut self, too_many: usize) -> Result<usize, Unfinished> {
        let mut root = std::mem::take(&mut self.root);
        self.narrow(&mut root)?;
        let demands = root.rows.len().min(too_many.saturating_sub(1));
        let bound = self.ascend(&mut root, demands, LONG_ASCENT)?;
        self.root = root;
        Ok((bound.max(0) as u64).div_ceil(SCALE.into()) as usize)
    }

    /// Some hack of at most `most` flips in the current case, which narrows that of `parent`.
    /// With `jobs`, parts smaller than their grain are left to them.
    pub fn below(
        &mut self,
        parent: &Node,
        most: usize,
        mut jobs: Option<&mut Vec<Job>>,
    ) -> Result<Option<Vec<u32>>, Unfinished> {
        let start = self.case.fixed().len();
        let mut splits: Vec<Split> = Vec::new();
        let mut node = self.child_of(parent)?;
        let mut part = 1.0;
        let hack = loop {
            let verdict = match &mut jobs {
                Some(jobs) if part < GRAIN => {
                    jobs.push(Job {
                        fixed: self.case.fixed().to_vec(),
                        place: self.log.as_str().len(),
                    });
                    NodeOutcome::Closed
                }
                _ => self.examine(&mut node, most, jobs.is_none())?,
            };
            let mut split = match verdict {
                NodeOutcome::Hack(hack) => break Some(hack),
                NodeOutcome::Split(queue, choices) => Split {
                    node: std::mem::replace(&mut node, self.unused.pop().unwrap_or_default()),
                    fixed: 0,
                    flip: queue[0],
                    queue,
                    choices,
                    part,
                },
                NodeOutcome::Closed => {
                    let Some(split) = splits.pop() else {
                        break None;
                    };
                    self.case.undo(split.fixed);
                    self.case.fix(!split.flip);
                    split
                }
            };
            let next = split.queue.pop();
            if let Some(flip) = next {
                self.log.split(flip);
                split.flip = flip;
                split.fixed = self.case.fixed().len();
                self.case.fix(flip);
            }
            node.narrow(&split.node, &self.case, &self.rows.list);
            self.meter.spend(split.node.steps())?;
            if next.is_some() {
                part = split.part / split.choices as f32;
                split.part -= part;
                split.choices -= 1;
                splits.push(split);
            } else {
                part = split.part;
                self.unused.push(split.node);
            }
        };
        self.case.undo(start);
        self.unused.push(node);
        Ok(hack)
    }

    /// Narrows a node that holds a hack of `most` flips, without splitting it.
    pub fn tighten(&mut self, node: &mut Node, most: usize) -> Result<(), Unfinished> {
        self.narrow(node)?;
        while self.fix_units(node) {
            self.narrow(node)?;
        }
        let spare = most - self.case.flip_count();
        let bound = self.ascend(node, spare, LONG_ASCENT)?;
        if self.fix_by_cost(node, spare as i64 * i64::from(SCALE) - bound) {
            self.narrow(node)?;
        }
        Ok(())
    }

    /// Narrows `node` until it is closed, holds a hack or must be split. With `may_finish`, one of
    /// the searches over bits may take it on whole.
    fn examine(
        &mut self,
        node: &mut Node,
        most: usize,
        may_finish: bool,
    ) -> Result<NodeOutcome, Unfinished> {
        self.log.check_size()?;
        loop {
            if let Some(row) = node.rows.iter().find(|row| row.len() == 0) {
                self.log.bound(0, [(row.number, 1)]);
                return Ok(NodeOutcome::Closed);
            }
            let Some(spare) = most.checked_sub(self.case.flip_count()) else {
                self.log.bound(1, []);
                return Ok(NodeOutcome::Closed);
            };
            let verdict = if self.fix_units(node) {
                None
            } else if node.shortest_demand().is_none() {
                self.try_flips(Vec::new())?
            } else if may_finish && Columns::suit(node, spare) {
                self.by_columns(node, spare)?
            } else {
                self.by_weights(node, spare, may_finish)?
            };
            match verdict {
                Some(verdict) => return Ok(verdict),
                None => self.narrow(node)?,
            }
        }
    }

    /// A verdict, or `None` if there are new rows.
    fn by_columns(
        &mut self,
        node: &mut Node,
        spare: usize,
    ) -> Result<Option<NodeOutcome>, Unfinished> {
        let logged = self.log.as_str().len();
        let Some(flips) = self
            .columns
            .search(node, spare, &mut self.log, self.meter)?
        else {
            return Ok(Some(NodeOutcome::Closed));
        };
        self.log.truncate(logged);
        if node.is_met_by(&flips) {
            self.try_flips(flips)
        } else {
            self.by_weights(node, spare, false)
        }
    }

    /// A verdict, or `None` if more guards are fixed.
    fn by_weights(
        &mut self,
        node: &mut Node,
        spare: usize,
        may_finish: bool,
    ) -> Result<Option<NodeOutcome>, Unfinished> {
        let bound = self.ascend(node, spare, SHORT_ASCENT)?;
        let slack = spare as i64 * i64::from(SCALE) - bound;
        if slack < 0 {
            self.log.bound(SCALE, node.weights());
            return Ok(Some(NodeOutcome::Closed));
        }
        if may_finish && self.rows.is_exact && self.masks.load(node, &self.weigher.models, bound) {
            return match self.masks.search(spare, &mut self.log, self.meter)? {
                Some(flips) => self.try_flips(flips),
                None => Ok(Some(NodeOutcome::Closed)),
            };
        }
        if self.fix_by_cost(node, slack) {
            self.narrow(node)?;
        }
        let has_units = node.rows.iter().any(|row| row.len() <= 1);
        let Some(row) = node.shortest_demand().filter(|_| !has_units) else {
            return Ok(None);
        };
        // Ruling out one flip of a long row changes too little to weigh the rest again.
        let mut flips = row.to_vec();
        flips.sort_by_key(|&flip| self.weigher.load(flip));
        let heaviest = flips.split_off(row.len() - row.len().div_ceil(WEIGHINGS_PER_ROW));
        Ok(Some(NodeOutcome::Split(heaviest, row.len())))
    }

    /// Tries the case's flips and `more`, which meet every row. If they fail, there are new rows.
    fn try_flips(&mut self, more: Vec<u32>) -> Result<Option<NodeOutcome>, Unfinished> {
        let mut flips = more;
        let flipped = self.case.fixed().iter().filter(|guard| guard.is_positive());
        flips.extend(flipped.map(|guard| guard.variable()));
        flips.sort_unstable();
        let Some(flood) = &mut self.flood else {
            return Ok(Some(NodeOutcome::Hack(flips)));
        };
        let mut cuts = Vec::new();
        let hack = flood.test(&flips, &mut cuts, self.meter)?;
        for cut in cuts {
            self.rows.to_mut().add(cut.guards);
        }
        Ok(hack.map(NodeOutcome::Hack))
    }

    /// Makes the guards of the unit rows hold, and says whether there were any.
    fn fix_units(&mut self, node: &Node) -> bool {
        let start = self.case.fixed().len();
        let mut reasons = Vec::new();
        for row in &node.rows {
            if let &[guard] = node.guards_of(row)
                && self.case.guard_of(guard.variable()).is_none()
            {
                self.case.fix(guard);
                reasons.push((row.number, 1));
            }
        }
        if reasons.is_empty() {
            return false;
        }
        self.log
            .fix(0, reasons, self.case.fixed()[start..].iter().copied());
        true
    }

    /// Rules out each guard that costs more than `slack`, and says whether there was any.
    fn fix_by_cost(&mut self, node: &Node, slack: i64) -> bool {
        let start = self.case.fixed().len();
        for &model in &self.weigher.models {
            let flip = Lit::new(model, true);
            if let Some(guard) = [flip, !flip]
                .into_iter()
                .find(|&guard| self.weigher.cost(guard) > slack)
            {
                self.case.fix(!guard);
            }
        }
        let fixed = &self.case.fixed()[start..];
        if !fixed.is_empty() {
            self.log.fix(SCALE, node.weights(), fixed.iter().copied());
        }
        !fixed.is_empty()
    }

    fn ascend(&mut self, node: &mut Node, spare: usize, ascent: Ascent) -> Result<i64, Unfinished> {
        self.weigher.survey(node);
        let bound = self.weigher.ascend(node, spare, ascent);
        self.meter
            .spend(self.weigher.rounds_run * 2 * node.steps())?;
        Ok(bound)
    }

    fn child_of(&mut self, parent: &Node) -> Result<Node, Unfinished> {
        let mut child = self.unused.pop().unwrap_or_default();
        child.narrow(parent, &self.case, &self.rows.list);
        self.meter.spend(parent.steps())?;
        Ok(child)
    }

    fn narrow(&mut self, node: &mut Node) -> Result<(), Unfinished> {
        let child = self.child_of(node)?;
        self.unused.push(std::mem::replace(node, child));
        Ok(())
    }
}

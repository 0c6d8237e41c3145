//! Whether a test set is complete: whether it pins down the order in which a solver tries hacks.
//!
//! Take a solver that, on mazes of some number of models, tries the sets of flips within the limit
//! in a fixed order, perhaps skipping some, and answers with the first that works. Call a set
//! *linked* if it is the answer to some task on which the next set in hack order works too, or if
//! it is the last set and some task's answer. If every set is linked, a solver that passes tries
//! every set, since each is an answer, and tries each before the next. So its order is hack order.

use super::{Answer, ENTRANCE, EXIT, Question, Task};
use std::collections::{BTreeMap, HashSet};

/// The set that follows `flips` in hack order, among those of up to `limit` of `1..=models`.
pub(crate) fn next_set(flips: &[u32], models: u32, limit: u32) -> Option<Vec<u32>> {
    let size = flips.len() as u32;
    for (place, &model) in flips.iter().enumerate().rev() {
        let from_here = size - place as u32;
        if model + from_here <= models {
            let kept = flips[..place].iter().copied();
            return Some(kept.chain(model + 1..=model + from_here).collect());
        }
    }
    (size < limit.min(models)).then(|| (1..=size + 1).collect())
}

/// Whether one can get out once `flips`, an ascending list, are flipped.
pub(crate) fn works(task: &Task, flips: &[u32]) -> bool {
    let mut met = vec![false; task.maze().room_count() as usize + 1];
    let mut pending = vec![ENTRANCE];
    while let Some(room) = pending.pop() {
        if room == EXIT {
            return true;
        }
        if !met[room as usize] && task.is_passable(room, flips) {
            pending.extend(task.maze().room(room).doors);
        }
        met[room as usize] = true;
    }
    false
}

/// The linked sets of a test set's hacks, for each number of models.
pub(crate) struct Chains {
    limit: u32,
    linked: BTreeMap<u32, HashSet<Vec<u32>>>,
}

impl Chains {
    /// Only hacks with this `limit` count.
    pub fn new(limit: u32) -> Chains {
        let linked = BTreeMap::new();
        Chains { limit, linked }
    }

    /// Takes note of a task and its proved answer.
    pub fn add(&mut self, task: &Task, answer: &Answer) {
        let Answer::Flip(best) = answer else { return };
        let limit = Some(self.limit);
        let models = task.maze().model_count();
        if task.question() == (Question::Hack { limit })
            && next_set(best, models, self.limit).is_none_or(|next| works(task, &next))
        {
            self.linked.entry(models).or_default().insert(best.clone());
        }
    }

    /// The first set of flips of `models` models that is not linked.
    pub fn first_gap(&self, models: u32) -> Option<Vec<u32>> {
        let linked = self.linked.get(&models);
        let mut flips = Vec::new();
        while linked.is_some_and(|linked| linked.contains(&flips)) {
            flips = next_set(&flips, models, self.limit)?;
        }
        Some(flips)
    }

    /// The numbers of models for which every set is linked.
    pub fn complete_for(&self) -> Vec<u32> {
        let seen = self.linked.keys().copied();
        seen.filter(|&models| self.first_gap(models).is_none())
            .collect()
    }
}

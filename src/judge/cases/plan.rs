//! Everything that decides the cases.

use crate::course::Course;
use crate::judge::steps::ScriptStyle;
use crate::trusted::maze::chain::next_set;
use crate::trusted::text::counted;
use std::ops::RangeInclusive;

/// The sizes that scale cases can have.
pub(crate) const SIZES: RangeInclusive<u32> = 50..=10_000_000;
/// A call for each of this many rooms overflows a stack of 8 MiB even in optimised C++.
pub(crate) const DEFAULT_SIZE: u32 = 400_000;
/// The most sets of flips that a chain can have, and that it has unless more are asked for.
const MOST_LINKS: usize = 25_000;
const DEFAULT_LINKS: usize = 7000;
const DEFAULT_MODELS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    /// Trees, checks and bare hacks.
    Assignment,
    /// Also `maze` graphs and other limits. Only promet's own keywords can hold them.
    General,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub seed: u64,
    pub profile: Profile,
    pub style: ScriptStyle,
    /// The most rooms in a scale case, or 0 for no such cases.
    pub size: u32,
    /// The numbers of models for which the set is to be complete.
    pub complete: Vec<u32>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{models} models have over {MOST_LINKS} sets of up to {}, and each needs a task",
    counted(limit, "flip")
)]
pub(crate) struct ChainTooLong {
    models: u32,
    limit: u32,
}

/// Every set of flips, in hack order.
pub(super) fn sets(models: u32, limit: u32) -> impl Iterator<Item = Vec<u32>> {
    std::iter::successors(Some(Vec::new()), move |set| next_set(set, models, limit))
}

/// The number of sets of flips, unless it is over [`MOST_LINKS`].
pub(super) fn links(models: u32, limit: u32) -> Option<usize> {
    let count = sets(models, limit).take(MOST_LINKS + 1).count();
    (count <= MOST_LINKS).then_some(count)
}

/// The number of models for which a set is complete by default: 20, up to a limit of 4.
pub(super) fn default_models(limit: u32) -> u32 {
    let is_short = |&models: &u32| links(models, limit).is_some_and(|all| all <= DEFAULT_LINKS);
    (1..=DEFAULT_MODELS).rfind(is_short).unwrap_or(1)
}

impl Plan {
    /// The assignment's profile with no scale case.
    pub fn new(seed: u64, style: ScriptStyle) -> Plan {
        Plan {
            seed,
            profile: Profile::Assignment,
            complete: vec![default_models(style.course.limit)],
            style,
            size: 0,
        }
    }

    /// For each of these numbers of models, in place of the default.
    pub fn make_complete_for(&mut self, sizes: &[u32]) -> Result<(), ChainTooLong> {
        let limit = self.course().limit;
        if let Some(&models) = sizes.iter().find(|&&models| links(models, limit).is_none()) {
            return Err(ChainTooLong { models, limit });
        }
        self.complete = sizes.into();
        self.complete.sort_unstable();
        self.complete.dedup();
        Ok(())
    }

    pub fn course(&self) -> &Course {
        &self.style.course
    }

    /// The rooms of a large maze that is broad. Only the deep ones need the whole size.
    pub(super) fn breadth(&self) -> u32 {
        self.size.min(50_000).max(self.size / 8)
    }

    /// No maze of the plan has more rooms.
    pub fn most_rooms(&self) -> u32 {
        self.size.max(1000)
    }

    /// No maze of the plan has more models.
    pub fn most_models(&self) -> u32 {
        let edges = [1 << 15, 1 << 16].map(|edge| edge + 2);
        let high = edges.into_iter().filter(|&models| models <= self.size);
        let others = [300, self.breadth() / 25].into_iter();
        others
            .chain(high)
            .chain(self.complete.clone())
            .fold(0, u32::max)
    }

    #[cfg(test)]
    pub fn small(seed: u64) -> Plan {
        Plan::new(seed, ScriptStyle::default())
    }
}

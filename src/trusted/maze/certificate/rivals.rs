//! The formula "a rival to the claim escapes". A rival is a hack that comes before the claimed one,
//! or, against `impossible`, any hack within the limit.
//!
//! If there is a rival, this satisfies the formula: flip those of its models that are listed, put
//! the rooms of its shortest route on the route, and give every other variable its exact meaning.
//! So a refutation shows that there is none, whichever models and true cuts the certificate chose.
//!
//! Certificates name these clauses by position, so any change here is a new certificate version.

use super::case::Case;
use crate::trusted::logic::{Cnf, Lit, cardinality, order};
use crate::trusted::maze::cut::Cut;
use crate::trusted::maze::{Maze, Task, paths};
use std::collections::BTreeMap;

/// The largest counter that is built, by `cardinality::size`.
const MAX_COUNTER: usize = 20_000_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ListError {
    #[error("model {0} is listed twice")]
    Twice(u32),
    #[error("model {0} is not listed")]
    Missing(u32),
    #[error("counting these models is beyond the checker's limit")]
    TooLarge,
}

pub(crate) struct Rivals {
    pub cnf: Cnf,
    flipped: BTreeMap<u32, Lit>,
    /// Room `r` is on the route if variable `rooms_from + r` is true.
    rooms_from: u32,
}

impl Rivals {
    /// The clauses about flips, over the models in `groups` and `loose`. No group may be empty, and
    /// neither may `claim`.
    pub fn new(
        task: &Task,
        claim: Option<&[u32]>,
        groups: &[Vec<u32>],
        loose: &[u32],
    ) -> Result<Rivals, ListError> {
        let mut rivals = Rivals {
            cnf: Cnf::default(),
            flipped: BTreeMap::new(),
            rooms_from: 0,
        };
        for &model in groups.iter().flatten().chain(loose) {
            let variable = rivals.cnf.fresh();
            if rivals.flipped.insert(model, variable).is_some() {
                return Err(ListError::Twice(model));
            }
        }
        let most = claim.map_or(task.flip_limit(), <[u32]>::len);
        if claim.is_some() || most < rivals.flipped.len() {
            rivals.count(claim, most, groups, loose)?;
        }
        rivals.rooms_from = rivals.cnf.variables();
        Ok(rivals)
    }

    /// Allows at most `most` flips, and that many only if they come before `claim`.
    fn count(
        &mut self,
        claim: Option<&[u32]>,
        most: usize,
        groups: &[Vec<u32>],
        loose: &[u32],
    ) -> Result<(), ListError> {
        let cap = (most + 1).saturating_sub(groups.len());
        if cardinality::size(self.flipped.len() - groups.len(), cap) > MAX_COUNTER {
            return Err(ListError::TooLarge);
        }
        let groups: Vec<Vec<Lit>> = groups.iter().map(|group| self.variables(group)).collect();
        let loose = self.variables(loose);
        let cnf = &mut self.cnf;
        let (surplus, occupied) = cardinality::surplus(cnf, &groups, &loose, cap);

        // The surplus tells the total only if no group is without a flip.
        let all_occupied = cnf.fresh();
        cnf.add(occupied.iter().map(|&group| !group).chain([all_occupied]));
        let if_at_least = |cnf: &mut Cnf, total: usize, then: Option<Lit>| {
            let needed = total.saturating_sub(groups.len());
            // A surplus beyond the counter's outputs cannot be reached.
            if needed <= surplus.len() {
                let falls_short = cardinality::fewer_than(&surplus, needed);
                cnf.add([!all_occupied].into_iter().chain(falls_short).chain(then));
            }
        };
        if_at_least(cnf, most + 1, None);
        if let Some(claim) = claim {
            let as_large = cnf.fresh();
            if_at_least(cnf, most, Some(as_large));
            order::before(cnf, &Vec::from_iter(self.flipped.clone()), as_large, claim);
        }
        Ok(())
    }

    fn variables(&self, models: &[u32]) -> Vec<Lit> {
        models.iter().map(|model| self.flipped[model]).collect()
    }

    /// Adds the doors of a simple path. It comes before any cut.
    pub fn add_paths(&mut self, maze: &Maze) {
        let rooms = self.cnf.fresh_many(maze.room_count() as usize);
        paths::add(maze, &rooms, &mut self.cnf);
    }

    /// Adds a cut that is known to be true.
    pub fn add(&mut self, cut: &Cut) -> Result<(), ListError> {
        for guard in &cut.guards {
            if !self.flipped.contains_key(&guard.variable()) {
                return Err(ListError::Missing(guard.variable()));
            }
        }
        let highest_room = cut.rooms.iter().copied().fold(cut.from, u32::max);
        self.cnf.declare(self.rooms_from + highest_room);
        let flipped = |model| self.flipped[&model];
        let on_route = |room| Lit::new(self.rooms_from + room, true);
        self.cnf.add(cut.clause(flipped, on_route));
        Ok(())
    }

    /// Adds what `case` says about each of `models`, which are listed ones.
    pub fn assume(&mut self, case: &Case, models: impl IntoIterator<Item = u32>) {
        for model in models {
            if let Some(guard) = case.guard_of(model) {
                self.cnf.add([guard.on(self.flipped[&model])]);
            }
        }
    }
}

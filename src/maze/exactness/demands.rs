//! What the routes of a maze demand of the flips. Each set that works meets one of the demands,
//! and there are far fewer demands than sets: about 500 for 100 rooms and 30 models.

use super::traversal::{START, Traversal};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::trusted::logic::Lit;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(super) struct RouteDemand {
    /// Sorted. If their flips use up the limit, that there are no others may go without saying.
    pub guards: Vec<Lit>,
    /// The rooms of a route that they open.
    pub route: Vec<u32>,
}

/// Branching is chosen up to this limit, if it would visit about so many rooms at most.
pub(super) const LOW_LIMIT: usize = 4;
const MOST_VISITS: usize = 200_000_000;

/// All demands, in an order in which neighbours share the start of their routes.
pub(super) fn of_routes(
    task: &Task,
    traversal: &Traversal,
    meter: &Meter,
) -> Result<Vec<RouteDemand>, Stopped> {
    let models = task.maze().model_count();
    let sets = subsets(models, task.flip_limit().min(models as usize / 2));
    let visits = sets.saturating_mul(traversal.size());
    let mut demands = if task.flip_limit() <= LOW_LIMIT && visits <= MOST_VISITS {
        by_branching(task, traversal, meter)?
    } else {
        by_dominance(task, traversal, meter)?
    };
    demands.sort_by(|a, b| a.route.cmp(&b.route));
    Ok(demands)
}

/// The number of ways to pick `size` of `models`, or `usize::MAX` if that is vast.
pub(super) fn subsets(models: u32, size: usize) -> usize {
    let next = |ways: usize, i: usize| Some(ways.checked_mul(models as usize - i)? / (i + 1));
    (0..size).try_fold(1, next).unwrap_or(usize::MAX)
}

/// Starts with no flips. A larger set that works either meets the demand of this one's route, or
/// flips a model that closes it; or if there is no route, one that opens a blocking room.
///
/// Under a low limit this needs far fewer demands, since most sets share a shortest route.
pub(super) fn by_branching(
    task: &Task,
    traversal: &Traversal,
    meter: &Meter,
) -> Result<Vec<RouteDemand>, Stopped> {
    let limit = task.flip_limit();
    let mut demands = BTreeMap::new();
    let mut met = FxHashSet::default();
    let mut pending = vec![Vec::new()];
    while let Some(flips) = pending.pop() {
        meter.spend(traversal.size())?;
        let mut changes = match walk(task, traversal, &flips) {
            Ok(route) => {
                let guards = route.iter().filter_map(|&room| task.guard(room));
                let guards = Vec::from_iter(BTreeSet::from_iter(guards));
                demands.entry(guards.clone()).or_insert(route);
                guards
            }
            Err(blocking) => blocking,
        };
        changes.retain(|guard| flips.len() < limit && !flips.contains(&guard.variable()));
        for guard in changes {
            let mut more = [&flips[..], &[guard.variable()]].concat();
            more.sort_unstable();
            meter.spend(STEPS_PER_GUARD * more.len())?;
            if met.insert(more.clone()) {
                pending.push(more);
            }
        }
    }
    let demands = demands.into_iter();
    Ok(demands
        .map(|(guards, route)| RouteDemand { guards, route })
        .collect())
}

/// A shortest route under `flips`, or else the guards at which one is stopped.
fn walk(task: &Task, traversal: &Traversal, flips: &[u32]) -> Result<Vec<u32>, Vec<Lit>> {
    let mut came_from = vec![None; traversal.size()];
    let mut blocking = Vec::new();
    let mut queue = VecDeque::from([START]);
    while let Some(room) = queue.pop_front() {
        if traversal.is_end(room) {
            let back = std::iter::successors(Some(room), |&room| came_from[room as usize]);
            let mut route = Vec::from_iter(back.take_while(|&room| room != START));
            route.reverse();
            return Ok(route);
        }
        for &next in traversal.useful(room) {
            if came_from[next as usize].is_some() {
                continue;
            }
            came_from[next as usize] = Some(room);
            match task.guard(next) {
                Some(it) if flips.contains(&it.variable()) != it.is_positive() => blocking.push(it),
                _ => queue.push_back(next),
            }
        }
    }
    Err(blocking)
}

/// Extends routes in order of their number of guards. One is dropped if its room, or an exit, has
/// been reached with a subset of its guards.
pub(super) fn by_dominance(
    task: &Task,
    traversal: &Traversal,
    meter: &Meter,
) -> Result<Vec<RouteDemand>, Stopped> {
    // There is a family of guards for each room, and that of `START` is for those that get out.
    let mut reached = Families::new(traversal.size());
    // Each route that was kept, as its last room and the route before that.
    let mut routes: Vec<(u32, Option<usize>)> = Vec::new();
    let mut finished = Vec::new();
    let mut queue = VecDeque::from([(START, None, Vec::new())]);
    while let Some((room, before, guards)) = queue.pop_front() {
        if reached.has_subset(room, &guards, meter)? || reached.has_subset(START, &guards, meter)? {
            continue;
        }
        meter.spend(STEPS_PER_GUARD * (4 + guards.len()))?;
        let route = Some(routes.len());
        routes.push((room, before));
        if traversal.is_end(room) {
            reached.insert(START, &guards);
            finished.push((route, guards));
            continue;
        }
        if room != START {
            reached.insert(room, &guards);
        }
        for &next in traversal.useful(room) {
            match with_guard(&guards, task.guard(next), task.flip_limit()) {
                Some(more) if more.len() > guards.len() => queue.push_back((next, route, more)),
                Some(same) => queue.push_front((next, route, same)),
                None => {}
            }
        }
    }
    let demand = |(route, guards)| {
        let backwards = std::iter::successors(route, |&route: &usize| routes[route].1);
        let backwards = backwards.map(|route| routes[route].0);
        let mut route = Vec::from_iter(backwards.take_while(|&room| room != START));
        route.reverse();
        RouteDemand { guards, route }
    };
    Ok(finished.into_iter().map(demand).collect())
}

/// What a guard costs to keep, in the meter's steps. This makes a budget a bound on memory too.
const STEPS_PER_GUARD: usize = 16;

impl RouteDemand {
    /// Whether `guard` holds in all sets within `limit` that meet the demand.
    pub fn grants(&self, guard: Lit, limit: usize) -> bool {
        let is_left_alone = || !guard.is_positive() && !self.guards.contains(&!guard);
        self.guards.contains(&guard) || (uses_up(&self.guards, limit) && is_left_alone())
    }
}

fn uses_up(guards: &[Lit], limit: usize) -> bool {
    guards.iter().filter(|guard| guard.is_positive()).count() >= limit
}

/// `guards` and one more, unless no set within the limit meets them all.
fn with_guard(guards: &[Lit], guard: Option<Lit>, limit: usize) -> Option<Vec<Lit>> {
    let mut all = guards.to_vec();
    match guard {
        Some(guard) if guards.contains(&!guard) => return None,
        Some(guard) if guards.contains(&guard) => {}
        Some(guard) if uses_up(guards, limit) && guard.is_positive() => return None,
        Some(guard) => all.insert(guards.partition_point(|&other| other < guard), guard),
        None => {}
    }
    if uses_up(&all, limit) {
        all.retain(|guard| guard.is_positive());
    }
    Some(all)
}

/// Families of sorted lists, each a trie whose root has the family's number.
struct Families {
    children: FxHashMap<(u32, Lit), u32>,
    /// By node: whether a list ends there, and a bit for each literal that may follow.
    nodes: Vec<(bool, u64)>,
    pending: Vec<(u32, usize)>,
}

fn bit(literal: Lit) -> u64 {
    1 << (literal.index() % 64)
}

impl Families {
    fn new(count: usize) -> Families {
        Families {
            children: FxHashMap::default(),
            nodes: vec![(false, 0); count],
            pending: Vec::new(),
        }
    }

    fn insert(&mut self, family: u32, list: &[Lit]) {
        let mut node = family;
        for &literal in list {
            self.nodes[node as usize].1 |= bit(literal);
            node = *self.children.entry((node, literal)).or_insert_with(|| {
                self.nodes.push((false, 0));
                self.nodes.len() as u32 - 1
            });
        }
        self.nodes[node as usize].0 = true;
    }

    fn has_subset(&mut self, family: u32, list: &[Lit], meter: &Meter) -> Result<bool, Stopped> {
        self.pending.clear();
        self.pending.push((family, 0));
        while let Some((node, used)) = self.pending.pop() {
            meter.spend(4 + list.len() - used)?;
            let (is_whole, following) = self.nodes[node as usize];
            if is_whole {
                return Ok(true);
            }
            for (place, &literal) in list.iter().enumerate().skip(used) {
                if following & bit(literal) != 0
                    && let Some(&child) = self.children.get(&(node, literal))
                {
                    self.pending.push((child, place + 1));
                }
            }
        }
        Ok(false)
    }
}

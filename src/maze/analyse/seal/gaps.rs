//! The routes that partial flips leave most open: the shortest, if a room is as long as it is shut.
//!
//! A model counts once on a route, however many rooms it guards there, so the true shortest is
//! NP-hard to find. Each room keeps just one way to it, and one on from it.

use super::routes::{ModelSet, Route, bit, models_in};
use super::simplex::Simplex;
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::analyse::links::{Links, NOWHERE, OUTSIDE, trail};
use crate::trusted::logic::Lit;
use crate::trusted::maze::certificate::case::Case;

/// The length of a room that is wholly shut.
const SHUT: u32 = 1024;
/// What a model that may yet be flipped adds. Of two routes that are as open, the one with fewer
/// ways to shut it says more.
const UNDECIDED: u32 = 8;
/// What a kept model adds, and a flip that has opened the room. Either makes the route of less use
/// in other cases.
const KEPT: u32 = 2;
const OPENED: u32 = 16;
/// The most routes that one search gives for the simplex, and for the last few flips.
const MOST_AT_A_POINT: usize = 40;
const MOST_PAST_FLIPS: usize = 4;
/// A route is new if another lacks more than this percentage of its models.
const NEW_PERCENT: u32 = 40;

/// What passing a room adds to a way.
#[derive(Clone, Copy, Default)]
struct Toll {
    length: u32,
    model: ModelSet,
}

pub(super) struct Gaps<'a> {
    task: &'a Task,
    /// By room: the `Lit::index` of the guard that shuts it, or 0 if it is free.
    shutters: Vec<u32>,
    from_entrance: Approaches,
    from_exits: Approaches,
}

impl<'a> Gaps<'a> {
    pub fn new(task: &'a Task) -> Self {
        let onward = Links::onward(task.maze());
        let shutter = |room| task.guard(room).map_or(0, |guard| (!guard).index() as u32);
        let rooms = 1..=task.maze().room_count();
        Gaps {
            task,
            shutters: [0].into_iter().chain(rooms.map(shutter)).collect(),
            from_exits: Approaches::along(onward.reversed()),
            from_entrance: Approaches::along(onward),
        }
    }

    /// Some routes that seem to be left open at the point of `simplex`.
    pub fn at(
        &mut self,
        simplex: &Simplex,
        case: &Case,
        meter: &Meter,
    ) -> Result<Vec<Route>, Stopped> {
        let length = |guard: Lit| {
            let extra = UNDECIDED * u32::from(case.guard_of(guard.variable()).is_none());
            (simplex.value(guard).min(1.0) * f64::from(SHUT)).round() as u32 + extra
        };
        self.find(length, simplex.loose(), MOST_AT_A_POINT, meter)
    }

    /// Some routes that the models `flipped` leave open, with few that are not `kept`.
    pub fn past(
        &mut self,
        flipped: ModelSet,
        kept: ModelSet,
        meter: &Meter,
    ) -> Result<Vec<Route>, Stopped> {
        let length = |guard: Lit| {
            let model = bit(guard.variable());
            match (flipped & model != 0, guard.is_positive()) {
                (true, true) | (false, false) => SHUT,
                (false, true) if kept & model != 0 => KEPT,
                (true, false) => OPENED,
                _ => UNDECIDED,
            }
        };
        let models = Vec::from_iter(1..=self.task.maze().model_count());
        self.find(length, &models, MOST_PAST_FLIPS, meter)
    }

    /// Up to `most` short routes that differ from each other, given the `length` of a room by the
    /// guard that shuts it. A flip of one of the first 128 of `counted` counts once on a route.
    fn find(
        &mut self,
        length: impl Fn(Lit) -> u32,
        counted: &[u32],
        most: usize,
        meter: &Meter,
    ) -> Result<Vec<Route>, Stopped> {
        let mut tolls = vec![Toll::default(); 2];
        for model in 1..=self.task.maze().model_count() {
            let lengths = [true, false].map(|is_flip| length(Lit::new(model, is_flip)));
            tolls.extend(lengths.map(|length| Toll { length, model: 0 }));
        }
        for (place, &model) in (1..=ModelSet::BITS).zip(counted) {
            tolls[Lit::new(model, true).index()].model = bit(place);
        }
        let toll = |room: u32| tolls[self.shutters[room as usize] as usize];
        let (ahead, behind) = (&mut self.from_entrance, &mut self.from_exits);
        ahead.measure(toll, |_| true);
        behind.measure(toll, |room| ahead.has(room));
        meter.spend(3 * (ahead.met.len() + behind.met.len()) + SHUT as usize / 2)?;

        let counted_length = |place: u32| {
            let flip = Lit::new(counted[place as usize - 1], true);
            tolls[flip.index()].length
        };
        let mut crossings = Vec::new();
        for &room in &behind.met {
            let (to, on) = (ahead.ways[room as usize], behind.before(room));
            let shared: u32 = models_in(to.models & on.models).map(counted_length).sum();
            let length = to.length + on.length - shared;
            if length < SHUT {
                crossings.push((length, room, to.models | on.models));
            }
        }
        crossings.sort_unstable_by_key(|&(length, room, _)| (length, room));
        let rooms = crossings
            .into_iter()
            .map(|(_, room, models)| (room, models));
        let routes = self.distinct_routes(rooms, most);
        meter.spend(routes.iter().map(|route| 8 * route.rooms.len()).sum())?;
        Ok(routes)
    }

    /// The routes through the first `most` of `rooms` whose models are new.
    fn distinct_routes(
        &self,
        rooms: impl Iterator<Item = (u32, ModelSet)>,
        most: usize,
    ) -> Vec<Route> {
        let mut taken: Vec<ModelSet> = Vec::new();
        let is_new = |&(_, models): &(u32, ModelSet)| {
            let least = NEW_PERCENT * models.count_ones();
            let is_new = taken
                .iter()
                .all(|other| 100 * (models & !other).count_ones() > least);
            taken.extend(is_new.then_some(models));
            is_new
        };
        let route = |(room, _)| {
            let mut rooms = trail(&self.from_entrance.came_from, room);
            rooms.reverse();
            rooms.extend(&trail(&self.from_exits.came_from, room)[1..]);
            Route::through(self.task, rooms)
        };
        rooms.filter(is_new).take(most).map(route).collect()
    }
}

#[derive(Clone, Copy, Default)]
struct Approach {
    length: u32,
    models: ModelSet,
}

/// Dijkstra's search from the outside, with a bucket for each length.
struct Approaches {
    links: Links,
    /// The rooms within reach. By room: the way up to and through it, and the room before it.
    met: Vec<u32>,
    ways: Vec<Approach>,
    came_from: Vec<u32>,
    /// By room: the next in its bucket.
    next: Vec<u32>,
}

impl Approaches {
    fn along(links: Links) -> Approaches {
        Approaches {
            met: Vec::new(),
            ways: vec![Approach::default(); links.nodes()],
            came_from: vec![NOWHERE; links.nodes()],
            next: vec![NOWHERE; links.nodes()],
            links,
        }
    }

    fn has(&self, room: u32) -> bool {
        self.came_from[room as usize] != NOWHERE
    }

    fn before(&self, room: u32) -> Approach {
        self.ways[self.came_from[room as usize] as usize]
    }

    fn measure(&mut self, toll: impl Fn(u32) -> Toll, is_allowed: impl Fn(u32) -> bool) {
        for room in self.met.drain(..) {
            self.came_from[room as usize] = NOWHERE;
        }
        let mut buckets = [NOWHERE; SHUT as usize];
        buckets[0] = OUTSIDE;
        for bucket in 0..buckets.len() {
            while buckets[bucket] != NOWHERE {
                let room = buckets[bucket];
                buckets[bucket] = self.next[room as usize];
                let way = self.ways[room as usize];
                for &door in self.links.of(room) {
                    if door == OUTSIDE || self.has(door) || !is_allowed(door) {
                        continue;
                    }
                    let toll = toll(door);
                    let is_new = way.models & toll.model == 0;
                    let length = way.length + if is_new { toll.length } else { 0 };
                    if let Some(first) = buckets.get_mut(length as usize) {
                        let models = way.models | toll.model;
                        self.ways[door as usize] = Approach { length, models };
                        self.came_from[door as usize] = room;
                        self.next[door as usize] = std::mem::replace(first, door);
                        self.met.push(door);
                    }
                }
            }
        }
    }
}

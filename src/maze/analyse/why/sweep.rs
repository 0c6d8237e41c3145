//! Decides rooms by one search that grows as they are freed.
//!
//! A *visit* is a way to the door of a room, known by the guards that it has needed. The search
//! makes every visit, but for those that need more than another to the same room. Freeing a room
//! undoes none of them. It lets those that wait there go on with no new need, so only they are
//! followed. If one gets out the room is needed, and what they added is taken back.
//!
//! A flip that closes rooms seldom matters on a large maze, and noting each such guard would make
//! nearly all needs differ. So there the search starts with only the rooms that need a flip, and
//! takes in others when it gets out by flips that they would stop.

use super::needs::{NOTHING, Need, Needs};
use super::precedents::Precedents;
use super::suspects::Suspects;
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::analyse::links::{Links, NOWHERE, OUTSIDE, trail};
use std::collections::BTreeMap;

/// The most visits that are held. A guard in a set of needs counts as several.
const MOST_VISITS: usize = 16_000_000;
const VISITS_PER_GUARD: usize = 4;

pub(super) enum Setback {
    Stopped,
    /// The solver has to decide the rest.
    GivenUp,
}

impl From<Stopped> for Setback {
    fn from(Stopped: Stopped) -> Setback {
        Setback::Stopped
    }
}

#[derive(Clone, Copy)]
pub(super) struct Direction<'a> {
    ahead: &'a Links,
    behind: &'a Links,
    pub is_backwards: bool,
}

impl<'a> Direction<'a> {
    pub fn forwards(onward: &'a Links, backward: &'a Links) -> Self {
        Direction {
            ahead: onward,
            behind: backward,
            is_backwards: false,
        }
    }

    pub fn reversed(self) -> Self {
        Direction {
            ahead: self.behind,
            behind: self.ahead,
            is_backwards: !self.is_backwards,
        }
    }
}

#[derive(Clone, Copy)]
struct Visit {
    room: u32,
    /// What the rooms before this one have needed.
    need: Need,
    previous: u32,
}

/// A way out: a visit, and a door of its room from which free rooms or a precedent lead out.
struct Escape {
    visit: u32,
    door: u32,
    need: Need,
}

/// Which needs a search follows first.
#[derive(Clone, Copy)]
enum Priority {
    /// This makes the fewest visits in all.
    Least,
    /// This gets out soonest.
    Greatest,
}

/// The visits that have yet to go on, by the size and the number of what they need by then.
type Pending = BTreeMap<(usize, Need), Vec<u32>>;

pub(super) struct Sweep<'a> {
    task: &'a Task,
    direction: Direction<'a>,
    meter: &'a Meter,
    kept: Vec<bool>,
    needs: Needs,
    visits: Vec<Visit>,
    /// By kept room: its visits.
    waiting: Vec<Vec<u32>>,
    /// By free room: the next one on a way out through free rooms alone.
    way_out: Vec<u32>,
    precedents: Precedents,
}

impl<'a> Sweep<'a> {
    /// A finished search that does not get out. Suspects are added to `kept` until it is so.
    pub fn start(
        suspects: &Suspects<'a>,
        direction: Direction<'a>,
        mut kept: Vec<bool>,
        meter: &'a Meter,
    ) -> Result<Sweep<'a>, Setback> {
        let task = suspects.task;
        loop {
            meter.spend(kept.len())?;
            let mut sweep = Sweep::new(suspects, direction, kept.clone(), meter);
            let Some(escape) = sweep.spread(0, Priority::Least)? else {
                return Ok(sweep);
            };
            let guards = sweep.needs.flips(escape.need);
            let flips: Vec<u32> = guards.iter().map(|guard| guard.variable()).collect();
            let is_passable = |room| task.is_passable(room, &flips);
            let mut missed = direction.ahead.reach(is_passable).rooms;
            missed.retain(|&room| {
                suspects.kept[room as usize] && !kept[room as usize] && !is_passable(room)
            });
            if missed.is_empty() {
                // The answer is wrong, which the solver will report.
                return Err(Setback::GivenUp);
            }
            for room in missed {
                kept[room as usize] = true;
            }
        }
    }

    fn new(
        suspects: &Suspects<'a>,
        direction: Direction<'a>,
        kept: Vec<bool>,
        meter: &'a Meter,
    ) -> Sweep<'a> {
        let outside = Visit {
            room: OUTSIDE,
            need: NOTHING,
            previous: 0,
        };
        let mut sweep = Sweep {
            task: suspects.task,
            direction,
            meter,
            needs: Needs::new(suspects.most, suspects.task.maze().room_count()),
            visits: vec![outside],
            waiting: vec![Vec::new(); kept.len()],
            way_out: vec![NOWHERE; kept.len()],
            precedents: Precedents::new(kept.len()),
            kept,
        };
        sweep.lead_out(OUTSIDE, OUTSIDE);
        sweep
    }

    pub fn free_each(mut self, is_small: bool, suspects: &mut Suspects) -> Result<(), Setback> {
        let mut queue = suspects.queue(self.direction.ahead);
        for &room in &queue {
            if !self.kept[room as usize] {
                suspects.free(room);
            }
        }
        queue.retain(|&room| self.kept[room as usize]);
        if !is_small {
            // The rooms that were never met cost nothing, and go first.
            queue.sort_by_key(|&room| !self.waiting[room as usize].is_empty());
        }
        // A room that a route has shown to be needed is tried all the same. Otherwise a certificate
        // would change the steps, and so which end wins.
        for room in queue {
            let before = self.visits.len();
            let Some(escape) = self.free(room)? else {
                suspects.free(room);
                continue;
            };
            if !suspects.wants_routes() {
                suspects.need(room);
            } else if suspects.is_undecided(room) {
                suspects.learn(&self.route(&escape));
            }
            self.remember(&escape, room);
            self.take_back(before);
            self.kept[room as usize] = true;
        }
        Ok(())
    }

    /// Frees `room`, and follows the visits that wait there until one gets out.
    fn free(&mut self, room: u32) -> Result<Option<Escape>, Setback> {
        self.meter.spend(1)?;
        self.kept[room as usize] = false;
        // A needed room is never tried again, so its list can go in either case.
        let mut waiting = std::mem::take(&mut self.waiting[room as usize]);
        waiting.sort_by_cached_key(|&visit| {
            let need = self.visits[visit as usize].need;
            let is_unproven = !self.precedents.has_got_out(need);
            (is_unproven, self.needs.guards(need).len())
        });
        for visit in waiting {
            if let Some(escape) = self.spread(visit, Priority::Greatest)? {
                return Ok(Some(escape));
            }
        }
        let doors = self.direction.ahead.of(room);
        if let Some(&door) = doors.iter().find(|&&door| self.leads_out(door)) {
            self.lead_out(room, door);
        }
        Ok(None)
    }

    /// Goes on from a visit whose room is free.
    fn spread(&mut self, start: u32, priority: Priority) -> Result<Option<Escape>, Setback> {
        let need = self.visits[start as usize].need;
        let mut pending = Pending::from([((self.needs.guards(need).len(), need), vec![start])]);
        loop {
            let next = match priority {
                Priority::Least => pending.pop_first(),
                Priority::Greatest => pending.pop_last(),
            };
            let Some(((size, need), entered)) = next else {
                return Ok(None);
            };
            self.meter.spend(1 + size * size)?;
            if self.visits.len() + VISITS_PER_GUARD * self.needs.size > MOST_VISITS {
                return Err(Setback::GivenUp);
            }
            if let Some(escape) = self.flood(need, entered, &mut pending)? {
                return Ok(Some(escape));
            }
        }
    }

    /// Goes on from the `entered` rooms for as far as `need` is enough.
    fn flood(
        &mut self,
        need: Need,
        mut entered: Vec<u32>,
        pending: &mut Pending,
    ) -> Result<Option<Escape>, Stopped> {
        let lesser = self.needs.lesser(need);
        let mut next = 0;
        while let Some(&visit) = entered.get(next) {
            next += 1;
            let doors = self.direction.ahead.of(self.visits[visit as usize].room);
            self.meter.spend(doors.len())?;
            for &door in doors {
                if self.leads_out(door) {
                    return Ok(Some(Escape { visit, door, need }));
                }
                if !self.needs.meet(door, need, &lesser) {
                    continue;
                }
                let onward = self.visits.len() as u32;
                self.visits.push(Visit {
                    room: door,
                    need,
                    previous: visit,
                });
                let inside = self.enter(onward);
                let rest = self.precedents.need_from(door);
                if rest.is_some_and(|rest| self.needs.go_together(need, rest)) {
                    return Ok(Some(Escape { visit, door, need }));
                }
                match inside {
                    Some(same) if same == need => entered.push(onward),
                    Some(more) => {
                        let size = self.needs.guards(more).len();
                        pending.entry((size, more)).or_default().push(onward);
                    }
                    None => {}
                }
            }
        }
        Ok(None)
    }

    /// What a new visit needs once it is inside its room, if it can get in.
    fn enter(&mut self, visit: u32) -> Option<Need> {
        let Visit { room, need, .. } = self.visits[visit as usize];
        if !self.kept[room as usize] {
            return Some(need);
        }
        self.waiting[room as usize].push(visit);
        let guard = self.task.guard(room).expect("a kept room has a guard");
        self.needs.with(need, guard)
    }

    /// Makes a precedent of the part of `escape` that lies beyond the room that was `tried`. That
    /// room gets its device back, so the part before it leads out no more.
    fn remember(&mut self, escape: &Escape, tried: u32) {
        let mut door = escape.door;
        if self.leads_out(door) {
            self.precedents.start(door);
        }
        let mut rest = self.precedents.need_from(door).expect("it leads out");
        let mut visit = escape.visit as usize;
        self.precedents.note_got_out(escape.need);
        while self.visits[visit].room != tried {
            let Visit { room, previous, .. } = self.visits[visit];
            if let Some(guard) = self.task.guard(room).filter(|_| self.kept[room as usize]) {
                rest = self.needs.with(rest, guard).expect("the whole way works");
            }
            self.precedents.extend(room, rest, door);
            (door, visit) = (room, previous as usize);
        }
        self.precedents.note_got_out(self.visits[visit].need);
        self.precedents.trim();
    }

    /// Forgets all but the first `count` visits.
    fn take_back(&mut self, count: usize) {
        for visit in self.visits.drain(count..) {
            self.needs.forget(visit.room, visit.need);
            if self.kept[visit.room as usize] {
                self.waiting[visit.room as usize].pop();
            }
        }
    }

    fn leads_out(&self, room: u32) -> bool {
        self.way_out[room as usize] != NOWHERE
    }

    /// Notes that `room` leads out by `door`, and so do the free rooms that lead to it.
    fn lead_out(&mut self, room: u32, door: u32) {
        self.way_out[room as usize] = door;
        let mut rooms = vec![room];
        let mut next = 0;
        while let Some(&room) = rooms.get(next) {
            next += 1;
            for &earlier in self.direction.behind.of(room) {
                if !self.kept[earlier as usize] && !self.leads_out(earlier) {
                    self.way_out[earlier as usize] = room;
                    rooms.push(earlier);
                }
            }
        }
    }

    /// The rooms of `escape`, from the entrance.
    fn route(&self, escape: &Escape) -> Vec<u32> {
        let mut route = Vec::new();
        let mut visit = self.visits[escape.visit as usize];
        while visit.room != OUTSIDE {
            route.push(visit.room);
            visit = self.visits[visit.previous as usize];
        }
        route.reverse();
        let mut door = escape.door;
        if !self.leads_out(door) {
            route.extend(self.precedents.way_from(door));
            door = route.pop().expect("a precedent leads out");
        }
        route.extend(trail(&self.way_out, door));
        if self.direction.is_backwards {
            route.reverse();
        }
        route
    }
}

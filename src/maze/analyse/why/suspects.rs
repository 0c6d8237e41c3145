//! The rooms that still have their devices, and what is known about each.

use crate::maze::Task;
use crate::maze::analyse::error::{AnalyseError, Halt};
use crate::maze::analyse::links::Links;
use crate::maze::analyse::status::Status;
use crate::progress::Progress;
use crate::trusted::maze::analysis::witness;

/// The most rooms that the routes of a certificate may list in all.
const MOST_ROUTE_ROOMS: usize = 1 << 27;

#[derive(Clone)]
pub(super) struct Suspects<'a> {
    pub task: &'a Task,
    /// The most flips of a better hack.
    pub most: usize,
    /// By room: whether it has its device. These rooms always rule out a better hack.
    pub kept: Vec<bool>,
    is_needed: Vec<bool>,
    /// How many rooms are kept, but not known to be needed.
    undecided: usize,
    /// Routes that show each needed room to be so, if they are wanted and not too long.
    routes: Option<Vec<Vec<u32>>>,
    route_rooms: usize,
    status: &'a Progress<Status>,
}

impl<'a> Suspects<'a> {
    /// Every guarded room that lies on a way from the entrance to an exit.
    pub fn new(
        task: &'a Task,
        most: usize,
        wants_routes: bool,
        status: &'a Progress<Status>,
    ) -> Self {
        let onward = Links::onward(task.maze());
        let before_exits = onward.reversed().reach(|_| true);
        let mut kept = vec![false; onward.nodes()];
        for room in onward.reach(|_| true).rooms {
            kept[room as usize] = before_exits.has(room) && task.guard(room).is_some();
        }
        Suspects {
            task,
            most,
            is_needed: vec![false; kept.len()],
            undecided: kept.iter().filter(|&&is_kept| is_kept).count(),
            kept,
            routes: wants_routes.then(Vec::new),
            route_rooms: 0,
            status,
        }
    }

    pub fn is_undecided(&self, room: u32) -> bool {
        self.kept[room as usize] && !self.is_needed[room as usize]
    }

    pub fn undecided(&self) -> usize {
        self.undecided
    }

    pub fn are_decided(&self) -> bool {
        self.undecided == 0
    }

    pub fn wants_routes(&self) -> bool {
        self.routes.is_some()
    }

    /// The rooms to decide, the farthest along `links` first.
    pub fn queue(&self, links: &Links) -> Vec<u32> {
        let mut rooms = links.reach(|_| true).rooms;
        rooms.retain(|&room| self.is_undecided(room));
        rooms.reverse();
        rooms
    }

    /// Frees an undecided room that the others can do without.
    pub fn free(&mut self, room: u32) {
        self.kept[room as usize] = false;
        self.count_decision();
    }

    /// Keeps an undecided room for good.
    pub fn need(&mut self, room: u32) {
        self.is_needed[room as usize] = true;
        self.count_decision();
    }

    /// Keeps for good the rooms that alone stand in the way of `route`. It returns the new ones.
    pub fn learn(&mut self, route: &[u32]) -> Vec<u32> {
        let mut rooms = witness::sole_obstacles(self.task, &self.kept, self.most, route);
        rooms.retain(|&room| self.is_undecided(room));
        for &room in &rooms {
            self.need(room);
        }
        if let Some(routes) = &mut self.routes
            && !rooms.is_empty()
        {
            routes.push(route.to_vec());
            self.route_rooms += route.len();
        }
        if self.route_rooms > MOST_ROUTE_ROOMS {
            self.routes = None;
        }
        rooms
    }

    fn count_decision(&mut self) {
        self.undecided -= 1;
        // Of two sweeps that race, the one in the lead is shown.
        self.status.update(|status| {
            let shown = status.undecided_rooms.get_or_insert(self.undecided);
            *shown = self.undecided.min(*shown);
        });
    }

    /// The rooms that are kept, ascending.
    pub fn rooms(&self) -> Vec<u32> {
        let rooms = 1..=self.task.maze().room_count();
        rooms.filter(|&room| self.kept[room as usize]).collect()
    }

    /// The routes that were wanted.
    pub fn routes(&self) -> Result<&[Vec<u32>], Halt> {
        if self.route_rooms > MOST_ROUTE_ROOMS {
            return Err(Halt::Failed(AnalyseError::TooLarge));
        }
        Ok(self.routes.as_deref().unwrap_or_default())
    }
}

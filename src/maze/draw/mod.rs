//! Pictures of a maze under some flips, as SVG or DOT. `docs/drawing.md` describes them.
//!
//! `excerpt` picks the rooms, `scene` turns them into nodes and arrows, and `caption` adds the
//! words. `dot` leaves the rest to Graphviz; `svg` uses `layout`.

mod caption;
mod dot;
mod excerpt;
mod layout;
mod palette;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use caption::title;

use super::explain::blocking_rooms;
use super::reference::Walker;
use super::{EXIT, Task};
use crate::trusted::maze::certificate::routes;
use caption::Caption;
use excerpt::Excerpt;
use scene::Scene;

/// The values of [`View::rooms`] that make a difference, and its default.
pub(crate) const FEWEST_ROOMS: u32 = 12;
pub(crate) const MOST_ROOMS: u32 = 1000;
pub(crate) const USUAL_ROOMS: u32 = 64;

/// What to show of a task.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    /// Any models, in any order; the task's limit plays no part.
    pub flips: &'a [u32],
    /// A way out under the flips. Without one, a shortest is shown if there is any.
    pub route: Option<&'a [u32]>,
    /// Rooms to mark as those that alone rule out a better hack. Ascending.
    pub why: &'a [u32],
    /// Whether no hack within the limit works, so that those rooms rule out every one.
    pub is_impossible: bool,
    pub title: Option<&'a str>,
    /// A maze of more rooms than this is drawn in part, but for a route of up to [`MOST_ROOMS`].
    pub rooms: u32,
}

impl Default for View<'_> {
    fn default() -> Self {
        View {
            flips: &[],
            route: None,
            why: &[],
            is_impossible: false,
            title: None,
            rooms: USUAL_ROOMS,
        }
    }
}

/// Why a [`View`] does not fit its task.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DrawError {
    #[error("the maze has no model {0}")]
    UnknownModel(u32),
    #[error("the maze has no room 0")]
    ExitInRoute,
    #[error("{0}")]
    Route(String),
}

/// A picture, ready to be written. The same task and view always give the same bytes.
pub(crate) struct Drawing {
    scene: Scene,
    caption: Caption,
}

/// What is true of the whole maze under the flips.
struct Facts<'a> {
    task: &'a Task,
    /// Ascending.
    flips: Vec<u32>,
    /// Empty if there is no way out.
    route: Vec<u32>,
    /// If there is no way out, the blocked rooms that one can get as far as. Ascending.
    blocking: Vec<u32>,
    why: &'a [u32],
    is_impossible: bool,
}

impl Facts<'_> {
    fn is_flipped(&self, model: u32) -> bool {
        self.flips.binary_search(&model).is_ok()
    }

    fn is_open(&self, model: u32) -> bool {
        self.task.config()[model as usize - 1] != self.is_flipped(model)
    }

    fn is_passable(&self, room: u32) -> bool {
        self.task.is_passable(room, &self.flips)
    }

    /// Whether a flip has opened or closed the room.
    fn is_changed(&self, room: u32) -> bool {
        self.task
            .guard(room)
            .is_some_and(|guard| self.is_flipped(guard.variable()))
    }
}

impl Drawing {
    pub fn new(task: &Task, view: View) -> Result<Drawing, DrawError> {
        let mut flips = view.flips.to_vec();
        flips.sort_unstable();
        flips.dedup();
        let models = 1..=task.maze().model_count();
        if let Some(&model) = flips.iter().find(|model| !models.contains(model)) {
            return Err(DrawError::UnknownModel(model));
        }
        let route = match view.route {
            Some(route) if route.contains(&EXIT) => return Err(DrawError::ExitInRoute),
            Some(route) => {
                routes::replay(task, &flips, route).map_err(DrawError::Route)?;
                route.to_vec()
            }
            None => Walker::new(task).shortest_route(&flips).unwrap_or_default(),
        };
        let blocking = if route.is_empty() {
            blocking_rooms(task, &flips)
        } else {
            Vec::new()
        };
        let facts = Facts {
            task,
            flips,
            route,
            blocking,
            why: view.why,
            is_impossible: view.is_impossible,
        };
        let excerpt = Excerpt::of(&facts, view.rooms.clamp(FEWEST_ROOMS, MOST_ROOMS) as usize);
        let scene = Scene::of(&facts, &excerpt);
        Ok(Drawing {
            caption: Caption::of(&facts, &scene, view.title),
            scene,
        })
    }

    /// One `<svg>` element, fit for a file or for a page: it has no ids, styles, scripts or links.
    pub fn svg(&self) -> String {
        svg::write(&self.scene, &self.caption, true)
    }

    /// As [`Drawing::svg`], but the route has no say in the layout, so a flip leaves the rooms in
    /// place.
    #[cfg_attr(not(all(feature = "workbench", unix)), allow(dead_code))]
    pub fn steady_svg(&self) -> String {
        svg::write(&self.scene, &self.caption, false)
    }

    pub fn dot(&self) -> String {
        dot::write(&self.scene, &self.caption)
    }
}

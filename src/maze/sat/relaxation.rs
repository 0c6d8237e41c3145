//! The cuts known so far, which grow until the solver's proposal really is a hack.
//!
//! Every cut is true of every hack, so when the solver finds no set of flips, there is no hack. A
//! set that it does find is tried in the maze; if that fails, the flood adds a cut that it breaks.
//! Rooms that no proposal reaches therefore never enter the formula.
//!
//! Cuts over flips alone can need very many rounds. Once they have cost about as much as writing
//! down the whole maze would, that is done too, unless cycles would make it of little use.

use super::flood::Flood;
use super::instance::{Instance, Wish};
use super::{Tuning, corridors};
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::cut::Cut;
use crate::maze::cycles::Cycles;

/// A maze counts as nearly acyclic with at most one door that closes a cycle per this many rooms.
const ROOMS_PER_BACK_DOOR: usize = 16;

pub(super) struct Relaxation<'a> {
    pub task: &'a Task,
    meter: &'a Meter,
    flood: Flood<'a>,
    pub cuts: Vec<Cut>,
    pub extent: Extent,
    /// Set when only the cuts are wanted, for a proof: exact ones need no search to be enough.
    pub gathering: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// Cuts from floods only, until the meter reaches this.
    Lazy { until: u64 },
    /// The whole maze, which has cycles; floods still have to rule out going round them.
    Whole,
    /// The whole maze, without cycles: flips that meet the cuts are a hack.
    Exact,
}

impl<'a> Relaxation<'a> {
    pub fn new(task: &'a Task, tuning: Tuning, meter: &'a Meter) -> Self {
        // Solving the whole formula propagates through it about once for each model that is tried.
        let whole = u64::from(task.maze().room_count()) * (100 + u64::from(task.maze().model_count()).min(2000));
        let until = meter.spent().saturating_add(tuning.patience.saturating_mul(whole));
        Relaxation {
            task,
            meter,
            flood: Flood::new(task),
            cuts: Vec::new(),
            extent: Extent::Lazy { until },
            gathering: false,
        }
    }

    pub fn instance(&self, bound: Option<usize>) -> Instance<'a> {
        Instance::new(&self.cuts, bound, self.meter)
    }

    pub fn is_lazy(&self) -> bool {
        matches!(self.extent, Extent::Lazy { .. })
    }

    /// A working hack among the flips that `instance` and `wish` allow, or a subset of such flips.
    pub fn find(&mut self, instance: &mut Instance, wish: Wish) -> Result<Option<Vec<u32>>, Stopped> {
        loop {
            if matches!(self.extent, Extent::Lazy { until } if self.meter.spent() >= until) {
                self.widen()?;
            }
            if self.gathering && self.extent == Extent::Exact {
                return Ok(None);
            }
            let Some(flips) = instance.solve(&self.cuts, wish)? else { return Ok(None) };
            if let Some(hack) = self.flood.test(&flips, &mut self.cuts, self.meter)? {
                return Ok(Some(hack));
            }
        }
    }

    fn widen(&mut self) -> Result<(), Stopped> {
        let maze = self.task.maze();
        self.extent = match Cycles::of(maze).back_doors {
            0 => Extent::Exact,
            doors if doors <= maze.room_count() as usize / ROOMS_PER_BACK_DOOR => Extent::Whole,
            _ => Extent::Lazy { until: u64::MAX },
        };
        if self.is_lazy() { Ok(()) } else { corridors::add_cuts(self.task, &mut self.cuts, self.meter) }
    }
}

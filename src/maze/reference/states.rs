//! Depth-first search over states, each a set of flips with the places to walk on from.
//!
//! Follow the route of the best hack, and note its flips in the order they are first needed. With
//! the first few flipped, one can walk from where the last of them was needed to where the next is.
//! So walking on from each newly opened place meets the best hack.
//!
//! A place that an ancestor reached is dominated: the ancestor has fewer flips, and goes on from
//! there itself. A later flip may close an earlier room, so a set that meets an exit starts again
//! from outside. That confirms it, or else searches all that it can grow into.

use super::repeats::{Arrival, Repeats};
use super::ways::{OUTSIDE, Way, Ways};
use crate::effort::{Meter, Stopped};
use crate::maze::EXIT;
use crate::maze::bounds::Bounds;

pub(super) struct BestFound {
    pub best: Option<Vec<u32>>,
    /// Whether more flips would have let the search go further.
    pub was_cut_short: bool,
}

/// The best hack of at most `most` flips.
pub(super) fn search(
    ways: &impl Ways,
    models: u32,
    most: usize,
    bounds: &Bounds,
    meter: &Meter,
) -> Result<BestFound, Stopped> {
    let mut gates_of = vec![0; models as usize + 1];
    let mut shut_gates = 0;
    for (bit, gate) in ways.gates().iter().enumerate() {
        shut_gates |= 1 << bit;
        for &model in gate {
            gates_of[model as usize] |= 1 << bit;
        }
    }
    let mut search = StateSearch {
        ways,
        most,
        finding: BestFound {
            best: None,
            was_cut_short: false,
        },
        flips: Vec::new(),
        is_flipped: vec![false; models as usize + 1],
        gates_of,
        shut_gates: vec![shut_gates],
        met_in: vec![0; ways.places()],
        round: 0,
        met: Vec::new(),
        entered: Vec::new(),
        edges: Vec::new(),
        open: Vec::new(),
        repeats: Repeats::default(),
        steps: 0,
        bounds,
    };
    search.begin_state();
    search.start_outside();
    search.sort_edge();
    while search.advance() {
        meter.spend(std::mem::take(&mut search.steps))?;
    }
    meter.spend(search.steps)?;
    Ok(search.finding)
}

struct StateSearch<'a, W> {
    ways: &'a W,
    most: usize,
    finding: BestFound,
    flips: Vec<u32>,
    is_flipped: Vec<bool>,
    /// By model, a bit for each gate that it opens.
    gates_of: Vec<u64>,
    /// The gates that are still shut, before the first flip and after each.
    shut_gates: Vec<u64>,
    /// A round lasts from a start outside until its state is closed. Rounds nest, and a place has
    /// been met if it bears the number of the innermost.
    met_in: Vec<u32>,
    round: u32,
    /// The places that the open states met, each with the number that it bore before.
    met: Vec<(u32, u32)>,
    entered: Vec<u32>,
    /// The ways out of the open states that need one more flip.
    edges: Vec<Way>,
    open: Vec<StateStarts>,
    repeats: Repeats,
    steps: usize,
    bounds: &'a Bounds,
}

/// Where a state's part of each list starts.
struct StateStarts {
    met: usize,
    edge: usize,
    /// The first way of its edge that has not been tried.
    next: usize,
    round_before: u32,
}

impl<W: Ways> StateSearch<'_, W> {
    /// Tries the next flip or closes a state, unless the search is over.
    fn advance(&mut self) -> bool {
        let Some(state) = self.open.last_mut() else {
            return false;
        };
        let first = state.next;
        if first == self.edges.len() || self.flips.len() >= self.most {
            self.close();
            return true;
        }
        let model = self.edges[first].model;
        let alike = self.edges[first..]
            .iter()
            .take_while(|way| way.model == model);
        state.next += alike.count();
        let opened = first..state.next;

        self.flip(model);
        let visit = match self.most - self.flips.len() {
            0 | 1 => Arrival::WalkOn,
            _ => self.repeats.visit(&self.flips, &mut self.steps),
        };
        if visit == Arrival::Never {
            self.unflip();
            return true;
        }
        self.entered.clear();
        self.begin_state();
        let mut meets_exit = false;
        for index in opened {
            let way = self.edges[index];
            meets_exit |= way.to == EXIT;
            // The edge has met the places that it has no other way into.
            if way.is_the_only_kind || self.meet(way.to) {
                self.entered.push(way.to);
            }
        }
        if visit == Arrival::FromOutside || meets_exit || self.walk() {
            self.start_outside();
        }
        self.sort_edge();
        true
    }

    fn begin_state(&mut self) {
        self.open.push(StateStarts {
            met: self.met.len(),
            edge: self.edges.len(),
            next: self.edges.len(),
            round_before: self.round,
        });
    }

    /// Replaces the current state's walk by one from outside.
    fn start_outside(&mut self) {
        self.forget_walk();
        let mut hack = self.flips.clone();
        hack.sort_unstable();
        self.steps += hack.len();
        let is_better = |best: &Vec<u32>| (hack.len(), &hack) < (best.len(), best);
        if !self.finding.best.as_ref().is_none_or(is_better) {
            return;
        }
        self.round += 1;
        self.entered.clear();
        self.entered.push(OUTSIDE);
        if self.walk() {
            self.forget_walk();
            self.bounds.improve(&hack);
            self.most = hack.len();
            self.finding.best = Some(hack);
        }
    }

    /// Walks on from the entered places, and says whether it met an exit.
    fn walk(&mut self) -> bool {
        let spare = self.most - self.flips.len();
        let shut = self.shut_gates[self.flips.len()];
        let ways = self.ways;
        while let Some(place) = self.entered.pop() {
            for way in ways.from(place) {
                self.steps += 2;
                if self.is_flipped[way.model as usize] == way.needs_flip {
                    if way.to == EXIT {
                        return true;
                    }
                    if self.meet(way.to) {
                        self.entered.push(way.to);
                    }
                } else if !way.needs_flip {
                    continue;
                } else if self.may_lead_on(way, spare, shut) {
                    self.add_to_edge(way);
                } else {
                    self.finding.was_cut_short = true;
                }
            }
        }
        false
    }

    /// Whether one of `spare` flips can be spent on `way`. The last must open all the gates that
    /// are `shut`. Most states with one flip left get nowhere, and a look ahead spares making them.
    #[inline]
    fn may_lead_on(&self, way: Way, spare: usize, shut: u64) -> bool {
        let shut = shut & !self.gates_of[way.model as usize];
        match spare {
            0 => false,
            1 => shut == 0,
            2 if way.to != EXIT => self.ways.from(way.to).any(|next| {
                let model = next.model as usize;
                // Unlike `||`, this leaves the processor one branch to predict.
                !next.needs_flip
                    | self.is_flipped[model]
                    | (next.model == way.model)
                    | (shut & !self.gates_of[model] == 0)
            }),
            _ => true,
        }
    }

    fn add_to_edge(&mut self, way: Way) {
        let is_new = match way.is_the_only_kind {
            true => self.meet(way.to),
            false => way.to == EXIT || self.met_in[way.to as usize] != self.round,
        };
        if is_new {
            self.edges.push(way);
        }
    }

    /// Marks a place, and says whether it is new.
    #[inline]
    fn meet(&mut self, place: u32) -> bool {
        let before = std::mem::replace(&mut self.met_in[place as usize], self.round);
        if before != self.round {
            self.met.push((place, before));
        }
        before != self.round
    }

    fn sort_edge(&mut self) {
        let edge = self.open.last().map_or(0, |state| state.edge);
        self.steps += 4 + self.edges.len() - edge;
        self.edges[edge..].sort_unstable_by_key(|way| way.model);
    }

    fn forget_walk(&mut self) {
        let Some(state) = self.open.last() else {
            return;
        };
        for (place, before) in self.met.drain(state.met..) {
            self.met_in[place as usize] = before;
        }
        self.edges.truncate(state.edge);
        self.round = state.round_before;
    }

    fn close(&mut self) {
        self.forget_walk();
        self.open.pop();
        self.unflip();
    }

    fn flip(&mut self, model: u32) {
        self.flips.push(model);
        self.is_flipped[model as usize] = true;
        let shut = self.shut_gates[self.flips.len() - 1];
        self.shut_gates.push(shut & !self.gates_of[model as usize]);
    }

    fn unflip(&mut self) {
        if let Some(model) = self.flips.pop() {
            self.is_flipped[model as usize] = false;
            self.shut_gates.pop();
        }
    }
}

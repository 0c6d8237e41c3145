//! What a way needs: the guards of the kept rooms that it has passed. Each such set has a number,
//! and knows the rooms that have been met with it.

use crate::trusted::logic::Lit;
use rustc_hash::{FxHashMap, FxHashSet};

/// The number of a set of guards.
pub(super) type Need = u32;
pub(super) const NOTHING: Need = 0;
/// A set of rooms becomes bits when those take at most this many words for each room in it.
const WORDS_PER_ROOM: usize = 4;

pub(super) struct Needs {
    /// The most flips that a set may ask for.
    most: usize,
    /// The words that a bit for each room takes.
    words: usize,
    sets: Vec<GuardSet>,
    numbers: FxHashMap<Vec<Lit>, Need>,
    /// The guards of all the sets.
    pub size: usize,
}

#[derive(Default)]
struct GuardSet {
    /// Ascending, so those that ask for a flip come last.
    guards: Vec<Lit>,
    met: RoomSet,
}

/// A set of rooms, which changes to a bit for each room once that takes little more memory.
#[derive(Default)]
struct RoomSet {
    few: FxHashSet<u32>,
    bits: Vec<u64>,
}

impl RoomSet {
    fn is_unused(&self) -> bool {
        self.few.is_empty() && self.bits.is_empty()
    }

    #[inline]
    fn has(&self, room: u32) -> bool {
        match self.bits.get(room as usize / 64) {
            Some(word) => word >> (room % 64) & 1 == 1,
            None => self.few.contains(&room),
        }
    }

    /// Says whether the room is new. All rooms fit in this many `words`.
    #[inline]
    fn add(&mut self, room: u32, words: usize) -> bool {
        if let Some(word) = self.bits.get_mut(room as usize / 64) {
            return std::mem::replace(word, *word | 1 << (room % 64)) != *word;
        }
        let is_new = self.few.insert(room);
        if self.few.len() * WORDS_PER_ROOM > words {
            self.bits = vec![0; words];
            for room in std::mem::take(&mut self.few) {
                self.bits[room as usize / 64] |= 1 << (room % 64);
            }
        }
        is_new
    }

    fn remove(&mut self, room: u32) {
        match self.bits.get_mut(room as usize / 64) {
            Some(word) => *word &= !(1 << (room % 64)),
            None => drop(self.few.remove(&room)),
        }
    }
}

impl Needs {
    pub fn new(most: usize, rooms: u32) -> Needs {
        Needs {
            most,
            words: rooms as usize / 64 + 1,
            sets: vec![GuardSet::default()],
            numbers: FxHashMap::default(),
            size: 0,
        }
    }

    pub fn guards(&self, need: Need) -> &[Lit] {
        &self.sets[need as usize].guards
    }

    /// The guards of `need` that ask for a flip.
    pub fn flips(&self, need: Need) -> &[Lit] {
        let guards = self.guards(need);
        &guards[guards.partition_point(|guard| !guard.is_positive())..]
    }

    /// Whether few enough flips meet both needs at once.
    pub fn go_together(&self, need: Need, other: Need) -> bool {
        let has = |guard: Lit| self.guards(need).binary_search(&guard).is_ok();
        let more = self.flips(other).iter().filter(|&&guard| !has(guard));
        self.flips(need).len() + more.count() <= self.most
            && !self.guards(other).iter().any(|&guard| has(!guard))
    }

    /// `need` and `guard` together, unless they clash or take too many flips.
    pub fn with(&mut self, need: Need, guard: Lit) -> Option<Need> {
        let guards = self.guards(need);
        let Err(place) = guards.binary_search(&guard) else {
            return Some(need);
        };
        let is_too_many = guard.is_positive() && self.flips(need).len() == self.most;
        if is_too_many || guards.binary_search(&!guard).is_ok() {
            return None;
        }
        let guards = [&guards[..place], &[guard], &guards[place..]].concat();
        if let Some(&known) = self.numbers.get(&guards) {
            return Some(known);
        }
        let number = self.sets.len() as Need;
        self.size += guards.len();
        self.numbers.insert(guards.clone(), number);
        self.sets.push(GuardSet {
            guards,
            met: RoomSet::default(),
        });
        Some(number)
    }

    /// Some subsets of `need` with which rooms have been met: all of them, if it has up to three
    /// guards. Missing one costs only time.
    pub fn lesser(&self, need: Need) -> Vec<Need> {
        let guards = self.guards(need);
        let mut lesser = vec![NOTHING];
        for place in 0..guards.len() {
            lesser.extend(self.numbers.get(&guards[place..=place]));
            if guards.len() > 2 {
                let others = [&guards[..place], &guards[place + 1..]].concat();
                lesser.extend(self.numbers.get(&others));
            }
        }
        lesser.retain(|&other| other != need && !self.sets[other as usize].met.is_unused());
        lesser
    }

    /// Notes that `room` is met with `need`, unless it has been with that or with one of `lesser`.
    #[inline]
    pub fn meet(&mut self, room: u32, need: Need, lesser: &[Need]) -> bool {
        let has_met = |&other: &Need| self.sets[other as usize].met.has(room);
        !lesser.iter().any(has_met) && self.sets[need as usize].met.add(room, self.words)
    }

    pub fn forget(&mut self, room: u32, need: Need) {
        self.sets[need as usize].met.remove(room);
    }
}

//! Exact formulas for a hack, in the styles that people write.

use super::super::order::flips_within_limit;
use super::super::traversal::{START, Traversal};
use crate::maze::Task;
use crate::sat::Cardinality;
use crate::trusted::logic::{Cnf, Lit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idiom {
    Path,
    Steps,
    OneRoomPerStep,
    Circuit,
    BinaryRanks,
    RippleRanks,
    XorRipples,
    UnaryRanks,
    Closure,
}

impl Idiom {
    pub const ALL: [Idiom; 9] = [
        Idiom::Path,
        Idiom::Steps,
        Idiom::OneRoomPerStep,
        Idiom::Circuit,
        Idiom::BinaryRanks,
        Idiom::RippleRanks,
        Idiom::XorRipples,
        Idiom::UnaryRanks,
        Idiom::Closure,
    ];

    pub fn encode(self, task: &Task, from_the_exit: bool) -> Cnf {
        let mut author = Author {
            task,
            traversal: &Traversal::both(task.maze())[usize::from(from_the_exit)],
            cnf: flips_within_limit(task),
        };
        match self {
            Idiom::Path => author.path(),
            Idiom::Steps => author.steps(false),
            Idiom::OneRoomPerStep => author.steps(true),
            Idiom::Circuit => author.circuit(),
            Idiom::BinaryRanks => author.binary_ranks(),
            Idiom::RippleRanks => author.ripple_ranks(|it, low, high| it.both(low, !high)),
            Idiom::XorRipples => author.ripple_ranks(Author::differ),
            Idiom::UnaryRanks => author.unary_ranks(),
            Idiom::Closure => author.closure(),
        }
        author.cnf
    }
}

struct Author<'a> {
    task: &'a Task,
    traversal: &'a Traversal,
    cnf: Cnf,
}

impl Author<'_> {
    fn rooms(&self) -> usize {
        self.traversal.size() - 1
    }

    /// The rooms after `room`, from 0, or `None` if it is an end.
    fn next(&self, room: usize) -> Option<Vec<usize>> {
        let number = room as u32 + 1;
        let next = self.traversal.next(number).iter().filter(|&&n| n != number);
        (!self.traversal.is_end(number)).then(|| next.map(|&n| n as usize - 1).collect())
    }

    fn start_with(&mut self, rooms: &[Lit]) {
        let first = self.traversal.next(START).iter();
        self.cnf.add(first.map(|&room| rooms[room as usize - 1]));
    }

    fn passable_rooms(&mut self) -> Vec<Lit> {
        let variables = self.cnf.fresh_many(self.rooms());
        for (room, &variable) in (1..).zip(&variables) {
            if let Some(guard) = self.task.guard(room) {
                self.cnf.add([!variable, guard]);
            }
        }
        variables
    }

    fn table(&mut self, width: usize) -> Vec<Vec<Lit>> {
        Vec::from_iter((0..self.rooms()).map(|_| self.cnf.fresh_many(width)))
    }

    fn either(&mut self, inputs: &[Lit]) -> Lit {
        let gate = self.cnf.fresh();
        self.cnf.add(inputs.iter().copied().chain([!gate]));
        inputs.iter().for_each(|&l| self.cnf.add([gate, !l]));
        gate
    }

    fn both(&mut self, a: Lit, b: Lit) -> Lit {
        !self.either(&[!a, !b])
    }

    fn differ(&mut self, a: Lit, b: Lit) -> Lit {
        let gate = self.cnf.fresh();
        for (a, b) in [(a, b), (!a, !b)] {
            self.cnf.add([!gate, a, b]);
            self.cnf.add([gate, !a, b]);
        }
        gate
    }

    /// The rooms, and each door's two rooms and variable. Nothing keeps them from forming a cycle.
    fn doors(&mut self) -> (Vec<Lit>, Vec<(usize, usize, Lit)>) {
        let on_route = self.passable_rooms();
        self.start_with(&on_route);
        let mut doors = Vec::new();
        for (from, &here) in on_route.iter().enumerate() {
            let Some(next) = self.next(from) else {
                continue;
            };
            let ways = self.cnf.fresh_many(next.len());
            for (to, &way) in next.into_iter().zip(&ways) {
                self.cnf.add([!way, on_route[to]]);
                doors.push((from, to, way));
            }
            self.cnf.add(ways.into_iter().chain([!here]));
        }
        (on_route, doors)
    }

    fn path(&mut self) {
        let (_, doors) = self.doors();
        for room in 0..self.rooms() {
            let into = Vec::from_iter(doors.iter().filter(|d| d.1 == room).map(|d| d.2));
            // A route can always start at the last of its rooms that could be the first.
            let is_first = self.traversal.next(START).contains(&(room as u32 + 1));
            Cardinality::Sequential.at_most(&mut self.cnf, &into, usize::from(!is_first));
        }
    }

    fn steps(&mut self, one_room: bool) {
        let mut later: Vec<Lit> = Vec::new();
        for _ in 0..self.rooms() {
            let layer = self.passable_rooms();
            for (room, &here) in layer.iter().enumerate() {
                if let Some(next) = self.next(room) {
                    let next = next.into_iter().filter_map(|to| later.get(to).copied());
                    self.cnf.add(next.chain([!here]));
                }
            }
            if one_room {
                Cardinality::Sequential.at_most(&mut self.cnf, &layer, 1);
            }
            later = layer;
        }
        self.start_with(&later);
    }

    fn circuit(&mut self) {
        let mut sooner: Vec<Lit> = Vec::new();
        let rooms = self.rooms();
        for _ in 0..rooms {
            let gate = |room: usize| {
                let onward = match self.next(room) {
                    Some(next) => {
                        let next = next.into_iter().chain([room]);
                        self.either(&Vec::from_iter(
                            next.filter_map(|to| sooner.get(to).copied()),
                        ))
                    }
                    None => !self.either(&[]),
                };
                let guard = self.task.guard(room as u32 + 1);
                guard.map_or(onward, |guard| self.both(onward, guard))
            };
            sooner = (0..rooms).map(gate).collect();
        }
        self.start_with(&sooner);
    }

    fn binary_ranks(&mut self) {
        let rank = self.table(self.rooms().ilog2() as usize + 1);
        for (from, to, mut falls) in self.doors().1 {
            for (&high, &low) in rank[from].iter().zip(&rank[to]) {
                let later = self.cnf.fresh();
                for [a, b] in [[high, !low], [high, later], [!low, later]] {
                    self.cnf.add([!falls, a, b]);
                }
                falls = later;
            }
            self.cnf.add([!falls]);
        }
    }

    /// `overrules` makes the gate which says that the lower bits no longer count.
    fn ripple_ranks(&mut self, overrules: fn(&mut Self, Lit, Lit) -> Lit) {
        let rank = self.table(self.rooms().ilog2() as usize + 1);
        for (from, to, way) in self.doors().1 {
            let mut is_less = self.either(&[]);
            for (&low, &high) in rank[from].iter().zip(&rank[to]) {
                let rises = self.both(!low, high);
                let is_overruled = overrules(self, low, high);
                let stays_less = self.both(!is_overruled, is_less);
                is_less = self.either(&[rises, stays_less]);
            }
            self.cnf.add([!way, is_less]);
        }
    }

    fn unary_ranks(&mut self) {
        let over = self.table(self.rooms());
        for (from, to, way) in self.doors().1 {
            self.cnf.add([!way, over[to][0]]);
            for (rank, &here) in over[from].iter().enumerate() {
                let higher = over[to].get(rank + 1).copied();
                self.cnf.add([!way, !here].into_iter().chain(higher));
            }
        }
    }

    fn closure(&mut self) {
        let leads = self.table(self.rooms());
        (0..self.rooms()).for_each(|room| self.cnf.add([!leads[room][room]]));
        for (from, to, way) in self.doors().1 {
            self.cnf.add([!way, leads[from][to]]);
            for row in &leads {
                self.cnf.add([!way, !row[from], row[to]]);
            }
        }
    }
}

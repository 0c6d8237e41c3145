//! Rows: clauses over flips alone that every hack meets.
//!
//! A cover or a formula, written as a maze, is a series of choices. From a room that every route
//! passes, free rooms lead to guarded ones, and those all lead to one room. Each choice is a row,
//! and if such choices reach the exit, flips that meet the rows are a hack.

use crate::maze::{ENTRANCE, EXIT, Task};
use crate::trusted::logic::{Cnf, Lit, Terminated};
use crate::trusted::maze::cut::OUTSIDE;
use std::collections::HashMap;
use std::fmt::Write;

/// Counting pays if at most one row in this many can be met by leaving a model alone.
const ROWS_PER_NEGATIVE_ROW: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Rows {
    pub list: Cnf,
    /// For each row, the room that every route passes just before it.
    starts: Vec<u32>,
    /// Whether all flips that meet the rows are a hack.
    pub is_exact: bool,
}

impl Rows {
    /// The rows of the choices that the maze begins with.
    pub fn of(task: &Task) -> Rows {
        let maze = task.maze();
        let mut rows = Rows::default();
        let mut is_met = vec![false; maze.room_count() as usize + 1];
        let mut start = OUTSIDE;
        let mut doors = vec![ENTRANCE];
        loop {
            let Some(mut choice) = guarded_rooms_behind(task, doors, &mut is_met) else {
                rows.is_exact = true;
                return rows;
            };
            doors = keep_those_that_lead_on(task, &mut choice, &is_met);
            let guards = choice.iter().filter_map(|&room| task.guard(room));
            rows.push(start, guards.collect());
            // The next row needs a room that every route passes.
            start = match (&choice[..], &doors[..]) {
                (&[room], _) | (_, &[room]) => room,
                ([], _) => EXIT,
                _ => return rows,
            };
            if start == EXIT {
                rows.is_exact = true;
                return rows;
            }
        }
    }

    /// Adds a cut from outside.
    pub fn add(&mut self, guards: Vec<Lit>) {
        self.push(OUTSIDE, guards);
    }

    fn push(&mut self, start: u32, mut guards: Vec<Lit>) {
        guards.sort_unstable();
        guards.dedup();
        self.list.add(guards);
        self.starts.push(start);
    }

    /// Whether only flips can meet the rows.
    pub fn is_positive(&self) -> bool {
        self.list
            .clauses()
            .flatten()
            .all(|guard| guard.is_positive())
    }

    /// Whether flips often get in each other's way, which is where clause learning does best.
    pub fn flips_interact(&self) -> bool {
        let is_negative = |row: &&[Lit]| !row.iter().all(|guard| guard.is_positive());
        let negative = self.list.clauses().filter(is_negative).count();
        negative * ROWS_PER_NEGATIVE_ROW > self.list.len()
    }

    /// Whether the maze is a covering problem.
    pub fn is_cover(&self) -> bool {
        self.is_exact && !self.flips_interact()
    }

    /// How many groups the rows fall into that share no model.
    pub fn parts(&self) -> usize {
        let mut rows_of: HashMap<u32, Vec<usize>> = HashMap::new();
        for (index, row) in self.list.clauses().enumerate() {
            for guard in row {
                rows_of.entry(guard.variable()).or_default().push(index);
            }
        }
        let mut is_met = vec![false; self.list.len()];
        let mut parts = 0;
        for first in 0..self.list.len() {
            // A row of one guard is decided at once.
            parts += usize::from(!is_met[first] && self.list.clause(first).len() > 1);
            let mut pending = vec![first];
            while let Some(index) = pending.pop() {
                if std::mem::replace(&mut is_met[index], true) {
                    continue;
                }
                for guard in self.list.clause(index) {
                    pending.extend(rows_of.remove(&guard.variable()).unwrap_or_default());
                }
            }
        }
        parts
    }

    /// Writes the rows as a certificate lists them. Checking each from its own start keeps the
    /// audit linear, but cuts from outside cannot follow such rows.
    pub fn write(&self, text: &mut String) {
        for (row, &start) in self.list.clauses().zip(&self.starts) {
            if self.is_exact && start != OUTSIDE {
                let _ = write!(text, "via {start} ");
            }
            let _ = writeln!(text, "row {}", Terminated(row));
        }
    }
}

/// Keeps the rooms of `choice` with a door out of what has been met, and returns where those doors
/// lead. A route might reach such a room through another guarded one, but can do so directly too.
fn keep_those_that_lead_on(task: &Task, choice: &mut Vec<u32>, is_met: &[bool]) -> Vec<u32> {
    let leads_on = |&&door: &&u32| door == EXIT || !is_met[door as usize];
    let mut onward = Vec::new();
    choice.retain(|&room| {
        let before = onward.len();
        onward.extend(task.maze().room(room).doors.iter().filter(leads_on));
        onward.len() > before
    });
    onward.sort_unstable();
    onward.dedup();
    onward
}

/// The new guarded rooms that `doors` and free rooms lead to, unless they lead out.
fn guarded_rooms_behind(task: &Task, mut doors: Vec<u32>, is_met: &mut [bool]) -> Option<Vec<u32>> {
    let mut guarded = Vec::new();
    while let Some(room) = doors.pop() {
        if room == EXIT {
            return None;
        }
        if std::mem::replace(&mut is_met[room as usize], true) {
            continue;
        }
        match task.guard(room) {
            Some(_) => guarded.push(room),
            None => doors.extend(task.maze().room(room).doors),
        }
    }
    Some(guarded)
}

//! Finds a small cover early: greedily, and then by local search with weights on the rows.
//!
//! Whenever the flips meet every row, one is dropped. Each move then swaps the flip that loses the
//! least weight for the one that gains the most in some missed row. Rows that stay missed grow
//! heavier, which pushes the search out of a dead end.

use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::sat::rows::Rows;
use crate::random::Random;
use std::cmp::Reverse;

pub(super) struct LocalSearch {
    rows: Vec<WeightedRow>,
    /// By model.
    columns: Vec<Column>,
    flips: Vec<u32>,
    missed: Vec<u32>,
    best: Option<Vec<u32>>,
    moves: u64,
    steps: usize,
    random: Random,
}

struct WeightedRow {
    models: Vec<u32>,
    weight: i64,
    /// How many flips meet it, and their exclusive or, which names a lone one.
    times_met: u32,
    met_by: u32,
    /// Where it is in `missed`, while it is.
    place: usize,
}

#[derive(Clone, Default)]
struct Column {
    rows: Vec<u32>,
    /// The weight that changing this model would gain. It is negative for a flip.
    gain: i64,
    changed_at: u64,
}

impl LocalSearch {
    /// A search for rows that are exact, positive and possible to meet.
    pub fn new(task: &Task, rows: &Rows) -> Option<LocalSearch> {
        if !rows.is_exact || !rows.is_positive() || rows.list.clauses().any(<[_]>::is_empty) {
            return None;
        }
        let mut search = LocalSearch {
            rows: Vec::new(),
            columns: vec![Column::default(); task.maze().model_count() as usize + 1],
            flips: Vec::new(),
            missed: (0..rows.list.len() as u32).collect(),
            best: None,
            moves: 0,
            steps: 0,
            random: Random::new(0),
        };
        for (place, guards) in rows.list.clauses().enumerate() {
            let models: Vec<u32> = guards.iter().map(|guard| guard.variable()).collect();
            for &model in &models {
                let column = &mut search.columns[model as usize];
                column.rows.push(place as u32);
                column.gain += 1;
            }
            search.rows.push(WeightedRow {
                models,
                weight: 1,
                times_met: 0,
                met_by: 0,
                place,
            });
        }
        Some(search)
    }

    /// Goes on for about `steps`, or until a cover has only `least` flips. Returns the best so far.
    pub fn run(&mut self, steps: u64, least: usize, meter: &Meter) -> Result<&[u32], Stopped> {
        while self.best.is_none() && !self.missed.is_empty() {
            self.flip_for_a_missed_row(0);
            meter.spend(std::mem::take(&mut self.steps))?;
        }
        let end = meter.spent() + steps;
        loop {
            if self.missed.is_empty() {
                let mut cover = self.flips.clone();
                cover.sort_unstable();
                self.best = Some(cover);
            }
            let size = self.best.as_ref().map_or(0, Vec::len);
            if size <= least.max(1) || meter.spent() >= end {
                return Ok(self.best.as_deref().unwrap_or_default());
            }
            self.step();
            meter.spend(std::mem::take(&mut self.steps))?;
        }
    }

    fn step(&mut self) {
        self.moves += 1;
        let was_cover = self.missed.is_empty();
        let dropped = self.drop_cheapest();
        if was_cover {
            return;
        }
        self.flip_for_a_missed_row(dropped);
        for &missed in &self.missed {
            let row = &mut self.rows[missed as usize];
            row.weight += 1;
            self.steps += row.models.len();
            for &model in &row.models {
                self.columns[model as usize].gain += 1;
            }
        }
    }

    /// The higher the better; among equals, the model left alone for longest.
    fn merit(&self, model: u32) -> (i64, Reverse<u64>) {
        let column = &self.columns[model as usize];
        (column.gain, Reverse(column.changed_at))
    }

    /// Drops a flip, though not the one just made if there is another.
    fn drop_cheapest(&mut self) -> u32 {
        let candidates = 0..(self.flips.len() - 1).max(1);
        let place = candidates.max_by_key(|&place| self.merit(self.flips[place]));
        let model = self.flips.remove(place.unwrap_or_default());
        self.steps += self.flips.len();
        self.change(model, false);
        model
    }

    /// Flips the best model of a random missed row, though not `dropped` if there is another.
    fn flip_for_a_missed_row(&mut self, dropped: u32) {
        let missed = self.missed[self.random.below(self.missed.len())];
        let models = self.rows[missed as usize].models.iter().copied();
        self.steps += models.len();
        let best = models.max_by_key(|&model| (model != dropped, self.merit(model)));
        let model = best.expect("no row is empty");
        self.flips.push(model);
        self.change(model, true);
    }

    fn change(&mut self, model: u32, flip: bool) {
        let gain = self.columns[model as usize].gain;
        let rows = std::mem::take(&mut self.columns[model as usize].rows);
        for &index in &rows {
            self.recount(index, model, flip);
        }
        self.steps += rows.len();
        self.columns[model as usize] = Column {
            rows,
            gain: -gain,
            changed_at: self.moves,
        };
    }

    /// Updates a row of `model`, and the gains of its other models.
    fn recount(&mut self, index: u32, model: u32, flip: bool) {
        let row = &mut self.rows[index as usize];
        let others = row.times_met - u32::from(!flip);
        let other = if flip { row.met_by } else { row.met_by ^ model };
        row.times_met = others + u32::from(flip);
        row.met_by ^= model;
        let change = if flip { row.weight } else { -row.weight };
        if others == 1 {
            self.columns[other as usize].gain += change;
        }
        if others > 0 {
            return;
        }
        self.steps += row.models.len();
        for &member in &row.models {
            self.columns[member as usize].gain -= change;
        }
        if flip {
            let place = row.place;
            self.missed.swap_remove(place);
            if let Some(&moved) = self.missed.get(place) {
                self.rows[moved as usize].place = place;
            }
        } else {
            row.place = self.missed.len();
            self.missed.push(index);
        }
    }
}

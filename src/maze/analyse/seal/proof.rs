//! The steps of the branch and cut, as the certificate of the gates has them.

use super::routes::Route;
use crate::maze::analyse::evidence::LONGEST_PART;
use crate::trusted::logic::{Lit, Terminated};
use rustc_hash::FxHashMap;
use std::fmt::Write;

#[derive(Default)]
pub(super) struct SumProof {
    /// The routes that have had a weight. Each is a gate, and a row.
    pub routes: Vec<Route>,
    /// The number of the row with these guards.
    numbers: FxHashMap<Vec<Lit>, u32>,
    steps: String,
}

impl SumProof {
    pub fn split(&mut self, guard: Lit) {
        if !self.is_too_large() {
            let _ = writeln!(self.steps, "if {guard}");
        }
    }

    pub fn bound(&mut self, scale: u32, terms: &[(&Route, u32)]) {
        if !self.is_too_large() {
            self.write_sum("bound", scale, terms);
            self.steps.push('\n');
        }
    }

    pub fn fix(&mut self, scale: u32, terms: &[(&Route, u32)], guards: &[Lit]) {
        if !self.is_too_large() {
            self.write_sum("fix", scale, terms);
            let _ = writeln!(self.steps, " {}", Terminated(guards));
        }
    }

    fn write_sum(&mut self, step: &str, scale: u32, terms: &[(&Route, u32)]) {
        let mut rows = Vec::from_iter(
            terms
                .iter()
                .map(|&(route, weight)| [self.row(route), weight]),
        );
        rows.sort_unstable();
        rows.dedup_by(|[row, weight], [earlier, total]| {
            *total += if row == earlier { *weight } else { 0 };
            row == earlier
        });
        self.steps.push_str(step);
        for &number in [scale].iter().chain(rows.as_flattened()).chain(&[0]) {
            self.steps.push(' ');
            self.steps.push_str(itoa::Buffer::new().format(number));
        }
    }

    fn row(&mut self, route: &Route) -> u32 {
        if route.row.get() == 0 {
            let row = self
                .numbers
                .entry(route.shutters.clone())
                .or_insert_with(|| {
                    self.routes.push(route.clone());
                    self.routes.len() as u32
                });
            route.row.set(*row);
        }
        route.row.get()
    }

    /// Whether steps have been left out, so that this proves nothing.
    pub fn is_too_large(&self) -> bool {
        self.steps.len() > LONGEST_PART
    }

    /// The rows, each from the first room of its gate, and then the steps.
    pub fn text(&self) -> Vec<u8> {
        let mut text = String::new();
        let mut gate = 1;
        for route in &self.routes {
            let _ = writeln!(text, "via {gate} row {}", Terminated(&route.shutters));
            gate += 1 + route.shutters.len();
        }
        (text + &self.steps).into_bytes()
    }
}

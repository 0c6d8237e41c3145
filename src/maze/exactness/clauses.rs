//! Tidies and splits someone's clauses without changing which flips they accept.

use crate::sat::Occurrences;
use crate::trusted::logic::{Cnf, Lit};
use rustc_hash::FxHashMap;

/// `formula` with sorted clauses, no tautology, and no gaps between the numbers of its own
/// variables. Their order is kept.
pub(super) fn renumbered(formula: &Cnf, models: u32) -> Cnf {
    let own = OwnVariables::of(formula, models);
    let renumber = |&literal: &Lit| match literal.variable() {
        flip if flip <= models => literal,
        variable => Lit::new(models + own.up_to(variable), literal.is_positive()),
    };
    let mut tidy = Cnf::default();
    tidy.declare(models + own.count);
    let mut clause = Vec::new();
    for written in formula.clauses() {
        clause.clear();
        clause.extend(written.iter().map(renumber));
        clause.sort_unstable_by_key(|literal| literal.index());
        clause.dedup();
        if clause.windows(2).all(|pair| pair[0] != !pair[1]) {
            tidy.add(clause.iter().copied());
        }
    }
    tidy
}

/// The own variables that a formula mentions.
struct OwnVariables {
    /// A bit for each of 64 variables, and how many lie in earlier blocks. A header may declare
    /// billions, so empty blocks are left out.
    blocks: FxHashMap<u32, (u64, u32)>,
    count: u32,
}

impl OwnVariables {
    fn of(formula: &Cnf, models: u32) -> OwnVariables {
        let mut blocks: FxHashMap<u32, (u64, u32)> = FxHashMap::default();
        let mentioned = formula.clauses().flatten().map(|l| l.variable());
        for variable in mentioned.filter(|&variable| variable > models) {
            blocks.entry(variable / 64).or_default().0 |= 1 << (variable % 64);
        }
        let mut in_order = Vec::from_iter(&mut blocks);
        in_order.sort_unstable_by_key(|(number, _)| **number);
        let mut count = 0;
        for (_, (bits, earlier)) in in_order {
            *earlier = count;
            count += bits.count_ones();
        }
        OwnVariables { blocks, count }
    }

    /// How many are no greater than `variable`, which is one of them.
    fn up_to(&self, variable: u32) -> u32 {
        let (bits, earlier) = self.blocks[&(variable / 64)];
        earlier + (bits << (63 - variable % 64)).count_ones()
    }
}

/// `formula` without the clauses about own variables that can always be false, such as those of
/// rooms that no door leads to.
///
/// A variable is *wanted* if a clause holds it unnegated, and all own variables that this clause
/// negates are wanted. Any clause with an unwanted variable therefore negates one, and holds once
/// they are all false.
pub(super) fn without_idle(formula: &Cnf, models: u32) -> Cnf {
    let holding = Occurrences::new(formula);
    let negates_own = |literal: &&Lit| !literal.is_positive() && literal.variable() > models;
    let mut unwanted_in: Vec<usize> = formula
        .clauses()
        .map(|clause| clause.iter().filter(negates_own).count())
        .collect();
    let mut live: Vec<usize> = (0..formula.len())
        .filter(|&index| unwanted_in[index] == 0)
        .collect();
    let mut wanted = vec![false; formula.variables() as usize + 1];
    while let Some(index) = live.pop() {
        for &literal in formula.clause(index) {
            let variable = literal.variable() as usize;
            if !literal.is_positive() || literal.variable() <= models || wanted[variable] {
                continue;
            }
            wanted[variable] = true;
            for other in holding.of(!literal) {
                unwanted_in[other] -= 1;
                if unwanted_in[other] == 0 {
                    live.push(other);
                }
            }
        }
    }
    let kept = (0..formula.len()).filter(|&index| unwanted_in[index] == 0);
    subset(formula, kept)
}

/// The clauses at `indices`, over the same variables.
pub(super) fn subset(formula: &Cnf, indices: impl IntoIterator<Item = usize>) -> Cnf {
    let mut subset = Cnf::default();
    subset.declare(formula.variables());
    for index in indices {
        subset.add(formula.clause(index).iter().copied());
    }
    subset
}

/// The indices of the clauses, in the smallest groups of which no two share a variable that
/// `joins`. A clause without such a variable is a group of its own.
pub(super) fn parts(formula: &Cnf, joins: impl Fn(u32) -> bool) -> Vec<Vec<usize>> {
    let joining = |index: usize| {
        let clause = formula.clause(index).iter();
        let variables = clause.map(|literal| literal.variable());
        variables.filter(|&variable| joins(variable))
    };
    // By variable, a smaller one of its group, or itself if it is the smallest.
    let mut leader = Vec::from_iter(0..=formula.variables());
    for index in 0..formula.len() {
        let mut joined: Option<u32> = None;
        for variable in joining(index) {
            let own = smallest(&mut leader, variable);
            let other = joined.unwrap_or(own);
            leader[own.max(other) as usize] = own.min(other);
            joined = Some(own.min(other));
        }
    }
    let mut parts: Vec<Vec<usize>> = Vec::new();
    let mut place_of = FxHashMap::default();
    for index in 0..formula.len() {
        let group = joining(index).next().map(|it| smallest(&mut leader, it));
        let next = parts.len();
        match group.map_or(next, |group| *place_of.entry(group).or_insert(next)) {
            place if place < next => parts[place].push(index),
            _ => parts.push(vec![index]),
        }
    }
    parts
}

/// Follows `leader` to its end, and halves the way there.
fn smallest(leader: &mut [u32], mut variable: u32) -> u32 {
    while leader[variable as usize] != variable {
        leader[variable as usize] = leader[leader[variable as usize] as usize];
        variable = leader[variable as usize];
    }
    variable
}

//! Tidies and splits someone's clauses without changing which flips they accept.

use crate::sat::Occurrences;
use crate::trusted::logic::{Cnf, Lit};
use rustc_hash::{FxHashMap, FxHashSet};

/// `formula` with sorted clauses, no tautology, and no gaps between the numbers of its own
/// variables. Their order is kept.
pub(super) fn renumbered(formula: &Cnf, models: u32) -> Cnf {
    let mentioned = formula.clauses().flatten().map(|l| l.variable());
    let own: FxHashSet<u32> = mentioned.filter(|&variable| variable > models).collect();
    let mut own = Vec::from_iter(own);
    own.sort_unstable();
    let has_gaps = own
        .last()
        .is_some_and(|&last| last - models > own.len() as u32);
    let moved = own.iter().copied().zip(models + 1..).filter(|_| has_gaps);
    let moved: FxHashMap<u32, u32> = moved.collect();
    let renumber = |&literal: &Lit| match moved.get(&literal.variable()) {
        Some(&variable) => Lit::new(variable, literal.is_positive()),
        None => literal,
    };
    let mut tidy = Cnf::default();
    tidy.declare(models + own.len() as u32);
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
pub(super) fn parts(
    formula: &Cnf,
    holding: &Occurrences,
    joins: impl Fn(u32) -> bool,
) -> Vec<Vec<usize>> {
    let mut is_followed = vec![false; formula.variables() as usize + 1];
    let mut placed = vec![false; formula.len()];
    let mut parts = Vec::new();
    for first in 0..formula.len() {
        let mut part = Vec::new();
        let mut pending = vec![first];
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut placed[index], true) {
                continue;
            }
            part.push(index);
            for &literal in formula.clause(index) {
                let variable = literal.variable();
                if joins(variable) && !std::mem::replace(&mut is_followed[variable as usize], true)
                {
                    pending.extend(holding.of(literal).chain(holding.of(!literal)));
                }
            }
        }
        if !part.is_empty() {
            parts.push(part);
        }
    }
    parts
}

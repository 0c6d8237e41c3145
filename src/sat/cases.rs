//! Unit propagation in many cases at once, each of which holds only what is special to it.
//!
//! A *case* is any set of assignments that satisfy the formula, and its *facts* are literals that
//! are true in all of them. If one case lies within the union of some others, it gains the facts
//! that they share. A case is *refuted* once it is known to be empty.

use super::Propagator;
use crate::effort::Stopped;
use crate::trusted::logic::Lit;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// What a fact costs to keep, in the meter's steps. This makes a budget a bound on memory too.
const STEPS_PER_FACT: usize = 16;

pub(crate) struct CaseTable<'a> {
    base: &'a Propagator<'a>,
    cases: Vec<CaseFacts>,
    /// A case, and those within whose union it lies.
    unions: Vec<(usize, Vec<usize>)>,
    unsettled: VecDeque<usize>,
}

#[derive(Default)]
struct CaseFacts {
    /// The facts beyond those of the formula, as a set and in the order they were found.
    facts: FxHashSet<Lit>,
    trail: Vec<Lit>,
    /// So much of the trail has been propagated and passed on.
    settled: usize,
    is_refuted: bool,
    is_queued: bool,
    /// The unions that it is a part of.
    unions: Vec<usize>,
}

impl<'a> CaseTable<'a> {
    /// `count` cases, of which nothing is known yet.
    pub fn new(base: &'a Propagator<'a>, count: usize) -> Self {
        CaseTable {
            base,
            cases: (0..count).map(|_| CaseFacts::default()).collect(),
            unions: Vec::new(),
            unsettled: VecDeque::new(),
        }
    }

    /// Declares that `case` lies within the union of `parts`. Do so before the first `settle`.
    pub fn within(&mut self, case: usize, parts: Vec<usize>) {
        if parts.is_empty() {
            self.refute(case);
        }
        for &part in &parts {
            self.cases[part].unions.push(self.unions.len());
        }
        self.unions.push((case, parts));
    }

    pub fn assume(&mut self, case: usize, literal: Lit) {
        if self.holds(case, !literal) {
            self.refute(case);
        } else if !self.is_refuted(case) && !self.holds(case, literal) {
            self.cases[case].push(literal);
            self.enqueue(case);
        }
    }

    pub fn refute(&mut self, case: usize) {
        if !std::mem::replace(&mut self.cases[case].is_refuted, true) {
            self.enqueue(case);
        }
    }

    pub fn is_refuted(&self, case: usize) -> bool {
        self.cases[case].is_refuted
    }

    pub fn holds(&self, case: usize, literal: Lit) -> bool {
        self.base.is_fact(literal) || self.cases[case].facts.contains(&literal)
    }

    /// The facts of `case` that are not those of the formula, oldest first.
    pub fn facts(&self, case: usize) -> &[Lit] {
        &self.cases[case].trail
    }

    /// Draws every conclusion, or enough of them to refute one of `goals`.
    pub fn settle(&mut self, goals: &[usize]) -> Result<(), Stopped> {
        while !goals.iter().any(|&goal| self.is_refuted(goal))
            && let Some(case) = self.unsettled.pop_front()
        {
            let first_new = self.cases[case].settled;
            if !self.is_refuted(case) && self.conflicts(case, first_new)? {
                self.cases[case].is_refuted = true;
            }
            let state = &mut self.cases[case];
            state.is_queued = false;
            state.settled = state.trail.len();
            let new = state.settled - first_new;
            self.base.meter.spend(STEPS_PER_FACT * new)?;
            for union in state.unions.clone() {
                self.pass_on(union, case, first_new)?;
            }
        }
        Ok(())
    }

    /// What `assumptions` would add to the facts of a settled case, or `None` on a conflict.
    pub fn probe(&mut self, case: usize, assumptions: &[Lit]) -> Result<Option<Vec<Lit>>, Stopped> {
        let known = self.cases[case].trail.len();
        let mut is_conflict = self.is_refuted(case);
        for &literal in assumptions {
            if self.holds(case, !literal) {
                is_conflict = true;
            } else if !self.holds(case, literal) {
                self.cases[case].push(literal);
            }
        }
        is_conflict = is_conflict || self.conflicts(case, known)?;
        let state = &mut self.cases[case];
        let added = state.trail.split_off(known);
        for literal in &added {
            state.facts.remove(literal);
        }
        Ok((!is_conflict).then_some(added))
    }

    fn enqueue(&mut self, case: usize) {
        if !std::mem::replace(&mut self.cases[case].is_queued, true) {
            self.unsettled.push_back(case);
        }
    }

    /// Tells the case within `union` what the parts share, now that one of them has `changed`.
    fn pass_on(&mut self, union: usize, changed: usize, first_new: usize) -> Result<(), Stopped> {
        let (case, ref parts) = self.unions[union];
        if self.is_refuted(case) {
            return Ok(());
        }
        let mut left = parts.clone();
        left.retain(|&part| !self.is_refuted(part));
        let candidates = if self.is_refuted(changed) {
            let facts = left.iter().map(|&part| self.facts(part));
            facts.min_by_key(|facts| facts.len())
        } else {
            Some(&self.facts(changed)[first_new..])
        };
        let Some(candidates) = candidates else {
            self.refute(case);
            return Ok(());
        };
        self.base.meter.spend(parts.len() + candidates.len())?;
        left.retain(|&part| part != changed);
        let is_shared = |l: &Lit| left.iter().all(|&part| self.cases[part].facts.contains(l));
        let shared: Vec<Lit> = candidates.iter().copied().filter(is_shared).collect();
        for literal in shared {
            self.assume(case, literal);
        }
        Ok(())
    }

    /// Propagates the trail of `case` from `next` on, and tells whether a clause became false.
    fn conflicts(&mut self, case: usize, mut next: usize) -> Result<bool, Stopped> {
        let base = self.base;
        while let Some(&literal) = self.cases[case].trail.get(next) {
            next += 1;
            base.meter.spend(1 + base.holding.of(!literal).len())?;
            for index in base.holding.of(!literal) {
                let clause = base.cnf.clause(index);
                // A long clause mostly becomes false in order, so look further on first.
                let place = clause.iter().position(|&other| other == !literal);
                let (before, after) = clause.split_at(place.expect("it occurs there"));
                let others = after[1..].iter().chain(before);
                let mut open = others.filter(|&&other| !self.holds(case, !other));
                match (open.next(), open.next()) {
                    (None, _) => return Ok(true),
                    (Some(&unit), None) if !self.holds(case, unit) => self.cases[case].push(unit),
                    _ => {}
                }
            }
        }
        Ok(false)
    }
}

impl CaseFacts {
    fn push(&mut self, literal: Lit) {
        self.facts.insert(literal);
        self.trail.push(literal);
    }
}

//! Sets of flips that work though a formula does not accept them.
//!
//! That asks for flips such that *no* values of the author's variables fit, which one call of a
//! solver cannot. So one solver proposes working flips, and another looks for values. If there are
//! some, the proposer is told every set of flips that the same values serve, and tries again.
//!
//! Three things make each lesson cover many sets. Variables that follow from the flips are computed
//! rather than fixed. Parts of the formula that share no other variable are excluded one by one, so
//! their cases add up instead of multiplying. And no variable is true unless a clause needs it.
//!
//! The proposer's clauses about the maze let a loop support itself. A proposal that is trapped is
//! answered by a cut.

use super::definitions::{self, Values};
use super::order::{DifferenceSearch, flips_within_limit};
use super::{clauses, cuts};
use crate::effort::{Meter, Stopped};
use crate::maze::encode::steps::forward;
use crate::maze::{ENTRANCE, Task};
use crate::sat::{Model, Occurrences, Solver};
use crate::trusted::logic::{Cnf, Lit};
use std::collections::{BTreeSet, HashSet};

pub(super) fn search<'a>(
    task: &'a Task,
    formula: &Cnf,
    meter: &'a Meter,
) -> Result<DifferenceSearch<'a>, Stopped> {
    let models = task.maze().model_count();
    let mut proposer = Solver::new(flips_within_limit(task), meter);
    add_escape(task, &mut proposer.cnf);

    let mut values = Values::of_flips(formula, models);
    let doubtful = definitions::compute(formula, &mut values, &mut proposer.cnf, meter)?;
    let doubtful = clauses::subset(formula, doubtful);
    let holding = Occurrences::new(&doubtful);
    let parts = clauses::parts(&doubtful, |variable| !values.has(variable));
    let fails = proposer.cnf.fresh_many(parts.len());
    proposer.cnf.add(fails.iter().copied());

    let mut teacher = Teacher {
        task,
        meter,
        extender: Solver::new(formula.clone(), meter),
        holding,
        broken: vec![None; doubtful.len()],
        doubtful,
        values,
        parts: fails.into_iter().zip(parts).collect(),
    };
    teacher.define_closed_parts(&mut proposer.cnf);
    let find =
        move |proposer: &mut Solver, assumptions: &[Lit]| teacher.find(proposer, assumptions);
    let sizes = 0..task.flip_limit() + 1;
    Ok(DifferenceSearch::new(
        proposer,
        models,
        sizes,
        Box::new(find),
    ))
}

/// Clauses that every way out satisfies. Without cycles, nothing else does.
fn add_escape(task: &Task, cnf: &mut Cnf) {
    let variables = cnf.fresh_many(task.maze().room_count() as usize);
    let on_route = |room: u32| variables[room as usize - 1];
    cnf.add([on_route(ENTRANCE)]);
    for room in 1..=task.maze().room_count() {
        if let Some(guard) = task.guard(room) {
            cnf.add([!on_route(room), guard]);
        }
        if let Some(doors) = forward(task.maze(), room) {
            cnf.add(doors.into_iter().map(on_route).chain([!on_route(room)]));
        }
    }
}

/// Answers the proposer.
struct Teacher<'a> {
    task: &'a Task,
    meter: &'a Meter,
    /// Holds the author's whole formula.
    extender: Solver<'a>,
    /// The author's variables that the proposer computes. The others are *open*.
    values: Values,
    /// The clauses that the computed values do not satisfy by construction.
    doubtful: Cnf,
    holding: Occurrences,
    /// By clause: the proposer's claim that all its computed literals are false.
    broken: Vec<Option<Lit>>,
    /// The clauses of each part, under the proposer's claim that no values satisfy them.
    parts: Vec<(Lit, Vec<usize>)>,
}

impl Teacher<'_> {
    /// A part with no open variable is one clause, which fails only if it is false.
    fn define_closed_parts(&mut self, proposer: &mut Cnf) {
        for (fails, part) in std::mem::take(&mut self.parts) {
            let clause = self.doubtful.clause(part[0]);
            if clause.iter().all(|l| self.values.has(l.variable())) {
                self.exclude(fails, &part, proposer);
            } else {
                self.parts.push((fails, part));
            }
        }
    }

    fn find(
        &mut self,
        proposer: &mut Solver,
        assumptions: &[Lit],
    ) -> Result<Option<Vec<u32>>, Stopped> {
        let models = self.task.maze().model_count();
        while let Some(proposal) = proposer.solve(assumptions)? {
            if let Some(cut) = cuts::broken(self.task, &proposal, self.meter)? {
                proposer.cnf.add(cut);
                continue;
            }
            let as_proposed = |model| Lit::new(model, proposal.holds(Lit::new(model, true)));
            let flips: Vec<Lit> = (1..=models).map(as_proposed).collect();
            let Some(extension) = self.extender.solve(&flips)? else {
                return Ok(Some(proposal.true_up_to(models)));
            };
            let mut lessons = Vec::new();
            for (fails, part) in &self.parts {
                if proposal.holds(*fails) {
                    lessons.push((*fails, self.left_to_flips(part, &proposal, &extension)));
                }
            }
            assert!(!lessons.is_empty(), "computing a variable loses no model");
            for (fails, left) in lessons {
                self.exclude(fails, &left, &mut proposer.cnf);
            }
        }
        Ok(None)
    }

    /// Chooses values for the open variables of `part`, true only where a clause needs it and
    /// `extension` agrees. Returns the clauses that none of those values satisfies.
    fn left_to_flips(&self, part: &[usize], proposal: &Model, extension: &Model) -> Vec<usize> {
        let is_open = |literal: &&Lit| !self.values.has(literal.variable());
        let open = |index: usize| self.doubtful.clause(index).iter().filter(is_open);
        let holds_by_open = |index: usize, raised: &HashSet<u32>| {
            open(index).any(|literal| raised.contains(&literal.variable()) == literal.is_positive())
        };
        let mut raised = HashSet::new();
        let mut pending = part.to_vec();
        while let Some(index) = pending.pop() {
            if holds_by_open(index, &raised) || self.computed(index).any(|l| proposal.holds(l)) {
                continue;
            }
            let needed = open(index).find(|&&l| l.is_positive() && extension.holds(l));
            let needed = *needed.expect("computing a variable loses no model");
            raised.insert(needed.variable());
            pending.extend(self.holding.of(!needed));
        }
        let mut left = part.to_vec();
        left.retain(|&index| !holds_by_open(index, &raised));
        left
    }

    /// The proposer's literals for the computed literals of a clause.
    fn computed(&self, index: usize) -> impl Iterator<Item = Lit> {
        let clause = self.doubtful.clause(index).iter();
        clause.filter_map(|&literal| self.values.get(literal))
    }

    /// Tells the proposer that a part fails only where the flips break one of the clauses `left`.
    fn exclude(&mut self, fails: Lit, left: &[usize], proposer: &mut Cnf) {
        let mut lesson = BTreeSet::from([!fails]);
        for &index in left {
            let computed: Vec<Lit> = self.computed(index).collect();
            let broken = self.broken[index].get_or_insert_with(|| all_false(proposer, &computed));
            lesson.insert(*broken);
        }
        proposer.add(lesson);
    }
}

/// A literal that implies that all of `literals` are false, and is free to be true if they are.
pub(super) fn all_false(cnf: &mut Cnf, literals: &[Lit]) -> Lit {
    if let [only] = *literals {
        return !only;
    }
    let selector = cnf.fresh();
    for &literal in literals {
        cnf.add([!selector, !literal]);
    }
    selector
}

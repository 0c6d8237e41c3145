//! Proves a formula complete route by route, whatever its variables mean.
//!
//! For each demand it looks for values that serve *every* set of flips that meets it. So a flip
//! has two variables here, "known to be made" and "known not to be", and both are false unless the
//! demand says otherwise. If fixed values will not do, as when gates have both their directions,
//! the variables that follow from the flips get two as well.

use super::definitions::Definitions;
use super::demands::RouteDemand;
use super::stops::Guide;
use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::sat::{Repairer, Solver};
use crate::trusted::logic::{Cnf, Lit};
use std::collections::BTreeSet;

/// The steps that mending a model may take before the solver is asked: a fixed part, and a part
/// per clause.
const PATIENCE: u64 = 20_000;
const PATIENCE_PER_CLAUSE: u64 = 12;
const MOST_LEAD: u32 = 32;
const LEAD_PER_HALVING: u32 = 8;

/// Whether it is shown that `formula` accepts all sets within the limit that meet some demand.
pub(super) fn serve_all(
    task: &Task,
    formula: &Cnf,
    demands: &[RouteDemand],
    guide: &Guide,
    meter: &Meter,
) -> Result<bool, Stopped> {
    let models = task.maze().model_count();
    let serves = |definitions: &Definitions| {
        Knowledge::new(formula, models, definitions).serves(task, demands, guide, meter)
    };
    if serves(&Definitions::none(formula))? {
        return Ok(true);
    }
    let has_value = (0..=formula.variables()).map(|variable| variable <= models);
    let definitions = Definitions::find(formula, has_value.collect(), meter)?;
    if definitions.gates.is_empty() {
        return Ok(false);
    }
    Ok(gates_serve(task, formula, &definitions, demands, meter)? || serves(&definitions)?)
}

/// Whether the computed variables alone satisfy every clause. That takes no search, so it is worked
/// out for a demand per bit.
fn gates_serve(
    task: &Task,
    formula: &Cnf,
    definitions: &Definitions,
    demands: &[RouteDemand],
    meter: &Meter,
) -> Result<bool, Stopped> {
    // By `Lit::index`, the demands under which the literal is known to be true.
    let mut known = vec![0_u128; 2 * formula.variables() as usize + 2];
    for batch in demands.chunks(u128::BITS as usize) {
        meter.spend(formula.len())?;
        let those = |guard: Lit| {
            let granting = batch.iter().map(|it| it.grants(guard, task.flip_limit()));
            granting.fold(0, |bits, grants| bits << 1 | u128::from(grants))
        };
        for flip in (1..=task.maze().model_count()).map(|model| Lit::new(model, true)) {
            [known[flip.index()], known[(!flip).index()]] = [those(flip), those(!flip)];
        }
        for &(output, ref needing) in &definitions.gates {
            let (mut is_needed, mut is_spared) = (0, u128::MAX);
            for &index in needing {
                let inputs = || formula.clause(index).iter().filter(|&&l| l != output);
                is_needed |= inputs().fold(u128::MAX, |all, &l| all & known[(!l).index()]);
                is_spared &= inputs().fold(0, |any, &l| any | known[l.index()]);
            }
            [known[output.index()], known[(!output).index()]] = [is_needed, is_spared];
        }
        let holds = |&index: &usize| {
            let clause = formula.clause(index).iter();
            clause
                .fold(0, |any, l| any | known[l.index()])
                .trailing_ones() as usize
                >= batch.len()
        };
        if !definitions.doubtful.iter().all(holds) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Clauses which say that each of the author's is known to be true.
struct Knowledge {
    cnf: Cnf,
    /// By variable: if it depends on the flips, the one for "it is known to be false". Its own
    /// number then means "it is known to be true".
    known_false: Vec<Option<Lit>>,
}

impl Knowledge {
    fn new(formula: &Cnf, models: u32, definitions: &Definitions) -> Knowledge {
        let mut cnf = Cnf::default();
        cnf.declare(formula.variables());
        let mut known_false = vec![None; formula.variables() as usize + 1];
        let gates = definitions.gates.iter().map(|gate| gate.0.variable());
        for variable in (1..=models).chain(gates) {
            known_false[variable as usize] = Some(cnf.fresh());
        }
        let known = |literal: Lit| known(&known_false, literal);

        for &index in &definitions.doubtful {
            cnf.add(formula.clause(index).iter().copied().map(known));
        }
        for &(output, ref needing) in &definitions.gates {
            let mut reasons = BTreeSet::from([!known(output)]);
            for &index in needing {
                let mut inputs = formula.clause(index).to_vec();
                inputs.retain(|&input| input != output);
                cnf.add(inputs.iter().copied().map(known).chain([!known(!output)]));
                if let [only] = inputs[..] {
                    reasons.insert(known(!only));
                    continue;
                }
                let is_needed = cnf.fresh();
                reasons.insert(is_needed);
                for input in inputs {
                    cnf.add([!is_needed, known(!input)]);
                }
            }
            cnf.add(reasons);
        }
        Knowledge { cnf, known_false }
    }

    fn serves(
        &self,
        task: &Task,
        demands: &[RouteDemand],
        guide: &Guide,
        meter: &Meter,
    ) -> Result<bool, Stopped> {
        let mut finder = ModelFinder {
            cnf: &self.cnf,
            meter,
            repairer: Repairer::new(&self.cnf, meter),
            solver: None,
            lead: 0,
        };
        for demand in demands {
            let assumptions = self.assumptions(task, demand);
            if let Some(mut doors) = guide.values(&demand.route) {
                doors.retain(|door| self.known_false[door.variable() as usize].is_none());
                if finder.has_model(&[&assumptions[..], &doors].concat())? {
                    continue;
                }
            }
            if !finder.has_model(&assumptions)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What is known of each flip, and what is not.
    fn assumptions(&self, task: &Task, demand: &RouteDemand) -> Vec<Lit> {
        let flips = (1..=task.maze().model_count()).map(|model| Lit::new(model, true));
        let assumption = |guard: Lit| {
            let variable = known(&self.known_false, guard).variable();
            Lit::new(variable, demand.grants(guard, task.flip_limit()))
        };
        flips
            .flat_map(|flip| [flip, !flip])
            .map(assumption)
            .collect()
    }
}

/// Mends the last model, and asks the solver where that takes too long.
struct ModelFinder<'a> {
    cnf: &'a Cnf,
    meter: &'a Meter,
    repairer: Repairer<'a>,
    solver: Option<Solver<'a>>,
    /// How much more often the solver has been needed of late than not. That wears patience out.
    lead: u32,
}

impl ModelFinder<'_> {
    fn has_model(&mut self, assumptions: &[Lit]) -> Result<bool, Stopped> {
        let (cnf, meter) = (self.cnf, self.meter);
        meter.spend(assumptions.len())?;
        let patience = PATIENCE + PATIENCE_PER_CLAUSE * cnf.len() as u64;
        let patience = patience >> (self.lead / LEAD_PER_HALVING);
        if let Some(has_model) = meter.attempt(patience, || self.repairer.solve(assumptions))? {
            self.lead = self.lead.saturating_sub(1);
            return Ok(has_model);
        }
        self.lead = MOST_LEAD.min(self.lead + 1);
        let solver = self
            .solver
            .get_or_insert_with(|| Solver::new(cnf.clone(), meter));
        let model = solver.solve(assumptions)?;
        Ok(model.inspect(|model| self.repairer.adopt(model)).is_some())
    }
}

/// The literal which says that `literal` is true, however the flips beyond the demand are.
fn known(known_false: &[Option<Lit>], literal: Lit) -> Lit {
    match known_false[literal.variable() as usize] {
        Some(variable) if !literal.is_positive() => variable,
        _ => literal,
    }
}

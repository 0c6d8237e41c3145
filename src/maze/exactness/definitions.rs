//! Computes an author's variables from the flips wherever that loses no model, as it does for every
//! counter and gate.
//!
//! A clause is *ready* for a variable once all its other variables have values. The variable gets a
//! default, and takes the other value only when a ready clause needs that. Nothing is lost if all
//! clauses that could need the other value are ready, or if the ready ones always need one value or
//! the other.
//!
//! Whatever is computed here is a function of the flips, so it can only help to show that a model
//! exists. A poor choice costs time, never a wrong verdict.

use crate::effort::{Meter, Stopped};
use crate::sat::Occurrences;
use crate::trusted::logic::{Cnf, Lit};
use std::collections::VecDeque;

/// The most ready clauses, and the most case splits, in the test that they determine a variable.
const MOST_DEFINING: usize = 64;
const MOST_SPLITS: usize = 128;

/// The literal of one of our formulas that stands for each of the author's variables, if any does.
pub(super) struct Values(Vec<Option<Lit>>);

impl Values {
    /// The flips stand for themselves, and nothing else has a value.
    pub fn of_flips(formula: &Cnf, models: u32) -> Values {
        let value = |variable| {
            (1..=models)
                .contains(&variable)
                .then(|| Lit::new(variable, true))
        };
        Values((0..=formula.variables()).map(value).collect())
    }

    pub fn get(&self, literal: Lit) -> Option<Lit> {
        let value = self.0[literal.variable() as usize]?;
        Some(if literal.is_positive() { value } else { !value })
    }

    pub fn has(&self, variable: u32) -> bool {
        self.0[variable as usize].is_some()
    }

    /// Lets `value` stand for `literal`, unless something already does.
    pub fn set(&mut self, literal: Lit, value: Lit) {
        let value = if literal.is_positive() { value } else { !value };
        self.0[literal.variable() as usize].get_or_insert(value);
    }
}

/// Gives values to more of `formula`'s variables, by adding gates to `ours`. Returns the indices of
/// the clauses that the gates do not satisfy by their construction.
pub(super) fn compute(
    formula: &Cnf,
    values: &mut Values,
    ours: &mut Cnf,
    meter: &Meter,
) -> Result<Vec<usize>, Stopped> {
    let has_value = values.0.iter().map(Option::is_some).collect();
    let definitions = Definitions::find(formula, has_value, meter)?;
    for (literal, needing) in definitions.gates {
        let mut needs = Vec::new();
        for index in needing {
            let others = formula.clause(index).iter();
            let others: Vec<Lit> = others.filter_map(|&other| values.get(other)).collect();
            meter.spend(others.len())?;
            needs.push(!any_of(ours, others));
        }
        values.set(literal, any_of(ours, needs));
    }
    Ok(definitions.doubtful)
}

/// The variables that can be computed.
pub(super) struct Definitions {
    /// Literals, each of which is true just if one of these clauses needs it. The other variables
    /// of those clauses have a value from the start, or come earlier.
    pub gates: Vec<(Lit, Vec<usize>)>,
    /// The clauses that the gates do not satisfy by their construction.
    pub doubtful: Vec<usize>,
}

impl Definitions {
    pub fn none(formula: &Cnf) -> Definitions {
        Definitions {
            gates: Vec::new(),
            doubtful: (0..formula.len()).collect(),
        }
    }

    /// `has_value` tells by variable which have one from the start.
    pub fn find(formula: &Cnf, has_value: Vec<bool>, meter: &Meter) -> Result<Self, Stopped> {
        let holding = Occurrences::new(formula);
        let mut agenda = Agenda::new(formula, &holding, has_value);
        let mut satisfied = vec![false; formula.len()];
        let mut gates = Vec::new();
        let mut is_unit = vec![false; formula.variables() as usize + 1];
        for clause in formula.clauses().filter(|clause| clause.len() == 1) {
            is_unit[clause[0].variable() as usize] =
                !agenda.has_value[clause[0].variable() as usize];
        }
        let is_free_of_units = &|&index: &usize| {
            let mut clause = formula.clause(index).iter();
            clause.all(|literal| !is_unit[literal.variable() as usize])
        };
        while let Some(literal) = agenda.next(meter)? {
            let [mut needing, against] =
                [literal, !literal].map(|side| std::mem::take(&mut agenda.ready[side.index()]));
            meter.spend(1 + needing.len() + against.len())?;
            // The other direction of a gate holds whichever clause needs the literal.
            let clashes = |a: usize, b: usize| {
                let mut inputs = formula.clause(a).iter().filter(|&&input| input != literal);
                inputs.any(|&input| formula.clause(b).contains(&!input))
            };
            if needing.len().min(against.len()) <= MOST_DEFINING {
                // A whole gate is better off without the clauses that only ask for its output.
                for kept in [is_free_of_units as &dyn Fn(&usize) -> bool, &|_: &usize| {
                    true
                }] {
                    let others = Vec::from_iter(against.iter().copied().filter(kept));
                    let mut gate = Vec::from_iter(needing.iter().copied().filter(kept));
                    gate.retain(|&index| others.iter().all(|&other| clashes(index, other)));
                    if gate.len() < needing.len() && agenda.determine(literal, &gate, &others) {
                        needing = gate;
                        break;
                    }
                }
                for index in against {
                    satisfied[index] = needing.iter().all(|&other| clashes(other, index));
                }
            }
            needing.iter().for_each(|&index| satisfied[index] = true);
            agenda.note_value(literal);
            gates.push((literal, needing));
        }
        let doubtful = (0..formula.len()).filter(|&i| !satisfied[i]).collect();
        Ok(Definitions { gates, doubtful })
    }
}

/// A literal that is true exactly when one of `literals` is.
fn any_of(cnf: &mut Cnf, mut literals: Vec<Lit>) -> Lit {
    literals.sort_unstable();
    literals.dedup();
    if let [only] = literals[..] {
        return only;
    }
    let any = cnf.fresh();
    for &literal in &literals {
        cnf.add([!literal, any]);
    }
    cnf.add(literals.into_iter().chain([!any]));
    any
}

/// Which variable can be computed next.
struct Agenda<'a> {
    formula: &'a Cnf,
    holding: &'a Occurrences,
    has_value: Vec<bool>,
    /// By `Lit::index`, the clauses that are ready for the literal.
    ready: Vec<Vec<usize>>,
    /// By clause, the number of its variables that have no value.
    unknowns: Vec<usize>,
    /// Literals whose clauses are all ready, negated ones apart: counters are mostly written so
    /// that false is the default, and are best computed from their inputs up.
    all_ready: VecDeque<Lit>,
    all_ready_negated: VecDeque<Lit>,
    /// Literals that have gained a ready clause, so that their variable may be determined.
    changed: VecDeque<Lit>,
}

impl<'a> Agenda<'a> {
    fn new(formula: &'a Cnf, holding: &'a Occurrences, has_value: Vec<bool>) -> Self {
        let mut agenda = Agenda {
            formula,
            ready: vec![Vec::new(); 2 * has_value.len()],
            has_value,
            holding,
            unknowns: Vec::new(),
            all_ready: VecDeque::new(),
            all_ready_negated: VecDeque::new(),
            changed: VecDeque::new(),
        };
        for (index, clause) in formula.clauses().enumerate() {
            let unknown = clause.iter().filter(|&&l| agenda.is_open(l)).count();
            agenda.unknowns.push(unknown);
            agenda.note_if_ready(index);
        }
        // No clause needs the opposite of a pure literal.
        for &literal in formula.clauses().flatten() {
            if holding.of(!literal).len() == 0 {
                agenda.all_ready.push_back(!literal);
            }
        }
        agenda
    }

    /// A literal that can be made true just when a ready clause needs it.
    fn next(&mut self, meter: &Meter) -> Result<Option<Lit>, Stopped> {
        for queue in [&mut self.all_ready, &mut self.all_ready_negated] {
            while let Some(literal) = queue.pop_front() {
                if !self.has_value[literal.variable() as usize] {
                    return Ok(Some(literal));
                }
            }
        }
        while let Some(literal) = self.changed.pop_front() {
            meter.spend(MOST_DEFINING)?;
            if self.is_open(literal) && self.is_determined(literal) {
                return Ok(Some(literal));
            }
        }
        Ok(None)
    }

    fn is_open(&self, literal: Lit) -> bool {
        !self.has_value[literal.variable() as usize]
    }

    fn note_value(&mut self, literal: Lit) {
        self.has_value[literal.variable() as usize] = true;
        let holding = self.holding;
        for signed in [literal, !literal] {
            for index in holding.of(signed) {
                self.unknowns[index] -= 1;
                self.note_if_ready(index);
            }
        }
    }

    fn note_if_ready(&mut self, index: usize) {
        if self.unknowns[index] != 1 {
            return;
        }
        let mut clause = self.formula.clause(index).iter();
        let last = clause.find(|&&literal| self.is_open(literal));
        let last = *last.expect("one variable has no value");
        self.ready[last.index()].push(index);
        if self.ready[last.index()].len() < self.holding.of(last).len() {
            self.changed.push_back(last);
        } else if last.is_positive() {
            self.all_ready.push_back(last);
        } else {
            self.all_ready_negated.push_back(last);
        }
    }

    /// Whether some ready clause always needs `literal` or its opposite.
    fn is_determined(&self, literal: Lit) -> bool {
        let [needing, against] = [literal, !literal].map(|signed| &self.ready[signed.index()]);
        self.determine(literal, needing, against)
    }

    /// Whether one of these ready clauses always does.
    fn determine(&self, literal: Lit, needing: &[usize], against: &[usize]) -> bool {
        if needing.len() + against.len() > MOST_DEFINING {
            return false;
        }
        let clauses = needing.iter().chain(against);
        let clauses = Vec::from_iter(clauses.map(|&index| self.formula.clause(index)));
        let mut splits = CaseSplits {
            clauses: &clauses,
            ignored: literal.variable(),
            assumed: Vec::new(),
            left: MOST_SPLITS,
        };
        splits.refute()
    }
}

/// Tries to show that some clauses have no model once a variable is taken out of them.
struct CaseSplits<'a> {
    clauses: &'a [&'a [Lit]],
    ignored: u32,
    assumed: Vec<Lit>,
    left: usize,
}

impl CaseSplits<'_> {
    fn refute(&mut self) -> bool {
        let is_open = |l: &&Lit| l.variable() != self.ignored && !self.assumed.contains(&!**l);
        let is_unmet = |clause: &&&[Lit]| !clause.iter().any(|l| self.assumed.contains(l));
        let unmet = self.clauses.iter().filter(is_unmet);
        let Some(shortest) = unmet.min_by_key(|clause| clause.iter().filter(is_open).count())
        else {
            return false;
        };
        let Some(&pivot) = shortest.iter().find(is_open) else {
            return true;
        };
        if self.left == 0 {
            return false;
        }
        self.left -= 1;
        [pivot, !pivot].into_iter().all(|literal| {
            self.assumed.push(literal);
            let is_refuted = self.refute();
            self.assumed.pop();
            is_refuted
        })
    }
}

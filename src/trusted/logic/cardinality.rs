//! Counting true literals; `encodings/cardinality.md` gives the clauses and the argument.
//!
//! Certificates name these clauses by position, so any change here is a new certificate version.

use super::{Cnf, Lit};

/// Two counts are merged directly if the product of their lengths is at most this.
const DIRECT_MERGE: usize = 1024;

/// Counts `inputs` in unary, up to `cap`: output `i` is forced true once `i + 1` inputs are.
/// Nothing else is forced, so the outputs can always take their exact values.
pub(crate) fn count(cnf: &mut Cnf, inputs: &[Lit], cap: usize) -> Vec<Lit> {
    sum(cnf, inputs.as_chunks::<1>().0, cap)
}

/// Adds unary counts, up to `cap`: output `i` is forced true once they add up to `i + 1`.
pub(crate) fn sum(cnf: &mut Cnf, counts: &[impl AsRef<[Lit]>], cap: usize) -> Vec<Lit> {
    if counts.len() <= 1 {
        return counts
            .iter()
            .flat_map(AsRef::as_ref)
            .take(cap)
            .copied()
            .collect();
    }
    let (left, right) = counts.split_at(counts.len() / 2);
    let (left, right) = (sum(cnf, left, cap), sum(cnf, right, cap));
    merge(cnf, &left, &right, cap, DIRECT_MERGE)
}

/// Counts what `groups` hold beyond one true literal each, plus the true ones of `loose`, up to
/// `cap`. Also returns, for each group, a literal forced true once any of the group is.
///
/// Where every group is known to hold one, this is the total less the number of groups. It needs a
/// smaller cap than the total, and spares the solver a pigeonhole argument.
pub(crate) fn surplus(
    cnf: &mut Cnf,
    groups: &[Vec<Lit>],
    loose: &[Lit],
    cap: usize,
) -> (Vec<Lit>, Vec<Lit>) {
    let counts: Vec<Vec<Lit>> = groups
        .iter()
        .map(|group| count(cnf, group, cap + 1))
        .collect();
    let parts = counts
        .iter()
        .map(|count| &count[1..])
        .filter(|rest| !rest.is_empty());
    let parts: Vec<&[Lit]> = parts.chain(loose.chunks(1)).collect();
    (
        sum(cnf, &parts, cap),
        counts.iter().map(|count| count[0]).collect(),
    )
}

/// Roughly the clauses that counting `inputs` literals up to `cap` takes, for refusing in time.
pub(crate) fn size(inputs: usize, cap: usize) -> usize {
    let bits = cap.min(inputs).checked_ilog2().unwrap_or(0) as usize;
    inputs.saturating_mul(2 * bits * bits + 4)
}

/// Allows at most `limit` of `inputs` to be true.
pub(crate) fn at_most(cnf: &mut Cnf, inputs: &[Lit], limit: usize) {
    if limit < inputs.len() {
        let outputs = count(cnf, inputs, limit + 1);
        cnf.add([!outputs[limit]]);
    }
}

/// What holds if a unary count is below `number`, which is at most its length. None is below 0.
pub(crate) fn fewer_than(count: &[Lit], number: usize) -> Option<Lit> {
    count[..number].last().map(|&reached| !reached)
}

/// The unary sum of two unary counts: a totalizer node if they are short, and otherwise an
/// odd-even merge, which keeps the size near linear.
pub(crate) fn merge(cnf: &mut Cnf, a: &[Lit], b: &[Lit], cap: usize, direct: usize) -> Vec<Lit> {
    let (a, b) = (&a[..a.len().min(cap)], &b[..b.len().min(cap)]);
    let cap = cap.min(a.len() + b.len());
    if a.is_empty() || b.is_empty() {
        return [a, b].concat();
    }
    if a.len().saturating_mul(b.len()) <= direct {
        let sum = cnf.fresh_many(cap);
        for i in 0..=a.len() {
            // A sum of 0 has no output.
            let first = if i == 0 { 1 } else { 0 };
            for j in first..=b.len().min(cap - i) {
                let premises = fewer_than(a, i).into_iter().chain(fewer_than(b, j));
                cnf.add(premises.chain([sum[i + j - 1]]));
            }
        }
        return sum;
    }
    let alternate = |list: &[Lit], from: usize| -> Vec<Lit> {
        list.iter().copied().skip(from).step_by(2).collect()
    };
    let odd = merge(cnf, &alternate(a, 0), &alternate(b, 0), cap / 2 + 1, direct);
    let even = merge(cnf, &alternate(a, 1), &alternate(b, 1), cap / 2, direct);
    let mut sum = vec![odd[0]];
    for i in 0..cap / 2 {
        let (x, y) = (
            even.get(i..=i).unwrap_or_default(),
            odd.get(i + 1..i + 2).unwrap_or_default(),
        );
        let pair = merge(cnf, x, y, cap - sum.len(), direct);
        sum.extend(pair);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trusted::logic::testing::{assignments, propagate};

    #[test]
    fn at_most_allows_exactly_the_assignments_within_the_limit() {
        for size in 0..=9 {
            for limit in 0..=size + 1 {
                let mut cnf = Cnf::default();
                let inputs = cnf.fresh_many(size);
                at_most(&mut cnf, &inputs, limit);
                for given in assignments(&inputs) {
                    let trues = given.iter().filter(|lit| lit.is_positive()).count();
                    assert_eq!(
                        propagate(&cnf, &given).is_some(),
                        trues <= limit,
                        "{given:?} <= {limit}"
                    );
                }
            }
        }
    }

    #[test]
    fn both_kinds_of_merge_force_exactly_the_sum() {
        for (m, n, cap, direct) in
            (0..9 * 9 * 18 * 3).map(|i| (i % 9, i / 9 % 9, i / 81 % 18, [1, 6, 99][i / 1458]))
        {
            let mut cnf = Cnf::default();
            let (a, b) = (cnf.fresh_many(m), cnf.fresh_many(n));
            let sum = merge(&mut cnf, &a, &b, cap, direct);
            assert_eq!(sum.len(), cap.min(m + n));
            for (i, j) in (0..=m).flat_map(|i| (0..=n).map(move |j| (i, j))) {
                let forced = propagate(&cnf, &[&a[..i], &b[..j]].concat()).unwrap();
                let outputs: Vec<bool> = sum.iter().map(|lit| forced.contains(lit)).collect();
                let wanted: Vec<bool> = (0..sum.len()).map(|place| place < i + j).collect();
                assert_eq!(outputs, wanted, "{i} of {m} + {j} of {n}, cap {cap}");
            }
        }
    }

    /// Clauses that are redundant would still shift the numbers that certificates refer to.
    #[test]
    fn the_size_of_a_merge_is_fixed() {
        for (m, n, cap, size) in [(40, 40, 41, (161, 540)), (70, 0, 50, (70, 0))] {
            let mut cnf = Cnf::default();
            let (a, b) = (cnf.fresh_many(m), cnf.fresh_many(n));
            merge(&mut cnf, &a, &b, cap, DIRECT_MERGE);
            assert_eq!((cnf.variables(), cnf.len()), size);
        }
    }

    #[test]
    fn a_long_count_is_exact_and_near_linear() {
        let mut cnf = Cnf::default();
        let inputs = cnf.fresh_many(300);
        let outputs = count(&mut cnf, &inputs, 170);
        for step in [1, 2, 3, 7, 299] {
            let given: Vec<Lit> = inputs.iter().copied().step_by(step).collect();
            let forced = propagate(&cnf, &given).unwrap();
            let counted = outputs
                .iter()
                .take_while(|lit| forced.contains(lit))
                .count();
            assert_eq!(counted, given.len().min(170));
            assert!(outputs[counted..].iter().all(|lit| !forced.contains(lit)));
        }
        let mut cnf = Cnf::default();
        let inputs = cnf.fresh_many(20_000);
        count(&mut cnf, &inputs, 20_000);
        assert!(cnf.len() < 20_000 * 300, "{} clauses", cnf.len());
        assert_eq!(
            [size(20_000, 20_000), size(100, 999), size(100, 0)],
            [20_000 * 396, 100 * 76, 100 * 4]
        );
    }
}

//! The evidence that no hack beats an answer: cuts, and a refutation of the formula they make.

use super::relaxation::Relaxation;
use super::{Failure, Tuning, groups, hack};
use crate::effort::Meter;
use crate::maze::Task;
use crate::maze::bounds::Bounds;
use crate::maze::certificate::rivals::Rivals;
use crate::maze::cut::Cut;
use crate::sat::{self, Proof};

pub(in crate::maze) struct Evidence {
    pub groups: Vec<Vec<u32>>,
    pub loose: Vec<u32>,
    /// Only those that the proof uses.
    pub cuts: Vec<Cut>,
    pub proof: Proof,
    /// The index of the first cut among the clauses that the proof was made for.
    pub first_cut: usize,
}

/// Shows that no hack comes before `best`, or with `None` that there is no hack within the limit.
/// Returns `None` if that is false. The result depends on nothing but the arguments.
pub(in crate::maze) fn refute(
    task: &Task,
    best: Option<&[u32]>,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Option<Evidence>, Failure> {
    // The search is repeated from its known end, for the cuts that it needs on the way.
    let mut relaxation = Relaxation::new(task, tuning, meter);
    relaxation.gathering = true;
    match best {
        Some(best) => drop(hack::improve(&mut relaxation, best.to_vec(), 0, &Bounds::default())?),
        None => drop(hack::any(&mut relaxation, task.flip_limit())?),
    }
    let mut cuts = relaxation.cuts;
    let (groups, loose) = groups::split(&cuts);
    // The lists repeat no model, which leaves only their size to go wrong.
    let mut rivals = Rivals::new(task, best, &groups, &loose).map_err(|_| Failure::TooLarge)?;
    let first_cut = rivals.cnf.len();
    cuts.iter().for_each(|cut| rivals.add(cut).expect("every model of a cut is counted"));
    Ok(sat::refute(&rivals.cnf, meter)?.map(|proof| {
        let mut indices = first_cut..;
        cuts.retain(|_| indices.next().is_some_and(|index| proof.uses(index)));
        Evidence { groups, loose, cuts, proof, first_cut }
    }))
}

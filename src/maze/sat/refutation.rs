//! The evidence by LRAT that no hack beats an answer: cuts, and a refutation of their formula.

use super::relaxation::{Extent, Relaxation};
use super::{Tuning, Unfinished, groups, hack, turns};
use crate::effort::Meter;
use crate::maze::Task;
use crate::maze::bounds::Bounds;
use crate::sat::{self, Proof};
use crate::trusted::logic::Terminated;
use crate::trusted::maze::certificate::rivals::Rivals;
use crate::trusted::maze::cut::Cut;
use std::io::{self, Write};

/// Shows that no hack comes before `best`, or with `None` that there is no hack within the limit.
/// Returns `None` if that is false. The result depends on nothing but the arguments.
pub(super) fn refute(
    task: &Task,
    best: Option<&[u32]>,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Unfinished> {
    turns::take(task, tuning, meter, |relaxation| {
        // The search is repeated from its known end, for the cuts that it needs on the way.
        relaxation.gathering = true;
        match best {
            Some(best) => drop(hack::improve(
                relaxation,
                best.to_vec(),
                0,
                &Bounds::default(),
            )?),
            None => drop(hack::any(relaxation, task.flip_limit())?),
        }
        refute_cuts(relaxation, best, meter)
    })
}

fn refute_cuts(
    relaxation: &Relaxation,
    best: Option<&[u32]>,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Unfinished> {
    let (groups, loose) = groups::split(&relaxation.cuts);
    // The lists repeat no model, which leaves only their size to go wrong.
    let mut rivals =
        Rivals::new(relaxation.task, best, &groups, &loose).map_err(|_| Unfinished::TooLarge)?;
    let has_paths = relaxation.extent == Extent::Paths;
    if has_paths {
        rivals.add_paths(relaxation.task.maze());
    }
    let first_cut = rivals.cnf.len();
    for cut in &relaxation.cuts {
        rivals.add(cut).expect("every model of a cut is counted");
    }
    let Some(proof) = sat::refute(&rivals.cnf, meter)? else {
        return Ok(None);
    };
    let evidence = Evidence {
        groups: &groups,
        loose: &loose,
        has_paths,
        cuts: &relaxation.cuts,
        first_cut,
        proof: &proof,
    };
    let mut text = Vec::new();
    evidence
        .write(&mut text)
        .expect("writing to memory cannot fail");
    Ok(Some(text))
}

/// A refuted formula of rivals.
pub(in crate::maze) struct Evidence<'a> {
    pub groups: &'a [Vec<u32>],
    pub loose: &'a [u32],
    /// Whether the formula has the doors of a simple path.
    pub has_paths: bool,
    pub cuts: &'a [Cut],
    /// The index of the first cut among the formula's clauses.
    pub first_cut: usize,
    pub proof: &'a Proof,
}

impl Evidence<'_> {
    /// Writes it as a certificate has it, with only the cuts that the proof uses.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for group in self.groups {
            writeln!(out, "group {}", Terminated(group))?;
        }
        writeln!(out, "models {}", Terminated(self.loose))?;
        if self.has_paths {
            writeln!(out, "paths")?;
        }
        for (index, cut) in (self.first_cut..).zip(self.cuts) {
            if self.proof.uses(index) {
                let guards = Terminated(&cut.guards);
                writeln!(
                    out,
                    "cut {}  {guards}  {}",
                    cut.from,
                    Terminated(&cut.rooms)
                )?;
            }
        }
        writeln!(out, "proof")?;
        self.proof.write_trimmed(self.first_cut, out)
    }
}

//! Answers a task with an outside solver, which is given whole formulas and asked afresh each time.
//!
//! For a hack, each formula is the one that a certificate refutes: "a rival to this hack escapes".
//! It is exact, so each model is a better hack, and the last refutation is the certificate. Only
//! that one is believed; an earlier "unsatisfiable" just steers the search.

use super::flood::Flood;
use super::refutation::Evidence;
use super::{Tuning, check, corridors, groups};
use crate::effort::{Cancel, Meter, Stopped};
use crate::maze::bounds::Bounds;
use crate::maze::cycles::Cycles;
use crate::maze::encode::region;
use crate::maze::encode::steps::{self, ModelStates};
use crate::maze::{Answer, ENTRANCE, Question, Task, hack_order};
use crate::sat::outside::{OutsideError, OutsideSolver, Resolution};
use crate::sat::{Model, Proof};
use crate::trusted::logic::Cnf;
use crate::trusted::maze::certificate::rivals::Rivals;
use crate::trusted::maze::cut::{Cut, OUTSIDE};

/// After this many better hacks of one size, the search bisects. Until then it asks only for a
/// better one, since that needs a single refutation, and refutations are what takes time.
const PATIENCE: usize = 6;

pub(in crate::maze) struct Consultation<'a> {
    pub task: &'a Task,
    pub solver: &'a OutsideSolver,
    pub bounds: &'a Bounds,
    pub cancel: &'a Cancel,
}

/// An answer, and the part of a certificate that rules out its rivals if the solver proved that.
type Reached = (Answer, Option<Vec<u8>>);

impl Consultation<'_> {
    pub fn answer(&self) -> Result<Reached, OutsideError> {
        match self.task.question() {
            Question::Check => Ok((self.check()?, None)),
            Question::Hack { .. } => self.hack(),
        }
    }

    fn is_satisfiable(&self, cnf: &Cnf) -> Result<bool, OutsideError> {
        let resolution = self.solver.solve(cnf, false, self.cancel)?;
        Ok(matches!(resolution, Resolution::Satisfiable(_)))
    }

    /// Needs no proof: a model shows `trapped`, and the replay of the route confirms its length.
    fn check(&self) -> Result<Answer, OutsideError> {
        let maze = self.task.maze();
        let mut trapped = Cnf::default();
        for flip in trapped.fresh_many(maze.model_count() as usize) {
            trapped.add([!flip]);
        }
        region::add(self.task, &mut trapped);
        if self.is_satisfiable(&trapped)? {
            return Ok(Answer::Trapped);
        }

        let to_exit = check::rooms_to_exit(maze);
        let fits = |rooms: usize| {
            let in_time = |room: u32, step| to_exit[room as usize] as usize + step <= rooms + 1;
            let layers = steps::layers(maze, Tuning::DEFAULT.max_places, in_time);
            let layers = layers.ok_or(OutsideError::TooLarge)?;
            let mut cnf = Cnf::default();
            steps::encode(self.task, &layers, &mut ModelStates::default(), &mut cnf);
            self.is_satisfiable(&cnf)
        };
        // No way out has `short` rooms or fewer. The detour doubles until one fits; then bisect.
        let mut short = to_exit[ENTRANCE as usize] as usize - 1;
        let mut detour = 1;
        loop {
            if short >= maze.room_count() as usize {
                return Err(contradiction());
            }
            if fits(short + detour)? {
                break;
            }
            short += detour;
            detour *= 2;
        }
        let mut enough = short + detour;
        while enough - short > 1 {
            let middle = short.midpoint(enough);
            if fits(middle)? {
                enough = middle;
            } else {
                short = middle;
            }
        }
        Ok(Answer::Exit(enough as u32))
    }

    fn hack(&self) -> Result<Reached, OutsideError> {
        let whole = WholeMaze::new(self.task, &Meter::new(self.cancel))?;
        let mut best: Option<Vec<u32>> = None;
        // The solver has said that no hack comes before this set.
        let mut floor = Vec::new();
        let mut stalls = 0;
        while best.as_ref().is_none_or(|best| !best.is_empty()) {
            let bound = match &best {
                Some(best) if stalls >= PATIENCE => Some(halfway(&floor, best)),
                _ => best.clone(),
            };
            let rivals = whole.rivals(self.task, bound.as_deref())?;
            let is_last = bound == best;
            match self.solver.solve(&rivals, is_last, self.cancel)? {
                Resolution::Satisfiable(model) => {
                    let hack = self.needed_flips(whole.flips(&model))?;
                    if hack_order(&hack) < hack_order(&floor) {
                        return Err(contradiction());
                    }
                    let is_as_long = best.is_some_and(|best| best.len() == hack.len());
                    stalls = if is_as_long { stalls + 1 } else { 0 };
                    self.bounds.improve(&hack);
                    best = Some(hack);
                }
                Resolution::Unsatisfiable(proof) if is_last => {
                    let evidence = proof.map(|proof| whole.evidence(&rivals, &proof));
                    return Ok((best.map_or(Answer::Impossible, Answer::Flip), evidence));
                }
                Resolution::Unsatisfiable(_) => floor = bound.unwrap_or_default(),
            }
        }
        Ok((Answer::Flip(Vec::new()), None))
    }

    /// Replays `flips`, and keeps those that their way out needs.
    fn needed_flips(&self, flips: Vec<u32>) -> Result<Vec<u32>, OutsideError> {
        let meter = Meter::new(self.cancel);
        let needed = Flood::new(self.task).test(&flips, &mut Vec::new(), &meter)?;
        needed.ok_or_else(|| {
            let answer = Answer::Flip(flips);
            OutsideError::Failed(format!(
                "its model says `{answer}`, which does not get out; promet's formula is at fault"
            ))
        })
    }
}

fn contradiction() -> OutsideError {
    OutsideError::Failed("it said UNSATISFIABLE of a formula that has a model".into())
}

/// A set between `floor` and `best` in hack order, which is `best` only if they are close.
fn halfway(floor: &[u32], best: &[u32]) -> Vec<u32> {
    if floor.len() < best.len() {
        return (1..=best.len() as u32).collect();
    }
    let Some(position) = floor.iter().zip(best).position(|(low, high)| low != high) else {
        return best.to_vec();
    };
    let middle = floor[position].midpoint(best[position] + 1);
    let shared = best[..position].iter().copied();
    shared.chain(middle..).take(best.len()).collect()
}

/// Cuts that only hacks meet: its corridors if the maze has no cycle, and otherwise every guard,
/// to go with the doors of a simple path.
struct WholeMaze {
    cuts: Vec<Cut>,
    has_paths: bool,
    groups: Vec<Vec<u32>>,
    loose: Vec<u32>,
}

impl WholeMaze {
    fn new(task: &Task, meter: &Meter) -> Result<WholeMaze, Stopped> {
        let has_paths = Cycles::of(task.maze()).back_doors > 0;
        let mut cuts = Vec::new();
        if has_paths {
            cuts.push(Cut {
                from: OUTSIDE,
                guards: Vec::new(),
                rooms: vec![ENTRANCE],
            });
            cuts.extend((1..=task.maze().room_count()).filter_map(|from| {
                Some(Cut {
                    from,
                    guards: vec![task.guard(from)?],
                    rooms: Vec::new(),
                })
            }));
        } else {
            corridors::add_cuts(task, &mut cuts, meter)?;
        }
        let (groups, loose) = groups::split(&cuts);
        Ok(WholeMaze {
            cuts,
            has_paths,
            groups,
            loose,
        })
    }

    /// The formula for the hacks that come before `bound`, or for all within the limit.
    fn rivals(&self, task: &Task, bound: Option<&[u32]>) -> Result<Cnf, OutsideError> {
        // The lists repeat no model, which leaves only their size to go wrong.
        let rivals = Rivals::new(task, bound, &self.groups, &self.loose);
        let mut rivals = rivals.map_err(|_| OutsideError::TooLarge)?;
        if self.has_paths {
            rivals.add_paths(task.maze());
        }
        for cut in &self.cuts {
            rivals.add(cut).expect("every model of a cut is listed");
        }
        Ok(rivals.cnf)
    }

    /// The flips of a model of such a formula, whose first variables are the models as listed.
    fn flips(&self, model: &Model) -> Vec<u32> {
        let listed = [self.groups.concat(), self.loose.clone()].concat();
        let variables = model.true_up_to(listed.len() as u32).into_iter();
        let mut flips: Vec<u32> = variables.map(|v| listed[v as usize - 1]).collect();
        flips.sort_unstable();
        flips
    }

    fn evidence(&self, rivals: &Cnf, proof: &Proof) -> Vec<u8> {
        let evidence = Evidence {
            groups: &self.groups,
            loose: &self.loose,
            has_paths: self.has_paths,
            cuts: &self.cuts,
            first_cut: rivals.len() - self.cuts.len(),
            proof,
        };
        let mut text = Vec::new();
        let written = evidence.write(&mut text);
        written.expect("writing to memory cannot fail");
        text
    }
}

#[cfg(test)]
mod tests {
    use super::halfway;
    use crate::maze::testing::truth::Plain;

    #[test]
    fn halfway_lies_past_the_floor_and_not_past_the_best() {
        let six_models: Plain = Plain {
            rooms: Vec::new(),
            config: vec![false; 6],
        };
        let as_models = |set: Vec<usize>| set.into_iter().map(|model| model as u32).collect();
        let sets: Vec<Vec<u32>> = six_models.flip_sets().into_iter().map(as_models).collect();
        for (high, best) in sets.iter().enumerate() {
            assert_eq!(&halfway(best, best), best);
            for (low, floor) in sets[..high].iter().enumerate() {
                let between = halfway(floor, best);
                assert!(
                    sets[low + 1..=high].contains(&between),
                    "{floor:?} {best:?}"
                );
            }
        }
    }
}

//! Cuts a failing script down: commands first, then rooms, models and the values that are left.

use super::candidates::{self, Candidates, Pass};
use crate::judge::cases::{Plan, PlannedCase};
use crate::judge::checksum::checksum;
use crate::judge::runner::{Examinee, Trial, Trouble};
use crate::judge::status::GradeStatus;
use crate::judge::steps::{ScriptStyle, Step, TestInput};
use crate::maze::EXIT;
use std::collections::HashSet;

const PASSES: [Pass; 4] = [
    candidates::fewer_commands,
    candidates::fewer_rooms,
    candidates::fewer_models,
    candidates::plainer_values,
];

/// The smallest script found for which `fails` holds. `culprit` is the task that went wrong, from
/// 1, if that is known. Once `fails` gives `None`, the search stops.
pub(in crate::judge) fn shrink(
    steps: Vec<Step>,
    culprit: Option<usize>,
    style: &ScriptStyle,
    fails: impl FnMut(&TestInput) -> Option<bool>,
) -> Vec<Step> {
    let mut shrinker = Shrinker {
        best: steps,
        style,
        tried: HashSet::new(),
        fails,
    };
    // Whether or not it was stopped, the best so far is the result.
    let _ = shrinker.run(culprit);
    shrinker.best
}

impl Examinee<'_> {
    /// The smallest script found on which the program fails as in its `trial` on `case`, with the
    /// trial on that script. Before each run, `goes_on` is shown the smallest so far.
    pub(in crate::judge) fn shrink(
        &self,
        plan: &Plan,
        case: &PlannedCase,
        mut input: TestInput,
        mut trial: Trial,
        mut goes_on: impl FnMut(&TestInput) -> bool,
    ) -> (TestInput, Trial) {
        let kind = GradeStatus::of(trial.trouble.as_ref());
        let culprit = trial.trouble.as_ref().and_then(Trouble::culprit);
        shrink(plan.steps(case), culprit, &plan.style, |candidate| {
            if !goes_on(&input) {
                return None;
            }
            // After Ctrl-C, what has been found so far is still worth showing.
            let outcome = self.try_on(candidate).ok()?;
            let fails = GradeStatus::of(outcome.trouble.as_ref()) == kind;
            if fails {
                input = candidate.clone();
                trial = outcome;
            }
            Some(fails)
        });
        (input, trial)
    }
}

struct Shrinker<'a, F> {
    best: Vec<Step>,
    style: &'a ScriptStyle,
    /// The checksums of the scripts that have been tried.
    tried: HashSet<u64>,
    fails: F,
}

/// `fails` wants no more.
struct Enough;

impl<F: FnMut(&TestInput) -> Option<bool>> Shrinker<'_, F> {
    fn run(&mut self, culprit: Option<usize>) -> Result<(), Enough> {
        let whole = self.best.clone();
        self.improve(candidates::lead_ups(&whole, culprit), 0)?;
        while self.round(&PASSES)? || self.round(&[candidates::shorter_pairs])? {}
        Ok(())
    }

    /// Whether `passes` made the script any smaller.
    fn round(&mut self, passes: &[Pass]) -> Result<bool, Enough> {
        let before = size(&self.best);
        for pass in passes {
            // After a success, go on from the same place: what came before has just been tried.
            let mut start = Some(0);
            while let Some(skipped) = start {
                let current = self.best.clone();
                start = self.improve(pass(&current), skipped)?;
            }
        }
        Ok(size(&self.best) < before)
    }

    /// Adopts the first smaller candidate after those `skipped` that fails, and returns its place.
    fn improve(&mut self, candidates: Candidates, skipped: usize) -> Result<Option<usize>, Enough> {
        let bound = size(&self.best);
        for (place, candidate) in candidates.enumerate().skip(skipped) {
            if size(&candidate) < bound
                && let Some(input) = TestInput::write(&candidate, self.style)
                && self.tried.insert(checksum([&input.text]))
                && (self.fails)(&input).ok_or(Enough)?
            {
                self.best = candidate;
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}

/// Roughly the words of a script, and then the sum of its values.
fn size(steps: &[Step]) -> (usize, usize) {
    let mut words = 0;
    let mut values = 0;
    for step in steps {
        match step {
            Step::Maze(sketch, _) => {
                words += 3 + 3 * sketch.rooms.len();
                values += sketch.models as usize;
                for room in &sketch.rooms {
                    let inner_doors = room.doors.iter().filter(|&&door| door != EXIT).count();
                    values += room.model as usize + room.room_type as usize + inner_doors;
                }
            }
            Step::Config(states) => {
                words += 1 + states.len();
                values += states.iter().filter(|&&open| open).count();
            }
            Step::Ask(_) => words += 1,
        }
    }
    (words, values)
}

//! Which case catches which mistake, found by running the faulty solvers.

use crate::course::Course;
use crate::judge::cases::Tier;
use crate::judge::catalogue::{Mistake, Session, stops};
use crate::judge::steps::TestInput;

/// Those of `mistakes` that are tried on a case of `tier`, unless none is.
pub(super) fn tried(tier: Tier, mistakes: &[Mistake]) -> Option<Vec<Mistake>> {
    let mut mistakes = mistakes.to_vec();
    match tier {
        Tier::Sample | Tier::Telling => {}
        // A solver with any other mistake would mostly show how slow it is.
        Tier::Scale => mistakes.retain(|mistake| mistake.is_of_scale()),
        Tier::Chain | Tier::Exhaustive | Tier::Random => return None,
    }
    Some(mistakes)
}

/// Those of `mistakes` that `input` catches.
pub(super) fn caught(
    course: &Course,
    input: &TestInput,
    mut mistakes: Vec<Mistake>,
) -> Vec<Mistake> {
    mistakes.retain(|&mistake| {
        if mistake.is_of_scale() {
            return stops(mistake, course, &input.commands);
        }
        let session = Session::new(&[mistake], course, &input.commands);
        session.first_error(&input.answers).is_some()
    });
    mistakes
}

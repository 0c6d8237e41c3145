//! What a test set is complete for, in words.

use crate::course::{Course, Group};
use crate::trusted::maze::chain::Chains;
use crate::trusted::text::counted;

/// What it means to be complete for each of these numbers of `models`, with its bounds.
pub(crate) fn guarantee(models: &[u32], course: &Course) -> Option<String> {
    let (last, others) = models.split_last()?;
    let mut sizes = counted(last, "model");
    if !others.is_empty() {
        let others: Vec<String> = others.iter().map(u32::to_string).collect();
        sizes = format!("{} or {sizes}", others.join(", "));
    }
    let flips = counted(course.limit, "flip");
    let mut text = format!(
        "The set is complete for mazes of exactly {sizes}.\n\
         A solver that tries the sets of up to {flips} in some fixed order, and answers with the \
         first\nthat works, passes only if it skips none and its order is the right one.\n\
         This says nothing of other numbers of models, of an order that depends on the maze, or \
         of\nother mistakes."
    );
    if course.weight(Group::Ties) == 0.0 {
        text += "\nThe course gives no marks for `ties`, so a solver may fail those and lose none.";
    }
    Some(text)
}

/// Why the set is not complete for this many `models`, if it is not.
pub(crate) fn shortfall(chains: &Chains, models: u32) -> Option<String> {
    let gap: Vec<String> = chains
        .first_gap(models)?
        .iter()
        .map(u32::to_string)
        .collect();
    Some(format!(
        "the set is not complete for {}: no task shows that a solver tries the flips {{{}}}, and \
         before the next set",
        counted(models, "model"),
        gap.join(", ")
    ))
}

//! Every best hack, from the answers to claims. The analysis has a solver answer them and the audit
//! has the certificate do so, which makes the two ask the same claims in the same order.
//!
//! No hack is smaller than the task's answer. So a claim that allows as many flips in all is
//! answered by a best hack, and by the first that meets its conditions.

use super::BestHacks;
use super::derived::{self, Derived};
use crate::trusted::logic::Lit;
use crate::trusted::maze::{Answer, Task};

/// The first `max` best hacks of a task whose `answer` is known. `ask` answers a claim.
pub(crate) fn best<E>(
    task: &Task,
    answer: &Answer,
    max: usize,
    ask: &mut dyn FnMut(Derived) -> Result<Answer, E>,
) -> Result<BestHacks, E> {
    let always = always(task, answer.flips(), ask)?;
    let mut listed = Vec::new();
    let mut next = match answer {
        Answer::Flip(first) => Some(first.clone()),
        _ => None,
    };
    while let Some(hack) = next.take_if(|_| listed.len() < max) {
        next = successor(task, &hack, &always, ask)?;
        listed.push(hack);
    }
    Ok(BestHacks {
        count: next.is_none().then_some(listed.len()),
        listed,
        always,
    })
}

/// Narrows the models of the `first` hack, until no best hack does without one of those left.
pub(crate) fn always<E>(
    task: &Task,
    first: &[u32],
    ask: &mut dyn FnMut(Derived) -> Result<Answer, E>,
) -> Result<Vec<u32>, E> {
    let mut shared = first.to_vec();
    while !shared.is_empty() {
        let keep_one = shared.iter().map(|&model| Lit::new(model, false)).collect();
        let Answer::Flip(other) = ask(derived::gated(task, &[keep_one], first.len()))? else {
            break;
        };
        shared.retain(|model| other.binary_search(model).is_ok());
    }
    Ok(shared)
}

/// The best hack that follows `hack`. The smallest model in which the two differ is one that only
/// `hack` flips, and the larger that model is, the sooner the other comes.
pub(crate) fn successor<E>(
    task: &Task,
    hack: &[u32],
    always: &[u32],
    ask: &mut dyn FnMut(Derived) -> Result<Answer, E>,
) -> Result<Option<Vec<u32>>, E> {
    let is_shared = |model: &u32| always.binary_search(model).is_ok();
    for &dropped in hack.iter().rev().filter(|model| !is_shared(model)) {
        let mut flips = hack.to_vec();
        flips.retain(|model| *model < dropped || is_shared(model));
        let is_flipped = |model: u32| match flips.binary_search(&model) {
            Ok(_) => Some(true),
            Err(_) => (model <= dropped).then_some(false),
        };
        let claim = derived::pinned(task, is_flipped, hack.len() - flips.len());
        if let Answer::Flip(rest) = ask(claim)? {
            flips.extend(rest);
            flips.sort_unstable();
            return Ok(Some(flips));
        }
    }
    Ok(None)
}

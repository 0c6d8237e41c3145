//! What the parts that were stopped had found by then.

use crate::maze::explain::{room_list, rooms_json};
use crate::maze::{AnalysisPart, Answer, Known, Task};
use crate::trusted::text::counted;
use serde_json::{Map, Value, json};

/// What the [unknown](super::AnalysisReport::unknown) parts had found when they were stopped. No
/// certificate covers it, and how much there is depends on timing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartialAnalysis {
    /// Bounds on the best hack, if that is not known.
    pub answer: Option<Known>,
    /// The first of the best hacks, in hack order. There may be more.
    pub hacks: Vec<Vec<u32>>,
    /// The models that every best hack flips, listed or not.
    pub always: Option<Vec<u32>>,
    /// Rooms, ascending, that rule out a better hack. Some may not be needed.
    pub why: Option<Vec<u32>>,
    /// Bounds on the seal: the fewest flips it can have, and the best so far. It has no route.
    pub seal: Option<Known>,
}

impl PartialAnalysis {
    /// The lines that go under `PART: unknown`.
    pub(super) fn lines(&self, part: AnalysisPart, task: &Task) -> Vec<String> {
        let mut lines = Vec::new();
        match part {
            AnalysisPart::Hacks => {
                let first = |hack: &Vec<u32>| format!("so far: {}", Answer::Flip(hack.clone()));
                lines.extend(self.hacks.iter().map(first));
                lines.extend(self.always.as_deref().map(shared));
            }
            AnalysisPart::Why => lines.extend(self.why.as_ref().map(|rooms| {
                let rooms = room_list(task, rooms);
                format!("so far: {rooms}, which suffice, but may not all be needed")
            })),
            AnalysisPart::Seal => {
                let best = self.seal.as_ref().and_then(|seal| seal.best.clone());
                lines.extend(best.map(Answer::Flip).map(|seal| {
                    format!("so far: {seal}, which leaves no way out, but may not be the best")
                }));
            }
        }
        lines
    }

    /// The bounds on the numbers of flips, a line each.
    pub(crate) fn bounds(&self) -> Vec<String> {
        let answer = self.answer.iter().map(Known::to_string);
        answer.chain(self.seal.iter().map(seal_bounds)).collect()
    }

    /// An object with the fields that say anything.
    pub(super) fn to_json(&self, task: &Task) -> Map<String, Value> {
        let bounds = |known: &Known| json!({"at_least": known.at_least, "best": known.best});
        let fields = [
            ("answer", self.answer.as_ref().map(bounds)),
            ("hacks", (!self.hacks.is_empty()).then(|| json!(self.hacks))),
            ("always", self.always.as_ref().map(|models| json!(models))),
            (
                "why",
                self.why.as_ref().map(|rooms| rooms_json(task, rooms)),
            ),
            ("seal", self.seal.as_ref().map(bounds)),
        ];
        let known = |(name, value): (&str, Option<Value>)| Some((name.to_owned(), value?));
        fields.into_iter().filter_map(known).collect()
    }
}

fn shared(models: &[u32]) -> String {
    let names = Vec::from_iter(models.iter().map(u32::to_string)).join(", ");
    match models.len() {
        0 => "no model is in every best hack".into(),
        1 => format!("every best hack flips model {names}"),
        _ => format!("every best hack flips models {names}"),
    }
}

pub(super) fn seal_bounds(seal: &Known) -> String {
    let least = counted(seal.at_least, "flip");
    match &seal.best {
        Some(best) => format!("a seal needs at least {least} and at most {}", best.len()),
        None => format!("a seal needs at least {least}, if there is one"),
    }
}

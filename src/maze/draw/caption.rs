//! The words above a picture.

use super::scene::Scene;
use super::{Facts, words};
use crate::maze::{Answer, Question};

/// Lists are shortened to this many rooms or models, and this many flips get a line of their own.
const LISTED: usize = 8;
const FLIPS_TOLD: usize = 4;
const FLIPS_IN_TITLE: usize = 20;

pub(super) const TYPES: &str =
    "Type 1 is always passable, type 2 when its model is open, and type 3 when it is closed.";

pub(super) struct Caption {
    pub title: Option<String>,
    pub lines: Vec<String>,
    /// What is left out, if anything is.
    pub notice: Option<String>,
    /// What the mark of a room of `why` means.
    pub why: &'static str,
}

/// `hack → flip 2 1 3 (models 1, 3)`: the question, and the answer as `promet solve` prints it
/// unless that is very long.
pub(crate) fn title(question: Question, answer: &Answer) -> String {
    let flips = answer.flips();
    match flips.len() {
        // The count that starts the answer is easily taken for a model.
        1..=FLIPS_TOLD => format!("{question} → {answer} ({})", models(flips)),
        count if count > FLIPS_IN_TITLE => {
            let first = Vec::from_iter(flips[..FLIPS_IN_TITLE].iter().map(u32::to_string));
            format!("{question} → flip {count} {} …", first.join(" "))
        }
        _ => format!("{question} → {answer}"),
    }
}

impl Caption {
    pub fn of(facts: &Facts, scene: &Scene, title: Option<&str>) -> Caption {
        let maze = facts.task.maze();
        let mut lines = vec![format!(
            "{}, {}. {}",
            words::count(maze.room_count() as usize, "room"),
            words::count(maze.model_count() as usize, "model"),
            outcome(facts)
        )];
        let (told, others) = facts.flips.split_at(FLIPS_TOLD.min(facts.flips.len()));
        lines.extend(told.iter().map(|&model| effect(facts, model)));
        if !others.is_empty() {
            lines.push(format!("Also flipped: {}.", models(others)));
        }
        if !facts.why.is_empty() {
            let (hacks, rooms) = (ruled_out(facts), rooms(facts, facts.why));
            lines.push(format!("{hacks} is ruled out by {rooms} alone."));
        }
        Caption {
            title: title.map(words::legible),
            lines,
            notice: notice(facts, scene),
            why: match facts.is_impossible {
                true => "makes the hack impossible",
                false => "rules out a better hack",
            },
        }
    }
}

/// The hacks that the rooms of `why` rule out. They say nothing of others with as many flips.
fn ruled_out(facts: &Facts) -> String {
    let limit = facts.task.flip_limit();
    match facts.is_impossible {
        false => "A hack of fewer flips".into(),
        true if limit >= facts.task.maze().model_count() as usize => "Every hack".into(),
        true => format!("Every hack of at most {}", words::count(limit, "flip")),
    }
}

fn outcome(facts: &Facts) -> String {
    let when = if facts.flips.is_empty() {
        "As configured"
    } else {
        "With these flips"
    };
    match (facts.route.len(), facts.blocking.as_slice()) {
        (0, []) => "The doors never lead to an exit.".into(),
        (0, blocking) => format!("{when}, every way ends at {}.", rooms(facts, blocking)),
        (length, _) => format!("The route visits {}.", words::count(length, "room")),
    }
}

fn effect(facts: &Facts, model: u32) -> String {
    let mut opened = Vec::new();
    let mut closed = Vec::new();
    for (number, room) in facts.task.maze().rooms() {
        if room.model != model || !facts.is_changed(number) {
            continue;
        }
        if facts.is_passable(number) {
            opened.push(number);
        } else {
            closed.push(number);
        }
    }
    format!(
        "Model {model} is flipped to {}: it opens {} and closes {}.",
        words::state(facts.is_open(model)),
        rooms(facts, &opened),
        rooms(facts, &closed)
    )
}

fn notice(facts: &Facts, scene: &Scene) -> Option<String> {
    let shown = scene.cards().count();
    let all = facts.task.maze().room_count() as usize;
    let around = match (facts.route.len(), facts.blocking.len()) {
        (0, 0) => "around the entrance",
        (0, _) => "around the entrance and the nearest rooms that block",
        _ if scene.has_gap() => "with only parts of the route, which is too long for any picture",
        _ => "with the whole route",
    };
    let mut parts = Vec::new();
    if shown < all {
        let all = words::count(all, "room");
        parts.push(format!("showing {shown} of {all}, {around}"));
    }
    if scene.doors_left_out > 0 {
        let doors = words::count(scene.doors_left_out, "door");
        parts.push(format!("leaving out {doors} between the rooms shown"));
    }
    (!parts.is_empty()).then(|| format!("Too large to draw whole: {}.", parts.join(", and ")))
}

fn rooms(facts: &Facts, rooms: &[u32]) -> String {
    list("room", rooms, |room| words::name(facts.task.maze(), room))
}

fn models(models: &[u32]) -> String {
    list("model", models, |model| model.to_string())
}

fn list(noun: &str, items: &[u32], name: impl Fn(u32) -> String) -> String {
    let listed = items.iter().take(LISTED).map(|&item| name(item));
    let names = Vec::from_iter(listed).join(", ");
    match items.len() {
        0 => format!("no {noun}"),
        1 => format!("{noun} {names}"),
        2..=LISTED => format!("{noun}s {names}"),
        count => {
            let others = words::count(count - LISTED, "other");
            format!("{noun}s {names} (and {others})")
        }
    }
}

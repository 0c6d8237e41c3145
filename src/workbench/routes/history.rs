//! Routes for the stored minefield runs.

use super::JsonReply;
use super::mines::unusable;
use crate::mines::simulator::{Filter, Listed, Store};
use serde::Deserialize;
use serde_json::{Value, json};

const MOST_RUNS: u32 = 200;

#[derive(Deserialize)]
pub(super) struct Stretch {
    /// The `older` of the page before, unless the latest runs are wanted.
    before: Option<i64>,
    count: u32,
}

/// A page of runs, the latest first, with the damaged ones in their places.
pub(super) fn page(store: &Store, Stretch { before, count }: Stretch) -> JsonReply {
    let page = store.page(before, count.clamp(1, MOST_RUNS));
    let page = page.map_err(|error| unusable(store, error))?;
    let rows = page.rows.iter().map(|row| match row {
        Ok(run) => summary(run),
        Err(damaged) => json!({"id": damaged.id, "damage": damaged.reason}),
    });
    Ok(json!({"rows": Value::from_iter(rows), "total": page.total, "older": page.older}))
}

/// The latest runs, with their lower bounds confirmed and the damaged ones apart. The pages no
/// longer ask this, but it is released.
pub(super) fn latest(store: &Store) -> JsonReply {
    let filter = Filter {
        last: Some(MOST_RUNS),
        ..Filter::default()
    };
    let runs = store.runs(&filter);
    let runs = runs.map_err(|error| unusable(store, error))?;
    let sound = runs.iter().flatten().rev().map(Listed::of);
    let damaged = runs.iter().filter_map(|run| run.as_ref().err());
    Ok(json!({
        "runs": Value::from_iter(sound.map(|run| summary(&run))),
        "damaged": Value::from_iter(damaged.map(ToString::to_string)),
    }))
}

fn summary(run: &Listed) -> Value {
    json!({
        "id": run.id,
        "started": run.started.as_millisecond(),
        "player": run.player.name(),
        "level": run.level.name(),
        "size": run.size,
        "mines": run.mines,
        "score": run.score,
        "moves": run.moves,
        "seconds": run.time.as_secs_f64(),
    })
}

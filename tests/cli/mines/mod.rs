mod certificates;
mod database;
mod history;
mod run;
mod stored;
mod terminal;
mod verify;

use crate::support::{Scratch, project};
use serde_json::Value;
use std::fs;

/// A small run, with a database of its own. Add `--seed`.
const RUN: &str = "mines run --size 6 --mines 5 --level hunt --robot sensor --db runs.db --json";

/// A run whose route and lower bound do not meet.
const UNPROVED_RUN: &str =
    "mines run --size 20 --mines 200 --level hunt --robot optimal --seed 1 --db runs.db --json";

/// A scratch folder that holds the example from `encodings/` as `run.json`.
fn with_example() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "run.json",
        fs::read(project("encodings/mines.json")).unwrap(),
    );
    scratch
}

fn objects(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn object(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

//! Setting up a database of runs, and seeing what it holds.

use super::objects;
use crate::support::{Scratch, project};
use rusqlite::Connection;
use std::collections::BTreeMap;
use std::fs;

pub fn sql(scratch: &Scratch, script: &str) {
    Connection::open(scratch.path("runs.db"))
        .unwrap()
        .execute_batch(script)
        .unwrap();
}

pub fn with_version_1() -> Scratch {
    let scratch = Scratch::new();
    sql(
        &scratch,
        &fs::read_to_string(project("tests/fixtures/mines-v1.sql")).unwrap(),
    );
    scratch
}

/// The history as a user five hours behind UTC sees it.
pub fn history(scratch: &Scratch, options: &str) -> String {
    let output = scratch
        .command(&format!("mines history --db runs.db {options}"))
        .env("TZ", "EST5")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn ids(scratch: &Scratch, options: &str) -> Vec<i64> {
    objects(&history(scratch, &format!("{options} --json")))
        .iter()
        .map(|run| run["id"].as_i64().unwrap())
        .collect()
}

pub fn files(scratch: &Scratch) -> BTreeMap<std::ffi::OsString, Vec<u8>> {
    let entries = fs::read_dir(scratch.path("")).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap()))
        .collect()
}

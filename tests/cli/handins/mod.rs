//! Grading a class as it arrives: exports, gradebooks, programs as students write them, and
//! confinement.
#![cfg(unix)]

mod c_programs;
mod choice;
#[cfg(target_os = "linux")]
mod confinement;
mod elsewhere;
mod environment;
mod gradebook;
mod platforms;
mod privacy;
mod programs;

use crate::support::Scratch;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

/// Right for [`tiny_set`], where every task is a check with the answer `exit 1`.
const RIGHT: &str = "#!/bin/sh\ngrep check | sed 's/.*/exit 1/'\n";
/// Right on one case of three.
const SHORT: &str = "#!/bin/sh\necho exit 1\necho exit 1\n";
const WRONG: &str = "#!/bin/sh\necho trapped\n";

/// Three cases, of two, three and four tasks.
fn tiny_set() -> Scratch {
    let scratch = Scratch::new();
    for (name, checks) in [("a", 2), ("b", 3), ("c", 4)] {
        add_case(&scratch, name, checks);
    }
    scratch
}

fn add_case(scratch: &Scratch, name: &str, checks: usize) {
    let script = format!(
        "tree 1\n1 1 0 0\nconfig 0\n{}end\n",
        "check\n".repeat(checks)
    );
    scratch.write(&format!("set/{name}.in"), script);
    let answers = scratch.run(&format!("prove set/{name}.in -o set/{name}.cert"));
    scratch.write(&format!("set/{name}.ans"), answers.ok());
}

fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The files of each hand-in, in which `@` stands for `heart`.
type Class<'a> = [(&'a str, &'a [(&'a str, &'a str)])];

fn submit(scratch: &Scratch, heart: &str, class: &Class) {
    for (name, files) in class {
        let files = files
            .iter()
            .map(|(path, text)| (*path, text.replace('@', heart)));
        scratch.write(&format!("class/{name}.zip"), zipped(&Vec::from_iter(files)));
    }
}

fn write_all(scratch: &Scratch, folder: &str, files: &[(&str, impl AsRef<[u8]>)]) {
    for (name, content) in files {
        scratch.write(&format!("{folder}/{name}"), content);
    }
}

/// The rows of the last grading, by name.
fn rows(scratch: &Scratch) -> BTreeMap<String, Value> {
    let json: Value = serde_json::from_str(&scratch.read("grades/grades.json")).unwrap();
    let rows = json["submissions"].as_array().unwrap().iter();
    rows.map(|row| (row["name"].as_str().unwrap().into(), row.clone()))
        .collect()
}

/// Each row of the last grading as a line of its name and these fields.
fn summary(scratch: &Scratch, fields: &[&str]) -> Vec<String> {
    let line = |(name, row): (String, Value)| {
        let cells = fields
            .iter()
            .map(|field| row[field].as_str().unwrap_or("-"));
        format!("{name}: {}", cells.collect::<Vec<_>>().join(", "))
    };
    rows(scratch).into_iter().map(line).collect()
}

/// Grades `class` with these further arguments, and gives standard error.
fn grade_with(scratch: &Scratch, arguments: &[&str], variables: &[(&str, &str)]) -> String {
    let mut command = scratch.command("grade set class --fresh --run-time 60 --build-time 600");
    let output = command
        .args(arguments)
        .envs(variables.iter().copied())
        .output();
    String::from_utf8(output.unwrap().stderr).unwrap()
}

#[track_caller]
fn assert_all(scratch: &Scratch, count: usize, status: &str) {
    let mut rows = rows(scratch);
    assert_eq!(rows.len(), count);
    rows.retain(|_, row| row["status"] != status);
    assert!(rows.is_empty(), "not {status}: {rows:#?}");
}

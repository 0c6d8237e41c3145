//! From a course to marks and feedback. Most programs here are promet behind a filter.
#![cfg(unix)]

use crate::course::with_course;
use crate::grade::submit;
use crate::support::{Scratch, project};
use serde_json::Value;
use std::collections::HashMap;
use std::fs;

fn grades(scratch: &Scratch, options: &str) -> HashMap<String, Value> {
    let json = scratch
        .run(&format!("grade set class --json {options}"))
        .ok();
    let json: Value = serde_json::from_str(&json).unwrap();
    let named = |grade: &Value| (grade["name"].as_str().unwrap().into(), grade.clone());
    json["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(named)
        .collect()
}

/// Writes the set into `set`, and drops the cases whose thousands of tasks only take time here.
fn write_quick_set(scratch: &Scratch, options: &str) {
    scratch
        .run(&format!("oracle -o set --size 0 {options}"))
        .ok();
    let mut manifest: Value = serde_json::from_str(&scratch.read("set/manifest.json")).unwrap();
    manifest["cases"].as_array_mut().unwrap().retain(|case| {
        let is_long = case["name"].as_str().unwrap().contains("three-rooms");
        for file in ["input", "answer", "certificate"]
            .iter()
            .filter(|_| is_long)
        {
            fs::remove_file(scratch.path("set").join(case[file].as_str().unwrap())).unwrap();
        }
        !is_long
    });
    scratch.write("set/manifest.json", manifest.to_string());
}

#[test]
fn partial_work_earns_partial_marks_and_feedback_gives_no_case_away() {
    let scratch = with_course();
    write_quick_set(&scratch, "--course curso.toml --seed 9 --complete 5");
    let forgetful = scratch.read("curso.toml").replace("= true", "= false");
    scratch.write("olvida.toml", forgetful);
    for (name, course, filter) in [
        ("right", "curso.toml", "cat"),
        ("forgets", "olvida.toml", "cat"),
        (
            "checks",
            "curso.toml",
            "sed -E 's/^(Ya|Invertir).*/Sin solución/'",
        ),
        ("chatty", "curso.toml", "sed 's/^/orden> /'"),
        (
            "unknown",
            "curso.toml",
            "sed 's/^Invertir 2, 4 .*/Sin solución/'",
        ),
    ] {
        let promet = env!("CARGO_BIN_EXE_promet");
        let course = scratch.path(course);
        let solve = format!(
            "'{promet}' solve --engine bfs --course '{}'",
            course.display()
        );
        // It keeps the last input and shows it on the next run, as if it were after the cases.
        let spy = "[ -f last ] && head -c 200 last >&2; tee last";
        submit(
            &scratch,
            name,
            &format!("#!/bin/sh\n{spy} | {solve} | {filter}"),
        );
    }
    let options = "--no-sandbox --run-time 60";
    let grades = grades(&scratch, options);
    // With no scale case, the weights 3, 3, 2 and 1 are scaled by 10/9. Of the 4 state cases, a
    // program with no lasting hack passes only the one that has no hack.
    for (name, mark, mistakes) in [
        ("right", 10.0, &[][..]),
        ("forgets", 9.1667, &["forgets-hack"]),
        ("checks", 3.6111, &["no-hack"]),
        ("chatty", 0.0, &["extra-output"]),
    ] {
        assert_eq!(grades[name]["mark"], mark, "{name}");
        assert_eq!(grades[name]["mistakes"], Value::from(mistakes), "{name}");
    }
    assert!(scratch.read("grades/grades.csv").contains(",9.1667\n"));

    let feedback = |name: &str| scratch.read(&format!("grades/feedback/{name}.txt"));
    crate::support::snapshot("feedback", &["forgets", "chatty"].map(feedback).join("\n"));
    let lesson = feedback("unknown");
    assert!(
        lesson.contains("Respuesta correcta:\n    Invertir 2, 4 (2 modelos)\n"),
        "{lesson}"
    );
    assert!(
        lesson.len() < 1500 && !lesson.contains("hack-each"),
        "{lesson}"
    );

    // Another seed makes other secret cases, and the same lesson.
    fs::remove_dir_all(scratch.path("set")).unwrap();
    write_quick_set(&scratch, "--course curso.toml --seed 10 --complete 5");
    for name in ["right", "forgets", "checks", "chatty"] {
        fs::remove_file(scratch.path("class").join(name)).unwrap();
    }
    self::grades(&scratch, &format!("{options} --reveal"));
    let revealed = feedback("unknown");
    assert!(
        revealed.contains(&lesson[lesson.find("Entrada:").unwrap()..]),
        "{revealed}"
    );
    assert!(revealed.contains("Caso hack-each: tarea"), "{revealed}");
}

#[test]
fn a_version_1_set_is_marked_by_its_share_of_cases() {
    let scratch = crate::test_sets::first_release();
    submit(&scratch, "right", &crate::stress::filtered("cat"));
    submit(
        &scratch,
        "half",
        &crate::stress::filtered("sed 's/^impossible/flip 0/'"),
    );
    let grades = grades(&scratch, "--no-sandbox --run-time 60");
    assert_eq!(
        [&grades["right"]["mark"], &grades["half"]["mark"]],
        [10.0, 5.0]
    );
}

#[test]
fn a_known_mistake_does_not_hide_an_unknown_one() {
    let scratch = Scratch::new();
    write_quick_set(&scratch, "--complete 3");
    let filter = "sed 's/^flip.*/impossible/; s/^exit 2$/exit 77/'";
    submit(&scratch, "both", &crate::stress::filtered(filter));
    let grades = grades(&scratch, "--no-sandbox --run-time 60");
    assert_eq!(grades["both"]["mistakes"], Value::from(["no-hack"]));
    let feedback = scratch.read("grades/feedback/both.txt");
    assert!(
        feedback.contains("false-impossible") && feedback.contains("exit 77"),
        "{feedback}"
    );
}

#[test]
#[ignore = "needs g++, javac and python3; run by .ci/run"]
fn real_programs_that_recurse_or_try_all_pairs_are_caught() {
    let scratch = Scratch::new();
    scratch.run("oracle -o set").ok();
    let both = &["recursion", "all-pairs"][..];
    let programs = [
        ("tests/fixtures/wasteful/small_frames.cpp", &both[..1]),
        ("tests/fixtures/wasteful/Plain.java", both),
        ("examples/class/all_pairs.cpp", both),
        (
            "examples/class/wrong_tie.py",
            &["second-model-first", "recursion", "all-pairs"],
        ),
        ("examples/class/own_stack.java", &[]),
        ("examples/class/one_pass.py", &[]),
    ];
    let name = |path: &'static str| path.rsplit('/').next().unwrap();
    for (path, _) in programs {
        scratch.write(
            &format!("class/{}", name(path)),
            fs::read(project(path)).unwrap(),
        );
    }
    let grades = grades(&scratch, "");
    for (path, mistakes) in programs {
        let grade = &grades[name(path).split('.').next().unwrap()];
        assert_eq!(
            grade["mistakes"],
            Value::from(mistakes),
            "{path}: {}",
            grade["reason"]
        );
        assert_eq!(grade["status"] == "accepted", mistakes.is_empty(), "{path}");
    }
}

//! `audit DIR`.

mod courses;
mod manifests;

use crate::support::{Scratch, project};
use std::fs;

/// A copy, in `set`, of a test set that the first release wrote, cut down to its samples.
pub fn first_release() -> Scratch {
    let scratch = Scratch::new();
    for entry in fs::read_dir(project("tests/fixtures/oracle-v1"))
        .unwrap()
        .map(Result::unwrap)
    {
        scratch.write(
            &format!("set/{}", entry.file_name().display()),
            fs::read(entry.path()).unwrap(),
        );
    }
    scratch
}

#[test]
fn a_version_1_manifest_still_audits_and_pins_its_inputs() {
    let scratch = first_release();
    scratch.write(
        "set/sample-1.in",
        scratch.read("set/sample-1.in").replace('\n', "\r\n"),
    );
    let outcome = scratch.run("audit set");
    assert_eq!(outcome.stderr, "");
    assert_eq!(
        outcome.ok(),
        "sample-1: 4 answers proved\nsample-2: 4 answers proved\n"
    );
    for ending in ["in", "ans", "cert"] {
        scratch.write(
            &format!("set/sample-2.{ending}"),
            scratch.read(&format!("set/sample-1.{ending}")),
        );
    }
    scratch.run("audit set").fails(
        1,
        "sample-2.in: it is not the input that manifest.json lists",
    );
}

#[test]
fn without_a_manifest_every_fault_is_still_named() {
    let scratch = first_release();
    fs::remove_file(scratch.path("set/manifest.json")).unwrap();
    scratch
        .run("audit set")
        .fails(0, "set has no manifest.json");
    fs::remove_file(scratch.path("set/sample-2.in")).unwrap();
    scratch
        .run("audit set")
        .fails(1, "sample-2.ans: it belongs to no case")
        .fails(1, "sample-2.cert: it belongs to no");
    scratch
        .write("set/idle.in", "tree 1 1 1 0 0 end")
        .write("set/idle.ans", "")
        .run("prove set/idle.in -o set/idle.cert")
        .ok();
    scratch.run("audit set").fails(1, "idle.in: it has no task");
    scratch
        .write("set/bad.in", "tree x")
        .write("set/bad.cert", scratch.read("set/sample-1.cert"));
    scratch
        .run("audit set")
        .fails(2, "bad.in:1:6")
        .fails(2, "idle.in: it has no task")
        .fails(2, "2 of 3 cases and 2 other files");
}

#[test]
fn an_export_is_audited_as_its_judge_would_read_it() {
    for (format, added, [input, answer], certificate, sample, setting) in [
        (
            "kattis",
            "data/secret/group/mine",
            ["in", "ans"],
            "certificates/mine.cert",
            "data/sample/sample-2.ans",
            "problem.yaml",
        ),
        (
            "jutge",
            "mine",
            ["inp", "cor"],
            "mine.cert",
            "sample-2.cor",
            "handler.yml",
        ),
    ] {
        let scratch = Scratch::new();
        scratch
            .run(&format!("oracle -o set --size 0 --format {format}"))
            .ok();
        let [input, answer, certificate, sample, setting] = [
            &*format!("{added}.{input}"),
            &format!("{added}.{answer}"),
            certificate,
            sample,
            setting,
        ]
        .map(|path| format!("set/{path}"));
        scratch
            .write(&answer, "trapped\n")
            .run("audit set")
            .fails(1, &format!("{answer}: it belongs to no case"));
        scratch
            .write(&input, "tree 1 1 1 0 0 config 1 check\n")
            .run("audit set")
            .fails(1, "mine.cert: it is missing");
        let proved = scratch.run(&format!("prove {input} -o {certificate}")).ok();
        scratch
            .run("audit set")
            .fails(1, r"line 1 is `trapped\n`, not `exit 1\n`");
        scratch.write(&answer, proved).write(&setting, "mine");
        scratch
            .run("audit set")
            .fails(0, "has no checksum for mine")
            .fails(0, &format!("{setting} has been edited"));
        let plain = scratch.read(&input);
        for (good, bad) in [
            ("\n", "\r\n"),
            ("\n", " # mine\n"),
            ("tree", "TREE"),
            ("0", "00"),
        ] {
            scratch
                .write(&input, plain.replace(good, bad))
                .run("audit set")
                .fails(1, "exactly as promet writes it");
        }
        let right = scratch.write(&input, plain).read(&sample);
        for wrong in [
            format!("{right}# checked\n"),
            right.replace("flip 2", "flip,02"),
            right.replace('\n', "\r\n"),
        ] {
            scratch
                .write(&sample, wrong)
                .run("audit set")
                .fails(1, "must match byte for byte");
        }
        fs::remove_file(scratch.write(&sample, right).path(&setting)).unwrap();
        scratch
            .run("audit set")
            .fails(1, &format!("{setting}: it is missing\n"));
    }
}

#[test]
fn a_folder_that_is_no_test_set_is_bad_input() {
    let scratch = Scratch::new();
    scratch
        .write("set/readme", "")
        .run("audit set")
        .fails(2, "holds no test case");
    scratch.run("audit set/readme").fails(2, "expected CERT");
    scratch.run("audit nowhere").fails(2, "cannot read nowhere");
    let outside = r#""cases": [{"name": "a", "input": "../a.in", "answer": "a.ans", "certificate": "a.cert"}]"#;
    for (rest, reason) in [
        (r#""version": 2"#.into(), "needs a later release"),
        (format!(r#""version": 1, {outside}"#), "within the folder"),
    ] {
        scratch
            .write(
                "set/manifest.json",
                format!(r#"{{"format": "promet-oracle", {rest}}}"#),
            )
            .run("audit set")
            .fails(2, reason);
    }
}

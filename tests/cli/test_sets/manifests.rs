//! Nothing in an audit rests on the manifest's word.

use crate::support::{Scratch, project};
use serde_json::Value;
use std::fs;

#[test]
fn completeness_is_rechecked_from_the_cases_and_never_taken_from_the_manifest() {
    let scratch = Scratch::new();
    scratch.run("oracle -o set --size 0 --complete 9,30").ok();
    let report = scratch.run("audit set --complete 9,30").ok();
    assert!(report.contains(" 9 or 30 models.\n"), "{report}");
    scratch
        .run("audit set --complete 20")
        .fails(1, "not complete for 20 models");

    let mut manifest: Value = serde_json::from_str(&scratch.read("set/manifest.json")).unwrap();
    let cases = manifest["cases"].as_array_mut().unwrap();
    cases.retain(|case| case["name"] != "ties-complete-30-02");
    scratch.write("set/manifest.json", manifest.to_string());
    for ending in ["in", "ans", "cert"] {
        fs::remove_file(scratch.path(&format!("set/ties-complete-30-02.{ending}"))).unwrap();
    }
    let outcome = scratch.run("audit set --complete 30");
    let report = outcome.fails(1, "not complete for 30 models").stdout;
    assert!(report.contains(" or 9 models.\n"), "{report}");
    scratch
        .run("oracle -o set --complete 300")
        .fails(2, "choose a smaller --complete");
}

#[test]
fn an_export_is_complete_only_by_the_cases_that_its_judge_runs() {
    let scratch = Scratch::new();
    for file in fs::read_dir(project("tests/fixtures/course-v1")).unwrap() {
        let name = file.as_ref().unwrap().file_name().into_string().unwrap();
        scratch.write(
            &format!("set/{name}"),
            fs::read(file.unwrap().path()).unwrap(),
        );
    }
    scratch.run("audit set --complete 3").ok();
    // One case under Jutge's names makes it an export, whose judge ignores all the others.
    for (from, to) in [("in", "inp"), ("ans", "cor"), ("cert", "cert")] {
        let content = scratch.read(&format!("set/sample-4.{from}"));
        scratch.write(&format!("set/own.{to}"), content);
    }
    scratch
        .run("audit set --complete 3")
        .fails(1, "not complete for 3 models");
}

fn edit_manifest(scratch: &Scratch, edit: impl FnOnce(&mut Vec<Value>)) {
    let mut manifest: Value = serde_json::from_str(&scratch.read("set/manifest.json")).unwrap();
    edit(manifest["cases"].as_array_mut().unwrap());
    scratch.write("set/manifest.json", manifest.to_string());
}

/// A Kattis export cut down to its chain for 8 models, and that case's path without the ending.
fn kattis_export() -> (Scratch, String) {
    let scratch = Scratch::new();
    let write = "oracle -o set --size 0 --format kattis --complete 8";
    scratch.run(write).ok();
    let mut chain = String::new();
    edit_manifest(&scratch, |cases| {
        for case in cases.extract_if(.., |case| case["name"] != "ties-complete-8") {
            for file in ["input", "answer", "certificate"] {
                fs::remove_file(scratch.path("set").join(case[file].as_str().unwrap())).unwrap();
            }
        }
        chain = cases[0]["input"].as_str().unwrap().replace(".in", "");
    });
    scratch.run("audit set --complete 8").ok();
    (scratch, chain)
}

#[test]
fn a_manifest_cannot_turn_an_audit_away_from_the_answers_that_a_judge_reads() {
    let (scratch, chain) = kattis_export();
    let answers = format!("set/{chain}.ans");
    scratch
        .write("set/kept.txt", scratch.read(&answers))
        .write(&answers, "impossible\n");
    edit_manifest(&scratch, |cases| cases[0]["answer"] = "kept.txt".into());
    scratch
        .run("audit set")
        .fails(1, &format!("set/kept.txt, but a judge reads {answers}"));
    edit_manifest(&scratch, Vec::clear);
    scratch
        .run("audit set")
        .fails(1, r"line 1 is `impossible\n`");

    fs::rename(scratch.path("set/kept.txt"), scratch.path(&answers)).unwrap();
    fs::remove_file(scratch.path("set/manifest.json")).unwrap();
    scratch.run("audit set --complete 8").ok();
}

#[test]
fn only_cases_that_the_judge_counts_make_an_export_complete() {
    let (scratch, chain) = kattis_export();
    let mut old = [".in", ".ans"].map(|ending| format!("{chain}{ending}"));
    let unseen = "no judge looks for a case there";
    let incomplete = "not complete for 8 models";
    for (new, reason) in [
        (["data/spare/a.in", "data/spare/a.ans"], unseen),
        (["data/secret/.a.in", "data/secret/.a.ans"], unseen),
        (["data/secret/a.txt", "data/secret/a.ans"], unseen),
        (["data/secret/a.inp", "data/secret/a.cor"], unseen),
        (["data/secret/a b.in", "data/secret/a b.ans"], incomplete),
        (["data/sample/a.in", "data/sample/a.ans"], incomplete),
        (["a.inp", "a.cor"], incomplete),
        (["a.in", "a.ans"], incomplete),
    ] {
        for (old, new) in old.iter().zip(new) {
            let old = format!("set/{old}");
            scratch.write(&format!("set/{new}"), scratch.read(&old));
            fs::remove_file(scratch.path(&old)).unwrap();
        }
        edit_manifest(&scratch, |cases| {
            cases[0]["input"] = new[0].into();
            cases[0]["answer"] = new[1].into();
        });
        scratch.run("audit set --complete 8").fails(1, reason);
        old = new.map(String::from);
    }
    // No case may weigh double in the marks.
    edit_manifest(&scratch, |cases| cases.push(cases[0].clone()));
    scratch.run("audit set").fails(1, "it lists set/a.in twice");
}

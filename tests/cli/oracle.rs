use crate::support::Scratch;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

fn files(scratch: &Scratch, folder: &str) -> BTreeMap<String, String> {
    let names =
        fs::read_dir(scratch.path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (scratch.read(&format!("{folder}/{name}")), name)).map(|(text, name)| (name, text)).collect()
}

#[test]
fn the_default_set_catches_the_whole_catalogue_and_an_audit_notices_any_damage() {
    let scratch = Scratch::new();
    assert!(scratch.run("oracle -o set --seed 1").ok().contains("catches 41 of 41 known mistakes"));
    let manifest: Value = serde_json::from_str(&scratch.read("set/manifest.json")).unwrap();
    assert!(manifest["mistakes"].as_array().unwrap().iter().all(|mistake| mistake["caught_by"][0].is_string()));
    for (index, name, case) in [(39, "recursion", "scale-corridor"), (40, "all-pairs", "scale-models")] {
        let mistake = &manifest["mistakes"][index];
        assert_eq!((&mistake["name"], &mistake["caught_by"]), (&name.into(), &serde_json::json!([case])));
    }
    assert_eq!(scratch.run("audit set").ok().lines().count(), 23);
    assert_eq!(scratch.run("solve set/ties-many.in").ok(), scratch.read("set/ties-many.ans"));

    scratch.write("set/rooms-one.ans", format!("\u{feff}{}", scratch.read("set/rooms-one.ans").replace('\n', "\r\n")));
    scratch.write("set/sample-1.ans", scratch.read("set/sample-1.ans") + "trapped\n");
    scratch.write("set/sample-2.ans", scratch.read("set/sample-2.ans").replace("2 1 4", "2 2 3"));
    scratch.write("set/ties-two.cert", scratch.read("set/ties-many.cert"));
    scratch.write("set/added.in", "tree 1 1 1 0 0 config 1 check").write("set/added.ans", "exit 1");
    fs::remove_file(scratch.path("set/distances.in")).unwrap();
    scratch
        .run("audit set")
        .fails(1, "sample-1.ans: it goes on after the last task")
        .fails(1, "sample-2.ans: the answer to task 2 is not `flip 2 1 4`")
        .fails(1, "ties-two.cert: task ")
        .fails(1, "added.cert: it is missing")
        .fails(1, "distances.in: it is missing")
        .fails(1, "5 of 24 cases rejected");
}

#[test]
fn shards_that_run_at_once_add_up_to_the_whole() {
    let scratch = Scratch::new();
    let command = |rest: &str| format!("oracle --size 0 --random 2 --profile general --seed 5 {rest}");
    let shards = [1, 2].map(|index| scratch.command(&command(&format!("-o parts --shard {index}/3"))).spawn().unwrap());
    assert!(shards.into_iter().all(|shard| shard.wait_with_output().unwrap().status.success()));
    scratch.run("audit parts").fails(1, "has every shard finished?");
    scratch.run(&command("-o parts --shard 3/3")).ok();
    scratch.run(&command("-o whole")).ok();
    assert!(files(&scratch, "parts") == files(&scratch, "whole"));
    scratch.run("oracle --size 0 -o parts --shard 1/3").fails(2, "other settings");
    scratch.run("oracle -o parts --shard 0/3").fails(2, "expected I/N");
}

#[test]
fn only_its_own_unedited_output_is_replaced() {
    let scratch = Scratch::new();
    scratch
        .write("notes/sample-1.in", "mine")
        .run("oracle -o notes --size 0")
        .fails(2, "is not a test set that promet wrote");
    assert_eq!(files(&scratch, "notes").into_values().collect::<Vec<_>>(), ["mine"]);

    scratch.run("oracle -o set --size 50 --format jutge").fails(1, "No case catches recursion,all-pairs");
    let statement = scratch.read("set/problem.en.tex");
    scratch
        .write("set/problem.en.tex", "edited")
        .run("oracle -o set --size 0")
        .fails(2, "problem.en.tex has been edited");
    scratch.write("set/problem.en.tex", statement).write("set/sample-1.in", "mine");
    scratch.run("oracle -o set --size 0").fails(2, "promet did not write its sample-1.in");
    fs::rename(scratch.path("set/sample-1.in"), scratch.path("set/mine.txt")).unwrap();
    scratch.run("oracle -o set --size 50 --tolerate recursion,all-pairs").ok();
    let left = files(&scratch, "set");
    assert!(left["mine.txt"] == "mine" && left.len() == 2 + 3 * 23, "{:?}", left.keys());
}

#[test]
fn a_folder_that_is_no_test_set_is_bad_input() {
    let scratch = Scratch::new();
    scratch.write("set/readme", "").run("audit set").fails(2, "holds no test case");
    scratch.run("audit set/readme").fails(2, "expected CERT");
    scratch.run("audit nowhere").fails(2, "cannot read nowhere");
    let outside = r#""cases": [{"name": "a", "input": "../a.in", "answer": "a.ans", "certificate": "a.cert"}]"#;
    for (rest, reason) in [
        (r#""version": 2"#.into(), "needs a later release"),
        (format!(r#""version": 1, {outside}"#), "within the folder"),
    ] {
        scratch
            .write("set/manifest.json", format!(r#"{{"format": "promet-oracle", {rest}}}"#))
            .run("audit set")
            .fails(2, reason);
    }
}

#[test]
#[ignore = "needs verifyproblem; run by .ci/run"]
fn problemtools_accepts_the_legacy_export() {
    let scratch = Scratch::new();
    scratch.run("oracle -o maze --format kattis-legacy").ok();
    scratch.run("audit maze").ok();
    let mut verify = Command::new("verifyproblem");
    let output =
        verify.arg(scratch.path("maze")).args(["-p", "config", "data", "validators", "submissions"]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("maze tested: 0 errors"), "{report}");
}

#[test]
#[ignore = "needs g++; run by .ci/run"]
fn the_exported_programs_suit_the_other_profile_and_syntax() {
    for options in ["--profile general", "--syntax numeric"] {
        let scratch = Scratch::new();
        scratch
            .run(&format!("oracle -o maze --format kattis --size 2000 --tolerate recursion,all-pairs {options}"))
            .ok();
        for source in ["submissions/accepted/solution.cpp", "submissions/wrong_answer/first_tie.cpp"] {
            scratch.write(
                &format!("class/{}", source.rsplit('/').next().unwrap()),
                scratch.read(&format!("maze/{source}")),
            );
        }
        let grades = scratch.run("grade maze class --csv --strict --run-time 60").ok();
        assert!(grades.contains("solution,cpp,accepted") && grades.contains("first_tie,cpp,wrong-answer"), "{grades}");

        let validator = scratch.path("validator");
        let built = Command::new("g++")
            .arg(scratch.path("maze/input_validators/validator.cpp"))
            .arg("-o")
            .arg(&validator)
            .status();
        assert!(built.unwrap().success());
        let validate = |text: &str| {
            let mut child = Command::new(&validator).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
            child.wait().unwrap().code().unwrap()
        };
        for (name, text) in files(&scratch, "maze/data/secret").iter().filter(|file| file.0.ends_with(".in")) {
            assert_eq!(validate(text), 42, "{name}");
        }
        let sample = scratch.read("maze/data/sample/sample-1.in");
        for (good, bad) in [(" 0", "  0"), (" 0", " 00"), (" 0", " +0"), ("\n", " \n"), ("\n", "\r\n"), ("3\n", "2\n")]
        {
            assert_eq!(validate(&sample.replacen(good, bad, 1)), 43, "{bad:?}");
        }
        assert_eq!([validate(sample.trim_end()), validate(&format!("{sample}junk\n")), validate("")], [43; 3]);
    }
}

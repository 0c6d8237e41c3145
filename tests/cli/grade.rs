//! Statuses, records and resuming. The programs here call promet and leave traces, so they run
//! unconfined.
#![cfg(unix)]

use crate::stress::{filtered, interrupt, sleeper};
use crate::support::{Scratch, project, snapshot};
use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

pub fn submit(scratch: &Scratch, name: &str, program: &str) {
    let path = format!("class/{name}");
    fs::set_permissions(
        scratch.write(&path, program).path(&path),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
}

/// A test set of four cases, put together by hand.
fn small_set() -> Scratch {
    let scratch = Scratch::new();
    for (name, outcome) in [("a", "0"), ("b", "1"), ("c", "tie"), ("d", "impossible")] {
        scratch.write(
            &format!("set/{name}.in"),
            scratch
                .run(&format!("generate --rooms 5 --outcome {outcome}"))
                .ok(),
        );
        scratch.write(
            &format!("set/{name}.ans"),
            scratch
                .run(&format!("prove set/{name}.in -o set/{name}.cert"))
                .ok(),
        );
    }
    scratch
}

#[test]
fn each_broken_submission_gets_its_own_status_and_stops_no_other() {
    let scratch = small_set();
    submit(&scratch, "right.sh", &filtered("cat"));
    submit(&scratch, "folder/-run me", &filtered("cat"));
    submit(
        &scratch,
        "=wrong, \"quoted\".sh",
        &filtered("sed 's/^flip 2 .*/impossible/'"),
    );
    submit(&scratch, "crash", "#!/bin/sh\nexit 3");
    submit(&scratch, "flood", "#!/bin/sh\nexec yes");
    scratch
        .write("class/twin.c", "")
        .write("class/twin.py", "")
        .write("class/notes.txt", "")
        .write("class/.hidden", "");
    std::os::unix::fs::symlink("nowhere", scratch.path("class/dangling")).unwrap();
    let mut command = scratch.command(
        "grade set class --no-sandbox --run-time 60 --build c=false --build python=no-such-tool",
    );
    let table = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let feedback = scratch.read("grades/feedback/=wrong, \"quoted\".txt");
    let explained = feedback.trim_end();
    snapshot(
        "grade",
        &format!(
            "{table}\n{}\n{explained}",
            scratch.read("grades/grades.csv")
        ),
    );
    let json: Value = serde_json::from_str(&scratch.read("grades/grades.json")).unwrap();
    assert_eq!(
        json["groups"][0],
        serde_json::json!({"group": "accepted", "names": ["folder", "right"]})
    );
}

#[test]
fn a_submission_that_could_not_be_tried_is_not_called_graded() {
    let scratch = small_set();
    submit(&scratch, "right", &filtered("cat"));
    scratch.write("class/notes.txt", "");
    scratch
        .run("grade set class --no-sandbox --run-time 60")
        .fails(0, "Graded 1 of 2 submissions.");
    let table = scratch
        .run("grade set class --wrap no-such-sandbox")
        .fails(2, "no submission could be graded")
        .stdout;
    assert!(table.contains("cannot run no-such-sandbox"), "{table}");
}

#[test]
fn an_endless_loop_is_not_waited_for_on_every_case() {
    let scratch = small_set();
    submit(&scratch, "endless", "#!/bin/sh\nexec sleep 100");
    let json: Value = serde_json::from_str(
        &scratch
            .run("grade set class --no-sandbox --run-time 0.1 --json")
            .ok(),
    )
    .unwrap();
    let statuses = json["submissions"][0]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| &case["status"]);
    assert_eq!(
        statuses.collect::<Vec<_>>(),
        ["time-out", "time-out", "time-out", "skipped"]
    );
}

#[test]
fn time_outs_in_a_row_cost_no_case_that_is_passed_at_once() {
    let scratch = small_set();
    let last = scratch.path("set/d.in");
    let answers = last.with_extension("ans");
    let answer = format!("cmp -s - {last:?} && exec cat {answers:?}");
    submit(
        &scratch,
        "picky",
        &format!("#!/bin/sh\n{answer}\nexec sleep 100"),
    );
    let table = scratch
        .run("grade set class --no-sandbox --run-time 1")
        .ok();
    assert!(table.contains(" 1/4 "), "{table}");
}

#[test]
fn grading_resumes_after_ctrl_c_and_notices_what_has_changed() {
    let scratch = small_set();
    submit(
        &scratch,
        "a",
        &filtered(&format!("tee -a '{}'", scratch.path("log").display())),
    );
    submit(&scratch, "b", &sleeper(&scratch, "id"));
    let grade = "grade set class --no-sandbox --run-time 100 --jobs 1";
    interrupt(
        &scratch,
        scratch.command(grade).spawn().unwrap(),
        "id",
        "INT",
    );
    submit(&scratch, "b", "#!/bin/sh\n");
    let runs = |arguments: &str, note| {
        let table = scratch
            .run(&format!("{grade} {arguments}"))
            .fails(0, note)
            .stdout;
        (
            scratch.read("log").lines().count() / 8,
            table.matches("accepted").count(),
        )
    };
    assert_eq!(runs("", "(1 unchanged"), (1, 1));
    submit(&scratch, "b", &filtered("cat"));
    assert_eq!(runs("", "(1 unchanged"), (1, 2));
    assert_eq!(runs("--fresh", "submissions. "), (2, 2));
    assert_eq!(runs("--wrap false", "submissions. "), (2, 0));
}

#[test]
fn nobody_is_graded_by_an_unproved_answer_and_no_folder_is_clobbered() {
    let scratch = small_set();
    fs::create_dir(scratch.path("class")).unwrap();
    scratch
        .run("grade set class")
        .fails(2, "class holds no submission");
    submit(&scratch, "right", &filtered("cat"));
    scratch
        .write("grades/grades.csv", "mine")
        .run("grade set class")
        .fails(2, "will not write into grades");
    assert_eq!(scratch.read("grades/grades.csv"), "mine");
    scratch
        .run("grade set class --run cobol=x")
        .fails(2, "expected one of cpp");
    scratch
        .run("grade set class --run c=")
        .fails(2, "the command that runs c is empty");
    scratch
        .write("set/b.ans", "trapped\nimpossible\n")
        .run("grade set class -o new")
        .fails(2, "the test set is rejected");
    fs::remove_file(scratch.path("set/b.in")).unwrap();
    scratch
        .run("grade set class -o new")
        .fails(2, "b.ans: it belongs to no case");
}

#[test]
fn a_failure_that_may_be_the_machines_is_never_recalled() {
    let scratch = small_set();
    let broken = scratch.write("broken", "").path("broken");
    scratch.write("build.sh", format!("[ ! -e '{}' ]", broken.display()));
    submit(&scratch, "unbuilt.c", &filtered("cat"));
    submit(
        &scratch,
        "crashed",
        &filtered(&format!("cat; [ ! -e '{}' ]", broken.display())),
    );
    let build = format!("c=sh '{}'", scratch.path("build.sh").display());
    let grade = || {
        let mut command = scratch
            .command("grade set class --no-sandbox --csv --run-time 60 --run c={main} --build");
        String::from_utf8(command.arg(&build).output().unwrap().stdout).unwrap()
    };
    let before = grade();
    assert!(
        before.contains("unbuilt,c,build-failure") && before.contains("crashed,executable,crash"),
        "{before}"
    );
    fs::remove_file(broken).unwrap();
    assert_eq!(grade().matches("accepted").count(), 2);

    // One time-out is enough, even behind another status.
    let record = scratch.read("grades/.promet-records/crashed");
    scratch.write(
        "grades/.promet-records/crashed",
        record.replace(r#""d","status":"accepted""#, r#""d","status":"time-out""#),
    );
    assert!(
        scratch
            .read("grades/.promet-records/crashed")
            .contains("time-out")
    );
    grade();
    assert!(!scratch.read("grades/grades.json").contains("time-out"));
}

#[test]
fn notes_added_to_the_results_are_kept() {
    let scratch = small_set();
    submit(&scratch, "a", "#!/bin/sh\nexit 1");
    let grade = || scratch.run("grade set class --no-sandbox --run-time 60 --fresh");
    grade().fails(0, "set has no manifest.json");
    for (number, program) in [(1, "#!/bin/sh\necho no"), (2, "#!/bin/sh\nexit 1")] {
        submit(&scratch, "a", program);
        scratch
            .write("grades/feedback/a.txt", format!("note {number}"))
            .write("grades/grades.csv", "marks");
        grade()
            .fails(0, &format!("kept as feedback/a.txt.{number}.bak"))
            .fails(0, "grades.csv had been edited");
    }
    submit(&scratch, "a", "#!/bin/sh\nexit 2");
    assert!(!grade().stderr.contains("edited"));
    let kept = [
        "feedback/a.txt.1.bak",
        "feedback/a.txt.2.bak",
        "grades.csv.1.bak",
    ]
    .map(|name| scratch.read(&format!("grades/{name}")));
    assert_eq!(kept, ["note 1", "note 2", "marks"]);
    assert!(
        scratch
            .read("grades/feedback/a.txt")
            .starts_with("a: crash")
    );
}

/// Follows a page as written. A busy machine can break its time limits, so a second try waits longer.
fn follow(page: &str) {
    try_to_follow(page, false)
        .or_else(|_| try_to_follow(page, true))
        .unwrap_or_else(|step| panic!("{step}"));
}

/// Puts a `promet` into `bin` that allows 40 s a run. Graded programs still get only 5 s of the
/// processor, so the slow ones time out as before.
fn install_patient_promet(scratch: &Scratch) {
    let limiter = "ulimit -c 0; ulimit -S -t 5; \"$@\"; code=$?; [ $code = 152 ] && exec sleep 100; exit $code";
    let limiter = scratch.write("limit.sh", limiter).path("limit.sh");
    let shim = format!(
        r#"#!/bin/sh
case $1 in
grade) shift; set -- grade --run-time 40 --build-time 600 --wrap "sh '{}'" "$@";;
stress) shift; set -- stress --run-time 40 --shrink-time 600 "$@";;
esac
exec '{}' "$@""#,
        limiter.display(),
        env!("CARGO_BIN_EXE_promet")
    );
    fs::set_permissions(
        scratch.write("bin/promet", shim).path("bin/promet"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
}

/// Runs each `$` line of a page in a shell, and compares its output with the lines after it. A line
/// `...` ends the comparison.
fn try_to_follow(page: &str, is_patient: bool) -> Result<(), String> {
    let scratch = Scratch::new();
    if is_patient {
        install_patient_promet(&scratch);
    }
    std::os::unix::fs::symlink(project("examples"), scratch.path("examples")).unwrap();
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_promet"))
        .parent()
        .unwrap()
        .display();
    let path = format!(
        "{}:{binaries}:{}",
        scratch.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let page = fs::read_to_string(project(page)).unwrap();
    let blocks = page
        .split("```console")
        .skip(1)
        .map(|block| block.split("```").next().unwrap().trim_end());
    let steps: Vec<&str> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    assert!(steps.len() >= 3);
    for step in steps {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", &path)
            .current_dir(scratch.path(""));
        let output = String::from_utf8(shell.output().unwrap().stdout)
            .unwrap()
            .replace("after 40s", "after 5s");
        let matches = expected
            .strip_suffix("...")
            .map_or(output.trim_end() == expected, |start| {
                output.starts_with(start)
            });
        if !matches {
            return Err(format!("$ {command}\n{output}"));
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs g++, javac and python3; run by .ci/run"]
fn the_instructors_walkthrough_works_as_written() {
    follow("docs/instructor.md");
}

#[test]
#[ignore = "needs python3; run by .ci/run"]
fn the_students_walkthrough_works_as_written() {
    follow("docs/student.md");
}

#[test]
fn feedback_under_a_name_that_has_left_the_class_is_set_aside() {
    let scratch = small_set();
    submit(&scratch, "ann.lee", &filtered("cat"));
    scratch
        .run("grade set class --no-sandbox --run-time 60")
        .ok();
    submit(&scratch, "ann.wu", &filtered("cat"));
    scratch
        .run("grade set class --no-sandbox --run-time 60")
        .fails(0, "no submission is now called ann;");
    let exists = |name: &str| scratch.path(&format!("grades/feedback/{name}")).exists();
    assert_eq!(
        ["ann.txt", "ann.txt.1.bak", "ann.lee.txt", "ann.wu.txt"].map(exists),
        [false, true, true, true]
    );
}

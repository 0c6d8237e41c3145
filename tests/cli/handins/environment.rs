//! What a hand-in runs in, under `grade` and under `stress`.

use super::{RIGHT, assert_all, grade_with, tiny_set, zipped};
use crate::stress::filtered;
use crate::support::Scratch;
use std::process::Command;

#[test]
fn a_program_gets_the_stated_environment_and_no_other() {
    let scratch = tiny_set();
    let stated = "GIVEN HOME LANG LC_ALL ONLINE_JUDGE PASSED PATH PYTHONHASHSEED PYTHONUTF8 TMPDIR";
    let names = "env | cut -d= -f1 | grep -vxE 'PWD|OLDPWD|SHLVL|_' | sort";
    let test = format!("[ \"$(echo $({names}) $GIVEN $PASSED)\" = '{stated} 1 2' ] || exit 1");
    scratch.write("class/a", format!("#!/bin/sh\r\n{test}\r\n{RIGHT}"));
    let options = ["--env", "GIVEN=1", "--env", "PASSED"];
    grade_with(&scratch, &options, &[("PASSED", "2"), ("SECRET", "3")]);
    assert_all(&scratch, 1, "accepted");
    scratch
        .run("grade set class --env PROMET_UNSET")
        .fails(2, "it is not set");
}

#[test]
fn a_small_stack_of_the_graders_fails_nobody_and_a_large_one_is_told() {
    let scratch = tiny_set();
    let test = "[ $(ulimit -s) = 8192 ] || exit 1";
    scratch.write("class/a", format!("#!/bin/sh\n{test}\n{RIGHT}"));
    for (stack, status) in [(2048, "accepted"), (16384, "crash")] {
        let script = format!("ulimit -S -s {stack}; \"$0\" grade set class --run-time 60");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_promet")])
            .current_dir(scratch.path(""))
            .output();
        let said = String::from_utf8(output.unwrap().stderr).unwrap();
        assert_eq!(
            said.contains("a stack of 16384 KiB"),
            stack == 16384,
            "{said}"
        );
        assert_all(&scratch, 1, status);
    }
}

#[test]
fn stress_runs_a_hand_in_as_grade_does() {
    let scratch = Scratch::new();
    let wrong = filtered("sed 's/^flip 2 .*/impossible/'");
    scratch.write(
        "p.zip",
        zipped(&[("generate", "#!/bin/sh\necho tree"), ("solve", &wrong)]),
    );
    let mut stress = scratch.command("stress --handin p.zip --shrink-time 0.01 --run-time 60");
    let output = stress
        .args(["--allow-read", env!("CARGO_BIN_EXE_promet")])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("The program starts in solve."));
    assert!(String::from_utf8_lossy(&output.stdout).contains("false-impossible"));
    scratch
        .write("a.c", "")
        .run("stress --handin a.c --build c=false")
        .fails(1, "a.c: the build failed");
    scratch
        .run("stress --handin absent")
        .fails(2, "absent: No such file");
    scratch
        .run("stress --no-sandbox -- true")
        .fails(2, "cannot be used with");
}

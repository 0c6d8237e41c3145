//! `solve --solver` and `prove --solver`.

use super::vault;
use crate::support::{Outcome, Scratch};
use crate::truth::{Plain, batch, from_clauses, steiner};
use std::fs;
use std::process::Command;
use std::time::Duration;

/// An honest solver with no proofs: promet itself, on the formula as a maze.
const HONEST: &str = r#"
answer=$("$PROMET" convert "$1" --from cnf --to script | "$PROMET" solve 2> /dev/null)
if [ "$answer" = impossible ]; then echo s UNSATISFIABLE; exit 20; fi
echo s SATISFIABLE; echo "v $(echo "$answer" | cut -d ' ' -f 3-) 0"; exit 10
"#;

/// Runs `arguments` with a solver that is the shell script `body`.
fn with_script(scratch: &Scratch, arguments: &str, body: &str, files: &str) -> Outcome {
    let promet = env!("CARGO_BIN_EXE_promet");
    scratch.write("my solver.sh", format!("PROMET='{promet}'\n{body}"));
    let command = format!("sh 'my solver.sh' {files}");
    scratch.run_with(&format!("{arguments} --solver"), &[&command])
}

#[test]
fn an_honest_solver_answers_alone_or_with_bfs() {
    let scratch = vault();
    let script = scratch.read("m.maze") + "config 0 1 1 check hack";
    scratch.write("m.maze", script);
    let answers = "trapped\nflip 2 2 3\nimpossible\nexit 5\nflip 0\n";
    let alone = with_script(&scratch, "solve m.maze --engine sat", HONEST, "{cnf}");
    assert_eq!(alone.ok(), answers);
    let both = with_script(&scratch, "solve m.maze --json", HONEST, "").ok();
    assert_eq!(both.matches(r#""engines":["sat","bfs"]"#).count(), 5);
}

#[test]
fn a_solver_that_fails_or_lies_gets_an_error_and_no_answer() {
    let scratch = Scratch::new();
    scratch.write("m.maze", "tree 2  2 2 0 0  config 0 0  hack");
    for (body, reason) in [
        (
            "echo s UNSATISFIABLE",
            "leads to `impossible`, but BFS says `flip 1 2`",
        ),
        ("echo s SATISFIABLE; echo v -1 -2 0", "its model is false"),
        ("echo s SATISFIABLE; echo v 1 -1 0", "is given both values"),
        (
            "echo s SATISFIABLE; echo v 99 0",
            "variable 99 is given a value",
        ),
        ("echo s SATISFIABLE", "it printed no model"),
        ("echo s SATISFIABLE; echo v one", "malformed at 2:3"),
        (
            "echo s UNSATISFIABLE; exit 10",
            "its exit code says SATISFIABLE",
        ),
        ("echo s UNKNOWN", "it gave up"),
        (
            "echo no licence >&2",
            "no `s` line\nIts standard error:\n    no licence",
        ),
        ("echo s UNSATISFIABLE; exit 1", "crashed"),
        ("kill -SEGV $$", "crashed"),
    ] {
        let outcome = with_script(&scratch, "solve m.maze", body, "{cnf}");
        assert_eq!(outcome.fails(2, reason).stdout, "");
    }
    scratch.write("open.maze", "tree 1  1 1 0 0  config 0  check");
    let liar = "echo s UNSATISFIABLE";
    with_script(&scratch, "solve open.maze --engine sat", liar, "").fails(2, "has a model");
}

#[test]
fn an_unproved_unsatisfiable_is_believed_only_under_engine_sat() {
    let scratch = Scratch::new();
    scratch.write("m.maze", "tree 2  2 2 0 0  config 0 0  hack");
    let liar = "echo s UNSATISFIABLE";
    let believed = with_script(&scratch, "solve m.maze --engine sat", liar, "{cnf}");
    assert_eq!(believed.ok(), "impossible\n");
    // BFS cannot finish this one, so there is nobody to agree.
    scratch.write("m.maze", steiner(4).script("hack any"));
    let doubted = with_script(&scratch, "solve m.maze --time-limit 1.5", liar, "{cnf}");
    assert_eq!(doubted.fails(4, "the time limit ran out").stdout, "");
}

#[test]
fn a_proof_that_is_missing_or_wrong_makes_no_certificate() {
    let scratch = Scratch::new();
    scratch.write("m.maze", "tree 2  2 2 0 0  config 0 0  hack");
    for (proof, reason) in [
        ("true", "wrote nothing to {proof}"),
        (": > $2", "ends without the empty clause"),
        ("echo 0 > $2", "It must be LRAT, not DRAT"),
        ("echo 50 0 1 2 0 > $2", "step 50 does not follow"),
        ("echo 50 0 -1 0 > $2", "step 50 is a RAT step"),
    ] {
        let body = format!("echo s UNSATISFIABLE; {proof}");
        for command in ["prove m.maze -o m.cert", "solve m.maze --engine sat"] {
            let outcome = with_script(&scratch, command, &body, "{cnf} {proof}");
            assert_eq!(outcome.fails(2, reason).stdout, "");
        }
        assert!(!scratch.path("m.cert").exists());
    }
}

#[test]
fn a_command_that_cannot_work_is_refused() {
    let scratch = vault();
    for (arguments, command, reason) in [
        (
            "solve m.maze",
            "no-such-solver {cnf}",
            "cannot run no-such-solver",
        ),
        ("solve m.maze", "cadical 'open", "not closed"),
        ("solve m.maze", " ", "expected a command"),
        (
            "solve m.maze --engine bfs",
            "true",
            "--engine bfs uses no solver",
        ),
        ("prove m.maze -o m.cert", "true {cnf}", "add {proof}"),
    ] {
        let outcome = scratch.run_with(&format!("{arguments} --solver"), &[command]);
        assert_eq!(outcome.fails(2, reason).stdout, "");
    }
}

/// Asserts that the solver which noted its process and its formula in `started` has left neither.
#[track_caller]
fn assert_nothing_is_left(scratch: &Scratch) {
    let started = scratch.read("started");
    let (process, formula) = started.trim().split_once(' ').unwrap();
    let probe = Command::new("sh")
        .args(["-c", &format!("kill -0 {process}")])
        .output();
    assert!(!probe.unwrap().status.success());
    assert!(!fs::exists(formula).unwrap());
}

#[test]
fn a_solver_that_hangs_is_ended_by_the_time_limit_or_a_signal() {
    const HANG: &str = "echo $$ $1 > starting; mv starting started; exec sleep 600";
    let scratch = vault();
    let outcome = with_script(&scratch, "solve m.maze --time-limit 2", HANG, "{cnf}");
    assert_eq!(
        outcome.fails(4, "the time limit ran out on task 1").stdout,
        ""
    );
    assert_nothing_is_left(&scratch);

    fs::remove_file(scratch.path("started")).unwrap();
    let mut command = scratch.command("solve m.maze --solver");
    let promet = command.arg("sh 'my solver.sh'").spawn().unwrap();
    while !scratch.path("started").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    let signal = format!("kill -TERM {}", promet.id());
    Command::new("sh").args(["-c", &signal]).status().unwrap();
    assert_eq!(promet.wait_with_output().unwrap().status.code(), Some(130));
    assert_nothing_is_left(&scratch);
}

#[test]
#[ignore = "needs a cadical that writes LRAT; run by .ci/run"]
fn cadical_s_proofs_become_certificates_that_pass_an_audit() {
    let (mut script, mut answers) = batch(0..40, &["check", "hack", "hack any"]);
    // Each model alone opens this one, so a solver has many hacks of one size to offer.
    let fork: Plain = from_clauses(200, &[(1..=200).rev().collect()]);
    script += &fork.script("hack");
    script += &steiner(3).script("hack 17");
    answers += "flip 1 1\nimpossible\n";
    let scratch = Scratch::new();
    scratch.write("m.maze", script);
    for options in ["", "--no-binary --phase=0"] {
        let solver = format!("cadical --lrat {options} {{cnf}} {{proof}}");
        let proved = scratch.run_with("prove m.maze -o m.cert --engine sat --solver", &[&solver]);
        assert_eq!(proved.ok(), answers);
        assert_eq!(scratch.run("audit m.maze m.cert").ok(), answers);
        let refuted = answers
            .lines()
            .filter(|a| a.starts_with(['f', 'i']) && *a != "flip 0");
        assert_eq!(
            scratch.read("m.cert").matches("\nproof\n").count(),
            refuted.count()
        );
    }
    for drat in ["cadical {cnf} {proof}", "cadical --no-binary {cnf} {proof}"] {
        let outcome = scratch.run_with("prove m.maze -o drat.cert --solver", &[drat]);
        outcome.fails(2, "its proof is refused");
    }
}

#[test]
fn clasp_s_exit_code_for_a_last_model_is_no_crash() {
    let scratch = Scratch::new();
    scratch.write("m.maze", "tree 1  1 2 0 0  config 0  check");
    let solver = "echo s SATISFIABLE; echo v -1 2 0; exit 30";
    let outcome = with_script(&scratch, "solve m.maze", solver, "{cnf}");
    assert_eq!(outcome.ok(), "trapped\n");
}

//! `verify --as solver`.

use super::vault;
use crate::support::{Scratch, snapshot};
use crate::truth::Plain;
use std::process::Command;

/// One room that needs model 2 flipped. Variables 1 to 3 are the flips, and 4 is the room.
const ROOM: &str = "tree 3  2 2 0 0  config 0 0 0  hack any  check  hack 1";

#[test]
fn each_claim_gets_its_verdict() {
    let scratch = Scratch::new();
    scratch.write("m.maze", ROOM);
    let mut verdicts = String::new();
    for (options, output, code) in [
        ("", "s SATISFIABLE\nv 1 2\nc more\nv -3 4 0", 0),
        ("", "SAT\n-1 2 -3 4 0", 0),
        ("", "s SATISFIABLE\nv -1 2 -3 0", 0),
        ("--strict", "s SATISFIABLE\nv -1 2 -3 0", 1),
        ("", "s SATISFIABLE\nv -1 2 -3", 1),
        ("", "s SATISFIABLE\nv -1 2 -3 -4 0", 1),
        ("", "s SATISFIABLE\nv 1 -2 -3 4 0", 1),
        ("", "s SATISFIABLE\nv -1 2 -2 4 0", 1),
        ("", "s SATISFIABLE\nv -1 2 -3 4 5 0", 1),
        ("", "s SATISFIABLE", 0),
        ("--strict", "s SATISFIABLE", 1),
        ("", "s UNSATISFIABLE", 1),
        ("", "o 2\no 1\ns OPTIMUM FOUND\nv 0101", 0),
        ("", "o 1\nv -x1 x2 -x3 x4\ns OPTIMUM FOUND", 0),
        ("", "s OPTIMUM FOUND\no 1", 0),
        ("", "s OPTIMUM FOUND\no 2", 1),
        ("", "s OPTIMUM FOUND", 1),
        ("", "o 2\ns OPTIMUM FOUND\nv 1101", 1),
        ("", "o 1\ns OPTIMUM FOUND\nv 1101", 1),
        ("", "o 2\ns SATISFIABLE\nv 1101", 0),
        ("", "s UNKNOWN", 1),
        ("", "", 1),
        ("", "s SATISFIABLE\nv 1 two 0", 1),
        ("--task 2", "s UNSATISFIABLE", 0),
        ("--task 2", "s UNSATISFIABLE\nv 1 0", 1),
        ("--task 2", "s SATISFIABLE", 1),
        ("--task 2", "s SATISFIABLE\nv -1 2 -3 4 0", 1),
        ("--task 3", "s SATISFIABLE\nv x1 x2 -x3 x4", 1),
        ("--task 3 --strict", "s SATISFIABLE\nv -x1 x2 -x3 x4", 0),
        ("--json", "s SATISFIABLE\nv 1 2 3 4 0", 0),
    ] {
        let outcome = scratch.feed(&format!("verify --as solver m.maze - {options}"), output);
        let verdict = outcome.fails(code, "").stdout;
        verdicts += format!("{output:?} {options}").trim_end();
        verdicts += &format!("\n    {verdict}");
    }
    snapshot("verify-solver", &verdicts);
}

#[test]
fn the_options_of_encode_say_which_formula_is_meant() {
    let scratch = vault();
    scratch.write("unsat", "s UNSATISFIABLE\n");
    scratch.write("sat", "s SATISFIABLE\nv -1 2 3 0\n");
    for (output, answer, code) in [
        ("unsat", "flip 2 2 3", 0),
        ("unsat", "flip 3 1 2 3", 1),
        ("sat", "flip 2 2 3", 1),
        ("sat", "impossible", 0),
    ] {
        let arguments = format!("verify --as solver m.maze {output} --task 2 --better-than");
        scratch.run_with(&arguments, &[answer]).fails(code, "");
    }
    scratch.write("two.maze", "tree 1  1 1 1 1 0 0 1 1 0 0  config 0  check");
    let within = |rooms| {
        scratch.run(&format!(
            "verify --as solver two.maze unsat --max-rooms {rooms}"
        ))
    };
    within(1).ok();
    within(2).fails(1, "");
    for (arguments, reason) in [
        ("verify m.maze unsat --task 2", "expected --as solver"),
        (
            "verify --as solver m.maze unsat --verified",
            "or --verified with",
        ),
        ("verify --as solver m.maze none", "cannot read none"),
        ("verify --as solver m.maze", "expected FILE and OUTPUT"),
    ] {
        scratch.run(arguments).fails(2, reason);
    }
}

#[test]
fn a_cost_needs_values_and_a_checks_rooms_may_be_left_out() {
    let scratch = vault();
    let dear = scratch.feed(
        "verify --as solver m.maze - --task 2",
        "o 999\ns SATISFIABLE\n",
    );
    assert!(
        dear.fails(1, "")
            .stdout
            .contains("no values show a model of cost 999")
    );
    let twice = "v x1 x2 x3 x4\nv -x1 x2 -x3 x4\ns SATISFIABLE\n";
    scratch.write("room.maze", ROOM);
    scratch.feed("verify --as solver room.maze -", twice).ok();
    scratch.write("open.maze", "tree 1  1 1 0 0  config 1  check");
    scratch
        .feed("verify --as solver open.maze -", "s SATISFIABLE\nv -1 0\n")
        .ok();
}

#[test]
#[ignore = "needs cadical, minisat, clasp and python-sat; run by .ci/run"]
fn real_solvers_are_right_and_are_caught_on_another_maze() {
    let scratch = Scratch::new();
    let mut caught = 0;
    for seed in 0..20 {
        let maze = Plain::small(seed);
        let task = 1 + seed % 3;
        scratch.write("m.maze", maze.script("hack\nhack any\ncheck"));
        let counter = ["sequential", "totalizer", "network"][seed as usize / 3 % 3];
        for file in ["m.cnf", "m.wcnf", "m.opb"] {
            let encode = format!("encode m.maze --task {task} --cardinality {counter} -o {file}");
            scratch.run(&encode).ok();
        }
        // With an entrance that leads nowhere, a model must be wrong.
        let mut sealed = maze.clone();
        sealed.rooms[0].2 = [1, 1];
        scratch.write("sealed.maze", sealed.script("hack\nhack any\ncheck"));
        for solver in [
            "cadical m.cnf",
            "minisat m.cnf",
            "minisat m.cnf result > /dev/null; cat result",
            "clasp m.cnf",
            "clasp m.opb",
            "clasp --quiet=0 m.opb",
            "python3 -m pysat.examples.rc2 -vv m.wcnf",
            "python3 -m pysat.examples.rc2 -vv --vnew m.wcnf",
        ] {
            let mut shell = Command::new("sh");
            shell.args(["-c", solver]).current_dir(scratch.path(""));
            let output = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            let verify = |file| {
                scratch.feed(
                    &format!("verify --as solver {file} - --task {task}"),
                    &output,
                )
            };
            let outcome = verify("m.maze");
            assert_eq!(
                outcome.code, 0,
                "seed {seed}, {solver}: {outcome:?}\n{output}"
            );
            let has_model = !outcome.stdout.starts_with("UNSAT");
            assert_eq!(verify("sealed.maze").code, i32::from(has_model), "{solver}");
            caught += usize::from(has_model);
        }
    }
    assert!(caught > 40, "{caught}");
}

#[test]
fn a_script_that_never_ends_is_left_at_the_time_limit() {
    let scratch = Scratch::new();
    scratch.write("unsat", "s UNSATISFIABLE\n");
    for command in ["verify --as solver - unsat", "draw -"] {
        let outcome = scratch.starve(&format!("{command} --time-limit 0.2"));
        outcome.fails(4, "the time limit ran out while reading");
    }
}

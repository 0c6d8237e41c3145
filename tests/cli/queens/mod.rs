mod certificates;

use crate::support::{Scratch, project, snapshot};
use std::fmt::Write;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Command;

/// Each command, with its input if it has one, above what it prints and its exit code.
fn transcript(cases: &[(&str, &str)]) -> String {
    let (scratch, mut text) = (Scratch::new(), String::new());
    for (arguments, input) in cases {
        let outcome = scratch.feed(&format!("queens {arguments}"), input);
        let input = if input.is_empty() {
            String::new()
        } else {
            format!(" <<< {input:?}")
        };
        writeln!(
            text,
            "$ promet queens {arguments}{input}\n{}{}[{}]\n",
            outcome.stdout, outcome.stderr, outcome.code
        )
        .unwrap();
    }
    text
}

#[test]
fn answers() {
    let cases = [
        "8",
        "3",
        "3 --all",
        "3 --count",
        "3 --all --json",
        "4 --all --picture",
        "4 --all --json",
        "5 --rooks 2-4 --place 1:2 --all",
        "10 --rooks 2,5 --place 1:3 --place 5:1 --picture",
        "4 --place 1:1,3:3 --picture",
        "8 --count --json",
        "25 --rooks all --count --json --engine bfs",
        "8 --engine sat --json",
        "30 --any --json",
        "900 --place 1:1,2:2",
        "900 --place 1:1,2:2 --count",
        "4 --prove -",
    ];
    snapshot(
        "queens-answers",
        &transcript(&cases.map(|arguments| (arguments, ""))),
    );
}

#[test]
fn refusals() {
    let cases = [
        "0",
        "1001",
        "-4",
        "8 --rooks 9",
        "8 --rooks 0",
        "8 --rooks 5-2",
        "8 --rooks 1-4294967295",
        "8 --place 3",
        "8 --place 1:9",
        "8 --place 1:2,1:3",
        "100",
        "100 --all",
        "201 --rooks all",
        "21 --count",
        "18 --rooks 1-9 --count",
        "35 --rooks all --count",
        "501 --dimacs",
        "201 --prove c",
        "8 --rooks all --all --prove c --engine bfs",
        "30 --count --prove c",
        "8 --prove c --svg ./c",
    ];
    snapshot(
        "queens-refusals",
        &transcript(&cases.map(|arguments| (arguments, ""))),
    );
    let scratch = Scratch::new();
    for clash in [
        "--all --count",
        "--all --svg a",
        "--prove a --audit b",
        "--dimacs --count",
        "--export a --prove b",
    ] {
        scratch
            .run(&format!("queens 8 {clash}"))
            .fails(2, "cannot be used with");
    }
    for clash in [
        "--audit a --svg b",
        "--audit a --engine sat",
        "--json --picture",
        "--verify a --picture",
    ] {
        scratch
            .run(&format!("queens 8 {clash}"))
            .fails(2, "cannot be used with");
    }
    scratch.run("queens 8 --export a").fails(2, "--audit");
    scratch
        .run("queens 8 --verify absent")
        .fails(2, "cannot read absent");
    scratch.run("queens 8 --verify .").fails(2, "cannot read .");
    assert_eq!(
        scratch
            .run("queens 8 --prove absent/c")
            .fails(2, "cannot write absent/c")
            .stdout,
        ""
    );
}

#[test]
fn verdicts() {
    let cases = [
        ("4 --verify -", "2 4 1 3"),
        ("4 --verify -", "3 1 4 2"),
        ("4 --verify - --json", "3 1 4 2"),
        ("4 --any --verify -", "3 1 4 2"),
        ("4 --verify -", "impossible"),
        ("4 --verify -", "2 4 3 1"),
        ("4 --verify - --json", "2 4 3 1"),
        ("4 --rooks 1,2 --verify -", "1 1 4 2"),
        ("4 --place 1:3 --verify -", "2 4 1 3"),
        ("4 --verify -", "1 3 0 2"),
        ("4 --verify -", "2 4 1"),
        ("4 --verify -", "2 4 1 3 1"),
        ("4 --verify -", "2 4 1 3\n3 1 4 2"),
        ("4 --verify -", "\n"),
        ("3 --verify -", "impossible 1"),
        ("4 --all --verify - --json", "3 1 4 2\n2 4 1 3"),
        ("4 --all --verify - --json", "3 1 4 2"),
        ("4 --all --verify -", "2 4 1 3\n\n2 4 1 3"),
        ("4 --all --verify - --json", "2 4 1 3\n2 4 1 3"),
        ("4 --all --verify - --json", "2 4 1 3\nx"),
        ("8 --count --verify -", "92"),
        ("8 --count --verify - --json", "12"),
        ("8 --count --verify -", "92 solutions"),
    ];
    snapshot("queens-verdicts", &transcript(&cases));
}

#[test]
fn formulas_and_their_growth() {
    let scratch = Scratch::new();
    snapshot(
        "queens-formula",
        &scratch
            .run("queens 4 --rooks 2,3 --place 1:2 --dimacs")
            .ok(),
    );
    let mut table = String::from("board                variables   clauses\n");
    for board in [
        "4",
        "8",
        "16",
        "16 --rooks 1-8",
        "16 --rooks all",
        "32",
        "33",
        "64",
        "64 --rooks 1-32",
        "128",
    ] {
        scratch.run(&format!("queens {board} --dimacs f.cnf")).ok();
        let formula = scratch.read("f.cnf");
        let (variables, clauses) = formula
            .lines()
            .find_map(|line| line.strip_prefix("p cnf ")?.split_once(' '))
            .unwrap();
        writeln!(table, "{board:<20}{variables:>10}{clauses:>10}").unwrap();
    }
    snapshot("queens-growth", &table);
}

#[test]
fn a_picture_as_svg() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch
            .run("queens 5 --rooks 2,3 --place 1:2 --svg b.svg")
            .ok()
            .lines()
            .count(),
        1
    );
    assert_eq!(
        scratch.run("queens 5 --rooks 2,3 --place 1:2 --svg -").ok(),
        scratch.read("b.svg")
    );
    snapshot("queens-svg", &scratch.read("b.svg"));
}

#[test]
fn a_short_list_for_a_large_board_is_told_a_solution_that_it_lacks() {
    let scratch = Scratch::new();
    for board in ["30", "100", "300 --rooks 5-90 --place 1:7"] {
        let mut list = scratch.run(&format!("queens {board} --any")).ok();
        for _ in 0..3 {
            let verdict = scratch
                .feed(
                    &format!("queens {board} --all --verify - --time-limit 60"),
                    &list,
                )
                .fails(1, "");
            let rows = verdict
                .stdout
                .strip_prefix("wrong: the solution ")
                .unwrap()
                .replace(" is missing", "");
            assert_eq!(
                scratch
                    .feed(&format!("queens {board} --any --verify -"), &rows)
                    .ok(),
                "correct\n"
            );
            assert!(!list.contains(&rows));
            list += &rows;
        }
    }
}

#[test]
fn a_time_limit_ends_the_wait_for_an_answer() {
    for question in ["8", "8 --count"] {
        Scratch::new()
            .starve(&format!("queens {question} --verify - --time-limit 0.1"))
            .fails(4, "while reading <stdin>");
    }
}

#[test]
fn a_closed_pipe_quietly_stops_a_list_that_would_never_end() {
    let scratch = Scratch::new();
    let mut child = scratch
        .command("queens 20 --rooks all --all --time-limit 60")
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        first.starts_with("1 2 3 4 ") && output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
#[ignore = "needs cadical; run by .ci/run"]
fn an_outside_solver_agrees_with_the_exported_formulas() {
    let scratch = Scratch::new();
    let cadical = |name: &str| {
        Command::new("cadical")
            .arg("-q")
            .arg(scratch.path(name))
            .output()
            .expect("cadical runs")
    };
    for (board, size) in [
        ("8 --rooks 2,5 --place 1:3", 8),
        ("40 --rooks 10-20 --place 3:7", 40),
    ] {
        scratch.run(&format!("queens {board} --dimacs f.cnf")).ok();
        let model = String::from_utf8(cadical("f.cnf").stdout).unwrap();
        let taken = model
            .split_whitespace()
            .filter_map(|word| word.parse::<u32>().ok())
            .filter(|v| (1..=size * size).contains(v));
        let rows: String = taken
            .map(|variable| format!("{} ", (variable - 1) % size + 1))
            .collect();
        assert_eq!(
            scratch
                .feed(&format!("queens {board} --any --verify -"), rows)
                .ok(),
            "correct\n"
        );
    }
    for question in ["3", "12", "7 --rooks 1,2 --all"] {
        scratch.run(&format!("queens {question} --prove c")).ok();
        scratch
            .run(&format!("queens {question} --audit c --export out"))
            .ok();
        assert_eq!(
            cadical("out/queens.cnf").status.code(),
            Some(20),
            "{question}"
        );
    }
}

#[test]
fn an_answer_with_no_second_opinion_says_so_once() {
    let scratch = Scratch::new();
    let lone = "bfs alone reached some or all of this answer; --engine both";
    for (arguments, input, note) in [
        ("11 --count", "", lone),
        ("11 --count --verify -", "2680", lone),
        ("13 --any", "", "local-search alone found this solution"),
        ("13 --any --engine sat", "", "local-search alone"),
    ] {
        let outcome = scratch.feed(&format!("queens {arguments}"), input);
        assert_eq!(outcome.fails(0, note).stderr.lines().count(), 1);
    }
    for arguments in ["8 --count", "11 --count --engine bfs", "11 --count --json"] {
        let outcome = scratch.run(&format!("queens {arguments}"));
        assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
    }
}

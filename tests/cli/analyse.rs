//! `promet analyse`, and `promet audit` of its certificates.

use crate::support::{Scratch, project};
use crate::truth::from_clauses;
use serde_json::{Value, json};
use std::fs;

const FORK: &str = "maze 3 3  1 1 2 2 3  2 2 2 0 0  3 3 2 0 0  config 0 0 0  check  hack";

fn json_of(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.run(arguments).ok()).unwrap()
}

#[test]
fn prints_the_parts_that_are_asked_for() {
    let scratch = Scratch::new();
    scratch.write("a.maze", FORK);
    let whole = json_of(&scratch, "analyze a.maze --json");
    let expected = json!({
        "task": 2, "hacks": [[1, 2], [1, 3]], "count": 2, "always": [1], "why": [1, 2, 3],
        "seal": [], "unknown": [], "enumerated": true,
        "engines": {
            "answer": ["sat", "bfs"], "hacks": ["sat", "bfs"], "why": ["sat", "bfs"],
            "seal": ["sat", "bfs"],
        },
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&whole[field], value, "{field}");
    }
    let short = json_of(&scratch, "analyse a.maze --json --only hacks --max 1");
    assert_eq!(short["hacks"], json!([[1, 2]]));
    assert_eq!(short.get("count"), Some(&Value::Null));
    assert_eq!(short["always"], json!([1]));
    assert!(
        ["why", "seal", "partial"]
            .iter()
            .all(|field| short.get(field).is_none())
    );
}

#[test]
fn refuses_what_it_cannot_analyse_or_write() {
    let scratch = Scratch::new();
    scratch.write("a.maze", FORK);
    scratch.write("check.maze", "tree 1  1 1 0 0  config 1  check");
    let cases = [
        ("a.maze --task 1", "only a hack can be analysed"),
        ("a.maze --task 3", "there is no task 3"),
        ("check.maze", "has no `hack`"),
        ("a.maze --only hack", "invalid value 'hack'"),
        ("a.maze --certificate a.maze", "is also an input"),
        ("a.maze --certificate -", "name a file"),
        ("a.maze --certificate missing/a.cert", "cannot write"),
    ];
    for (arguments, reason) in cases {
        scratch
            .run(&format!("analyse {arguments}"))
            .fails(2, reason);
    }
    assert_eq!(scratch.read("a.maze"), FORK);
}

#[test]
fn an_audit_refuses_a_maze_with_other_results() {
    let scratch = Scratch::new();
    scratch.write("a.maze", FORK);
    scratch.write("b.maze", FORK.replace("3 3 2 0 0", "3 2 2 0 0"));
    scratch.run("analyse a.maze --certificate a.cert").ok();
    assert!(scratch.run("audit a.maze a.cert").ok().contains("hacks: 2"));
    let refusal = scratch.run("audit b.maze a.cert");
    assert_eq!(refusal.fails(1, "rejected: a.cert: task 2").stdout, "");
}

#[test]
fn each_exported_claim_passes_an_ordinary_audit() {
    let scratch = Scratch::new();
    scratch.write("a.maze", FORK);
    scratch.run("analyse a.maze --export claims").ok();
    for (claim, answer) in [("hacks-3", "flip 1 3\n"), ("why-1", "impossible\n")] {
        let audit = format!("audit claims/{claim}.json claims/{claim}.cert");
        assert_eq!(scratch.run(&audit).ok(), answer);
    }
}

/// Resolution cannot show in any useful time that 15 pigeons do not fit 14 holes.
fn pigeonhole() -> Vec<Vec<isize>> {
    let holes = 14;
    let sits = |pigeon: isize, hole: isize| pigeon * holes + hole + 1;
    let mut clauses = Vec::new();
    for pigeon in 0..=holes {
        clauses.push((0..holes).map(|hole| sits(pigeon, hole)).collect());
        for (other, hole) in (0..pigeon).flat_map(|other| (0..holes).map(move |h| (other, h))) {
            clauses.push(vec![-sits(pigeon, hole), -sits(other, hole)]);
        }
    }
    clauses
}

#[test]
fn a_part_that_runs_out_of_time_is_unknown_and_never_confirmed() {
    let scratch = Scratch::new();
    scratch.write(
        "a.maze",
        from_clauses(210, &pigeonhole()).script("hack any"),
    );
    let stopped = scratch.run("analyse a.maze --time-limit 2 --certificate a.cert");
    let stopped = stopped.fails(4, "unknown: hacks, why\na hack needs at least ");
    assert_eq!(
        stopped.stdout,
        "hacks: unknown\nwhy: unknown\nseal: flip 0\n"
    );
    let audit = scratch.run("audit a.maze a.cert");
    assert_eq!(
        audit.fails(0, "nothing of hacks, why").stdout,
        "seal: flip 0\n"
    );
}

#[test]
fn a_list_that_runs_out_of_time_keeps_its_hacks_but_has_no_count() {
    // One model of each of 30 pairs, and model 61: a thousand million best hacks.
    let mut clauses = Vec::from_iter((1..=30).map(|pair| vec![2 * pair - 1, 2 * pair]));
    clauses.push(vec![61]);
    let scratch = Scratch::new();
    scratch.write("a.maze", from_clauses(61, &clauses).script("hack any"));
    let stopped = scratch.run("analyse a.maze --only hacks --max 2000000000 --time-limit 2 --json");
    let found: Value = serde_json::from_str(&stopped.fails(4, "unknown: hacks").stdout).unwrap();
    assert!(
        ["hacks", "count", "always"]
            .iter()
            .all(|field| found.get(field).is_none())
    );
    let first = Vec::from_iter((1..=61).step_by(2));
    assert_eq!(found["partial"]["hacks"][0], json!(first));
}

#[test]
fn follows_a_course() {
    let scratch = Scratch::new();
    scratch.write("c.toml", fs::read(project("examples/curso.toml")).unwrap());
    // Either of models 2 and 3 opens a way. The first hack persists, so the second needs no flip.
    scratch.write(
        "a.in",
        "MAPA 3 [1 1 [2 2 X X] [3 2 X X]] ESTADO ce ce ce FORZAR FORZAR ACABAR",
    );
    let first = json_of(
        &scratch,
        "analyse a.in --course c.toml --json --certificate a.cert",
    );
    assert_eq!(
        (&first["hacks"], &first["question"]),
        (&json!([[2], [3]]), &json!("hack 3"))
    );
    assert!(
        scratch
            .run("audit a.in a.cert --course c.toml")
            .ok()
            .contains("hacks: 2")
    );

    let second = json_of(&scratch, "analyse a.in --course c.toml --task 2 --json");
    assert_eq!(
        (&second["hacks"], &second["seal"]),
        (&json!([[]]), &json!([2]))
    );
    assert!(
        scratch
            .run("draw a.in --course c.toml --task 2")
            .ok()
            .contains("flip 0")
    );
    for (arguments, reason) in [
        (
            "analyse a.in --task 2 --certificate b.cert",
            "follows a hack whose flips persist",
        ),
        ("analyse a.in --certificate c.toml", "is also an input"),
        ("draw a.in --format svg -o c.toml", "is also an input"),
    ] {
        scratch
            .run(&format!("{arguments} --course c.toml"))
            .fails(2, reason);
    }
}

#[test]
fn a_large_maze_has_a_certified_analysis() {
    let scratch = Scratch::new();
    let recipe = "generate --shape cyclic --rooms 1500 --models 40 --outcome impossible --seed 1";
    scratch.write("a.maze", scratch.run(recipe).ok());
    let found = json_of(&scratch, "analyse a.maze --json --certificate a.cert");
    assert_eq!(found["enumerated"], false);
    assert_ne!(found["why"], json!([]));
    assert_eq!(found["engines"]["why"], json!(["sweep"]));
    scratch
        .run("analyse a.maze --only why")
        .fails(0, "only one engine chose `why` (sweep)");
    assert!(
        scratch
            .run("audit a.maze a.cert")
            .ok()
            .contains("why: room")
    );
}

#[test]
fn other_commands_give_the_reason_too() {
    let scratch = Scratch::new();
    scratch.write("a.maze", FORK);
    scratch.write("a.out", "trapped\nflip 1 1\n");
    let verdict = scratch.run("verify a.maze a.out").fails(1, "").stdout;
    let reason = "(no hack of at most 1 flip works: every way out passes room 1; \
                  room 1 needs model 1 flipped, and every way on from it passes room 2 or 3; \
                  room 2 needs model 2 flipped, which makes 2 flips; \
                  room 3 needs model 3 flipped, which makes 2 flips)";
    assert!(verdict.contains(reason), "{verdict}");

    let solved = scratch.run("solve a.maze --explain --json").ok();
    let hack: Value = serde_json::from_str(solved.lines().last().unwrap()).unwrap();
    assert_eq!(hack["explanation"]["why"], json!([1, 2, 3]));

    let marks = |task: u32| {
        let picture = scratch.run(&format!("draw a.maze --task {task}")).ok();
        picture.matches("pm-why").count()
    };
    assert_eq!([marks(1), marks(2)], [0, 3]);
}

#[test]
fn stored_certificates_still_pass() {
    let scratch = Scratch::new();
    for name in ["shut", "open"] {
        for ending in ["maze", "cert", "ans"] {
            let stored = project(&format!("tests/fixtures/analysis-v1/{name}.{ending}"));
            scratch.write(&format!("a.{ending}"), fs::read(stored).unwrap());
        }
        assert_eq!(
            scratch.run("audit a.maze a.cert").ok(),
            scratch.read("a.ans")
        );
    }
}

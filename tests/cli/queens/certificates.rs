//! `promet queens --prove` and `--audit`.

use super::*;

#[test]
fn an_audit_prints_what_the_search_printed() {
    let scratch = Scratch::new();
    for question in [
        "8",
        "3",
        "3 --count",
        "7 --rooks 1,2 --all",
        "6 --count",
        "60 --any",
        "40 --rooks 1-36",
    ] {
        let answer = scratch.run(&format!("queens {question}")).ok();
        assert_eq!(
            scratch.run(&format!("queens {question} --prove c")).ok(),
            answer
        );
        assert_eq!(
            scratch.run(&format!("queens {question} --audit c")).ok(),
            answer
        );
        assert_eq!(
            scratch
                .feed(&format!("queens {question} --verify -"), answer)
                .ok(),
            "correct\n"
        );
    }
    let rejected = scratch
        .run("queens 40 --audit c --export out")
        .fails(1, "rejected: c: rooks (line 3): it is for another board");
    assert!(rejected.stdout.is_empty() && !scratch.path("out").exists());
    scratch
        .run("queens 40 --rooks 1-36 --audit c --export out")
        .ok();
    assert!(scratch.read("out/queens.cnf").starts_with("p cnf "));
    assert!(
        scratch
            .read("c")
            .ends_with(&format!("proof\n{}end\n", scratch.read("out/queens.lrat")))
    );
    scratch.write("queens.lrat", scratch.read("c"));
    scratch
        .run("queens 40 --rooks 1-36 --audit queens.lrat --export .")
        .fails(2, "is also an input");
    scratch
        .write("later", "promet-certificate queens 2")
        .run("queens 8 --audit later")
        .fails(2, "needs a later release");
}

#[test]
fn an_audit_builds_no_formula_beyond_the_provers_limit() {
    let audit = |size: u32| {
        let certificate =
            format!("promet-certificate queens 1 board {size} rooks 0 pins 0 impossible proof end");
        Scratch::new().feed(&format!("queens {size} --audit -"), certificate)
    };
    audit(200).fails(1, "proof (line 1)");
    audit(201).fails(1, "a certificate with a proof is limited to 200 columns");
}

#[test]
fn an_export_names_the_files_left_from_another() {
    let scratch = Scratch::new();
    scratch.run("queens 6 --prove first").ok();
    scratch.run("queens 6 --any --prove any").ok();
    for _ in 0..2 {
        assert_eq!(
            scratch
                .run("queens 6 --audit first --export out")
                .fails(0, "")
                .stderr,
            ""
        );
    }
    scratch
        .write("out/task-1.cnf", "older")
        .write("out/notes.txt", "");
    scratch
        .run("queens 6 --audit first --export out")
        .fails(0, "holds 1 file not from this export: task-1.cnf\n");
    scratch
        .run("queens 6 --any --audit any --export out")
        .fails(0, ": queens.cnf, queens.lrat, task-1.cnf\n");
    assert_eq!(scratch.read("out/task-1.cnf"), "older");
}

#[test]
fn version_1_certificates_still_hold() {
    let ladders: Vec<String> = (1..=32)
        .chain([34, 36, 33, 35])
        .map(|row| row.to_string())
        .collect();
    for (name, question, answer) in [
        ("first", "8", "1 5 8 6 3 7 2 4"),
        ("all", "6 --count", "4"),
        ("impossible", "6 --rooks 2 --place 1:1", "impossible"),
        ("any", "4 --any", "2 4 1 3"),
        ("ladders", "36 --rooks 1-32", &ladders.join(" ")),
    ] {
        let certificate =
            fs::read(project(&format!("tests/fixtures/queens-v1/{name}.cert"))).unwrap();
        assert_eq!(
            Scratch::new()
                .feed(&format!("queens {question} --audit -"), certificate)
                .ok()
                .trim(),
            answer
        );
    }
}

#[test]
fn a_time_limit_tells_what_is_known_and_keeps_an_older_certificate() {
    let scratch = Scratch::new();
    let stopped = scratch
        .run("queens 20 --count --time-limit 0.3")
        .fails(4, "the time limit ran out; ");
    assert_eq!(stopped.stdout, "");
    scratch
        .write("c", "older")
        .run("queens 34 --prove c --time-limit 0.1")
        .fails(4, "the time limit ran out; ");
    assert_eq!(scratch.read("c"), "older");
}

#[test]
fn an_audit_keeps_its_time_limit() {
    let outcome = Scratch::new().starve("queens 8 --audit - --time-limit 0.05");
    outcome.fails(4, "nothing is confirmed");
}

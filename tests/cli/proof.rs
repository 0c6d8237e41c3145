use crate::support::{Scratch, project, snapshot};
use crate::truth::{Plain, batch, from_clauses, steiner};
use std::fs;

const COMMANDS: [&str; 4] = ["hack", "check", "hack 1", "hack any"];

#[test]
fn what_is_proved_is_audited_and_the_certificate_never_varies() {
    let (scratch, (script, answers)) = (Scratch::new(), batch(0..150, &COMMANDS));
    scratch.write("m.maze", &script);
    assert_eq!(scratch.run("prove m.maze -o m.cert").ok(), answers);
    assert_eq!(scratch.run("audit m.maze m.cert").ok(), answers);
    for engine in ["sat", "bfs"] {
        scratch
            .feed(&format!("prove - -o again.cert --engine {engine}"), &script)
            .ok();
        assert!(
            scratch.read("again.cert") == scratch.read("m.cert"),
            "{engine}"
        );
    }
    assert_eq!(
        scratch
            .feed(
                "audit m.maze -",
                scratch.read("m.cert").replace('\n', "\r\n")
            )
            .ok(),
        answers
    );
}

/// These files must never be regenerated: they stand for the certificates that users have stored.
#[test]
fn stored_certificates_are_still_confirmed() {
    let scratch = Scratch::new();
    for name in [
        "v1/contradiction",
        "v1/cover",
        "v1/long-count",
        "v1/paths",
        "v1/vault",
        "v1/walk",
        "v2/triangle",
    ] {
        let stored = |extension| {
            let path = project(&format!("tests/fixtures/maze-{name}.{extension}"));
            fs::read_to_string(path).unwrap()
        };
        scratch.write("m.maze", stored("maze"));
        scratch.write("m.cert", stored("cert"));
        assert_eq!(
            scratch.run("audit m.maze m.cert").ok(),
            stored("ans"),
            "{name}"
        );
    }
}

#[test]
fn the_formula_behind_a_version_1_certificate() {
    let scratch = Scratch::new();
    let stored = |extension| {
        fs::read(project(&format!(
            "tests/fixtures/maze-v1/vault.{extension}"
        )))
        .unwrap()
    };
    scratch
        .write("m.maze", stored("maze"))
        .write("m.cert", stored("cert"))
        .run("audit m.maze m.cert --export out/proofs")
        .ok();
    let mut files: Vec<_> = fs::read_dir(scratch.path("out/proofs"))
        .unwrap()
        .map(|file| file.unwrap().file_name())
        .collect();
    files.sort();
    assert_eq!(
        files,
        ["task-2.cnf", "task-2.lrat", "task-3.cnf", "task-3.lrat"]
    );
    snapshot(
        "rivals",
        &(scratch.read("out/proofs/task-2.cnf") + "\n" + &scratch.read("out/proofs/task-2.lrat")),
    );
}

#[test]
fn a_rejected_certificate_prints_and_exports_nothing() {
    let scratch = Scratch::new();
    scratch
        .write("m.maze", "tree 1  1 2 0 0  config 0 hack check")
        .run("prove m.maze -o m.cert")
        .ok();
    scratch.write("m.maze", "tree 1  1 2 0 0  config 0 hack config 1 check");
    let outcome = scratch
        .run("audit m.maze m.cert --export proofs")
        .fails(1, "rejected: m.cert: task 2, region (line ");
    assert_eq!(
        (outcome.stdout.as_str(), scratch.path("proofs").exists()),
        ("", false)
    );
    scratch
        .run("audit m.maze m.maze")
        .fails(1, "expected `promet-certificate maze`, found `tree`");
    scratch
        .run("audit m.cert m.cert")
        .fails(2, "m.cert:1:1: expected a command");
    scratch
        .run("audit m.cert m.maze")
        .fails(2, "m.cert:1:1: expected a command");
    scratch
        .run("audit m.maze none.cert")
        .fails(2, "cannot read none.cert");
    scratch
        .run("audit - -")
        .fails(2, "cannot both be standard input");
    scratch
        .write("m.cert", "promet-certificate maze 3")
        .run("audit m.maze m.cert")
        .fails(2, "format version 3");
}

#[test]
fn a_failed_proof_loses_nothing() {
    let (scratch, script) = (Scratch::new(), "tree 1  1 2 0 0  config 0 hack");
    scratch
        .write("m.maze", script)
        .write("m.cert", "earlier work");
    scratch
        .feed("prove - -o m.cert", format!("{script} check chek"))
        .fails(2, "expected a command");
    scratch
        .feed(
            "prove - -o m.cert --time-limit 0.2",
            steiner(4).script("hack any"),
        )
        .fails(4, "time limit");
    scratch
        .run("prove m.maze -o ./m.maze")
        .fails(2, "is also an input");
    scratch
        .run("prove m.maze -o -")
        .fails(2, "name a file for the certificate");
    assert_eq!(
        scratch
            .run("prove m.maze -o missing/m.cert")
            .fails(2, "cannot write missing/m.cert")
            .stdout,
        ""
    );
    assert_eq!(
        (scratch.read("m.maze"), scratch.read("m.cert")),
        (script.into(), "earlier work".into())
    );
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn how_the_formulas_of_certificates_grow() {
    let scratch = Scratch::new();
    let measure = |label: String, maze: &Plain| {
        let answer = scratch
            .write("m.maze", maze.script("hack any"))
            .run("prove m.maze -o m.cert --lrat")
            .ok();
        scratch.run("audit m.maze m.cert --export .").ok();
        let cuts = scratch.read("m.cert").matches("\ncut ").count();
        let (flips, header) = (
            answer.split(' ').nth(1).unwrap(),
            scratch.read("task-1.cnf"),
        );
        format!(
            "{label:<12} {flips:>4} flips {cuts:>5} cuts   {}\n",
            header.lines().next().unwrap()
        )
    };
    let covers = [1, 2, 3].map(|dimension| {
        measure(
            format!("{} points", 3_u32.pow(dimension)),
            &steiner(dimension),
        )
    });
    snapshot("cuts-growth", &covers.concat());
    // Each flip is one of a pair, and each pair is a group, so little but the order is left.
    let pairs = |count: isize| {
        from_clauses(
            2 * count as usize,
            &Vec::from_iter((1..=count).map(|pair| vec![2 * pair - 1, 2 * pair])),
        )
    };
    snapshot(
        "order-growth",
        &[2, 20, 200]
            .map(|count| measure(format!("{count} pairs"), &pairs(count)))
            .concat(),
    );
}

#[test]
#[cfg(target_os = "linux")]
fn writing_to_standard_output_by_name_keeps_the_file_behind_it() {
    let scratch = Scratch::new();
    scratch
        .write("m.maze", "tree 1  1 2 0 0  config 0 check")
        .write("log", "earlier\n");
    let log = fs::OpenOptions::new()
        .append(true)
        .open(scratch.path("log"))
        .unwrap();
    assert!(
        scratch
            .command("prove m.maze -o /dev/stdout")
            .stdout(log)
            .status()
            .unwrap()
            .success()
    );
    assert!(
        scratch
            .read("log")
            .starts_with("earlier\ntrapped\npromet-certificate")
    );
}

#[test]
fn a_cover_has_one_certificate_on_any_number_of_threads() {
    let scratch = Scratch::new();
    scratch.write("m.maze", steiner(3).script("hack any hack 17"));
    let certificates = ["1", "3"].map(|threads| {
        let mut command = scratch.command("prove m.maze -o m.cert");
        assert!(
            command
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        scratch.read("m.cert")
    });
    assert!(certificates[0] == certificates[1] && certificates[0].contains("\nbound "));
    assert!(
        scratch
            .run("audit m.maze m.cert")
            .ok()
            .ends_with("\nimpossible\n")
    );
}

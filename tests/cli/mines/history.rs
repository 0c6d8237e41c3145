//! Listing, filtering and replaying the stored runs.

use super::stored::{files, history, ids, sql, with_version_1};
use super::{RUN, UNPROVED_RUN, object, objects};
use crate::support::{Scratch, snapshot};

#[test]
fn a_version_1_database_is_listed_replayed_and_extended() {
    let scratch = with_version_1();
    let shown = [
        "",
        "--replay 2",
        "--replay 3",
        "--replay 4",
        "--id 3 --json",
    ]
    .map(|options| {
        format!(
            "$ promet mines history {options}\n{}",
            history(&scratch, options)
        )
    });
    snapshot("mines-history", &shown.join("\n"));
    assert_eq!(object(&scratch.run(RUN).ok())["id"], 5);
    assert_eq!(
        scratch
            .feed("mines verify -", history(&scratch, "--json"))
            .ok()
            .matches(": valid")
            .count(),
        5
    );
}

#[test]
fn a_run_comes_back_exactly_as_it_was_printed() {
    let scratch = Scratch::new();
    let printed =
        [0, 1 << 63, u64::MAX].map(|seed| scratch.run(&format!("{RUN} --seed {seed}")).ok());
    assert_eq!(object(&printed[2])["seed"], u64::MAX);
    assert_eq!(history(&scratch, "--json"), printed.concat());
    assert_eq!(history(&scratch, "--replay 2 --json"), printed[1]);
}

#[test]
fn filters_combine() {
    let scratch = with_version_1();
    for (options, wanted) in [
        ("--robot person", &[4][..]),
        ("--level hunt", &[2, 3, 4]),
        ("--level hunt --size 4", &[4]),
        ("--mines 4", &[3]),
        ("--seed 18446744073709551615", &[2]),
        ("--seed 1 --last 1", &[4]),
        ("--last 2", &[3, 4]),
        ("--since 2026-12-23 --before 2026-12-25", &[2, 3]),
        ("--since 2026-12-24T06:00", &[4]),
        ("--since 2026-12-24T06:00Z", &[3, 4]),
        ("--size 20", &[]),
    ] {
        assert_eq!(ids(&scratch, options), wanted, "{options}");
    }
    scratch
        .run("mines history --db runs.db --replay 9")
        .fails(2, "has no run 9");
    scratch
        .run("mines history --db runs.db --replay 1 --size 4")
        .fails(2, "cannot be used with");
    scratch
        .run("mines history --db runs.db --since 01/02/2026")
        .fails(2, "such as 2026-03-01");
}

#[test]
fn listing_creates_no_database() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch
            .run("mines history --db runs.db")
            .fails(0, "runs.db does not exist")
            .stdout,
        ""
    );
    assert!(files(&scratch).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_database_is_in_the_data_folder_and_any_other_name_is_a_file() {
    let scratch = Scratch::new();
    let run = RUN.replace("--db runs.db", "");
    let printed = scratch.run(&run).ok();
    assert!(scratch.path("data/promet/mines.db").is_file());
    assert_eq!(scratch.run("mines history --json").ok(), printed);
    for name in [":memory:", "file:runs?mode=memory", "new/folder/runs.db"] {
        let printed = scratch.run(&format!("{run} --db {name}")).ok();
        assert!(scratch.path(name).is_file());
        assert_eq!(
            scratch
                .run(&format!("mines history --json --db {name}"))
                .ok(),
            printed
        );
    }
}

#[test]
fn a_stored_bound_that_cannot_be_confirmed_is_not_repeated() {
    let scratch = Scratch::new();
    let printed = scratch.run(UNPROVED_RUN).ok();
    assert_eq!(object(&printed)["shortest"], false);
    assert_eq!(history(&scratch, "--json"), printed);
    sql(&scratch, "UPDATE runs SET lower_bound = moves");
    assert_eq!(history(&scratch, "--json"), printed);
}

#[test]
fn a_redirected_standard_error_gets_no_terminal_escapes() {
    let scratch = with_version_1();
    let play = "mines play --size 4 --mines 1 --level hunt --db runs.db";
    for command in [
        "mines history --db runs.db --replay 2",
        &format!("{RUN} --watch"),
        play,
    ] {
        let stderr = scratch.run(command).stderr;
        assert!(!stderr.contains(['\r', '\x1b']), "{command}: {stderr:?}");
    }
}

#[test]
fn a_damaged_run_is_reported_and_the_others_are_listed() {
    for (change, reason) in [
        (
            "UPDATE runs SET score = 1000 WHERE id = 2",
            "its route does not give the recorded result",
        ),
        (
            "UPDATE runs SET lower_bound = 21 WHERE id = 2",
            "its route is shorter than its lower bound",
        ),
        (
            "UPDATE runs SET lower_bound = moves, player = 'optimal' WHERE id = 2",
            "a route of ",
        ),
        (
            "UPDATE runs SET lower_bound = 1 WHERE id = 2",
            "a run has a lower bound exactly if",
        ),
        (
            "UPDATE runs SET seed = '5' WHERE id = 2",
            "its seed does not lay its mines",
        ),
        (
            "UPDATE runs SET route = 'U' WHERE id = 2",
            "a move cannot be made: it leaves the field",
        ),
        (
            "UPDATE runs SET size = 99 WHERE id = 2",
            "the size must be from 4 to 20",
        ),
        (
            "UPDATE runs SET player = 'ghost' WHERE id = 2",
            "its player is unknown",
        ),
        (
            "UPDATE explosions SET microseconds = -1 WHERE run = 2",
            "a time is negative",
        ),
        (
            "DELETE FROM explosions WHERE run = 2 AND number = 1",
            "its route does not give the recorded result",
        ),
    ] {
        let scratch = with_version_1();
        sql(&scratch, change);
        let outcome = scratch
            .run("mines history --db runs.db --json")
            .fails(2, &format!("run 2 is damaged: {reason}"));
        assert_eq!(objects(&outcome.stdout).len(), 3);
    }
}

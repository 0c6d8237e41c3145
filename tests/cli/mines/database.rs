//! The database under other writers, crashes and strangers' files.

use super::stored::{files, history, ids, sql, with_version_1};
use super::{RUN, object, objects};
use crate::support::Scratch;
use rusqlite::Connection;
use std::time::{Duration, Instant};
use std::{fs, thread};

#[test]
fn processes_that_write_at_once_lose_no_run() {
    // The database does not exist yet, so they also race to create it.
    let scratch = Scratch::new();
    let children: Vec<_> = (0..24)
        .map(|seed| {
            scratch
                .command(&format!("{RUN} --seed {seed}"))
                .spawn()
                .unwrap()
        })
        .collect();
    let outputs = children
        .into_iter()
        .map(|child| child.wait_with_output().unwrap());
    let outputs = outputs.inspect(|output| assert!(output.status.success(), "{output:?}"));
    let mut printed: Vec<_> = outputs
        .map(|output| object(str::from_utf8(&output.stdout).unwrap()))
        .collect();
    printed.sort_by_key(|run| run["id"].as_i64());
    assert_eq!(objects(&history(&scratch, "--json")), printed);
}

#[test]
fn a_writer_waits_for_another() {
    let scratch = with_version_1();
    let other = Connection::open(scratch.path("runs.db")).unwrap();
    other
        .execute_batch("BEGIN EXCLUSIVE; DELETE FROM runs WHERE id = 1")
        .unwrap();
    let mut child = scratch.command(RUN).spawn().unwrap();
    thread::sleep(Duration::from_millis(300));
    assert!(child.try_wait().unwrap().is_none());
    other.execute_batch("COMMIT").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(ids(&scratch, ""), [2, 3, 4, 5]);
}

#[test]
fn a_kill_in_mid_write_loses_no_finished_run() {
    let scratch = with_version_1();
    let before = history(&scratch, "--json");
    // At the third mine, this spoils the old runs, overflows SQLite's cache into the file, and
    // never ends.
    sql(
        &scratch,
        "CREATE TABLE ballast (weight BLOB);
         CREATE TRIGGER stall AFTER INSERT ON explosions WHEN new.number = 3 BEGIN
             UPDATE runs SET route = '';
             INSERT INTO ballast VALUES (randomblob(8000000));
             SELECT (WITH RECURSIVE ones(n) AS (SELECT 1 UNION ALL SELECT n FROM ones)
                     SELECT count(*) FROM ones);
         END",
    );
    let size = || fs::metadata(scratch.path("runs.db")).unwrap().len();
    let (mut child, start) = (scratch.command(RUN).spawn().unwrap(), Instant::now());
    while size() < 4_000_000
        && child.try_wait().unwrap().is_none()
        && start.elapsed() < Duration::from_secs(60)
    {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"");
    assert!(
        size() >= 4_000_000 && scratch.path("runs.db-journal").exists(),
        "the kill missed the write"
    );

    assert_eq!(history(&scratch, "--json"), before);
    sql(&scratch, "DROP TRIGGER stall");
    scratch.run(RUN).ok();
    assert_eq!(ids(&scratch, ""), [1, 2, 3, 4, 5]);
}

#[test]
fn a_run_that_cannot_be_stored_is_still_printed() {
    let scratch = with_version_1();
    sql(
        &scratch,
        "CREATE TRIGGER refuse AFTER INSERT ON explosions
         BEGIN SELECT RAISE(ABORT, 'no room'); END",
    );
    let run = object(
        &scratch
            .run(RUN)
            .fails(2, "cannot use runs.db: no room")
            .stdout,
    );
    assert!(run["id"].is_null() && run["score"] == 100);
    assert_eq!(ids(&scratch, ""), [1, 2, 3, 4]);
}

fn refused(scratch: &Scratch, reason: &str) {
    // Every reader of a write-ahead log rebuilds its index, which holds no data.
    let files = |scratch| {
        let mut all = files(scratch);
        all.remove(std::ffi::OsStr::new("runs.db-shm"));
        all
    };
    let before = files(scratch);
    for command in [RUN, "mines history --db runs.db"] {
        assert_eq!(scratch.run(command).fails(2, reason).stdout, "");
        assert!(files(scratch) == before, "{command} changed a file");
    }
}

/// The files as a crash after `script` would leave them.
fn crashed(live: Scratch, script: &str) -> Scratch {
    let (owner, copy) = (
        Connection::open(live.path("runs.db")).unwrap(),
        Scratch::new(),
    );
    owner.execute_batch(script).unwrap();
    files(&live)
        .iter()
        .for_each(|(name, content)| _ = copy.write(name.to_str().unwrap(), content));
    copy
}

#[test]
fn a_crashed_database_is_judged_by_its_log_and_left_untouched() {
    let (newer, foreign) = (
        "schema version 2, which needs a later release",
        "not a promet database",
    );
    let logged =
        |live, script: &str| crashed(live, &format!("PRAGMA journal_mode = WAL; {script}"));
    refused(
        &logged(
            with_version_1(),
            "DELETE FROM explosions; PRAGMA user_version = 2",
        ),
        newer,
    );
    refused(
        &logged(with_version_1(), "PRAGMA application_id = 7"),
        foreign,
    );
    refused(
        &logged(Scratch::new(), "CREATE TABLE notes (line)"),
        foreign,
    );
    assert_eq!(
        ids(
            &logged(
                with_version_1(),
                "CREATE TABLE notes (line); DELETE FROM runs WHERE id = 1"
            ),
            ""
        ),
        [2, 3, 4]
    );
}

#[test]
fn a_torn_last_frame_of_the_log_loses_only_its_own_transaction() {
    let script = "PRAGMA journal_mode = WAL; DELETE FROM runs WHERE id = 1;
                  BEGIN; DELETE FROM runs WHERE id = 2; CREATE TABLE notes (line); COMMIT;
                  PRAGMA user_version = 1";
    // The last frame is the header's page, in a transaction of its own.
    for (lost, zeroed) in [(1, 0), (4050, 0), (0, 4096), (0, 4030), (4200, 0)] {
        let scratch = crashed(with_version_1(), script);
        let mut log = fs::read(scratch.path("runs.db-wal")).unwrap();
        let length = log.len() - lost;
        log.truncate(length);
        log[length - zeroed..].fill(0);
        scratch.write("runs.db-wal", log);
        let kept: &[i64] = if lost > 4120 { &[2, 3, 4] } else { &[3, 4] };
        assert_eq!(ids(&scratch, ""), kept, "{lost} lost, {zeroed} zeroed");
        assert_eq!(object(&scratch.run(RUN).ok())["id"], 5);
    }
}

#[test]
fn a_database_restored_from_a_dump_is_read_and_extended() {
    let dumped = || {
        let scratch = with_version_1();
        sql(
            &scratch,
            "PRAGMA application_id = 0; PRAGMA user_version = 0",
        );
        scratch
    };
    let scratch = dumped();
    let before = files(&scratch);
    assert_eq!(
        history(&scratch, "--json"),
        history(&with_version_1(), "--json")
    );
    assert!(files(&scratch) == before);
    scratch.run(RUN).ok();
    assert_eq!(ids(&scratch, ""), [1, 2, 3, 4, 5]);
    let database = Connection::open(scratch.path("runs.db")).unwrap();
    let version = database.pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!(version, Ok(1));

    let other_columns = dumped();
    sql(&other_columns, "ALTER TABLE runs ADD COLUMN later TEXT");
    refused(&other_columns, "not a promet database");
}

#[test]
fn a_time_limit_ends_the_wait_for_a_lock() {
    let scratch = with_version_1();
    let other = Connection::open(scratch.path("runs.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    scratch
        .run(&format!("{RUN} --time-limit 0.2"))
        .fails(4, "the time limit ran out while runs.db was locked");
}

#[test]
fn a_foreign_or_newer_database_is_refused_untouched() {
    let newer = with_version_1();
    sql(&newer, "PRAGMA user_version = 2");
    refused(&newer, "schema version 2, which needs a later release");
    for script in [
        "CREATE TABLE runs (id)",
        "PRAGMA journal_mode = WAL; CREATE TABLE notes (line)",
        "PRAGMA user_version = 1",
        "PRAGMA application_id = 7",
    ] {
        let scratch = Scratch::new();
        sql(&scratch, script);
        refused(&scratch, "not a promet database");
    }
    for text in ["x", "SQLite format 3\0", &"my notes\n".repeat(100)] {
        refused(
            Scratch::new().write("runs.db", text),
            "not a promet database",
        );
    }
    Scratch::new()
        .run("mines history --db .")
        .fails(2, "not a promet database");
}

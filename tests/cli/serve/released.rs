//! Programs that were written against the released routes keep working.

use super::Server;
use crate::support::project;
use serde_json::{Value, json};
use std::fs;

/// Stands in the recording for a value that may differ, such as a time or a drawing.
const ANY: &str = "(any)";
/// Stands in a recorded request for the `version` of the last reply that had one.
const VERSION: &str = "(version)";

/// Whether `now` says all that `released` said. An object may have gained fields.
fn covers(now: &Value, released: &Value) -> bool {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => released
            .iter()
            .all(|(name, old)| now.get(name).is_some_and(|new| covers(new, old))),
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len() && now.iter().zip(released).all(|(a, b)| covers(a, b))
        }
        _ => now == released || (released == ANY && !now.is_null()),
    }
}

/// The recording is of the released binary, on a database with two damaged runs. Never adapt it.
#[test]
fn every_route_answers_as_it_was_recorded() {
    let server = Server::start();
    let fixture = |name| fs::read_to_string(project(&format!("tests/fixtures/{name}"))).unwrap();
    let damage = "UPDATE runs SET score = 1 WHERE id = 1;
                  UPDATE runs SET lower_bound = moves, player = 'optimal' WHERE id = 2";
    rusqlite::Connection::open(server.scratch.path("runs.db"))
        .unwrap()
        .execute_batch(&(fixture("mines-v1.sql") + damage))
        .unwrap();

    let mut version = String::new();
    for line in fixture("released-routes.jsonl").lines() {
        let recorded: Value = serde_json::from_str(&line.replace(VERSION, &version)).unwrap();
        let route = recorded["route"].as_str().unwrap();
        let reply = server.call(route, recorded["request"].clone());
        assert_eq!(reply.status, recorded["status"], "{line}\n{reply:?}");
        if reply.status != 200 {
            continue;
        }
        let now = reply.ok();
        assert!(covers(&now, &recorded["reply"]), "{line}\n{now}");
        if let Some(new) = now["version"].as_str() {
            version = new.into();
        }
    }
}

#[test]
fn clients_are_read_a_line_at_a_time_and_never_in_another_order() {
    let text = "Surname;Name;Phone;Age\n\"Ana\nMaría\";Sá;1;2\nLuis, Gil, 3, 4";
    let lines = Server::start().call("clients/read", json!({"text": text}));
    let client = json!({"name": "Luis", "surname": "Gil", "phone": "3", "age": "4"});
    let wanted = json!([
        {"problem": "the heading's order is not name, surname, phone, age"},
        {"problem": "a double quote is not closed"},
        {"text": "María\";Sá;1;2"},
        {"client": client},
    ]);
    let lines = lines.ok();
    assert!(covers(&lines, &wanted), "{lines}");
}

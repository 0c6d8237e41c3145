//! Long solves, and games whose mines must stay hidden.

use super::{Reply, Server};
use serde_json::{Value, json};

/// Counting 20 queens takes hours.
fn twenty_queens() -> Value {
    json!({"columns": vec![json!({"rook": false}); 20]})
}

/// A hack that would have to seat 21 pigeons in 20 holes.
fn pigeons() -> Value {
    let (holes, mut clauses) = (20_usize, Vec::new());
    let model = |pigeon: usize, hole: usize| pigeon * holes + hole + 1;
    for pigeon in 0..=holes {
        clauses.push((
            2,
            (0..holes)
                .map(|hole| model(pigeon, hole))
                .collect::<Vec<_>>(),
        ));
        for (other, hole) in (0..pigeon).flat_map(|other| (0..holes).map(move |hole| (other, hole)))
        {
            clauses.push((3, vec![model(pigeon, hole), model(other, hole)]));
        }
    }
    let mut rooms = Vec::new();
    for (index, (kind, models)) in clauses.iter().enumerate() {
        let next = if index + 1 == clauses.len() {
            "exit".into()
        } else {
            (index + 1).to_string()
        };
        let ids: Vec<_> = models
            .iter()
            .map(|model| format!("{index}-{model}"))
            .collect();
        rooms.push(json!({"id": index, "model": 1, "type": 1, "doors": ids}));
        rooms.extend(
            ids.iter().zip(models).map(
                |(id, model)| json!({"id": id, "model": model, "type": kind, "doors": [next]}),
            ),
        );
    }
    let models = model(holes, holes - 1);
    let config = vec!["closed"; models];
    let tasks = json!([{"hack": "any"}]);
    let script = json!({"models": models, "config": config, "rooms": rooms, "tasks": tasks});
    json!({"script": script.to_string(), "task": 0, "flips": [], "rooms": 64})
}

fn long_work() -> [(&'static str, Value); 5] {
    [
        ("queens/count", twenty_queens()),
        ("maze/solve", pigeons()),
        (
            "maze/export",
            json!({"scene": pigeons(), "what": "certificate"}),
        ),
        (
            "maze/judge",
            json!({"script": pigeons()["script"], "answers": "impossible"}),
        ),
        (
            "mines/compare",
            json!({"field": {"size": 10, "mines": 10, "level": "hunt"}, "fields": 1_000_000}),
        ),
    ]
}

#[test]
fn long_work_ends_at_its_time_limit() {
    let server = Server::start();
    for stream in long_work().map(|(route, body)| server.begin(route, "0.3", &body)) {
        Reply::read(stream).refused(422, "the time limit ran out");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn long_work_blocks_nothing_and_stops_when_its_connection_closes() {
    let server = Server::start();
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.child.id())).unwrap();
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        fields
            .skip(11)
            .take(2)
            .map(|field| field.parse::<u64>().unwrap())
            .sum::<u64>()
    };
    let ticks_in_a_while = || {
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_millis(250));
        ticks() - before
    };
    for (route, body) in long_work() {
        let (start, stream) = (ticks(), server.begin(route, "3600", &body));
        assert!(
            (0..200).any(|_| ticks_in_a_while() > 0 && ticks() > start + 20),
            "{route} does no work"
        );
        assert_eq!(
            server.call("files/read", json!({"path": "a.txt"})).ok()["text"],
            "a\n"
        );
        drop(stream);
        assert!(
            (0..200).any(|_| (0..3).all(|_| ticks_in_a_while() == 0)),
            "{route} goes on"
        );
    }
}

#[test]
fn exit_does_not_wait_for_long_work() {
    let mut server = Server::start();
    let _count = server.begin("queens/count", "3600", &twenty_queens());
    server.call("about", json!({})).ok();
    server.call("exit", json!({})).ok();
    let status = (0..400).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        server.child.try_wait().unwrap()
    });
    assert!(status.expect("the server is still counting").success());
}

fn start(player: &str, seed: Option<&str>) -> Value {
    json!({"field": {"size": 6, "mines": 5, "level": "hunt"}, "player": player, "seed": seed})
}

#[test]
fn frames_do_not_depend_on_covered_mines() {
    let server = Server::start();
    for player in ["person", "sweep", "sensor", "optimal"] {
        // Six fields have at most four first readings. Those that read the same must look the same.
        let mut seen = std::collections::HashMap::new();
        for seed in 0..6 {
            let mut frame = server
                .call("mines/start", start(player, Some(&seed.to_string())))
                .ok();
            (frame["game"], frame["seconds"]) = (Value::Null, Value::Null);
            let reading = frame["cells"].as_str().unwrap()[..1].to_owned();
            assert_eq!(seen.entry(reading).or_insert(frame.clone()), &frame);
        }
    }
}

#[test]
fn the_seed_comes_exactly_at_the_end_and_the_run_is_stored_once() {
    let (server, seed) = (Server::start(), u64::MAX.to_string());
    let mut frame = server
        .call("mines/start", start("sensor", Some(&seed)))
        .ok();
    let step = json!({"game": frame["game"], "order": "step"});
    server
        .call(
            "mines/move",
            json!({"game": frame["game"], "order": "down"}),
        )
        .refused(422, "a robot by itself");
    while frame["end"].is_null() {
        assert!(!frame.to_string().contains(&seed[..12]));
        assert_eq!(
            server.call("mines/history", json!({})).ok()["runs"],
            json!([])
        );
        frame = server.call("mines/move", step.clone()).ok();
    }
    assert_eq!(
        frame["end"],
        json!({"run": 1, "seed": seed, "bound": null, "unsaved": null})
    );
    assert_eq!(server.call("mines/move", step).ok(), frame);
    let replay = server.call("mines/replay", json!({"run": 1})).ok();
    let replayed = server
        .call(
            "mines/move",
            json!({"game": replay["game"], "order": "finish"}),
        )
        .ok();
    assert_eq!(replayed["route"], frame["route"]);
    let stored: Value =
        serde_json::from_str(&server.scratch.run("mines history --db runs.db --json").ok())
            .unwrap();
    assert_eq!(
        (&stored["route"], &stored["score"]),
        (&frame["route"], &json!(100))
    );
}

#[test]
fn bad_games_and_boards_are_refused_with_the_reason() {
    let server = Server::start();
    for (size, mines, reason) in [
        (3, 1, "from 4 to 20"),
        (21, 1, "from 4 to 20"),
        (4, 16, "at most 15 mines"),
    ] {
        let field = json!({"size": size, "mines": mines, "level": "hunt"});
        let body = json!({"field": field, "player": "sweep", "fields": 1});
        for route in ["mines/start", "mines/compare"] {
            server.call(route, body.clone()).refused(422, reason);
        }
    }
    server
        .call("mines/start", start("sweep", Some("-1")))
        .refused(422, "a seed is a whole number");
    server
        .call("mines/move", json!({"game": 9, "order": "up"}))
        .refused(404, "forgotten");
    server
        .call("mines/replay", json!({"run": 9}))
        .refused(404, "no run 9");
    server.scratch.write("runs.db", "someone's notes");
    server
        .call("mines/start", start("sweep", None))
        .refused(422, "not a promet database");
    assert_eq!(server.scratch.read("runs.db"), "someone's notes");
    server
        .call("queens/next", json!({"columns": []}))
        .refused(422, "from 1 to");
    server
        .call(
            "queens/next",
            json!({"columns": [{"rook": true, "pin": 2}]}),
        )
        .refused(422, "no row 2");
}

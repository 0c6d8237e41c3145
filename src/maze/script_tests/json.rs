//! JSON mazes.

use super::*;

#[test]
fn ordinary_json_reads_the_same_as_clean() {
    let mut forms = saved_forms(JSON);
    forms.extend([JSON.replace(": ", ":\u{a0}"), JSON.to_uppercase()].map(String::into_bytes));
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(read(form), Ok(tasks(JSON)), "form {index}");
    }
    let task = read(&forms[0]).unwrap().remove(0);
    assert_eq!(
        (task.maze().room_name(1), task.maze().room_name(2)),
        (Some("hall"), Some("sótano \"𝄞\""))
    );
    assert_eq!(task.maze().room(2).doors, [1, EXIT]);
}

#[test]
fn json_ids_and_defaults() {
    let json = r#"{"models": 1, "config": [true], "rooms": [
        {"id": 0, "model": 1, "type": 1, "doors": ["1", "0"]},
        {"id": 1, "model": 1, "type": 3, "doors": [-0, "\u0045XIT"]}]}"#;
    assert_eq!(
        tasks(json),
        tasks("maze 2 1  1 1 1 2 1  2 1 3 1 0  config 1  check hack")
    );
}

#[test]
fn ids_are_the_same_only_if_their_text_is() {
    let ids = [
        "1",
        r#""01""#,
        r#""+1""#,
        "-1",
        "14",
        r#""""#,
        "99999999999999999999999",
    ];
    let rooms = ids.map(|id| format!(r#"{{"id": {id}, "type": 1, "doors": [{}]}}"#, ids.join(",")));
    let rooms = rooms.join(",");
    let json = format!(r#"{{"models": 1, "config": [0], "rooms": [{rooms}]}}"#);
    assert_eq!(task(&json).maze().room(3).doors, [1, 2, 3, 4, 5, 6, 7]);
}

const NAMED: &str = r#"{"models": ["2", "dark\nred", "Blue"], "config": [0, 0, 1], "rooms": [
{"id": "a", "type": 1, "doors": ["b", "c"]},
{"id": "b", "model": "2", "type": 2, "doors": ["d", "exit"]},
{"id": "c", "model": 2, "type": 1, "doors": ["exit"]},
{"id": "d", "model": "\u0042lue", "type": 3, "doors": ["exit"]}]}"#;

#[test]
fn named_models_are_numbered_in_order_and_survive_conversion() {
    let script = "maze 4 3  1 1 1 2 3  2 1 2 4 0  3 2 1 0 0  4 3 3 0 0  config 0 0 1  check hack";
    let named = commands(NAMED);
    for form in [Form::Script, Form::Tree] {
        let text = convert(&named, form).unwrap();
        assert!(text.starts_with("# model 1: 2\n# model 2: dark red\n# model 3: Blue\n"));
    }
    assert_eq!(
        tasks(&convert(&named, Form::Script).unwrap()),
        tasks(script)
    );

    let json = convert(&named, Form::Json).unwrap();
    assert!(json.contains(r#"{"id":"a","type":1,"#), "{json}");
    assert!(json.contains(r#"{"id":"d","model":"Blue","#), "{json}");
    assert_eq!(commands(&json), named);
    let task = task(&json);
    let names = [0, 1, 2, 3, 4].map(|model| task.maze().model_name(model));
    assert_eq!(
        names,
        [None, Some("2"), Some("dark\nred"), Some("Blue"), None]
    );
}

#[test]
fn faults_in_json_are_located_whatever_ends_its_lines() {
    for (from, to, fault) in [
        (
            r#""Blue""#,
            r#""2""#,
            "1:31: expected a name that no earlier",
        ),
        (r#""Blue""#, "3", "1:31: expected a model's name"),
        (r#""2", "dark\nred", "Blue""#, "", "1:12: expected 1 to"),
        (
            "u0042",
            "u0062",
            "5:22: expected a model (1 to 3, or a name",
        ),
        (
            r#""model": 2"#,
            r#""model": 4"#,
            "4:22: expected a model (1",
        ),
        (r#""model": "2", "#, "", "3:1: expected the key \"model\""),
        (
            r#"{"id": "c""#,
            r#"7, {"id": "c""#,
            "4:1: expected a room, as",
        ),
        (
            r#""type""#,
            r#""TYPE": 1, "type""#,
            "2:24: expected each key",
        ),
        (
            r#""doors""#,
            r#""doors": [], "doors""#,
            "2:37: expected each",
        ),
        (r#""doors""#, r#""door""#, "2:24: expected one of the keys"),
        (r#", "doors": ["d", "exit"]"#, "", "3:1: expected the key"),
        (
            "]}]}",
            r#"]}], "Rooms": []}"#,
            "5:67: expected each key once",
        ),
        ("]}]}", r#"]}, []]}"#, "5:66: expected a room, as an object"),
        (
            r#""c"]"#,
            r#""c",]"#,
            "2:43: expected well-formed JSON: trailing comma",
        ),
        (
            "{\"id",
            "// a\n{\"id",
            "2:1: expected well-formed JSON: it has no comments",
        ),
        (
            ": 1,",
            r#": "1","#,
            "2:21: expected a room type (1, 2 or 3) without",
        ),
        (r#""a""#, r#""\ud800""#, "2:8: expected escapes that spell"),
        (
            "{",
            r#"{"version": "1", "#,
            "1:13: expected the format's version, as",
        ),
        (r#"["d", "exit"]"#, "7", "3:47: expected a list of doors"),
        (r#"["d", "exit"]"#, "[d]", "3:48: expected well-formed JSON"),
        (
            "]}]}",
            "]}]} 7",
            "5:67: expected well-formed JSON: trailing",
        ),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = NAMED.replacen(from, to, 1).replace('\n', line_end);
            let error = read(text.as_bytes()).unwrap_err();
            assert!(error.starts_with(fault), "{fault}\n{error}");
        }
    }
}

#[test]
fn deep_json_is_refused_without_recursion() {
    let nest = "[".repeat(200_000) + &"]".repeat(200_000);
    let json = format!(r#"{{"models": 1, "config": [0], "rooms": {nest}}}"#);
    let error = read(json.as_bytes()).unwrap_err();
    assert!(error.starts_with("1:40: expected a room, as"), "{error}");
}

use crate::support::{Scratch, project, snapshot};
use serde_json::{Value, json};
use std::fs;
use std::process::Command;

/// Awkward room ids, each with the text that stands for it in a picture.
const IDS: [(&str, &str); 10] = [
    ("</text><a>", "</text><a>"),
    ("\"a\" & 'b' ]]>", "\"a\" & 'b' ]]>"),
    ("&amp; &#65;", "&amp; &#65;"),
    ("\\N \\l back\\", "\\N \\l back\\"),
    ("a\0b\n\u{1b}", "a\\u{0}b\\n\\u{1b}"),
    ("\u{ffff}\u{202e}", "\\u{ffff}\\u{202e}"),
    ("図書館 зал", "図書館 зал"),
    ("חדר", "חדר\u{200e}"),
    ("", "\"\""),
    ("{a|b} -> c;", "{a|b} -> c;"),
];

fn examples() -> Scratch {
    let scratch = Scratch::new();
    for name in ["vault.maze", "tree.maze", "manor.json"] {
        scratch.write(name, fs::read(project("examples").join(name)).unwrap());
    }
    scratch
}

/// A corridor of rooms that a flip opens, so that the caption names them too.
fn corridor(ids: &[&str]) -> String {
    let room = |(id, next)| json!({"id": id, "model": 1, "type": 2, "doors": [next]});
    let rooms: Value = ids
        .iter()
        .zip(ids[1..].iter().chain(&["exit"]))
        .map(room)
        .collect();
    json!({"models": 1, "config": ["closed"], "rooms": rooms, "tasks": ["hack"]}).to_string()
}

fn texts(svg: &str) -> Vec<String> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(svg, options).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| Some(node.text()?.into()))
        .collect()
}

#[test]
fn the_readme_picture_is_current() {
    let drawn = examples().run("draw vault.maze --task 2").ok();
    let kept = fs::read_to_string(project("docs/images/vault.svg")).unwrap();
    assert!(
        drawn == kept,
        "run: promet draw examples/vault.maze --task 2 -o docs/images/vault.svg"
    );
}

#[test]
fn the_examples_are_drawn_as_before() {
    let scratch = examples();
    snapshot(
        "draw-vault-dot",
        &scratch.run("draw vault.maze --task 2 --format dot").ok(),
    );
    snapshot(
        "draw-manor-svg",
        &scratch.run("draw manor.json --task 1").ok(),
    );
}

#[test]
fn the_format_follows_the_flag_or_else_the_extension() {
    let scratch = examples();
    let (svg, dot) = ("<svg ", "digraph ");
    for (name, flag, start) in [
        ("a.svg", "", svg),
        ("a.DOT", "", dot),
        ("a.gv", "", dot),
        ("a.txt", "--format dot", dot),
    ] {
        assert_eq!(
            scratch
                .run(&format!("draw tree.maze --task 2 -o {name} {flag}"))
                .ok(),
            ""
        );
        assert!(scratch.read(name).starts_with(start), "{name}");
    }
    let piped = scratch.feed("draw - -o -", scratch.read("tree.maze"));
    assert!(piped.stderr.contains("task 1 of 3") && piped.ok().contains("Task 1: check → trapped"));
}

#[test]
fn a_failure_says_why_and_leaves_files_alone() {
    let scratch = examples();
    scratch
        .write("old.svg", "kept")
        .write("bad.maze", "maze 1 1\n1 1 9 0 0");
    scratch
        .run("draw vault.maze -o a.png")
        .fails(2, "neither .svg nor .dot");
    scratch
        .run("draw vault.maze --task 4 -o old.svg")
        .fails(2, "there is no task 4");
    scratch
        .run("draw bad.maze -o old.svg")
        .fails(2, "bad.maze:2:");
    scratch
        .run("draw vault.maze --rooms 3 -o old.svg")
        .fails(2, "12..=1000");
    scratch
        .run("draw vault.maze --time-limit 0.000000001 -o old.svg")
        .fails(4, "the time limit ran out");
    scratch
        .run("draw vault.maze -o missing/a.svg")
        .fails(2, "cannot write missing/a.svg");
    scratch
        .run("draw old.svg -o old.svg")
        .fails(2, "is also an input");
    assert!(scratch.read("old.svg") == "kept" && !scratch.path("a.png").exists());
}

#[test]
fn room_ids_stay_text() {
    let long = format!("start{}end", "ß".repeat(50_000));
    let ids: Vec<&str> = IDS.iter().map(|id| id.0).chain([long.as_str()]).collect();
    let texts = texts(&Scratch::new().feed("draw -", corridor(&ids)).ok());
    for (_, shown) in IDS {
        assert!(
            texts.iter().any(|text| text == shown),
            "{shown} in {texts:?}"
        );
    }
    assert!(
        texts
            .iter()
            .any(|text| text.starts_with("startß") && text.ends_with("ßend") && text.len() < 40)
    );
}

#[test]
#[ignore = "needs Graphviz; run by .ci/run"]
fn graphviz_reads_our_dot() {
    let scratch = examples();
    scratch.write("ids.json", corridor(&IDS.map(|id| id.0)));
    let numbers: Vec<String> = (1..=1500).map(|number| number.to_string()).collect();
    scratch.write(
        "long.json",
        corridor(&Vec::from_iter(numbers.iter().map(String::as_str))),
    );
    scratch.write(
        "deep.maze",
        format!(
            "tree 1 {} 1 3 0 0 {} config 1 check",
            "1 2 ".repeat(500),
            "1 3 0 0 ".repeat(500)
        ),
    );
    for (input, expected) in [
        (
            "vault.maze --task 2",
            vec!["passable, opened by a flip", "blocked, closed by a flip"],
        ),
        ("manor.json", vec!["library", "blocked"]),
        ("ids.json", IDS.map(|id| id.1).to_vec()),
        ("long.json", vec!["through 1,489 rooms"]),
        ("deep.maze", vec!["entrance", "blocked"]),
    ] {
        scratch.run(&format!("draw {input} -o out.dot")).ok();
        let output = Command::new("dot")
            .arg("-Tsvg")
            .arg(scratch.path("out.dot"))
            .output()
            .expect("Graphviz is installed");
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{input}: {output:?}"
        );
        let texts = texts(&String::from_utf8(output.stdout).unwrap());
        assert!(
            expected
                .iter()
                .all(|text| texts.iter().any(|found| found == text)),
            "{input}: {texts:?}"
        );
    }
}

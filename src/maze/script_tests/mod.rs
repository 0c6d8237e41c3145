mod json;

use super::{Command, Current, Question, Script, Task};
use crate::ReadError;
use crate::maze::convert::{Form, convert};
use crate::maze::testing::truth::{Dice, Plain, Shape, batch};
use crate::maze::testing::{task, tasks};
use crate::maze::{EXIT, solve};
use std::io;
use std::io::Read;

const JSON: &str = r#"{"models": 2, "config": ["open", "closed"], "entrance": "hall",
 "rooms": [{"id": "sótano \"𝄞\"", "model": 2, "type": 2, "doors": ["hall", "exit"]},
           {"id": "hall", "model": 1, "type": 2, "doors": ["sótano \"𝄞\""]}],
 "tasks": ["check", "hack", {"hack": 1}, {"hack": "any"}]}"#;

/// Gives one byte per read, so that every word and character straddles two.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn read(bytes: &[u8]) -> Result<Vec<Task>, String> {
    let whole: Result<Vec<Task>, _> = Script::new(bytes).collect();
    let trickled: Result<Vec<Task>, _> = Script::new(Trickle(bytes)).collect();
    assert_eq!(whole.as_ref().ok(), trickled.as_ref().ok());
    whole.map_err(|error| error.to_string())
}

fn commands(text: &str) -> Vec<Command> {
    Script::new(text.as_bytes()).commands().unwrap()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(order)
        .collect()
}

/// The ways in which editors and systems save the same text.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let mut forms = vec![
        utf16(text, u16::to_le_bytes),
        utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
    ];
    let replaced = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n\n"),
        ("\n", "\r\r\n"),
        ("\n", "\u{a0}\t\n\u{202f}"),
    ];
    forms.extend(replaced.map(|(from, to)| text.replace(from, to).into_bytes()));
    forms.extend(
        [
            format!("\u{feff}{text}"),
            format!("\n \n{text}"),
            text.trim_end().into(),
        ]
        .map(String::into_bytes),
    );
    forms
}

#[test]
fn ordinary_scripts_read_the_same_as_clean_ones() {
    let (script, _) = batch(0..5, &["hack", "check", "hack 1", "hack any"]);
    let mut forms = saved_forms(&script);
    let separators = ["\t", "\u{a0}", ",", "; ", ",,", " 00"];
    forms.extend(separators.map(|separator| {
        script
            .replace(' ', separator)
            .replace("00any", "any")
            .into_bytes()
    }));
    forms.extend(
        [
            script.to_uppercase(),
            script.replace('\n', ";;\n"),
            script.replace('\n', "#3 é\n"),
        ]
        .map(String::into_bytes),
    );
    forms.push([b"# pr\xe1ctica \xe9\n# \x85 x\xc3\n", script.as_bytes()].concat());
    forms.push(
        script
            .bytes()
            .map(|byte| if byte == b' ' { 0xa0 } else { byte })
            .collect(),
    );
    forms.push(
        script
            .replace(" 0\n", " Exit\n")
            .replace("config", "CONFIG")
            .replace("Exit\nhack", "closed\nhack")
            .into_bytes(),
    );
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(read(form), Ok(tasks(&script)), "form {index}");
    }
}

#[test]
fn an_error_in_the_first_bytes_shows_its_whole_line_and_width() {
    let Some(Err(ReadError::Syntax(error))) = Script::new("é is no command".as_bytes()).next()
    else {
        panic!("it is no script");
    };
    assert!(error.to_string().ends_with("1 | é is no command\n  | ^"));
    assert_eq!(error.width(), 1);
}

#[test]
fn a_file_of_just_a_byte_order_mark_is_empty() {
    for mark in [&b"\xff\xfe"[..], b"\xfe\xff", b"\xef\xbb\xbf"] {
        assert_eq!(read(mark), Ok(Vec::new()));
    }
}

#[test]
fn a_task_is_current_only_while_its_configuration_fits() {
    let script = "tree 1 1 1 0 0  config 1  tree 1 1 2 0 0  tree 2 1 1 0 0  tree 1 1 1 0 0";
    let mut current = Current::default();
    let mut ready = Vec::new();
    for command in commands(script) {
        current.follow(&command);
        ready.push(current.task(Question::Check).is_some());
    }
    assert_eq!(ready, [false, true, true, false, false]);
}

#[test]
fn rows_come_in_any_order_and_lines_carry_no_meaning() {
    let ordered = tasks("maze 3 2\n1 1 1 2 3\n2 2 2 0 0\n3 1 3 0 1\nconfig 1 0\ncheck");
    for rows in [
        "3 1 3 0 1\n1 1 1 2 3\n2 2 2 0 0",
        "1 1 1 2 3\n3 1 3 0 1\n2 2 2 0 0",
        "1 1 1 2\n3 2 2 2 0\n0 3 1\n3\n0 1",
    ] {
        assert_eq!(
            tasks(&format!(
                "maze 3\n2\n{rows} config\ntrue\nfalse check end # bye"
            )),
            ordered
        );
    }
}

#[test]
fn a_limit_stands_on_the_line_of_its_hack() {
    let questions: Vec<String> =
        tasks("tree 1 1 1 0 0 config 1 hack hack 0 hack,any hack # 5\nhack 99999999999 check")
            .iter()
            .map(|task| task.question().to_string())
            .collect();
    assert_eq!(
        questions,
        [
            "hack",
            "hack 0",
            "hack any",
            "hack",
            "hack 4294967295",
            "check"
        ]
    );
    assert!(
        read(b"tree 1 1 1 0 0 config 1 hack\n3")
            .unwrap_err()
            .starts_with("2:1: expected a command")
    );
}

#[test]
fn numeric_style_matches_keywords() {
    let keywords = "tree 2 1 2 0 0 config 0 1 check hack tree 2 2 3 0 0 hack config 1 1 check end";
    assert_eq!(
        tasks("2 1 2 0 0 0 1 -3 -4 -1 2 2 3 0 0 -4 -2 1 1 -3 -5"),
        tasks(keywords)
    );
}

#[test]
fn a_configuration_lasts_while_the_number_of_models_does() {
    assert_eq!(
        tasks("tree 2 1 1 0 0 config 0 1 tree 2 2 2 0 0 check")[0].config(),
        [false, true]
    );
    let error = read(b"tree 2 1 1 0 0 config 0 1 tree 1 1 1 0 0 tree 2 1 1 0 0 check").unwrap_err();
    assert!(
        error.starts_with("1:57: expected a `config` for this maze's 2 models"),
        "{error}"
    );
}

#[test]
fn a_conversation_never_reads_past_what_it_needs() {
    struct Blocked;
    impl Read for Blocked {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    for ending in [
        "check ",
        "check\r",
        "hack\n",
        "hack\r",
        "hack 1 ",
        "hack # why\n",
    ] {
        let text = format!("tree 1 1 1 0 0 config 1 {ending}");
        assert!(
            Script::interactive(text.as_bytes().chain(Blocked))
                .next()
                .unwrap()
                .is_ok(),
            "{ending:?}"
        );
        let wide = utf16(&text, u16::to_le_bytes);
        let answer = Script::interactive(wide.chain(Blocked)).next();
        assert!(answer.unwrap().is_ok(), "{ending:?} in UTF-16");
    }
    assert!(
        Script::interactive(b"end\n".chain(Blocked))
            .next()
            .is_none()
    );
    assert!(matches!(
        Script::new(b"end\n".chain(Blocked)).next(),
        Some(Err(ReadError::Io(_)))
    ));
}

#[test]
fn endless_junk_fails_at_once() {
    for byte in [0, b'7', 0xff] {
        assert!(matches!(
            Script::new(io::repeat(byte)).next(),
            Some(Err(ReadError::Syntax(_)))
        ));
    }
}

#[test]
fn any_row_with_a_value_missing_or_added_is_the_one_blamed() {
    for seed in 0..300 {
        let (script, mut dice) = (Plain::small(seed).script("check"), Dice(seed));
        let mut lines: Vec<Vec<&str>> = script
            .lines()
            .map(|line| line.split(' ').collect())
            .collect();
        let row = 1 + dice.below(lines.len() - 3);
        match seed % 4 {
            0 => lines[row].push("1"),
            1 => lines[row].truncate(1 + dice.below(4)),
            _ => drop(lines[row].remove(dice.below(5))),
        }
        let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
        let error = read(text.as_bytes()).unwrap_err();
        assert!(
            error.starts_with(&format!("{}:", row + 1)),
            "line {}: {error}\n{text}",
            row + 1
        );
    }
}

#[test]
fn a_long_row_is_blamed_even_if_the_rows_after_it_still_fit() {
    let error = read(b"maze 3 3\n1 1 1 2 2 2\n2 2 1 3 3\n3 1 1 0 0\nconfig 1 1 1").unwrap_err();
    assert!(
        error.starts_with("2:1: expected 5 values in this row"),
        "{error}"
    );
}

#[test]
fn positions_stay_right_far_into_a_long_line_or_file() {
    let error = read(format!("tree 1\n{}1 7", "1\u{a0}1 ".repeat(100_000)).as_bytes()).unwrap_err();
    assert!(
        error.starts_with("2:400003: expected a room type") && error.len() < 300,
        "{error}"
    );
    let error = read(format!("tree 1\r\n{}1 7", "1 1\r\n".repeat(100_000)).as_bytes()).unwrap_err();
    assert!(error.starts_with("100002:3: "), "{error}");
}

#[test]
fn every_form_round_trips() {
    for seed in 0..200 {
        let any = commands(&Plain::small(seed).script("check hack 3 hack hack any"));
        for form in [Form::Script, Form::Json] {
            assert_eq!(commands(&convert(&any, form).unwrap()), any, "seed {seed}");
        }
        // Preorder renumbers the rooms once; after that nothing changes.
        let tree = Plain::random(seed, Shape::Tree, 1 + seed as usize % 30, 5);
        let preorder =
            convert(&commands(&tree.script("hack check").repeat(2)), Form::Tree).unwrap();
        assert_eq!(
            solve(&task(&preorder)).unwrap().answer.to_string(),
            tree.answer("hack")
        );
        for form in [Form::Script, Form::Tree, Form::Numeric] {
            assert_eq!(
                commands(&convert(&commands(&preorder), form).unwrap()),
                commands(&preorder),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn mangled_input_is_answered_or_refused_and_never_panics() {
    let sources = [
        Plain::small(3).script("check hack 3 end"),
        "2 1 2 0 2 3 0 0 0 1 -3 -4 -5".into(),
        JSON.into(),
    ];
    let pieces: [&[u8]; 12] = [
        b"0",
        b"-1",
        b"4294967296",
        b"\n",
        b"\r",
        b"#",
        b"\xff\xfe",
        b"\xe2\x80",
        b"\"",
        b"[",
        b"\\",
        b" hack ",
    ];
    let (mut dice, mut refused) = (Dice(1), 0);
    for round in 0..6000 {
        let mut bytes = sources[round % 3].clone().into_bytes();
        for _ in 0..=dice.below(3) {
            let start = dice.below(bytes.len() + 1);
            let end = (start + [0, 1, 3, 999][dice.below(4)]).min(bytes.len());
            bytes.splice(
                start..end,
                pieces
                    .get(dice.below(16))
                    .copied()
                    .unwrap_or_default()
                    .iter()
                    .copied(),
            );
        }
        match read(&bytes) {
            Ok(tasks) => tasks.iter().for_each(|task| drop(solve(task).unwrap())),
            Err(error) => refused += usize::from(error.contains(": expected ")),
        }
    }
    assert!((3000..6000).contains(&refused), "{refused}");
}

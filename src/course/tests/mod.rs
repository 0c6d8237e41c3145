mod random;

use super::*;
use crate::maze::{Answer, Command, Script, solve};

fn course(body: &str) -> Course {
    Course::read(format!("version = 1\n{body}").as_bytes()).unwrap()
}

fn spanish() -> Course {
    Course::read(include_bytes!("../../../examples/curso.toml")).unwrap()
}

fn plain(script: &str) -> Vec<Command> {
    Script::new(script.as_bytes()).commands().unwrap()
}

#[test]
fn a_tree_reads_the_same_in_preorder_inorder_and_postorder() {
    let expected = plain("tree 3  1 2  2 3 0 3 1 0 0  3 2 0 0");
    for (room, exit, tree) in [
        (
            "{model}({right},{left}){type}",
            "()",
            "1(3((),())2,2(3((),())1,())3)2",
        ),
        (
            "({left} {model} {type} {right})",
            "()",
            "((() 2 3 (() 3 1 ())) 1 2 (() 3 2 ()))",
        ),
        (
            "{left} {right} {model} {type}",
            "0",
            "0 0 0 3 1 2 3 0 0 3 2 1 2",
        ),
        (
            "{right} {model} {left}:{type}",
            "-",
            "- 3 -:2 1 - 3 -:1 2 -:3:2",
        ),
    ] {
        let course = course(&format!("input.room = '{room}'\ninput.exit = '{exit}'"));
        let script = format!("tree 3\n{tree}\nend\n");
        assert_eq!(course.write(&expected).unwrap(), script);
        assert_eq!(
            course.script(script.as_bytes()).commands().unwrap(),
            expected
        );
    }
    let postorder = course("input.room = '{left} {right} {model} {type}'");
    for (script, reason) in [
        ("tree 1 0 check", "1:10: expected the rest of a room"),
        ("tree 1 0 0 0 1 1 check", "1:18: expected a model"),
    ] {
        let error = postorder.script(script.as_bytes()).commands().unwrap_err();
        assert!(error.to_string().starts_with(reason), "{error}");
    }
}

#[test]
fn the_starter_spells_out_the_defaults() {
    let starter = Course::read(STARTER.as_bytes()).unwrap();
    let default = Course::default();
    assert!(starter.has_plain_input() && starter.templates.has_plain_output);
    assert_eq!(
        (starter.language, starter.hack_persists, starter.weights),
        (default.language, default.hack_persists, default.weights)
    );
    let script = "tree 2\n1 1 0 2 3 0 0\nconfig 1 0\ncheck\nhack\nend\n";
    assert_eq!(starter.write(&plain(script)).unwrap(), script);
}

#[test]
fn a_brace_that_opens_no_placeholder_is_text() {
    for (template, line) in [
        ("{{n}} {rooms}", "{n} 7"),
        ("{{{rooms}}}", "{7}"),
        ("{{rooms} }", "{7 }"),
    ] {
        let course = course(&format!("output.exit = '{template}'"));
        assert_eq!(course.phrase(&Answer::Exit(7)), line);
    }
}

#[test]
fn a_faulty_course_file_is_refused_with_its_reason() {
    for (body, reason) in [
        ("limt = 3", "2:1: unknown field `limt`"),
        ("limit = 0", "2:9: expected a limit of 1"),
        ("language = 'fr'", "expected `en` or `es`"),
        (
            "input.door = 'x'",
            "unknown key `door`, expected one of maze, room",
        ),
        ("marks.speed = 1", "unknown key `speed`"),
        ("marks.hack = -1", "expected a weight"),
        ("marks.hack = nan", "expected a weight"),
        ("input.config = 'c'", "input.config needs {states}"),
        ("input.check = 'c {id}'", "takes no placeholder"),
        ("input.check = ' '", "input.check is blank"),
        ("output.exit = '{rooms} {rooms}'", "has {rooms} twice"),
        ("output.trapped = \"a\\nb\"", "an answer is one line"),
        (
            "input.hack = 'CHECK'",
            "input.check = \"check\" and input.hack = \"CHECK\" clash",
        ),
        (
            "input.hack = 'check it'",
            "one command begins like the other",
        ),
        (
            "input.open = '00'",
            "input.open = \"00\" and input.closed = \"0\" clash",
        ),
        ("input.exit = '2'", "an exit begins like a room"),
        (
            "input.room = '{left} {model} {type} {right}'",
            "opens with a door",
        ),
        (
            "input.room = '{left} {right} {model} {type}'\ninput.exit = 'check'",
            "and input.check = \"check\" clash",
        ),
        (
            "input.room = '({left} {model} {type} {right})'\ninput.exit = '(('",
            "an exit begins like a room",
        ),
        (
            "input.room = '{id} {model} {type} {left} {right}'",
            "need {count} before",
        ),
        (
            "input.room = '{model}{type} {left} {right}'",
            "clashes with itself",
        ),
        ("output.separator = ''", "run together"),
        (
            "output.trapped = 'exit 1'",
            "two answers can have the same line",
        ),
        ("output.impossible = 'flip 3 1 2 3'", "and output.flips"),
    ] {
        let file = format!("version = 1\n{body}");
        let error = Course::read(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(reason), "{body}: {error}");
    }
    for (file, reason) in [
        (&b"limit = 3"[..], "expected `version = 1`"),
        (b"version = 2\nnew = 1", "needs a later release"),
        (b"version = 1\n# ning\xfan", "2:7: expected UTF-8"),
    ] {
        let error = Course::read(file).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_script_as_people_save_it_reads_like_a_clean_one() {
    let expected = plain("tree 2  1 2 0 2 3 0 0  config 1 0  check  hack 3");
    let clean = "MAPA 2\n[1 2 X [2 3 X X]]\nESTADO ab ce\nPROBAR\nFORZAR\nACABAR\n";
    let utf16 = format!("\u{feff}{clean}");
    for text in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', " # año\r").into_bytes(),
        clean.replace(' ', "\u{a0},\t").to_lowercase().into_bytes(),
        clean
            .replace("[1", "[ 01")
            .replace("\nACABAR\n", "")
            .into_bytes(),
        clean
            .replace("X [", &format!("X{}[", " ".repeat(200_000)))
            .into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(spanish().script(&text[..]).commands().unwrap(), expected);
    }
}

#[test]
fn a_faulty_script_is_blamed_where_the_fault_is() {
    let rows = course(
        "input.maze = \"M {count} {models}\\n{rooms}\"\n\
         input.room = '{id} {model} {type} {left} {right}'",
    );
    for (course, script, reason) in [
        (
            &spanish(),
            "MAPA 1\n[1 4 X X]",
            "2:4: expected a room type (1 to 3), found `4`",
        ),
        (
            &spanish(),
            "MAPA 1\n[1 1 X X\nESTADO ab",
            "2:9: expected `]`, found `ESTADO`",
        ),
        (
            &spanish(),
            "MAPA 1\n[1 1 0 X]",
            "2:6: expected a room or `X`",
        ),
        (
            &spanish(),
            "MAPA 1 [1 1 X X] PROBAR",
            "1:18: expected a configuration",
        ),
        (
            &spanish(),
            "ESTADO ab",
            "1:1: expected a maze before `ESTADO`",
        ),
        (&spanish(), "tree 1", "1:1: expected a command (`MAPA"),
        (&spanish(), "ACABAR\nACABAR", "2:1: expected nothing after"),
        (
            &rows,
            "M 2 1\n1 1 1 0 0\n1 1 1 0 0",
            "3:1: room 1 already has a row",
        ),
        (
            &rows,
            "M 3 1\n1 1 1 0\n2 1 1 0 0\n3 1 1 0 0",
            "2:1: expected a whole row",
        ),
        (
            &rows,
            "M 50000000 1\n1 1 1 0 0",
            "2:10: expected a room's id",
        ),
    ] {
        let error = course.script(script.as_bytes()).commands().unwrap_err();
        assert!(error.to_string().starts_with(reason), "{script}: {error}");
    }
    let endless = spanish().script(std::io::repeat(b'7')).commands();
    assert!(endless.unwrap_err().to_string().starts_with("1:1: "));
}

#[test]
fn answers_are_read_leniently_but_only_in_the_courses_words() {
    let course = spanish();
    let read = |output: &[u8]| {
        course
            .replies(output)
            .next(Some(course.hack()))
            .unwrap()
            .answer
    };
    assert_eq!(read(b"SIN soluci\xf3n\r\n"), Ok(Answer::Impossible));
    assert_eq!(
        read(b"Invertir 1 ,03\n( 2 modelos )"),
        Ok(Answer::Flip(vec![1, 3]))
    );
    for wrong in [
        "flip 0",
        "Invertir 1, 2 (3 modelos)",
        "Invertir 1 2",
        "Sin solución hoy",
    ] {
        assert!(
            read(wrong.as_bytes())
                .unwrap_err()
                .contains("se esperaba `Ya está abierto`")
        );
    }
}

#[test]
fn a_hack_persists_until_the_next_configuration() {
    let course = course("hack-persists = true");
    let commands =
        plain("tree 1 1 2 0 0  config 0  hack check  tree 1 1 3 0 0 check  config 0 check");
    let answered = |course: &Course, commands| {
        let transcript = course.transcript(commands, |task| solve(task).map(|one| one.answer));
        transcript.unwrap()
    };
    let transcript = answered(&course, commands.clone());
    let expected = [
        Answer::Flip(vec![1]),
        Answer::Exit(1),
        Answer::Trapped,
        Answer::Exit(1),
    ];
    assert_eq!(transcript.answers, expected);
    let forgetful = Course::default();
    assert_eq!(
        answered(&forgetful, transcript.plain_commands()).answers,
        expected
    );
    assert_eq!(
        answered(&course, course.undoing_hacks(commands.clone())).tasks,
        answered(&forgetful, commands).tasks
    );
}

//! Exports, checked with the tools of the judges that they are for.

use crate::course::with_course;
use crate::support::Scratch;
use serde_json::{Value, json};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

/// The scale cases are the least that there can be, so that every group has some.
const SMALL: &str = "--size 50 --tolerate recursion,all-pairs";

/// Rows, counts and signs in odd places, and text that TeX and C++ would obey.
const AWKWARD: &str = r#"version = 1
limit = 4
[input]
maze = '{count} "R" \end{{document}} {rooms} % {models}'
room = '{left}_{right} @{id}: {type}&{model}??/'
exit = '-1'
config = '{states} $'
open = 'ab'
closed = 'abc'
check = '#^'
hack = '~ --'
end = ''
[output]
exit = '{rooms}'
trapped = '0'
no-flips = '0'
one-flip = '{models}'
flips = '{models}'
separator = ' → '
impossible = '¡No! @{{limit}}'
"#;

/// Runs a tool in `folder`, and returns all that it printed if it succeeded.
#[track_caller]
fn tool(scratch: &Scratch, folder: &str, command: &str) -> String {
    let mut words = command.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(scratch.path(folder));
    // BAPCtools remembers there where it has seen each problem, and objects to a second place.
    command.env("XDG_CONFIG_HOME", scratch.path(""));
    let output = command.env("TMPDIR", scratch.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {said}");
    said
}

fn export(scratch: &Scratch, folder: &str, options: &str) {
    scratch.run(&format!("oracle -o {folder} {options}")).ok();
}

#[test]
#[ignore = "needs verifyproblem; run by .ci/run"]
fn problemtools_accepts_the_legacy_export_and_its_scores() {
    let scratch = with_course();
    export(
        &scratch,
        "maze",
        "--format kattis-legacy --course curso.toml --complete 8",
    );
    scratch.run("audit maze").ok();
    let parts = "config data graders validators submissions";
    let verify = format!("verifyproblem maze -p {parts} --fixed_timelim 60");
    let report = tool(&scratch, "", &verify);
    assert!(report.contains("maze tested: 0 errors"), "{report}");
    // A wrong tie-break loses the 20 points of its group, and no others.
    assert!(
        report.contains("AC (100)") && report.contains("AC (80)"),
        "{report}"
    );
}

#[test]
#[ignore = "needs bapctools; run by .ci/run"]
fn bapctools_accepts_the_current_export() {
    let scratch = Scratch::new();
    export(&scratch, "maze", &format!("--format kattis {SMALL}"));
    // It warns, and so fails, unless it finds its Python, which by default is PyPy.
    let python =
        "python3:\n  compile: 'python3 -m py_compile {files}'\n  run: 'python3 {mainfile}'\n";
    scratch.write("languages.yaml", python);
    tool(&scratch, "maze", "bt validate --no-bar --input");
    let report = tool(
        &scratch,
        "maze",
        "bt run --no-bar --no-generate --time-limit 60",
    );
    assert!(
        report.contains(" AC ") && report.contains(" WA "),
        "{report}"
    );
}

#[test]
#[ignore = "needs bapctools and check-jsonschema; run by .ci/run"]
fn the_scoring_export_fits_the_schemas_that_come_with_bapctools() {
    let scratch = Scratch::new();
    export(
        &scratch,
        "maze",
        &format!("--format kattis-scoring {SMALL}"),
    );
    let path = std::env::var_os("PATH").unwrap();
    let bt = std::env::split_paths(&path).find_map(|one| one.join("bt").canonicalize().ok());
    let python = bt.unwrap().with_file_name("python");
    let ask = format!(
        "{} -c print(*__import__('bapctools').__path__)",
        python.display()
    );
    let package = tool(&scratch, "", &ask);
    let schema = |name: &str| -> Value {
        let folder = Path::new(package.trim()).join("resources/support/schemas");
        let text = fs::read(folder.join(format!("{name}_yaml_schema.json"))).unwrap();
        serde_json::from_slice(&text).unwrap()
    };
    let check = |schema: Value, files: &str| {
        scratch.write("schema.json", schema.to_string());
        let command = format!("check-jsonschema --schemafile schema.json {files}");
        let report = tool(&scratch, "", &command);
        assert!(report.starts_with("ok"), "{report}");
    };
    // These schemas refuse `time_limit` and `max_score` although they define both, since each
    // refers to a part that allows no other key. `bt run` reads the same limits in another test.
    let problem = scratch.read("maze/problem.yaml");
    scratch.write("problem.yaml", problem.split_once("limits:").unwrap().0);
    check(schema("problem"), "problem.yaml");
    let definitions = &schema("test_group")["$defs"];
    let group = json!({
        "$defs": definitions,
        "properties": definitions["test_group_configuration"]["properties"],
        "additionalProperties": false,
    });
    let groups = ["check", "hack", "ties", "state", "scale"];
    let files = groups.map(|group| format!("maze/data/secret/{group}/test_group.yaml"));
    check(group, &files.join(" "));
}

#[test]
#[ignore = "needs jutge-toolkit; run by .ci/run"]
fn jutge_toolkit_reproduces_every_answer() {
    let scratch = Scratch::new();
    export(&scratch, "maze.pbm", &format!("--format jutge {SMALL}"));
    assert!(
        scratch
            .read("maze.pbm/problem.en.yml")
            .contains("\nemail: ")
    );
    scratch.write("maze.pbm/ties-two.cor", "");
    tool(
        &scratch,
        "maze.pbm",
        "jutge-make-problem --executable --corrects",
    );
    scratch.run("audit maze.pbm").ok();
}

#[test]
#[ignore = "needs g++, pdflatex and pdftotext; run by .ci/run"]
fn the_statement_and_the_programs_follow_each_syntax() {
    for (options, language, phrases) in [
        (
            "--profile general",
            "en",
            &["hack any", "does not change the"][..],
        ),
        ("--syntax numeric", "en", &["A check: -3", "have no codes"]),
        (
            "--course curso.toml",
            "es",
            &["como máximo 3", "permanecen", "Un hackeo: FORZAR"],
        ),
        (
            "--course odd.toml",
            "en",
            &["\\end{document}", "A check: #", "@{limit}", "[U+2192]"],
        ),
        ("--course post.toml", "en", &["left right model type"]),
        (
            "--course in.toml",
            "en",
            &["(left model type right)", "is () for an exit"],
        ),
    ] {
        let scratch = with_course();
        scratch.write("odd.toml", AWKWARD);
        for (name, room, exit) in [
            ("post.toml", "{left} {right} {model} {type}", "0"),
            ("in.toml", "({left} {model} {type} {right})", "()"),
        ] {
            let input = format!("room = '{room}'\nexit = '{exit}'");
            scratch.write(name, format!("version = 1\n[input]\n{input}"));
        }
        export(
            &scratch,
            "maze",
            &format!("--format kattis-scoring --complete 5 {SMALL} {options}"),
        );
        let statement = typeset(&scratch, &format!("maze/statement/problem.{language}.tex"));
        for phrase in phrases {
            assert!(statement.contains(phrase), "{phrase} in {statement}");
        }
        let points = ["check", "hack", "ties", "state", "scale"].map(|group| {
            let settings = scratch.read(&format!("maze/data/secret/{group}/test_group.yaml"));
            settings.split_whitespace().nth(1).unwrap().to_owned()
        });
        let expected = if language == "es" {
            "30 30 20 10 10"
        } else {
            "40 30 10 10 10"
        };
        assert_eq!(points.join(" "), expected);
        check_submissions(&scratch);
        check_validator(&scratch);
    }
}

/// The text of the typeset statement, with single spaces.
fn typeset(scratch: &Scratch, path: &str) -> String {
    let document = format!(
        "\\documentclass{{article}}\\newcommand\\problemname[1]{{\\section*{{#1}}}}\n\
         \\begin{{document}}\\input{{{path}}}\\end{{document}}\n"
    );
    scratch.write("page.tex", document);
    let log = tool(
        scratch,
        "",
        "pdflatex -halt-on-error -interaction=nonstopmode page.tex",
    );
    assert!(!log.contains("Missing character"), "{log}");
    let text = tool(scratch, "", "pdftotext page.pdf -").replace("a\u{301}", "á");
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn check_submissions(scratch: &Scratch) {
    for (folder, name) in [("accepted", "solution"), ("wrong_answer", "first_tie")] {
        let source = scratch.read(&format!("maze/submissions/{folder}/{name}.cpp"));
        scratch.write(&format!("class/{name}.cpp"), source);
    }
    let grades = scratch
        .run("grade maze class --csv --strict --run-time 60")
        .ok();
    let marked = |start: &str, mark: &str| {
        let mut rows = grades.lines();
        rows.any(|row| row.starts_with(start) && row.ends_with(mark))
    };
    assert!(marked("solution,cpp,accepted", ",10"), "{grades}");
    assert!(marked("first_tie,cpp,wrong-answer", ""), "{grades}");
}

fn check_validator(scratch: &Scratch) {
    tool(
        scratch,
        "",
        "g++ -O1 -Wall -Werror -o validator maze/input_validators/validator.cpp",
    );
    let validate = |text: &str| {
        let input = File::open(scratch.write("input", text).path("input")).unwrap();
        let output = Command::new(scratch.path("validator"))
            .stdin(input)
            .output();
        output.unwrap().status.code().unwrap()
    };
    for group in fs::read_dir(scratch.path("maze/data/secret")).unwrap() {
        for file in fs::read_dir(group.unwrap().path()).unwrap() {
            let path = file.unwrap().path();
            if path.extension() == Some("in".as_ref()) {
                assert_eq!(
                    validate(&fs::read_to_string(&path).unwrap()),
                    42,
                    "{path:?}"
                );
            }
        }
    }
    let sample = scratch.read("maze/data/sample/sample-1.in");
    assert_eq!(validate(&sample), 42);
    for (good, bad) in [
        (" ", "  "),
        ("1", "01"),
        ("2", "+2"),
        ("\n", " \n"),
        ("\n", "\r\n"),
        ("3\n", "2\n"),
    ] {
        assert_eq!(validate(&sample.replacen(good, bad, 1)), 43, "{bad:?}");
    }
    for text in [sample.trim_end(), &format!("{sample}junk\n"), ""] {
        assert_eq!(validate(text), 43);
    }
}

#[test]
fn rows_are_promised_in_the_order_in_which_they_come() {
    let scratch = Scratch::new();
    let input =
        "maze = \"{count} {models}\\n{rooms}\"\nroom = 'r {id} {model} {type} {left} {right}'";
    scratch.write(
        "c.toml",
        format!("version = 1\n[input]\n{input}\nconfig = 'c {{states}}'"),
    );
    scratch
        .run("oracle -o maze --format jutge --course c.toml --size 0 --complete 3")
        .fails(0, "anyone who has promet can regenerate the secret cases");
    assert!(
        scratch
            .read("maze/problem.en.tex")
            .contains("come in ascending order")
    );
    let mut rows = 0;
    for entry in fs::read_dir(scratch.path("maze")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension() != Some("inp".as_ref()) {
            continue;
        }
        let mut next = 1;
        for line in fs::read_to_string(&path).unwrap().lines() {
            if line.starts_with("r ") {
                assert!(line.starts_with(&format!("r {next} ")), "{path:?}: {line}");
                next += 1;
                rows += 1;
            } else {
                next = 1;
            }
        }
    }
    assert!(rows > 100);
}

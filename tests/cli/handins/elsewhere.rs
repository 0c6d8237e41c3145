//! Programs that ran on their authors' machines: under other names, in other folders, and with
//! other tools. Each layout is graded with a right program in it, and with a wrong one.

use super::c_programs::{C, HEADER, MAIN};
use super::programs::{JAVA, PYTHON, latin1};
use super::{Class, RIGHT, WRONG, assert_all, grade_with, rows, submit, summary, tiny_set};
use std::os::unix::fs::PermissionsExt;

#[track_caller]
fn assert_graded_on_merit(heart: &str, class: &Class) {
    let wrong = heart.replace("exit 1", "exit 2");
    for (heart, status) in [(heart, "accepted"), (&wrong, "wrong-answer")] {
        let scratch = tiny_set();
        submit(&scratch, heart, class);
        grade_with(&scratch, &[], &[]);
        assert_all(&scratch, class.len(), status);
    }
}

#[test]
#[ignore = "needs gcc and g++; run by .ci/run"]
fn c_and_cpp_from_other_compilers_and_folders_are_graded() {
    let void =
        "@void main(int count, char *words[FOPEN_MAX]) { solve(stdin); printf(\"\\n\"); return; }";
    let climbing = MAIN.replace("maze.h", "../include/maze.h");
    let raw = "@const char *banner = R\"(\n/* \"\n)\"; void main() { solve(stdin); }";
    let class: &Class = &[
        ("void in C", &[("a.c", void)]),
        ("void in C++", &[("a.cpp", void)]),
        (
            "accented character",
            &[("maze.h", "@char vowels[] = {'á'};"), ("a.cpp", MAIN)],
        ),
        ("raw string", &[("a.cpp", raw)]),
        (
            "C++ in a C file",
            &[("maze.h", "@"), ("a.c", &format!("#include <new>\n{MAIN}"))],
        ),
        (
            "header that came with another",
            &[("maze.h", "@std::vector<int> rooms;"), ("a.cpp", MAIN)],
        ),
        (
            "numbered",
            &[
                ("main (1).c", MAIN),
                ("maze (1).h", HEADER),
                ("maze(2).c", "@"),
            ],
        ),
        (
            "included with its number",
            &[
                ("main.c", &MAIN.replace("maze.h", "Maze (1).h")),
                ("maze (1).h", "@"),
            ],
        ),
        ("text", &[("main.c.txt", MAIN), ("maze.h.txt", "@")]),
        (
            "template",
            &[
                ("src/main.c", &MAIN.replace("maze.h", "maze.tcc")),
                ("include/maze.tcc", "@"),
            ],
        ),
        ("flattened", &[("main.c", &climbing), ("maze.h", "@")]),
    ];
    assert_graded_on_merit(C, class);
}

#[test]
#[ignore = "needs gcc; run by .ci/run"]
fn no_leniency_hides_a_failure_or_brings_in_a_draft() {
    let idle = "#include <stdio.h>\nvoid solve(FILE *in) {}\n";
    let exits = "@#include <stdlib.h>\nvoid main() { solve(stdin); exit(3); }";
    let class: &Class = &[
        ("exit code", &[("a.c", exits)]),
        (
            "numbered draft",
            &[("a.c", MAIN), ("maze.h", idle), ("maze (1).h", "@")],
        ),
        (
            "switched off",
            &[
                ("a.c", "int main() {}"),
                ("b.c.txt", "@int main() { solve(stdin); }"),
            ],
        ),
        (
            "two numbers",
            &[("a.c", MAIN), ("maze (1).h", "@"), ("maze (2).h", idle)],
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, C, class);
    grade_with(&scratch, &[], &[]);
    let expected = [
        "exit code: crash",
        "numbered draft: wrong-answer",
        "switched off: wrong-answer",
        "two numbers: build-failure",
    ];
    assert_eq!(summary(&scratch, &["status"]), expected);
    let reason = rows(&scratch)["exit code"]["reason"].to_string();
    assert!(reason.contains("exit status: 3"), "{reason}");
    let feedback = scratch.read("grades/feedback/two numbers.txt");
    assert!(feedback.contains("maze.h: No such file"), "{feedback}");
}

#[test]
#[ignore = "needs gcc; run by .ci/run"]
fn versions_of_a_header_that_are_as_near_are_tried_as_two_programs() {
    let idle = "#include <stdio.h>\nvoid solve(FILE *in) {}\n";
    let with = |a, b| [("main.c", MAIN), ("a/maze.h", a), ("b/maze.h", b)];
    let also_idle = format!("{idle}int other;");
    let class: &Class = &[
        ("first", &with("@", idle)),
        ("neither", &with(idle, &also_idle)),
        ("second", &with(idle, "@")),
    ];
    let scratch = tiny_set();
    submit(&scratch, C, class);
    let said = grade_with(&scratch, &[], &[]);
    assert_eq!(
        summary(&scratch, &["status", "header"]),
        [
            "first: accepted, a/maze.h",
            "neither: not-graded, -",
            "second: accepted, b/maze.h"
        ]
    );
    assert!(
        said.contains("second: main.c is graded with b/maze.h"),
        "{said}"
    );
    let reason = rows(&scratch)["neither"]["reason"].to_string();
    let both = "main.c (a/maze.h) and main.c (b/maze.h) could each be the program";
    assert!(reason.contains(both), "{reason}");
}

#[test]
#[ignore = "needs javac; run by .ci/run"]
fn java_finds_its_resources_and_an_inherited_main() {
    const START: &str = "public static void main(String[] words) throws Exception";
    let reads = format!(
        r#"package app; class A {{ @ {START} {{
            A.class.getResourceAsStream("/text/rooms.txt").read();
            java.util.ResourceBundle.getBundle("messages");
            solve();
        }} }}"#
    );
    let base = format!("class Base {{ static Runnable job; {START} {{ job.run(); }} }}");
    let class: &Class = &[
        (
            "resources",
            &[
                ("p/src/main/java/app/A.java", &reads),
                ("p/src/main/resources/text/rooms.txt", "1"),
                ("p/src/main/resources/messages.properties", ""),
            ],
        ),
        (
            "inherited",
            &[
                ("Base.java", &base),
                ("Middle.java", "class Middle extends Base {}"),
                (
                    "Main.java",
                    "class Main extends Middle { @ static { job = Main::solve; } }",
                ),
            ],
        ),
    ];
    assert_graded_on_merit(&partly_right(JAVA), class);
}

/// With a first answer that stays right, since of programs that answer nothing none is preferred.
fn partly_right(heart: &str) -> String {
    let first = "static int asked; static String answer() { \
                 return asked++ == 0 ? \"exit \" + 1 : \"exit 1\"; }";
    heart.replace("\"exit 1\"", "answer()") + first
}

#[test]
#[ignore = "needs python3; run by .ci/run"]
fn python_from_windows_or_without_its_folders_is_graded() {
    const USES: &str = "import util\nutil.solve()";
    let class: &Class = &[
        ("numbered", &[("main (1).py", USES), ("util (1).py", "@")]),
        ("capitals", &[("MAIN.PY", USES), ("util.PY", "@")]),
        ("windowed", &[("main.pyw", USES), ("util.pyw", "@")]),
        (
            "relative",
            &[
                ("main.py", "from .util import solve\nsolve()"),
                ("util.py", "@"),
            ],
        ),
        (
            "lost package",
            &[
                ("main.py", "from maze.util import solve\nsolve()"),
                ("util.py", "@"),
            ],
        ),
        (
            "installed package",
            &[
                ("__init__.py", ""),
                ("dumps.py", "@"),
                (
                    "main.py",
                    "from json import dumps\nimport dumps\ndumps.solve()",
                ),
            ],
        ),
        (
            "saved in its environment",
            &[("venv/main.py", "@solve()"), ("venv/bin/tool.py", "")],
        ),
    ];
    assert_graded_on_merit(PYTHON, class);

    let scratch = tiny_set();
    let declared = format!("# -*- coding: mbcs -*-\nassert 'ñ' == '\\xf1'\n{PYTHON}solve()");
    scratch.write("class/declared.py", latin1(&declared));
    grade_with(&scratch, &[], &[]);
    assert_all(&scratch, 1, "accepted");
}

#[test]
#[ignore = "needs python3; run by .ci/run"]
fn what_python_or_the_launcher_loads_hides_no_module_of_a_students() {
    let main = "from keyword import WORDS\nimport maze\nmaze.solve()";
    let files = [
        ("lib/maze.py", "@"),
        ("keyword.py", "WORDS = 1"),
        ("main.py", main),
    ];
    let plain = [
        ("keyword.py", "@"),
        ("main.py", "import keyword\nkeyword.solve()"),
    ];
    let scratch = tiny_set();
    submit(&scratch, PYTHON, &[("ana", &files), ("bob", &plain)]);
    // With this option Python loads `keyword` as it starts, as an installed package may make it.
    scratch.write("bin/python", "#!/bin/sh\nexec python3 -W ignore:x \"$@\"\n");
    let eager = scratch.path("bin/python");
    std::fs::set_permissions(&eager, PermissionsExt::from_mode(0o755)).unwrap();
    let run = format!("python='{}' {{main}}", eager.display());
    for run in ["python=python3 -S {main}", &run] {
        grade_with(&scratch, &["--run", run], &[]);
        assert_all(&scratch, 2, "accepted");
    }
}

#[test]
fn a_data_file_is_where_its_program_expects_it() {
    let reads = "#!/bin/sh\nanswer=$(cat 'data/answer.txt') || exit\n\
                 grep check | sed \"s/.*/$answer/\"\n";
    let prefers_file = "#!/bin/sh\n[ -f 'input.txt' ] && exec < input.txt\n\
                        grep check | sed 's/.*/@/'\n";
    let class: &Class = &[
        ("top", &[("run", reads), ("data/answer.txt", "@")]),
        (
            "project",
            &[
                ("report.pdf", ""),
                ("p/src/run", reads),
                ("p/data/answer.txt", "@"),
            ],
        ),
        (
            "local input",
            &[("run", prefers_file), ("input.txt", "check")],
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, "exit 1", class);
    let elsewhere = [("p/run", reads), ("q/data/answer.txt", "@")];
    submit(&scratch, "exit 1", &[("unrelated", &elsewhere)]);
    grade_with(&scratch, &[], &[]);
    let expected = [
        "local input: accepted",
        "project: accepted",
        "top: accepted",
        "unrelated: crash",
    ];
    assert_eq!(summary(&scratch, &["status"]), expected);
}

#[test]
fn a_terms_exercises_are_all_tried_and_other_peoples_code_is_not() {
    let scratch = tiny_set();
    for (name, folder, count) in [
        ("collection", "", 50),
        ("conda", "env/Lib/", 50),
        ("dependencies", "bld/_deps/fmt-src/", 50),
        ("term", "", 49),
        ("virtualenv", "env/lib/python3.6/", 50),
    ] {
        scratch.write(&format!("class/{name}/maze"), RIGHT);
        for number in 0..count {
            scratch.write(&format!("class/{name}/{folder}a{number}"), WRONG);
        }
    }
    scratch.write("class/conda/env/conda-meta/history", "");
    grade_with(&scratch, &[], &[]);
    let expected = [
        "collection: not-graded, -",
        "conda: accepted, maze",
        "dependencies: accepted, maze",
        "term: accepted, maze",
        "virtualenv: accepted, maze",
    ];
    assert_eq!(summary(&scratch, &["status", "file"]), expected);
    let reason = rows(&scratch)["collection"]["reason"].to_string();
    assert!(reason.contains("too many to try"), "{reason}");
}

#[test]
#[ignore = "needs gcc; run by .ci/run"]
fn mending_void_main_breaks_no_build_and_shows_in_no_error() {
    let declared = "@#include \"a.h\"\nvoid main(int n, \\\nchar **w) { solve(stdin); }";
    let header = "void main(int n, char **w);";
    let class: &Class = &[
        ("declared", &[("a.c", declared), ("a.h", header)]),
        ("typo", &[("a.c", "@void main() { solve(stdin) }")]),
    ];
    let scratch = tiny_set();
    submit(&scratch, C, class);
    grade_with(&scratch, &[], &[]);
    let expected = ["declared: accepted", "typo: build-failure"];
    assert_eq!(summary(&scratch, &["status"]), expected);
    let feedback = scratch.read("grades/feedback/typo.txt");
    assert!(
        feedback.contains("void main() { solve(stdin) }"),
        "{feedback}"
    );
    assert!(!feedback.contains("void_main"), "{feedback}");
}

#[test]
fn a_build_that_passes_a_limit_is_not_tried_in_other_dialects() {
    let scratch = tiny_set();
    let log = scratch.path("log");
    scratch.write("class/ana/main.cpp", "int main() {}");
    scratch.write("class/ana/maze.c", "");
    let build = format!(
        "cpp=sh -c 'case \"$*\" in *maze.c*) echo \"$*\" >> \"{}\";; esac; yes' sh {{sources}}",
        log.display()
    );
    grade_with(&scratch, &["--no-sandbox", "--build", &build], &[]);
    assert_all(&scratch, 1, "build-failure");
    assert_eq!(scratch.read("log"), "./main.cpp ./maze.c\n");
}

#[test]
#[ignore = "needs python3; run by .ci/run"]
fn what_runs_as_it_was_handed_in_keeps_its_paths() {
    let reads = "@open('rooms%d.txt' % 1)\nsolve()";
    let beside = |name, text| [("main.py", reads), ("rooms1.txt", ""), (name, text)];
    let either =
        "try:\n from .util import solve\nexcept ImportError:\n from util import solve\nsolve()";
    let by_name = "__import__('part 1').solve()";
    let class: &Class = &[
        (
            "either way",
            &[
                ("main.py", either),
                ("util.py", "@"),
                ("__init__.py", "import gone"),
            ],
        ),
        ("marker", &beside("__init__.py", "from .main import solve")),
        (
            "stray",
            &[
                (
                    "main.py",
                    "from heapq import heappush\nfrom util import solve\nsolve()",
                ),
                ("util.py", "@"),
                ("heapq 2.py", "NOTES = 1"),
            ],
        ),
        ("number", &[("main.py", by_name), ("part 1.py", "@")]),
        (
            "own _deps",
            &[
                ("main.py", "from _deps.maze import solve\nsolve()"),
                ("_deps/maze.py", "@"),
            ],
        ),
        (
            "test",
            &beside(
                "test_main.py",
                "from .main import x\nfrom src.main import y",
            ),
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, PYTHON, class);
    grade_with(&scratch, &[], &[]);
    assert_all(&scratch, class.len(), "accepted");
}

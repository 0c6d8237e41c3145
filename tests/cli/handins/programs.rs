//! Right Java and Python programs pass, however they are laid out.

use super::{Class, WRONG, assert_all, grade_with, rows, submit, summary, tiny_set, write_all};

/// Each is the heart of a right program, which a test completes.
pub(super) const JAVA: &str = r#"static void solve() {
    java.util.Scanner tamaño = new java.util.Scanner(System.in);
    while (tamaño.hasNext()) if (tamaño.next().equals("check")) System.out.println("exit 1");
}"#;
pub(super) const PYTHON: &str =
    "def solve():\n    print('exit 1\\n' * open(0).read().count('check'))\n";

pub(super) fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

pub(super) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
#[ignore = "needs javac; run by .ci/run"]
fn java_is_built_as_its_authors_built_it() {
    const START: &str = "public static void main(String[] words)";
    let plain = format!("public class Año {{ @ {START} {{ solve(); }} }}");
    let nested = format!("public class A {{ @ static class B {{ {START} {{ solve(); }} }} }}");
    let helper = format!("class Aux {{ {START} {{ System.out.println(1); }} }}");
    let app =
        format!("package app; import lib.*; public class App {{ {START} {{ Lib.solve(); }} }}");
    let library = format!("package lib; public class Lib {{ public @ {START} {{}} }}");
    let with_queue =
        format!("import java.util.*; class A {{ Queue<A> rooms; @ {START} {{ solve(); }} }}");
    let with_import = format!("import java.util.Queue; {with_queue}");
    let with_node = format!("class A {{ Node first; {START} {{ Maze.solve(); }} }}");
    let class: &Class = &[
        (
            "workspace",
            &[
                ("lab1/src/Queue.java", "class Queue {}"),
                ("lab2/src/A.java", &with_queue),
            ],
        ),
        (
            "import",
            &[
                ("Queue.java", "class Queue { ? }"),
                ("A.java", &with_import),
            ],
        ),
        (
            "two source roots",
            &[("app/App.java", &app), ("shared/lib/Lib.java", &library)],
        ),
        (
            "small class in a draft",
            &[
                ("A.java", &with_node),
                ("Draft.java", "class Draft { ? } class Node {}"),
                ("Maze.java", "class Maze { @ } class Node {}"),
            ],
        ),
        ("renamed", &[("práctica (1)/solución.java", &plain)]),
        (
            "reflection",
            &[
                (
                    "A.java",
                    r#"class A { public static void main(String[] words) throws Exception {
                        Class.forName("p.B");
                    } }"#,
                ),
                ("B.java", "package p; class B { @ static { solve(); } }"),
            ],
        ),
        (
            "nested",
            &[
                ("A.java", &nested),
                ("B.java", "public class B { Absent a; }"),
            ],
        ),
        (
            "nested and old",
            &[
                ("A.java", &nested),
                ("old/A.java", "class B {} public class A {}"),
            ],
        ),
        ("helper", &[("Año.java", &plain), ("Aux.java", &helper)]),
        (
            "maven",
            &[
                ("p/src/main/java/app/App.java", &app),
                ("p/src/main/java/lib/Lib.java", &library),
                (
                    "p/src/main/java/module-info.java",
                    "module p { requires absent; }",
                ),
                (
                    "p/src/test/java/app/AppTest.java",
                    "package app; import org.junit.Test; class AppTest { App a; }",
                ),
                (
                    "p/target/old/lib/Lib.java",
                    "package lib; public class Lib {}",
                ),
                ("p/gradlew", WRONG),
            ],
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, JAVA, class);
    scratch.write("class/latin.java", latin1(&plain.replace('@', JAVA)));
    let temporary = scratch.write("tmp ñ/.keep", "").path("tmp ñ");
    let hostile = [
        ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"),
        ("LC_ALL", "C"),
        ("TMPDIR", temporary.to_str().unwrap()),
    ];
    grade_with(&scratch, &[], &hostile);
    assert_all(&scratch, class.len() + 1, "accepted");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs javac; run by .ci/run"]
fn javas_heap_follows_the_memory_limit() {
    let program = |kept: usize| {
        format!(
            "class A {{ {JAVA} public static void main(String[] words) {{
                byte[][] kept = new byte[{kept}][];
                for (int i = 0; i < 4000; i++) kept[i % {kept}] = new byte[100_000];
                solve();
            }} }}"
        )
    };
    let scratch = tiny_set();
    write_all(
        &scratch,
        "class",
        &[
            ("garbage.java", program(10)),
            ("greedy.java", program(4000)),
        ],
    );
    grade_with(&scratch, &["--memory", "100"], &[]);
    assert_eq!(
        summary(&scratch, &["status"]),
        ["garbage: accepted", "greedy: memory"]
    );
}

#[test]
#[ignore = "needs python3; run by .ci/run"]
fn python_is_run_as_its_authors_ran_it() {
    const GUARD: &str = "@if __name__ == '__main__':\n    solve()\n";
    let class: &Class = &[
        ("token", &[("token.py", "import dataclasses\n@solve()")]),
        (
            "own name",
            &[("random.py", "import random\nrandom.seed(1)\n@solve()")],
        ),
        (
            "own module",
            &[
                ("token.py", "@"),
                ("main.py", "from token import solve\nsolve()"),
            ],
        ),
        (
            "unused module",
            &[
                ("token.py", ""),
                ("enum/__init__.py", ""),
                ("main.py", "import dataclasses\n@solve()"),
            ],
        ),
        (
            "helper with a main",
            &[
                ("lib.py", "@if __name__ == '__main__': print(1)"),
                ("a.py", "import lib\nlib.solve()"),
            ],
        ),
        (
            "from the root",
            &[
                ("p/src/lib.py", "@"),
                ("p/src/main.py", "from src.lib import solve\nsolve()"),
            ],
        ),
        (
            "package",
            &[
                ("v1.0/maze/__init__.py", ""),
                ("v1.0/maze/lib.py", "@"),
                ("v1.0/maze/__main__.py", "from .lib import solve\nsolve()"),
            ],
        ),
        (
            "package with a standard name in it",
            &[
                ("lab/queue.py", "@"),
                ("main.py", "from lab import (\n    queue,\n)\nqueue.solve()"),
            ],
        ),
        (
            "environment in the project",
            &[
                ("p/pyvenv.cfg", ""),
                ("p/bin/tool.py", "?"),
                ("p/lib/solver.py", "@"),
                ("p/main.py", "from lib.solver import *\nsolve()"),
            ],
        ),
        (
            "named like its package",
            &[
                ("maze/core.py", "@"),
                ("maze/maze.py", "from maze.core import solve\nsolve()"),
            ],
        ),
        (
            "named like its folder",
            &[
                ("maze/maze.py", "@"),
                ("maze/main.py", "from maze import solve\nsolve()"),
            ],
        ),
        (
            "source root",
            &[
                ("src/maze/core.py", "@"),
                ("main.py", "from maze.core import solve\nsolve()"),
            ],
        ),
        (
            "path from its folder",
            &[
                ("p/lib/maze.py", "@"),
                ("p/backup/maze.py", ""),
                (
                    "p/main.py",
                    "import sys\nsys.path.append('lib')\nimport maze\nmaze.solve()",
                ),
            ],
        ),
        (
            "own path first",
            &[
                ("b/maze.py", "@"),
                ("a/maze.py", ""),
                (
                    "main.py",
                    "import sys\nsys.path.append('b')\nimport maze\nmaze.solve()",
                ),
            ],
        ),
        (
            "decomposed",
            &[
                ("an\u{303}o.py", "@"),
                ("main.py", "from año import solve\nsolve()"),
            ],
        ),
        (
            "optional import",
            &[
                ("aids/trace_all.py", "print(1)"),
                (
                    "main.py",
                    "try: import trace_all\nexcept ImportError: pass\n@solve()",
                ),
            ],
        ),
        ("only a test", &[("test.py", GUARD)]),
        (
            "leftovers",
            &[
                ("main.py", "@solve()"),
                (
                    "test_main.py",
                    "import main\nif __name__ == '__main__': pass",
                ),
                ("tempCodeRunnerFile.py", "solve"),
                ("entorno/pyvenv.cfg", ""),
                ("entorno/bin/activate_this.py", GUARD),
            ],
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, PYTHON, class);
    let declared = format!("# coding: latin-1\nassert len('ñ') == 1\n{PYTHON}solve()");
    scratch.write("class/declared.py", latin1(&declared));
    let edited = format!("\nassert len('ú') == 1\n{PYTHON}solve()");
    scratch.write("class/edited.py", [latin1("# año"), edited.into()].concat());
    scratch.write("class/wide.py", utf16(&format!("{PYTHON}solve() # ñ")));
    grade_with(
        &scratch,
        &[],
        &[("PYTHONHOME", "/nowhere"), ("PYTHONINSPECT", "1")],
    );
    assert_all(&scratch, class.len() + 3, "accepted");
    assert_eq!(rows(&scratch)["leftovers"]["file"], "main.py");
}

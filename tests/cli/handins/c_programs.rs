//! Right C and C++ programs pass, however they are laid out.

use super::programs::utf16;
use super::{Class, WRONG, assert_all, grade_with, submit, summary, tiny_set};

/// The heart of a right program, which each hand-in completes.
pub(super) const C: &str = r#"#include <stdio.h>
#include <string.h>
void solve(FILE *in) {
    char word[99];
    while (fscanf(in, "%98s", word) == 1) if (!strcmp(word, "check")) puts("exit 1");
}
"#;
pub(super) const HEADER: &str = "#include <stdio.h>\nvoid solve(FILE *in);\n";
pub(super) const MAIN: &str = "#include \"maze.h\"\nint main() { solve(stdin); }";

#[test]
#[ignore = "needs gcc and g++; run by .ci/run"]
fn c_and_cpp_are_built_as_their_authors_built_them() {
    let mapped = "@#include <sys/mman.h>\n#include <sys/stat.h>\nint main() { struct stat s; \
        fstat(0, &s); void *text = mmap(0, s.st_size, PROT_READ, MAP_SHARED, 0, 0); \
        solve(fmemopen(text, s.st_size, \"r\")); }";
    let local = "@int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif\n\
        solve(stdin); }";
    let no_header = format!("{HEADER}int main() {{ solve(stdin); }}");
    let room = "struct Room { __attribute__((noinline)) void go()";
    let namesake = format!("{room} {{ throw 1; }} }}; void draft() {{ Room().go(); }}");
    let in_a_type = format!("@{room} {{ solve(stdin); }} }}; int main() {{ Room().go(); }}");
    let c_header = "#include <stdio.h>\nextern \"C\" void solve(FILE *in);\n";
    let class: &Class = &[
        ("mapped", &[("a.c", mapped)]),
        ("local", &[("a.Cpp", local)]),
        ("C++14", &[("maze.h", "@int concept;"), ("a.cc", MAIN)]),
        (
            "C++17",
            &[
                (
                    "maze.h",
                    "@int concept; static_assert(__cplusplus > 201700);",
                ),
                ("a.cc", MAIN),
            ],
        ),
        (
            "C++14 and a draft",
            &[
                ("maze.h", "@int concept;"),
                ("a.cc", MAIN),
                ("draft.cc", "@"),
            ],
        ),
        (
            "draft with a namesake",
            &[("a.cc", &namesake), ("main.cc", &in_a_type)],
        ),
        ("no header", &[("lib.c", "@"), ("main.c", &no_header)]),
        (
            "named like a test",
            &[
                ("test_case.h", HEADER),
                ("test_case.c", "@"),
                ("maze.h", "#include \"test_case.h\""),
                ("main.c", MAIN),
            ],
        ),
        (
            "headers",
            &[
                ("include/maze.h", HEADER),
                ("src/maze.cpp", "@"),
                ("src/main.cpp", MAIN),
            ],
        ),
        (
            "angled",
            &[
                ("inc/lab/all.h", "@"),
                ("inc/string.h", "#error not the system's"),
                (
                    "src/main.c",
                    "#include <lab/all.h>\nint main() { solve(stdin); }",
                ),
            ],
        ),
        (
            "included",
            &[
                ("util.cpp", "@"),
                ("maze.h", "#include \"util.cpp\""),
                ("main.cpp", MAIN),
            ],
        ),
        ("letter case", &[("Maze.H", "@"), ("main.c", MAIN)]),
        (
            "mixed",
            &[
                ("maze.h", c_header),
                ("maze.c", "#include \"maze.h\"\n@"),
                ("main.cpp", MAIN),
            ],
        ),
        (
            "C beside C++",
            &[
                ("maze.h", c_header),
                ("lib.c", "@"),
                ("more.c", "int class;"),
                ("main.cpp", MAIN),
            ],
        ),
        (
            "C++ beside C",
            &[
                ("maze.h", HEADER),
                (
                    "maze.cpp",
                    "#include <stdio.h>\nextern \"C\" void solve(FILE *);\n@int *p = new int;",
                ),
                ("main.c", MAIN),
            ],
        ),
        (
            "two copies",
            &[
                ("maze.h", HEADER),
                ("solver.c", "@"),
                ("main.c", MAIN),
                ("v1/maze.h", HEADER),
                ("v1/solver.c", "@"),
                ("v1/main.c", MAIN),
                ("solver - copia.c", "@"),
            ],
        ),
        (
            "unit tests",
            &[
                ("include/maze.h", HEADER),
                ("src/solver.c", "@"),
                ("src/main.c", MAIN),
                ("src/checks.c", "#include <gtest/absent.h>"),
                ("tests/test_solver.c", "#include <absent.h>"),
            ],
        ),
        (
            "folder's case",
            &[
                ("include/lib.h", "@"),
                ("maze.h", "#include \"Include/lib.h\""),
                ("main.c", MAIN),
            ],
        ),
        (
            "backslashes",
            &[
                ("inc/lib.h", "#include \"../SRC/Part.c\""),
                ("src/part.c", "@"),
                ("src/maze.h", r#"#include "..\inc\lib.h""#),
                ("src/main.c", MAIN),
            ],
        ),
        (
            "decomposed",
            &[
                ("habitacio\u{301}n.h", "@"),
                ("maze.h", "#include \"habitaci\u{f3}n.h\""),
                ("main.c", MAIN),
            ],
        ),
        (
            "self-test",
            &[
                ("maze.h", HEADER),
                ("maze.c", "@#ifdef TEST\nint main() {}\n#endif"),
                ("main.c", MAIN),
            ],
        ),
        (
            "self-test under another name",
            &[
                ("maze.h", HEADER),
                (
                    "lib.c",
                    "#include \"maze.h\"\n@#if 0\nint main() {}\n#endif",
                ),
                ("main.c", MAIN),
            ],
        ),
        (
            "setup",
            &[("maze.h", HEADER), ("setup.c", "@"), ("main.c", MAIN)],
        ),
        (
            "variable in a header",
            &[
                (
                    "maze.h",
                    "#include <stdio.h>\nint rooms; void solve(FILE *);",
                ),
                ("maze.c", "#include \"maze.h\"\n@"),
                ("main.c", MAIN),
            ],
        ),
        (
            "scraps",
            &[
                ("maze.h", HEADER),
                ("maze.c", "@"),
                ("old/maze.c", "@"),
                ("draft.c", "?"),
                ("main.c", MAIN),
            ],
        ),
        (
            "generator",
            &[
                ("gen.c", "int main() {}"),
                ("gen.py", "print(1)"),
                ("maze.h", "@"),
                ("main.c", MAIN),
            ],
        ),
        (
            "folder named program",
            &[("program/maze.h", "@"), ("program/main.c", MAIN)],
        ),
        (
            "leftovers",
            &[
                ("maze.h", "@"),
                ("main.cpp", MAIN),
                ("tempCodeRunnerFile.cpp", "solve"),
                (
                    "cmake-build-debug/CMakeFiles/CompilerIdC/CMakeCCompilerId.c",
                    "int main() {}",
                ),
                ("a.out", "\x7fELF"),
                ("run.sh", WRONG),
            ],
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, C, class);
    scratch.write(
        "class/wide.c",
        utf16(&format!("{C}int main() {{ solve(stdin); }}")),
    );
    grade_with(
        &scratch,
        &[],
        &[("CPATH", "/nowhere"), ("GCC_EXEC_PREFIX", "/nowhere/")],
    );
    assert_all(&scratch, class.len() + 1, "accepted");
}

#[test]
#[ignore = "needs gcc and g++; run by .ci/run"]
fn of_several_versions_of_a_file_the_one_in_use_is_graded() {
    const IDLE: &str = "#include <stdio.h>\nvoid solve(FILE *in) {}\n";
    let by_path = MAIN.replace("maze.h", "core/maze.h");
    for (attempt, other, status) in [(C, IDLE, "accepted"), (IDLE, C, "wrong-answer")] {
        let with_header = format!("#include \"maze.h\"\n{other}");
        let class: &Class = &[
            (
                "backup",
                &[
                    ("src/main.c", MAIN),
                    ("headers/maze.h", "@"),
                    ("backup/maze.h", other),
                ],
            ),
            (
                "near backup",
                &[
                    ("src/main.c", MAIN),
                    ("headers/maze.h", "@"),
                    ("src/old/maze.h", other),
                ],
            ),
            (
                "mock",
                &[
                    ("main.c", MAIN),
                    ("utils/maze.h", "@"),
                    ("tests/maze.h", other),
                ],
            ),
            (
                "copied folder",
                &[
                    ("main.c", MAIN),
                    ("maze.h", HEADER),
                    ("core/maze.c", "@"),
                    ("Copy of core/maze.c", other),
                ],
            ),
            (
                "usual folder",
                &[
                    ("main.c", MAIN),
                    ("maze.h", HEADER),
                    ("src/maze.c", "@"),
                    ("first/maze.c", other),
                ],
            ),
            (
                "path",
                &[
                    ("main.c", &by_path),
                    ("core/maze.h", HEADER),
                    ("core/maze.c", "@"),
                    ("a/maze.h", HEADER),
                    ("a/maze.c", &with_header),
                    ("maze.c", other),
                ],
            ),
            (
                "header twice",
                &[
                    ("main.c", MAIN),
                    ("maze.h", HEADER),
                    ("src/maze.h", HEADER),
                    ("src/lib.c", "#include \"maze.h\"\n@"),
                    ("draft.c", other),
                ],
            ),
            (
                "language",
                &[
                    ("main.cpp", MAIN),
                    ("maze.h", HEADER),
                    ("maze.cpp", "@"),
                    ("maze.c", other),
                ],
            ),
            (
                "same twice",
                &[
                    ("main.c", MAIN),
                    ("maze.h", HEADER),
                    ("lib.c", "@"),
                    ("lib (1).c", "@"),
                ],
            ),
        ];
        let scratch = tiny_set();
        submit(&scratch, attempt, class);
        grade_with(&scratch, &[], &[]);
        assert_all(&scratch, class.len(), status);
    }
}

#[test]
#[ignore = "needs gcc; run by .ci/run"]
fn no_version_of_a_file_is_graded_on_a_guess() {
    let edited = "@int edited;";
    let by_path = MAIN.replace("maze.h", "core/maze.h");
    let class: &Class = &[
        (
            "broken",
            &[
                ("main.c", &by_path),
                ("core/maze.h", HEADER),
                ("core/maze.c", "?"),
                ("maze.c", "@"),
            ],
        ),
        (
            "folders",
            &[
                ("main.c", MAIN),
                ("maze.h", HEADER),
                ("a/maze.c", "@"),
                ("b/maze.c", edited),
            ],
        ),
        (
            "numbers",
            &[
                ("main.c", MAIN),
                ("maze.h", HEADER),
                ("lib.c", "@"),
                ("lib (1).c", edited),
            ],
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, C, class);
    grade_with(&scratch, &[], &[]);
    let expected = [
        "broken: build-failure",
        "folders: not-graded",
        "numbers: not-graded",
    ];
    assert_eq!(summary(&scratch, &["status"]), expected);
}

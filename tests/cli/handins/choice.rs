//! Which of a hand-in's programs is graded.

use super::{Class, RIGHT, SHORT, WRONG, add_case, grade_with, rows, submit, summary, tiny_set};

#[test]
fn several_programs_are_ambiguous_only_if_trying_them_does_not_settle_it() {
    let sample_only = "#!/bin/sh\ngrep check | head -n 5 | sed 's/.*/exit 1/'\n";
    let three_samples = sample_only.replace('5', "4");
    let class: &Class = &[
        ("1", &[("a", WRONG), ("b", RIGHT)]),
        ("2", &[("a", WRONG), ("b", SHORT)]),
        ("3", &[("a", RIGHT), ("b", RIGHT)]),
        ("4", &[("a", WRONG), ("tests/b", RIGHT)]),
        (
            "5",
            &[
                ("a", WRONG),
                ("tests/b", WRONG),
                ("tempCodeRunnerFile.sh", RIGHT),
            ],
        ),
        ("6", &[("a", WRONG), ("b", WRONG)]),
        ("7", &[("a", sample_only), ("b", RIGHT)]),
        (
            "8",
            &[("a", WRONG), ("b", "#!/bin/sh\necho trapped; echo exit 1")],
        ),
        ("9", &[("a", &three_samples), ("b", RIGHT)]),
        ("a", &[("draft", sample_only), ("release/final", RIGHT)]),
        ("b", &[("final", RIGHT), ("old/draft", sample_only)]),
        ("c", &[("own", sample_only), ("tests/reference", RIGHT)]),
    ];
    let scratch = tiny_set();
    add_case(&scratch, "d", 5);
    add_case(&scratch, "e", 6);
    submit(&scratch, "", class);
    grade_with(&scratch, &[], &[]);
    let expected = [
        "1: accepted, b",
        "2: wrong-answer, b",
        "3: accepted, a",
        "4: accepted, tests/b",
        "5: wrong-answer, a",
        "6: not-graded, -",
        "7: not-graded, -",
        "8: wrong-answer, b",
        "9: accepted, b",
        "a: not-graded, -",
        "b: accepted, final",
        "c: wrong-answer, own",
    ];
    assert_eq!(summary(&scratch, &["status", "file"]), expected);
    let reason = |name: &str| rows(&scratch)[name]["reason"].to_string();
    assert!(reason("6").contains("a and b could each be the program, and none answers"));
    assert!(reason("7").contains("ambiguous: a (4/5) and b (5/5) could each be the program"));
}

#[test]
fn a_solution_among_the_tests_does_not_stand_in_for_an_attempt() {
    let class: &Class = &[
        (
            "broken",
            &[("main.c", "int main("), ("tests/reference", RIGHT)],
        ),
        ("flawed", &[("main", SHORT), ("tests/reference", RIGHT)]),
        (
            "flawed, beside a copy",
            &[("main", SHORT), ("main - Copy (2)", RIGHT)],
        ),
        (
            "flawed, beside a copied folder",
            &[("lab/main", SHORT), ("lab - copia/main", RIGHT)],
        ),
        (
            "flawed, beside a test",
            &[("main", SHORT), ("TestReference", RIGHT)],
        ),
        (
            "flawed, in a folder",
            &[("release/main", SHORT), ("release/main_old", RIGHT)],
        ),
        (
            "flawed, released",
            &[("release/main", SHORT), ("tests/reference", RIGHT)],
        ),
        ("idle", &[("main", WRONG), ("tests/reference", RIGHT)]),
    ];
    let scratch = tiny_set();
    submit(&scratch, "", class);
    let notes = grade_with(&scratch, &["--build", "c=sh -c 'echo oops; false'"], &[]);
    let expected = [
        "broken: not-graded",
        "flawed: not-graded",
        "flawed, beside a copied folder: not-graded",
        "flawed, beside a copy: not-graded",
        "flawed, beside a test: not-graded",
        "flawed, in a folder: not-graded",
        "flawed, released: not-graded",
        "idle: accepted",
    ];
    assert_eq!(summary(&scratch, &["status"]), expected);
    assert!(
        notes.contains("idle: tests/reference is graded, since main answers"),
        "{notes}"
    );
    let feedback = scratch.read("grades/feedback/broken.txt");
    assert!(
        feedback.contains("looks like a test") && feedback.contains("oops"),
        "{feedback}"
    );
}

#[test]
#[ignore = "needs gcc and javac; run by .ci/run"]
fn a_test_or_a_copy_is_not_linked_in_place_of_an_attempt() {
    let main = ("main.c", "int solve(void);\nint main() { return solve(); }");
    let class: &Class = &[
        (
            "copy",
            &[main, ("solver.c", "int Solve;"), ("old/solver.c", "@")],
        ),
        (
            "java",
            &[
                (
                    "A.java",
                    "class A { public static void main(String[] words) { new B(); } }",
                ),
                ("B.java", "// TODO"),
                ("old/B.java", "class B {}"),
            ],
        ),
        ("error", &[main, ("solver.c", "#error unfinished")]),
        (
            "test",
            &[main, ("solver.c", ""), ("tests/reference.c", "@")],
        ),
    ];
    let scratch = tiny_set();
    submit(&scratch, "int solve(void) { return 0; }", class);
    grade_with(&scratch, &[], &[]);
    let expected = [
        "copy: not-graded",
        "error: build-failure",
        "java: build-failure",
        "test: not-graded",
    ];
    assert_eq!(summary(&scratch, &["status"]), expected);
    for (name, words) in [
        (
            "copy",
            "builds only with a file that looks like a test or a copy",
        ),
        ("error", "unfinished"),
        ("test", "undefined"),
    ] {
        let feedback = scratch.read(&format!("grades/feedback/{name}.txt"));
        assert!(feedback.to_lowercase().contains(words), "{feedback}");
    }
}

#[test]
#[ignore = "needs python3; run by .ci/run"]
fn a_python_file_that_another_imports_may_still_be_the_program() {
    let heart =
        "def solve(most=99):\n print('exit 1\\n' * min(most, open(0).read().count('check')))\n";
    let guarded = "@if __name__ == '__main__':\n    solve()\n";
    let class: &Class = &[
        (
            "1",
            &[
                ("main.py", "@solve()"),
                ("notes.py", "from unittest import main"),
            ],
        ),
        (
            "2",
            &[
                ("main.py", "@solve()"),
                ("notes.py", "'''\nimport main\n'''"),
            ],
        ),
        (
            "3",
            &[
                ("main.py", "@solve()"),
                ("pruebas.py", "import main\nprint('ok')"),
            ],
        ),
        (
            "4",
            &[
                ("main.py", "@solve(3)"),
                ("pruebas.py", "import main\nprint('ok')"),
            ],
        ),
        (
            "5",
            &[
                ("main.py", guarded),
                ("v1.py", "import main\nmain.solve(5)"),
            ],
        ),
    ];
    let scratch = tiny_set();
    add_case(&scratch, "d", 5);
    add_case(&scratch, "e", 6);
    submit(&scratch, heart, class);
    grade_with(&scratch, &[], &[]);
    let expected = [
        "1: accepted, main.py",
        "2: accepted, main.py",
        "3: accepted, main.py",
        "4: wrong-answer, main.py",
        "5: not-graded, -",
    ];
    assert_eq!(summary(&scratch, &["status", "file"]), expected);
    let reason = rows(&scratch)["5"]["reason"].to_string();
    assert!(reason.contains("v1.py (4/5) and main.py (5/5)"), "{reason}");
}

#[test]
#[ignore = "needs python3; run by .ci/run"]
fn a_module_of_the_tests_or_another_project_does_not_replace_a_missing_one() {
    let heart = "def solve():\n print('exit 1\\n' * open(0).read().count('check'))\n";
    let main = ("lab2/main.py", "import maze\nmaze.solve()");
    let class: &Class = &[
        ("project", &[main, ("lab1/maze.py", "@")]),
        ("tests", &[main, ("lab2/tests/maze.py", "@")]),
    ];
    let scratch = tiny_set();
    submit(&scratch, heart, class);
    grade_with(&scratch, &[], &[]);
    assert_eq!(
        summary(&scratch, &["status"]),
        ["project: crash", "tests: crash"]
    );
}

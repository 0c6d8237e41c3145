//! The course that a test set follows.

use super::first_release;
use crate::support::Scratch;
use std::fs;

#[test]
fn a_courses_set_carries_its_course_and_must_be_its_rendering() {
    let scratch = crate::course::with_course();
    let write = "oracle -o set --size 0 --complete 6 --course curso.toml";
    scratch.run(write).ok();
    let course = scratch.read("set/course.toml");
    assert_eq!(course, scratch.read("curso.toml"));
    let report = scratch.run("audit set --complete 6").ok();
    assert!(report.contains("the sets of up to 3 flips"), "{report}");
    assert_eq!(
        scratch
            .run("solve set/state-sequences.in --course curso.toml")
            .ok(),
        scratch.read("set/state-sequences.ans")
    );
    scratch
        .run(&format!("{write} --syntax numeric"))
        .fails(2, "this course replaces");

    // A set of its samples alone is quicker to audit.
    for file in ["4.in", "4.ans", "4.cert"].map(|name| format!("sample-{name}")) {
        scratch.write(&format!("few/{file}"), scratch.read(&format!("set/{file}")));
    }
    for (file, old, new, reason) in [
        ("course.toml", "= true", "= false", "sample-4.cert: task 3"),
        (
            "course.toml",
            "Sin camino",
            "Nada",
            "the answer to task 1 is not `Nada`",
        ),
        (
            "sample-4.ans",
            "Invertir 2",
            "flip 1 2",
            "line 2 says `flip 1 2`",
        ),
        (
            "sample-4.in",
            "ACABAR",
            "",
            "it is not what the course writes",
        ),
    ] {
        scratch
            .write("few/course.toml", &course)
            .run("audit few")
            .ok();
        let path = format!("few/{file}");
        let text = scratch.read(&path);
        scratch.write(&path, text.replace(old, new));
        scratch.run("audit few").fails(1, reason);
        scratch.write(&path, text);
    }
    fs::remove_file(scratch.path("set/course.toml")).unwrap();
    scratch
        .run("audit set")
        .fails(1, "course.toml: it is missing");
}

#[test]
fn a_course_that_is_added_to_a_set_is_followed() {
    let scratch = first_release();
    let course = "version = 1\nlanguage = 'es'\nmarks.hack = 13\n";
    scratch
        .write("set/curso.toml", course)
        .run("audit set")
        .fails(0, "curso.toml is not read; a set's course is course.toml");
    scratch
        .write("set/course.toml", "version = 1\noutput.trapped = 'no'")
        .run("audit set")
        .fails(1, "is not `no`");
    scratch
        .write("set/course.toml", course)
        .run("audit set")
        .fails(0, "course.toml has been added");
    if cfg!(unix) {
        scratch.write("class/a", "#!/bin/sh\n");
        scratch.run("grade set class --run-time 60").ok();
        let feedback = scratch.read("grades/feedback/a.txt");
        assert!(feedback.contains("nota 0 de 20"), "{feedback}");
    }
}

#[test]
fn a_set_is_written_again_only_from_the_course_that_lies_in_it() {
    let scratch = Scratch::new();
    let write = "oracle -o set --size 0 --complete 3";
    scratch.run(write).ok();
    for limit in [1, 3] {
        let course = format!("version = 1\nlimit = {limit}\nmarks.ties = 0\n");
        scratch.write("set/course.toml", &course);
        scratch.run(write).fails(2, "course.toml");
        scratch
            .run(&format!("{write} --course set/course.toml"))
            .ok();
        assert_eq!(scratch.read("set/course.toml"), course);
    }
    let report = scratch.run("audit set").ok();
    assert!(report.contains("up to 3 flips"), "{report}");
    assert!(report.contains("no marks for `ties`"), "{report}");
}

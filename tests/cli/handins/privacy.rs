//! No secret case reaches a student, whatever their program does with it.

use super::{Class, WRONG, grade_with, submit, summary, tiny_set};

#[test]
fn a_program_cannot_pass_a_case_on_to_its_feedback() {
    let faked = "#!/bin/sh\necho promet could not start the command: $(cat) >&2; exit 127";
    let logging = "#!/bin/sh\necho $(cat) >> log; cat log >&2; echo exit 1";
    let class: &Class = &[
        ("faked", &[("run", faked)]),
        ("logging", &[("run", logging), ("other", WRONG)]),
    ];
    let scratch = tiny_set();
    submit(&scratch, "", class);
    grade_with(&scratch, &[], &[]);
    let expected = ["faked: crash", "logging: wrong-answer"];
    assert_eq!(summary(&scratch, &["status"]), expected);
    for (name, _) in class {
        let feedback = scratch.read(&format!("grades/feedback/{name}.txt"));
        assert!(feedback.contains("made for this note"), "{feedback}");
        // Every case of the set has this in it, and no practice case for checks has.
        assert!(!feedback.contains("check check"), "{feedback}");
    }
}

#[test]
fn a_program_that_really_cannot_start_is_not_graded() {
    let scratch = tiny_set();
    scratch.write("class/a", "#!/no/such/shell\n");
    grade_with(&scratch, &[], &[]);
    let row = &summary(&scratch, &["status", "reason"])[0];
    assert!(
        row.starts_with("a: not-graded, cannot run ./a: No such file"),
        "{row}"
    );
}

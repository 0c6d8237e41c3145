//! The words above a picture.

use super::*;

#[test]
fn only_a_very_long_answer_is_shortened_in_a_title() {
    let titled = |flips| {
        title(
            Question::Hack { limit: None },
            &Answer::Flip((1..=flips).collect()),
        )
    };
    assert_eq!(titled(2), "hack any → flip 2 1 2 (models 1, 2)");
    assert!(titled(20).ends_with(" 19 20") && titled(21).ends_with(" 19 20 …"));
}

#[test]
fn the_rooms_of_why_are_said_to_rule_out_just_what_they_do() {
    let corridor = "maze 3 3  1 1 2 2 2  2 2 2 3 3  3 3 2 0 0  config 0 0 0";
    let cases = [
        (
            "hack 3",
            false,
            "A hack of fewer flips",
            "rules out a better hack",
        ),
        (
            "hack",
            true,
            "Every hack of at most 2 flips",
            "makes the hack impossible",
        ),
        ("hack any", true, "Every hack", "makes the hack impossible"),
    ];
    for (question, is_impossible, hacks, mark) in cases {
        let task = crate::maze::testing::task(&format!("{corridor} {question}"));
        let view = View {
            why: &[1, 2, 3],
            is_impossible,
            ..View::default()
        };
        let drawing = Drawing::new(&task, view).unwrap();
        let sentence = format!("{hacks} is ruled out by rooms 1, 2, 3 alone.");
        assert_eq!(drawing.caption.lines.last(), Some(&sentence));
        assert!(drawing.svg().contains(mark) && drawing.dot().contains(mark));
    }
}

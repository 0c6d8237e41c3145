//! The rules of version 2: each forgery with its reason.

mod enumerated;

use super::super::evidence::by_states;
use super::verdict;
use crate::effort::{Cancel, Meter};
use crate::maze::testing::task;
use crate::maze::testing::truth::{Dice, Plain, from_clauses};
use crate::maze::{Task, reference};
use crate::trusted::certificate::Refutation;
use crate::trusted::logic::Lit;
use crate::trusted::maze::certificate::Auditor;
use crate::trusted::maze::certificate::case::{Case, Claim};
use crate::trusted::maze::certificate::states::States;
use crate::trusted::maze::certificate::sum::Sum;

/// The rows of [`triangle`], and its best hack.
const ROWS: &str = "row 1 2 0  via 4 row 1 3 0  via 7 row 2 3 0";
const BEST: &str = "flip 2 1 2 route 1 2 4 5 7 8 0";

/// Any two of the three models open the way.
fn triangle(command: &str) -> String {
    from_clauses(3, &[vec![1, 2], vec![1, 3], vec![2, 3]]).script(command)
}

fn judged(script: &str, body: &str) -> String {
    let verdict = verdict(
        script,
        &format!("promet-certificate maze 2 task 1 {body} end"),
    );
    let text = verdict.unwrap_or_else(|reason| reason.replace(" (line 1)", ""));
    text.trim_end().replace("task 1, ", "")
}

#[test]
fn honest_cases() {
    let halves = "bound 2  1 1  2 1  3 1  0";
    assert_eq!(
        judged(&triangle("hack 1"), &format!("impossible {ROWS} {halves}")),
        "impossible"
    );
    for evidence in [
        format!("{ROWS} {halves}"),
        format!("{ROWS} if 1  bound 1 3 1 0  fix 0 1 1 2 1 0 2 3 0 bound 1 0"),
        format!("{ROWS} if 3  states 0 0  states 1 2 3 0 1 2 0"),
        "states 0 1 2 0".into(),
    ] {
        assert_eq!(
            judged(&triangle("hack"), &format!("{BEST} {evidence}")),
            "flip 2 1 2"
        );
    }
}

#[test]
fn a_false_row() {
    let is_false = "the cut is false: it leaves a way to the exit of room";
    for (rows, reason) in [
        ("row 1 0", format!("row: {is_false} 8")),
        ("row -1 -2 0", format!("row: {is_false} 8")),
        ("via 2 row 1 0", format!("via: {is_false} 8")),
        ("via 4 row 1 2 0", format!("row: {is_false} 9")),
        ("via 7 via 4", format!("via: {is_false} 8")),
        (
            "row 1 2 1 0",
            "row: the cut names a guard or a room twice".into(),
        ),
        (
            "via 0",
            "via: expected a room of the maze, found `0`".into(),
        ),
        (
            "row 4 0",
            "row: expected a model of the maze, or 0, found `4`".into(),
        ),
    ] {
        assert_eq!(
            judged(&triangle("hack"), &format!("impossible {rows} bound 1 0")),
            reason
        );
    }
}

#[test]
fn a_sum_that_shows_too_little() {
    let second = "flip 2 1 3 route 1 2 4 5 7 9 0";
    for (claim, cases, reason) in [
        (
            "impossible",
            "bound 2 1 1 2 1 3 1 0",
            "bound: the sum allows a rival of 2 flips",
        ),
        (
            second,
            "bound 2 1 1 2 1 3 1 0",
            "bound: the sum allows a rival of 2 flips",
        ),
        (
            BEST,
            "bound 1 1 1 2 1 0",
            "bound: the sum allows a rival of 1 flip",
        ),
        (
            BEST,
            "bound 0 1 5 0",
            "bound: the sum allows a rival of 1 flip",
        ),
        (
            BEST,
            "bound 3 1 1 2 1 3 1 0",
            "bound: the sum allows a rival of 1 flip",
        ),
        (
            BEST,
            "bound 1 1 1 1 1 0",
            "bound: the rows of a sum must ascend",
        ),
        (
            BEST,
            "bound 1 4 1 0",
            "bound: expected a row, or 0, found `4`",
        ),
        (
            BEST,
            "bound 1 1 -1 0",
            "bound: expected a weight from 1 to 1000000, found `-1`",
        ),
        (
            BEST,
            "bound 1 1 1000001 0",
            "bound: expected a weight from 1 to 1000000, found `1000001`",
        ),
        (
            BEST,
            "bound -1 0",
            "bound: expected a scale up to 1000000, found `-1`",
        ),
        (
            BEST,
            "fix 1 1 1 0 -3 -1 0",
            "fix: the sum does not force -1",
        ),
        (BEST, "fix 1 1 1 0 3 0", "fix: the sum does not force 3"),
        (
            BEST,
            "fix 1 1 1 0 -3 -3 0",
            "fix: model 3 is already decided",
        ),
        (
            BEST,
            "fix 1 1 1 0 -3 0",
            "models: expected `models`, found `end`",
        ),
    ] {
        assert_eq!(
            judged(&triangle("hack"), &format!("{claim} {ROWS} {cases}")),
            reason
        );
    }
}

#[test]
fn a_split_that_leaves_a_case_open() {
    for (cases, reason) in [
        (
            "if 1 bound 1 3 1 0",
            "models: expected `models`, found `end`",
        ),
        (
            "if 1 bound 1 3 1 0 bound 1 3 1 0",
            "bound: the sum allows a rival of 1 flip",
        ),
        ("if 1 if 1", "if: model 1 is already decided"),
        ("if 1 if -1", "if: model 1 is already decided"),
        ("if 0", "if: 0 is no guard"),
        ("if 1 walk", "models: expected `models`, found `walk`"),
    ] {
        assert_eq!(
            judged(&triangle("hack"), &format!("{BEST} {ROWS} {cases}")),
            reason
        );
    }
}

#[test]
fn states_that_are_missing_or_meet_a_rival() {
    let second = "flip 2 1 3 route 1 2 4 5 7 9 0";
    for (claim, states, reason) in [
        (
            BEST,
            "states 0 1 0",
            "the state that flips model 2 is missing",
        ),
        (
            BEST,
            "states 0 2 1 0",
            "the state that flips model 1 is missing",
        ),
        (
            BEST,
            "states 0 1 2 3 0",
            "expected 0, as no state is left, found `3`",
        ),
        (BEST, "states 1 0 1 2 0", "expected a row, or 0, found `1`"),
        (
            second,
            "states 0 1 2 0",
            "a better hack opens the way to the exit of room 8",
        ),
        (
            "impossible",
            "states 0 1 2 0",
            "a hack within the limit opens the way to the exit of room 8",
        ),
    ] {
        assert_eq!(
            judged(&triangle("hack"), &format!("{claim} {states}")),
            format!("states: {reason}")
        );
    }
}

#[test]
fn states_name_at_most_64_rows_and_only_positive_ones() {
    let judged = |rows: &str, named: &str| {
        judged(
            &triangle("hack"),
            &format!("{BEST} {rows} states {named} 0 1 2 0"),
        )
    };
    assert_eq!(judged("row 1 2 0", &"1 ".repeat(64)), "flip 2 1 2");
    assert_eq!(
        judged("row 1 2 0", &"1 ".repeat(65)),
        "states: over 64 rows are named"
    );
    assert_eq!(
        judged("row 1 2 -3 0", "1"),
        "states: a named row has the negative guard -3"
    );
}

/// Each branch off the corridor needs a model that the corridor needs left alone, and has an exit.
/// Flipping that model opens the next such corridor.
#[test]
fn restarts_nest_32_deep_and_no_more() {
    for (models, expected) in [
        (31, "impossible"),
        (32, "states: over 32 restarts are nested"),
    ] {
        let mut rooms = Vec::new();
        for model in 1..=models {
            let here = rooms.len() + 1;
            rooms.push((model, 1, [here + 1, here + 3]));
            rooms.push((model, 3, [here + 2; 2]));
            rooms.push((model, 2, [0, 0]));
            rooms.push((model, 2, [if model < models { here + 4 } else { here }; 2]));
        }
        let script = Plain {
            rooms,
            config: vec![false; models + 1],
        }
        .script("hack any");
        let listed: String = (1..=models).map(|model| format!("{model} ")).collect();
        assert_eq!(
            judged(&script, &format!("impossible states 0 {listed} 0")),
            expected
        );
    }
}

#[test]
fn a_formula_closes_a_case_and_each_is_exported() {
    let script = "maze 2 2  1 1 2 2 2  2 1 3 0 0  config 0 0  hack any";
    let flipped = "models 1 0 cut 0 -1 0 0 proof 3 0 1 2 0";
    let kept = "models 1 0 cut 0 1 0 0 proof 3 0 1 2 0";
    let swapped = judged(script, &format!("impossible if 1 {kept} {flipped}"));
    assert_eq!(
        swapped,
        "proof: step 3 of the proof: its hints lead to no conflict"
    );

    let certificate =
        format!("promet-certificate maze 2 task 1 impossible if 1 {flipped} {kept} end");
    let mut exported = String::new();
    let mut export = |name: &str, refutation: Refutation| {
        exported += &format!("{name}: {}", String::from_utf8(refutation.dimacs).unwrap());
    };
    let mut auditor = Auditor::open(certificate.as_bytes(), Some(&mut export)).unwrap();
    auditor.confirm(1, &task(script)).unwrap();
    auditor.finish().unwrap();
    assert_eq!(
        exported,
        "task-1: p cnf 1 2\n-1 0\n1 0\ntask-1-2: p cnf 1 2\n1 0\n-1 0\n"
    );
}

#[test]
fn version_1_has_none_of_these_rules() {
    let certificate = format!("promet-certificate maze 1 task 1 {BEST} states 0 1 2 0 end");
    let reason = verdict(&triangle("hack"), &certificate).unwrap_err();
    assert_eq!(
        reason,
        "task 1, models (line 1): expected `models`, found `states`"
    );
}

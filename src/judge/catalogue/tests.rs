use super::*;
use crate::course::Course;
use crate::judge::cases::{Plan, Profile, Tier};
use crate::judge::steps::TestInput;
use crate::maze::Answer;

fn says(mistakes: &[Mistake], course: &Course, input: &TestInput) -> Vec<Answer> {
    let session = Session::new(mistakes, course, &input.commands);
    session.map(Result::unwrap).collect()
}

fn spanish_plan() -> Plan {
    let mut plan = Plan::small(1);
    plan.style.course = Course::read(include_bytes!("../../../examples/curso.toml")).unwrap();
    plan
}

#[test]
fn the_plain_solver_agrees_with_the_engines() {
    let profile = Profile::General;
    let general = Plan {
        profile,
        ..Plan::small(1)
    };
    for plan in [general, spanish_plan()] {
        for number in 1..=4 {
            let input = plan.input(&plan.random_case(number));
            input.prove(crate::Engine::Both).unwrap();
            assert_eq!(says(&[], plan.course(), &input), input.answers);
        }
    }
}

#[test]
fn mistakes_do_what_their_descriptions_say() {
    let course = Course::default();
    let forks = |models: usize, [a, b, c, d]: [u32; 4]| {
        let route = |first, second| format!("{first} 2 {second} 2 0 0 {second} 2 0 0");
        format!(
            "tree {models} 1 1 {} {} config {} hack",
            route(a, b),
            route(c, d),
            "0 ".repeat(models)
        )
    };
    for (name, script, right, wrong) in [
        (
            "pair-before-single",
            forks(3, [1, 2, 3, 3]),
            "flip 1 3",
            "flip 2 1 2",
        ),
        (
            "largest-single",
            forks(3, [1, 1, 3, 3]),
            "flip 1 1",
            "flip 1 3",
        ),
        (
            "largest-second",
            forks(3, [1, 2, 1, 3]),
            "flip 2 1 2",
            "flip 2 1 3",
        ),
        (
            "second-model-first",
            forks(4, [1, 4, 2, 3]),
            "flip 2 1 4",
            "flip 2 2 3",
        ),
        (
            "smallest-sum",
            forks(5, [1, 5, 2, 3]),
            "flip 2 1 5",
            "flip 2 2 3",
        ),
        (
            "route-order",
            forks(2, [2, 2, 1, 1]),
            "flip 1 1",
            "flip 1 2",
        ),
        (
            "string-order",
            forks(10, [2, 2, 10, 10]),
            "flip 1 2",
            "flip 1 10",
        ),
        (
            "unsorted-models",
            forks(3, [3, 2, 3, 2]),
            "flip 2 2 3",
            "flip 2 3 2",
        ),
        (
            "misses-adjacent-pairs",
            forks(3, [1, 2, 1, 3]),
            "flip 2 1 2",
            "flip 2 1 3",
        ),
        (
            "ignores-closing",
            "tree 1 1 3 1 2 0 0 1 2 0 0 config 0 hack".into(),
            "impossible",
            "flip 1 1",
        ),
        (
            "flips-one-room",
            forks(2, [2, 2, 2, 2]),
            "flip 1 2",
            "impossible",
        ),
        (
            "first-exit",
            "tree 1 1 1 1 1 1 1 0 0 1 1 0 0 1 1 0 0 config 0 check".into(),
            "exit 2",
            "exit 3",
        ),
        (
            "longest-route",
            "tree 1 1 1 0 1 1 0 0 config 0 check".into(),
            "exit 1",
            "exit 2",
        ),
        (
            "hack-persists",
            "tree 1 1 2 0 0 config 0 hack check".into(),
            "trapped",
            "exit 1",
        ),
        (
            "maze-resets-config",
            "tree 1 1 2 0 0 config 1 tree 1 1 2 0 0 check".into(),
            "exit 1",
            "trapped",
        ),
    ] {
        let input = TestInput::read(script.into_bytes(), &course).unwrap();
        let last = |mistakes: &[_]| says(mistakes, &course, &input).pop().unwrap().to_string();
        assert_eq!(
            [last(&[]), last(&[Mistake::named(name).unwrap()])],
            [right, wrong],
            "{name}"
        );
    }
}

/// Asserts that a program with each of `programs`' mistakes is found to have just those.
fn assert_named(plan: &Plan, programs: &[Vec<Mistake>]) {
    let mut cases = plan.cases();
    cases.retain(|case| case.tier == Tier::Telling);
    let inputs: Vec<TestInput> = cases.iter().map(|case| plan.input(case)).collect();
    let lineup = Lineup::new(plan, inputs.iter().collect());
    for mistakes in programs {
        let output = |input| -> String {
            let answers = says(mistakes, plan.course(), input);
            let line = |answer| plan.course().phrase(answer) + "\n";
            answers.iter().map(line).collect()
        };
        let outputs: Vec<String> = inputs.iter().map(output).collect();
        let outputs = Vec::from_iter(outputs.iter().map(|output| Some(output.as_bytes())));
        let mut expected = mistakes.clone();
        expected.retain(|mistake| mistake.applies_to(plan));
        assert_eq!(lineup.likeliest(&outputs), expected, "{mistakes:?}");
    }
    assert_eq!(
        lineup.likeliest(&vec![Some(&b"hello"[..]); inputs.len()]),
        []
    );
}

#[test]
fn each_mistake_is_told_apart_unless_it_cannot_differ() {
    let all = Mistake::ALL.iter().filter(|mistake| !mistake.is_of_scale());
    let programs: Vec<_> = all.map(|&mistake| vec![mistake]).collect();
    assert_named(&Plan::small(1), &programs);
}

#[test]
fn both_mistakes_of_a_program_that_has_two_are_named() {
    use Mistake::*;
    let programs = [
        vec![ExitCounted, SecondFirst],
        vec![FirstExit, ExitCounted],
        vec![NotInverted, OneFlip],
        vec![MissesLast, StringOrder],
        vec![EntranceUnchecked, ForgetsHack],
        vec![ForgetsHack],
        vec![LimitIgnored],
    ];
    assert_named(&spanish_plan(), &programs);
}

#[test]
fn the_manual_lists_the_catalogue() {
    let manual = include_str!("../../../docs/judging.md");
    for mistake in Mistake::ALL {
        assert!(
            manual.contains(&format!("`{}`", mistake.name())),
            "{}",
            mistake.name()
        );
    }
}

use super::shrink::shrink;
use crate::course::Course;
use crate::judge::cases::{Plan, Profile, Tier};
use crate::judge::catalogue::{Mistake, Session};
use crate::judge::steps::{Notation, Step, Syntax, TestInput};
use crate::maze::generate::{Sketch, SketchRoom};
use crate::maze::{EXIT, Question, RoomType, Task};
use rayon::prelude::*;

/// For each mistake that a small case catches, its shrunk script and the runs that it took.
fn shrunk(plan: &Plan, names_task: bool) -> Vec<(Mistake, TestInput, usize)> {
    let mut cases = plan.cases();
    cases.retain(|case| case.tier <= Tier::Telling);
    let inputs: Vec<TestInput> = cases.iter().map(|case| plan.input(case)).collect();
    let shrunk = Mistake::ALL.iter().filter_map(|&mistake| {
        let error = |input: &TestInput| {
            Session::new(&[mistake], plan.course(), &input.commands).first_error(&input.answers)
        };
        let mut pairs = cases.iter().zip(&inputs);
        let (case, task) = pairs.find_map(|(case, input)| Some((case, error(input)?)))?;
        let mut runs = 0;
        let culprit = names_task.then_some(task);
        let steps = shrink(plan.steps(case), culprit, &plan.style, |input| {
            runs += 1;
            Some(error(input).is_some())
        });
        let input = TestInput::write(&steps, &plan.style).unwrap();
        assert!(error(&input).is_some());
        Some((mistake, input, runs))
    });
    shrunk.collect()
}

#[test]
fn every_small_mistake_shrinks_to_few_words_in_few_runs() {
    (0..8).into_par_iter().for_each(|seed| {
        let mut plan = Plan::small(seed);
        match seed % 4 {
            0 => {}
            1 => plan.style.syntax = Syntax::Numeric,
            2 => plan.profile = Profile::General,
            _ => {
                let file = include_bytes!("../../../examples/curso.toml");
                plan.style.course = Course::read(file).unwrap();
            }
        }
        // A crash names no task, so some rounds go without that hint.
        let results = shrunk(&plan, seed < 6);
        assert!(results.len() >= 40, "{}", results.len());
        for (mistake, input, runs) in results {
            let text = String::from_utf8_lossy(&input.text);
            let most_words = if plan.course().limit == 2 { 45 } else { 80 };
            assert!(
                input.words() <= most_words && runs <= 400,
                "seed {seed}, {mistake:?}: {runs} runs\n{text}"
            );
        }
    });
}

#[test]
fn two_routes_whose_lengths_must_stay_one_apart_shrink_together() {
    // Two corridors of 13 and 12 rooms, behind the entrance's two doors.
    let next = |room: u32| {
        if room == 14 || room == 26 {
            EXIT
        } else {
            room + 1
        }
    };
    let doors = (1..=26).map(|room| {
        if room == 1 {
            [2, 15]
        } else {
            [next(room), EXIT]
        }
    });
    let rooms = doors
        .map(|doors| SketchRoom {
            model: 1,
            room_type: RoomType::Free,
            doors,
        })
        .collect();
    let steps = vec![
        Step::Maze(Sketch { models: 1, rooms }, Notation::Tree),
        Step::Config(vec![true]),
        Step::Ask(Question::Check),
    ];
    let one_apart = |task: &Task| {
        let onward = |&room: &u32| (room != EXIT).then(|| task.maze().room(room).doors[0]);
        let lengths = [0, 1].map(|side| {
            std::iter::successors(Some(task.maze().room(1).doors[side]), onward).count()
        });
        lengths[1] > 1 && lengths[0] == lengths[1] + 1
    };
    let style = &Plan::small(0).style;
    let shrunk = shrink(steps, None, style, |input| {
        Some(input.tasks.iter().any(one_apart))
    });
    assert!(TestInput::write(&shrunk, style).unwrap().words() <= 45);
}

#[test]
fn shrinking_stops_when_told_to() {
    let plan = Plan::small(0);
    let steps = plan.steps(&plan.random_case(1));
    let mut runs = 0;
    let kept = shrink(steps.clone(), None, &plan.style, |_| {
        runs += 1;
        (runs < 3).then_some(false)
    });
    assert_eq!((kept, runs), (steps, 3));
}

mod engines;

use super::*;
use crate::maze::testing::truth::{
    Dice, Plain, SHAPES, Shape, from_clauses, random_cover, steiner,
};
use crate::maze::testing::{TUNINGS, task, tasks};
use std::collections::BTreeMap;

/// The answer of every method there is, each of which must be exact by itself.
fn every_answer(task: &Task) -> Vec<String> {
    let (bounds, meter) = (Bounds::default(), Meter::new(&Cancel::new()));
    let tunings = if task.question() == Question::Check {
        &TUNINGS[..1]
    } else {
        &TUNINGS
    };
    let by_sat = tunings
        .iter()
        .map(|&tuning| sat::answer(task, tuning, &bounds, &meter).unwrap().0);
    let by_bfs = [u64::MAX, 1, 0]
        .map(|patience| reference::answer_with(task, patience, &bounds, &meter).unwrap());
    let answers: Vec<Answer> = by_sat.chain(by_bfs).collect();
    if let (Answer::Flip(flips), known) = (&answers[0], bounds.known()) {
        assert!(known.at_least <= flips.len() && known.best.is_none_or(|best| best == *flips));
    }
    answers.iter().map(Answer::to_string).collect()
}

#[track_caller]
fn agree_with_enumeration(maze: &Plain, commands: &[&str]) {
    let script = maze.script(&commands.join("\n"));
    for (task, command) in tasks(&script).iter().zip(commands) {
        let (answers, truth) = (every_answer(task), maze.answer(command));
        assert!(
            answers.iter().all(|answer| *answer == truth),
            "{command}: {answers:?} for {truth} on\n{script}"
        );
    }
}

/// Every way to choose one of `choices` for each of `rooms` rooms.
fn every_maze<T: Clone>(rooms: usize, choices: impl Fn(usize) -> Vec<T>) -> Vec<Vec<T>> {
    (1..=rooms).fold(vec![Vec::new()], |mazes, room| {
        let choices = choices(room);
        mazes
            .iter()
            .flat_map(|maze| {
                choices
                    .iter()
                    .map(move |choice| [&maze[..], std::slice::from_ref(choice)].concat())
            })
            .collect()
    })
}

#[test]
fn every_maze_of_up_to_two_rooms_and_two_models() {
    for size in 1..=2 {
        let doors = || (0..=size).flat_map(move |left| (0..=size).map(move |right| [left, right]));
        let choices = |_| {
            (0..6)
                .flat_map(|device| {
                    doors().map(move |doors| (1 + device / 3, 1 + device % 3, doors))
                })
                .collect()
        };
        for rooms in every_maze(size, choices) {
            for config in [[false, false], [false, true], [true, false], [true, true]] {
                agree_with_enumeration(
                    &Plain {
                        rooms: rooms.clone(),
                        config: config.into(),
                    },
                    &["check", "hack 1", "hack"],
                );
            }
        }
    }
}

/// Up to what the test above covers: door order, self-loops, and which state is called open.
#[test]
fn every_maze_of_three_rooms_and_two_models() {
    let choices = |room: usize| {
        let pairs = (0..=3)
            .flat_map(|left| (left..=3).map(move |right| [left, right]))
            .filter(|doors| !doors.contains(&room));
        pairs
            .flat_map(|doors| {
                [(1, 1), (1, 2), (1, 3), (2, 2), (2, 3)].map(|(model, kind)| (model, kind, doors))
            })
            .collect()
    };
    for rooms in every_maze(3, choices) {
        agree_with_enumeration(
            &Plain {
                rooms,
                config: vec![false, true],
            },
            &["check", "hack"],
        );
    }
}

#[test]
fn random_mazes_of_each_shape() {
    for seed in 0..2000 {
        agree_with_enumeration(
            &Plain::small(seed),
            &["check", "hack 0", "hack 1", "hack", "hack 3", "hack any"],
        );
    }
}

#[test]
fn the_random_mazes_cover_every_kind_of_outcome_in_every_shape() {
    let mut counts: BTreeMap<(usize, &str), usize> = BTreeMap::new();
    for seed in 0..2000 {
        let hacks: Vec<Vec<usize>> = Plain::small(seed).hacks(8).take(2).collect();
        let kind = hacks.first().map_or("impossible", |best| {
            ["0", "1", "2", "more"][best.len().min(3)]
        });
        let tied = hacks.len() == 2 && hacks[0].len() == hacks[1].len();
        for kind in [kind].into_iter().chain(tied.then_some("tie")) {
            *counts
                .entry((seed as usize % SHAPES.len(), kind))
                .or_default() += 1;
        }
    }
    assert!(
        counts.len() == 6 * SHAPES.len() && counts.values().all(|&count| count >= 3),
        "{counts:?}"
    );
}

/// Too many models to enumerate, and enough for long edges, many rounds and many ties.
#[test]
fn the_methods_agree_on_larger_mazes() {
    let mut largest = 0;
    for seed in 0..150 {
        let shape = SHAPES[seed as usize % SHAPES.len()];
        let size = if shape == Shape::Tree { 3000 } else { 70 };
        for task in tasks(&Plain::random(seed, shape, size, 18).script("check hack hack 4")) {
            let answers = every_answer(&task);
            assert!(
                answers.iter().all(|answer| *answer == answers[0]),
                "seed {seed}: {answers:?}"
            );
            largest = largest.max(answers[0].split(' ').count().saturating_sub(2));
        }
    }
    assert_eq!(largest, 4);
}

#[test]
fn renumbering_rooms_and_swapping_doors_changes_no_answer() {
    for seed in 0..300 {
        let (maze, mut dice) = (Plain::small(seed), Dice(seed));
        let mut numbers: Vec<usize> = (0..=maze.rooms.len()).collect();
        (2..numbers.len()).for_each(|room| numbers.swap(room, 2 + dice.below(room - 1)));
        let mut other = maze.clone();
        for (room, &(model, kind, [left, right])) in (1..).zip(&maze.rooms) {
            other.rooms[numbers[room] - 1] = (model, kind, [numbers[right], numbers[left]]);
        }
        let answers = |maze: &Plain| -> Vec<Answer> {
            tasks(&maze.script("check hack hack any"))
                .iter()
                .map(|task| solve(task).unwrap().answer)
                .collect()
        };
        assert_eq!(answers(&maze), answers(&other), "seed {seed}");
    }
}

#[test]
fn storing_a_hack_opens_the_way_along_its_route() {
    for seed in 0..300 {
        let mut maze = Plain::small(seed);
        let hack = solve(&task(&maze.script("hack any"))).unwrap();
        hack.answer
            .flips()
            .iter()
            .for_each(|&model| maze.config[model as usize - 1] ^= true);
        let check = solve(&task(&maze.script("check"))).unwrap();
        assert_eq!(check.route, hack.route, "seed {seed}");
        assert_eq!(
            check.answer == Answer::Trapped,
            hack.answer == Answer::Impossible,
            "seed {seed}"
        );
    }
}

#[test]
fn steiner_covers_have_their_published_sizes() {
    for (dimension, flips) in [(1, 1), (2, 5), (3, 18)] {
        assert_eq!(
            solve(&task(&steiner(dimension).script("hack any")))
                .unwrap()
                .answer
                .flips()
                .len(),
            flips
        );
    }
}

#[test]
fn hacks_of_thousands_of_flips_need_no_counting_argument() {
    let forced: Vec<Vec<isize>> = (1..=5000).map(|model| vec![model]).collect();
    let paired: Vec<Vec<isize>> = (1..=500).map(|pair| vec![2 * pair, 2 * pair - 1]).collect();
    let solver = Solver::new().engine(Engine::Sat);
    for (clauses, flips) in [
        (forced, Vec::from_iter(1..=5000)),
        (paired, (1..1000).step_by(2).collect()),
    ] {
        let proved = solver
            .prove(&tasks(&from_clauses(5000, &clauses).script("hack any")))
            .unwrap();
        assert_eq!(proved.solutions[0].answer, Answer::Flip(flips));
    }
}

/// Each branch of a ring needs its model both ways and has a door back, so floods need 2^n cuts.
#[test]
fn a_maze_that_defeats_lazy_cuts_is_answered_by_its_paths() {
    for (size, command) in [(333, "hack"), (60, "hack any")] {
        let ring = (1..=size).map(|room| (room, 1, [room % size + 1, size + room]));
        let first = (1..=size).map(|model| (model, 2, [2 * size + model, model]));
        let rooms = ring
            .chain(first)
            .chain((1..=size).map(|model| (model, 3, [0, 0])))
            .collect();
        let config = vec![false; size];
        let tasks = tasks(&Plain { rooms, config }.script(command));
        let clauses_alone = Solver {
            engine: Engine::Sat,
            tuning: Tuning {
                first_try: u64::MAX,
                ..Tuning::DEFAULT
            },
            ..Solver::new()
        };
        let proved = clauses_alone.prove(&tasks).unwrap();
        assert_eq!(proved.solutions[0].answer, Answer::Impossible);
        assert!(
            String::from_utf8(proved.certificate)
                .unwrap()
                .contains("\npaths\n")
        );
    }
}

#[test]
fn rooms_with_any_number_of_doors() {
    let commands = ["check", "hack 1", "hack", "hack any"];
    for seed in 0..1200 {
        let maze = Plain::any_doors(seed);
        let json = maze.json(&commands, &mut Dice(seed));
        for (task, command) in tasks(&json).iter().zip(commands) {
            let truth = maze.answer(command);
            let answers = every_answer(task);
            assert!(
                answers.iter().all(|answer| *answer == truth),
                "{answers:?} for {truth} on {json}"
            );
        }
    }
}

#[test]
fn covers_and_formulas_of_many_flips() {
    let mut largest = 0;
    for seed in 0..90 {
        let maze = random_cover(seed, 9, 40);
        agree_with_enumeration(&maze, &["hack 4", "hack any"]);
        largest = largest.max(maze.hacks(9).next().map_or(0, |hack| hack.len()));
    }
    assert!(largest >= 6, "{largest}");
}

/// The weights show only one and a half flips for each triangle, which leaves much to branch on.
#[test]
fn varisat_gets_a_turn_on_a_cover_of_many_small_parts() {
    let triangle = |first: isize| {
        [
            vec![first, first + 1],
            vec![first, first + 2],
            vec![first + 1, first + 2],
        ]
    };
    let rows: Vec<Vec<isize>> = (1..66).step_by(3).flat_map(triangle).collect();
    let task = task(&from_clauses(66, &rows).script("hack any"));
    let proved = Solver::new().engine(Engine::Sat).prove(&[task]).unwrap();
    let flips = (1..=66).filter(|model| model % 3 > 0).collect();
    assert_eq!(proved.solutions[0].answer, Answer::Flip(flips));
    assert!(proved.solutions[0].by_sat);
}

/// More models than a mask holds, and too many to enumerate.
#[test]
fn the_methods_agree_on_wide_covers() {
    for seed in 0..6 {
        let mut dice = Dice(seed);
        let mut row = || (0..20).map(|_| 1 + dice.below(90) as isize).collect();
        let rows: Vec<Vec<isize>> = (0..14).map(|_| row()).collect();
        let answers = every_answer(&task(&from_clauses(90, &rows).script("hack any")));
        assert!(
            answers.iter().all(|answer| *answer == answers[0]),
            "{answers:?}"
        );
    }
}

/// Steps stand in for time, so this cannot fail on a busy machine.
#[test]
fn a_corridor_of_flips_costs_steps_in_proportion_to_its_length() {
    let steps = |length: isize| {
        let rooms: Vec<Vec<isize>> = (1..=length).map(|model| vec![model]).collect();
        let task = task(&from_clauses(length as usize, &rooms).script("hack any"));
        let meter = Meter::new(&Cancel::new());
        reference::answer(&task, &Bounds::default(), &meter).unwrap();
        sat::answer(&task, Tuning::DEFAULT, &Bounds::default(), &meter).unwrap();
        meter.spent()
    };
    let (short, long) = (steps(4000), steps(40_000));
    assert!(long < 16 * short, "{short} and {long}");
}

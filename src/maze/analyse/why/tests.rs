use super::suspects::Suspects;
use super::{asking, ends};
use crate::Cancel;
use crate::effort::Meter;
use crate::maze::testing::task;
use crate::maze::testing::truth::{Plain, Shape};
use crate::maze::{Solver, Task, solve};
use crate::progress::Progress;
use crate::trusted::maze::analysis::witness;

/// The rooms that `method` keeps. It must decide them all, and show each by a route.
fn kept_by(task: &Task, most: usize, method: impl Fn(&mut Suspects, &Meter)) -> Vec<u32> {
    let status = Progress::default();
    let meter = Meter::new(&Cancel::new());
    let mut with_routes = Suspects::new(task, most, true, &status);
    method(&mut with_routes, &meter);
    assert!(with_routes.are_decided());
    let mut shown = Vec::new();
    for route in with_routes.routes().unwrap() {
        witness::follow(task, route).unwrap();
        shown.extend(witness::sole_obstacles(
            task,
            &with_routes.kept,
            most,
            route,
        ));
    }
    shown.sort_unstable();
    shown.dedup();
    assert_eq!(shown, with_routes.rooms());

    let mut without = Suspects::new(task, most, false, &status);
    method(&mut without, &meter);
    assert_eq!(without.rooms(), shown);
    shown
}

fn asked_and_swept(task: &Task, most: usize) -> [Vec<u32>; 2] {
    let asked = kept_by(task, most, |suspects, meter| {
        asking::decide(suspects, &Solver::new(), meter).unwrap();
    });
    let swept = kept_by(task, most, |suspects, meter| {
        ends::from_the_entrance(suspects, meter).unwrap();
    });
    [asked, swept]
}

#[test]
fn the_sweep_and_the_solver_keep_the_same_rooms() {
    let mut with_closing_flips = 0;
    for seed in 0..300 {
        let plain = Plain::small(seed);
        let task = task(&plain.script(["hack 1", "hack", "hack any"][seed as usize % 3]));
        let answer = solve(&task).unwrap().answer;
        let Some(most) = witness::most_flips_to_beat(&task, &answer) else {
            continue;
        };
        let [asked, swept] = asked_and_swept(&task, most);
        assert_eq!(asked, swept, "seed {seed}");

        // The way of large mazes may keep other rooms.
        let rooms = kept_by(&task, most, |suspects, meter| {
            // So few steps often leave one end unfinished, or both.
            let steps = [u64::MAX, 15, 30, 60][seed as usize % 4];
            ends::from_both_ends(suspects, steps, &Cancel::new()).unwrap();
            assert!(suspects.are_decided() || steps != u64::MAX);
            asking::decide(suspects, &Solver::new(), meter).unwrap();
        });
        let mut freed = plain.clone();
        for (number, room) in (1..).zip(&mut freed.rooms) {
            if !rooms.contains(&number) {
                room.1 = 1;
            }
        }
        assert_eq!(freed.hacks(most).next(), None, "seed {seed}");
        let is_open = |&room: &u32| task.is_passable(room, &[]);
        with_closing_flips += usize::from(rooms.iter().any(is_open));
    }
    assert!(with_closing_flips >= 20, "{with_closing_flips}");
}

/// With few models, ways get out by passing several rooms of one, and later searches join them.
#[test]
fn a_sweep_that_follows_precedents_keeps_the_solvers_rooms() {
    let mut rooms = 0;
    for seed in 0..60 {
        let shape = [Shape::Cyclic, Shape::Looped][seed as usize % 2];
        let task = task(&Plain::random(seed, shape, 90, 7).script("hack 3"));
        let answer = solve(&task).unwrap().answer;
        let Some(most) = witness::most_flips_to_beat(&task, &answer) else {
            continue;
        };
        let [asked, swept] = asked_and_swept(&task, most);
        assert_eq!(asked, swept, "seed {seed}");
        rooms += swept.len();
    }
    assert!(rooms >= 300, "{rooms}");
}

#[test]
fn the_solver_finishes_a_sweep_that_was_cut_short() {
    let task = task(&Plain::random(7, Shape::Dag, 60, 8).script("hack"));
    let answer = solve(&task).unwrap().answer;
    let most = witness::most_flips_to_beat(&task, &answer).unwrap();
    let after = |steps| {
        kept_by(&task, most, |suspects, meter| {
            let sweep = || ends::from_the_entrance(suspects, meter);
            meter.attempt(steps, sweep).unwrap();
            asking::decide(suspects, &Solver::new(), meter).unwrap();
        })
    };
    let whole = after(u64::MAX);
    for steps in (0..600).step_by(40) {
        assert_eq!(after(steps), whole, "{steps} steps");
    }
}

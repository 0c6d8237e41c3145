//! Which engine answers, and what happens when one is wrong, slow or stopped.

use super::*;

#[test]
fn a_solution_names_the_method_that_chose_it() {
    let engines = |script: &str| {
        let solution = Solver::new()
            .engine(Engine::Sat)
            .solve(&task(script))
            .unwrap();
        assert_eq!(solution.by_sat, solution.engines == [Method::Sat]);
        solution.engines
    };
    let tree = |rooms| Plain::random(1, Shape::Tree, rooms, 9).script("hack");
    assert_eq!(engines(&tree(1000)), [Method::Sat]);
    assert_eq!(engines(&tree(1001)), [Method::Tree]);
    assert_eq!(engines(&steiner(2).script("hack any")), [Method::Sat]);
    assert_eq!(
        engines(&steiner(3).script("hack any")),
        [Method::BranchAndBound]
    );
}

#[test]
fn a_search_that_is_stopped_early_has_a_hack_and_a_bound() {
    // A door that skips ahead keeps this from being a series of rows.
    let mut skipping = steiner(4);
    skipping.rooms[1].2[1] = 900;
    let general = skipping.script("hack any");
    for script in [steiner(4).script("hack any"), general] {
        let (task, bounds, meter) = (task(&script), Bounds::default(), Meter::new(&Cancel::new()));
        let work = || sat::answer(&task, Tuning::DEFAULT, &bounds, &meter);
        assert!(meter.attempt(2_000_000, work).unwrap().is_none());
        let known = bounds.at_stop(&task);
        assert!(known.at_least > 0 && known.at_least < known.best.unwrap().len());
        assert!(known.route.is_some());
    }
}

fn with_faulty_sat(engine: Engine, script: &str, wrong: Answer) -> SolveError {
    let (task, bounds) = (task(script), Bounds::default());
    let bfs = |meter: &Meter| reference::answer(&task, &bounds, meter);
    Solver::new()
        .engine(engine)
        .cross_validate(&task, &bounds, |_| Ok((wrong, Method::Sat)), bfs)
        .unwrap_err()
}

#[test]
fn a_faulty_engine_is_caught_by_the_other() {
    for engine in [Engine::Auto, Engine::Both] {
        // The second limit takes the path with two threads.
        for command in ["hack", "hack 3"] {
            let script = format!("tree 3  3 1  1 2 0 0  2 2 0 0  config 0 0 0  {command}");
            let error = with_faulty_sat(engine, &script, Answer::Flip(vec![2]));
            assert_eq!(
                error.to_string(),
                "the engines disagree: SAT says `flip 1 2`, BFS says `flip 1 1`"
            );
        }
    }
}

#[test]
fn a_faulty_engine_alone_is_caught_by_the_replay() {
    let error = with_faulty_sat(
        Engine::Sat,
        "tree 2  1 2 0 0  config 0 0  hack",
        Answer::Flip(vec![2]),
    );
    assert_eq!(
        error.to_string(),
        "the engines say `flip 1 2`, but BFS finds no way out"
    );
    let error = with_faulty_sat(
        Engine::Sat,
        "tree 2  1 1 0 0  config 0 0  check",
        Answer::Exit(2),
    );
    assert_eq!(
        error.to_string(),
        "the engines say `exit 2`, but BFS finds a shortest route of 1 room"
    );
}

#[test]
fn auto_drops_an_endless_engine_and_both_waits_for_it() {
    let (task, bounds) = (
        task("tree 3  1 1 0 0  config 0 0 0  hack any"),
        Bounds::default(),
    );
    let quick = |_: &Meter| Ok((Answer::Flip(Vec::new()), Method::Sat));
    let slow = |steps: u64| {
        move |meter: &Meter| {
            (0..steps)
                .try_for_each(|_| meter.spend(1000))
                .map(|()| Answer::Flip(Vec::new()))
        }
    };
    let engines = |engine: Engine, steps: u64| {
        let solution = Solver::new()
            .engine(engine)
            .cross_validate(&task, &bounds, quick, slow(steps))
            .unwrap();
        (solution.by_sat, solution.by_bfs)
    };
    assert_eq!(engines(Engine::Auto, u64::MAX), (true, false));
    assert_eq!(engines(Engine::Auto, BUDGET / 1000), (true, true));
    assert_eq!(engines(Engine::Both, 100 * BUDGET / 1000), (true, true));
}

#[test]
fn a_cancelled_search_reports_true_bounds() {
    // The cover of 81 points needs 61 flips, which no engine shows in a test's time.
    let task = task(&steiner(4).script("hack any"));
    for engine in [Engine::Auto, Engine::Sat, Engine::Bfs, Engine::Both] {
        let solver = Solver::new()
            .engine(engine)
            .cancel_on(Cancel::after(std::time::Duration::from_millis(150)));
        let Err(SolveError::Stopped(known)) = solver.solve(&task) else {
            panic!("{engine:?} did not stop")
        };
        assert!(known.at_least <= 61);
        assert_eq!(known.best.is_some(), known.route.is_some());
        assert!(known.best.is_none_or(|best| best.len() >= 61));
    }
}

#[test]
fn a_large_check_goes_to_bfs_under_auto_and_to_sat_up_to_its_limit() {
    let size = 10_500;
    let rooms = (1..=size)
        .map(|room| (1, 1, [(room - 1).max(1), (room + 1) % (size + 1)]))
        .collect();
    let task = task(
        &Plain {
            rooms,
            config: vec![true],
        }
        .script("check"),
    );
    for (engine, by_sat) in [(Engine::Auto, false), (Engine::Both, true)] {
        let solution = Solver::new().engine(engine).solve(&task).unwrap();
        assert_eq!(
            (solution.answer, solution.by_sat),
            (Answer::Exit(10_500), by_sat)
        );
    }
    // Too many rooms, and then too many pairs of a room and a step.
    for max_places in [10_000, 11_000] {
        let (bounds, tuning) = (
            Bounds::default(),
            Tuning {
                max_places,
                ..Tuning::DEFAULT
            },
        );
        let sat = |meter: &Meter| sat::answer(&task, tuning, &bounds, meter);
        let both = Solver::new()
            .engine(Engine::Both)
            .cross_validate(&task, &bounds, sat, |_| Ok(Answer::Exit(10_500)));
        assert_eq!(both, Err(SolveError::TooLarge));
    }
}

//! Each proof on its own, since on a small maze the searches would answer first.

use super::styles::Idiom;
use super::*;
use crate::maze::exactness::traversal::Traversal;
use crate::maze::{Recipe, Shape as Generated};

fn tidy(cnf: &Cnf, task: &Task) -> Cnf {
    let models = task.maze().model_count();
    clauses::without_idle(&clauses::renumbered(cnf, models), models)
}

/// Whether `formula` is proved sound, and the clauses that are not proved complete.
fn prove(task: &Task, formula: &Cnf) -> (bool, Cnf) {
    let meter = Meter::new(&Cancel::new());
    let formula = tidy(formula, task);
    let mut proofs = Proofs::new(task, &formula, &meter).unwrap();
    proofs.follow_stops().unwrap();
    proofs.argue_thoroughly(&Cancel::new()).unwrap();
    (proofs.is_sound, proofs.parts.doubtful())
}

/// A small maze in which most doors may close a cycle.
fn tangle(random: &mut Random) -> Plain {
    let (size, models) = (2 + random.below(8), 1 + random.below(4));
    let mut maze = Plain::random(random.next_u64(), Shape::Cyclic, size, models);
    for room in &mut maze.rooms[..size - 1] {
        room.2 = [(); 2].map(|()| 1 + random.below(size));
    }
    maze.rooms[size - 1].2[0] = 0;
    maze
}

/// `PROMET_ROUNDS` asks for a longer run.
#[test]
fn no_proof_about_a_damaged_formula_is_refuted_by_enumeration() {
    let meter = Meter::new(&Cancel::new());
    let rounds = std::env::var("PROMET_ROUNDS").map_or(1600, |text| text.parse().unwrap());
    // By style: how often it was proved sound, was unsound, was proved complete, was incomplete.
    let mut tallies = [[0; 4]; Idiom::ALL.len()];
    for seed in 0..rounds {
        let mut random = Random::new(seed);
        let maze = tangle(&mut random);
        let limit = [0, 1, 2, 99, 99][random.below(5)];
        let task = hack(&maze, limit);
        let style = seed as usize % Idiom::ALL.len();
        let original = Idiom::ALL[style].encode(&task, random.chance(50));
        let cnf = damaged(&original, task.maze().model_count(), &mut random);

        let (is_sound, doubtful) = prove(&task, &cnf);
        let is_complete = doubtful.len() <= order::flips_within_limit(&task).len();
        let [mut whole, mut rest] = [cnf, doubtful].map(|cnf| sat::Solver::new(cnf, &meter));
        let (mut accepts_trapped, mut omits) = (false, false);
        for flips in maze.flip_sets() {
            let given = assumptions(&maze, &flips);
            let is_accepted = whole.solve(&given).unwrap().is_some();
            if maze.shortest(&flips).is_none() {
                accepts_trapped |= is_accepted;
            } else if flips.len() <= limit && !is_accepted {
                omits = true;
                assert!(rest.solve(&given).unwrap().is_none(), "seed {seed}");
            }
        }
        assert!(!(is_sound && accepts_trapped), "seed {seed}");
        let outcomes = [is_sound, accepts_trapped, is_complete, omits];
        for (count, happened) in tallies[style].iter_mut().zip(outcomes) {
            *count += usize::from(happened);
        }
    }
    let is_varied = tallies.as_flattened().iter().all(|&count| count >= 3);
    assert!(is_varied, "{tallies:?}");
}

#[test]
fn cuts_are_derived_only_if_no_trapped_set_within_the_limit_is_accepted() {
    let meter = Meter::new(&Cancel::new());
    let (mut derived, mut unsound) = (0, 0);
    for seed in 0..1600 {
        let mut random = Random::new(seed);
        let maze = tangle(&mut random);
        let limit = random.below(4);
        let task = hack(&maze, limit);
        let original =
            Idiom::ALL[seed as usize % Idiom::ALL.len()].encode(&task, random.chance(50));
        let cnf = damaged(&original, task.maze().model_count(), &mut random);
        let formula = tidy(&cnf, &task);
        let mut proofs = Proofs::new(&task, &formula, &meter).unwrap();
        proofs.derive_cuts().unwrap();

        let mut solver = sat::Solver::new(cnf, &meter);
        let mut trapped = maze.flip_sets();
        trapped.retain(|flips| flips.len() <= limit && maze.shortest(flips).is_none());
        let mut accepts = |flips| solver.solve(&assumptions(&maze, flips)).unwrap().is_some();
        let is_unsound = trapped.iter().any(|flips| accepts(flips));
        assert!(!(proofs.is_sound && is_unsound), "seed {seed}");
        derived += usize::from(proofs.is_sound && !trapped.is_empty());
        unsound += usize::from(is_unsound);
    }
    assert!(derived > 100 && unsound > 30, "{derived}, {unsound}");
}

#[test]
fn a_ripple_comparator_is_levelled_down_to_its_lowest_bits() {
    let meter = Meter::new(&Cancel::new());
    for seed in 1..=3 {
        let recipe = Recipe::new(Generated::Cyclic, 200, 20).seed(seed);
        let [_, task] = recipe.limit(None).generate().unwrap().tasks();
        let formula = tidy(&Idiom::XorRipples.encode(&task, true), &task);
        let mut proofs = Proofs::new(&task, &formula, &meter).unwrap();
        proofs.follow_stops().unwrap();
        proofs.argue_thoroughly(&Cancel::new()).unwrap();
        assert!(proofs.is_sound, "seed {seed}");
    }
}

#[test]
fn each_style_is_proved_in_both_directions_and_in_disguise() {
    let mut unproved = Vec::new();
    for seed in 0..4 {
        let recipe = Recipe::new(Generated::Cyclic, 30, 12)
            .seed(seed)
            .limit(None);
        let [_, task] = recipe.generate().unwrap().tasks();
        for style in Idiom::ALL {
            let mut clauses = clauses_of(&style.encode(&task, seed % 2 == 1));
            if seed >= 2 {
                disguise(&mut clauses, 12, 50, &mut Random::new(seed));
            }
            let (is_sound, doubtful) = prove(&task, &cnf_of(&clauses));
            // Clauses about what cannot be reached may be left.
            let is_complete = doubtful.len() < clauses.len() / 4;
            if !is_sound || !is_complete {
                unproved.push((seed, style, is_sound, is_complete));
            }
        }
    }
    assert_eq!(unproved, []);
}

#[test]
fn the_route_of_a_large_formula_is_followed_by_its_stops_alone() {
    let meter = Meter::new(&Cancel::new());
    for seed in 0..20 {
        let shape = [Shape::Cyclic, Shape::Dag][seed as usize % 2];
        let task = hack(&Plain::random(seed, shape, 400, 60), 60);
        let formula = tidy(&encode(&task).unwrap().cnf, &task);
        let mut proofs = Proofs::new(&task, &formula, &meter).unwrap();
        proofs.follow_stops().unwrap();
        assert!(proofs.is_sound, "seed {seed}");
        assert!(proofs.is_right_about_routes(), "seed {seed}");
        assert_eq!(proofs.parts.doubtful().len(), 0, "seed {seed}");
    }
}

#[test]
fn a_set_within_the_limit_works_exactly_if_it_meets_a_demand() {
    let meter = Meter::new(&Cancel::new());
    for seed in 0..600 {
        let maze = Plain::small(seed);
        let limit = [0, 1, 2, 3, 99][seed as usize % 5];
        let task = hack(&maze, limit);
        let [traversal, _] = Traversal::both(task.maze());
        let list = [demands::by_branching, demands::by_dominance][seed as usize % 2];
        let demands = list(&task, &traversal, &meter).unwrap();
        for flips in maze.flip_sets().iter().filter(|flips| flips.len() <= limit) {
            let given = assumptions(&maze, flips);
            let is_met =
                |it: &demands::RouteDemand| it.guards.iter().all(|guard| given.contains(guard));
            let works = maze.shortest(flips).is_some();
            assert_eq!(demands.iter().any(is_met), works, "seed {seed}: {flips:?}");
        }
    }
}

#[test]
fn rooms_that_look_alike_before_an_exit_are_told_apart() {
    let meter = Meter::new(&Cancel::new());
    for seed in 1..=3 {
        let recipe = Recipe::new(Generated::Cyclic, 2000, 100).seed(seed);
        let [_, task] = recipe.limit(None).generate().unwrap().tasks();
        let formula = tidy(&encode(&task).unwrap().cnf, &task);
        let mut proofs = Proofs::new(&task, &formula, &meter).unwrap();
        proofs.follow_stops().unwrap();
        assert!(proofs.is_right_about_routes(), "seed {seed}");
    }
}

/// In these two mazes, many of a comparator's clauses pass for a room before its own does.
#[test]
fn disguised_comparators_do_not_crowd_out_the_rooms() {
    let meter = Meter::new(&Cancel::new());
    for seed in 1..=20 {
        let recipe = Recipe::new(Generated::Cyclic, 100, 30).seed([1, 16][seed as usize % 2]);
        let [_, task] = recipe.limit(None).generate().unwrap().tasks();
        let mut clauses = clauses_of(&Idiom::BinaryRanks.encode(&task, false));
        disguise(&mut clauses, 30, 50, &mut Random::new(seed));
        let formula = tidy(&cnf_of(&clauses), &task);
        let mut proofs = Proofs::new(&task, &formula, &meter).unwrap();
        proofs.follow_stops().unwrap();
        assert!(!proofs.parts.about_routes.is_empty(), "seed {seed}");
    }
}

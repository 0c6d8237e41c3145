use super::branch::{BranchAndCut, FewFlips};
use super::{clauses, listed, prove_by_sums};
use crate::Cancel;
use crate::effort::Meter;
use crate::maze::analyse::evidence::{Detail, Evidence};
use crate::maze::bounds::Bounds;
use crate::maze::testing::task;
use crate::maze::testing::truth::{Dice, Plain};
use crate::maze::{AnalysisOptions, AnalysisPart, Method, Seal, Solver, Task};

const SIMPLEX_ONLY: FewFlips = FewFlips {
    always: 0,
    at_most: 0,
    weak_bound: 0.0,
};
const FEW_ONLY: FewFlips = FewFlips {
    always: 128,
    at_most: 128,
    weak_bound: 0.0,
};

/// A free tree of `fan` rooms, and then layers in which `closed` rooms in 100 need a flip.
fn wide(seed: u64, [fan, width, depth]: [usize; 3], models: usize, closed: usize) -> Plain {
    let mut dice = Dice(seed);
    let into = |layer: usize, dice: &mut Dice| match layer < depth {
        true => 1 + fan + layer * width + dice.below(width),
        false => 0,
    };
    let mut rooms = Vec::new();
    for room in 1..=fan {
        let children = [2 * room, 2 * room + 1];
        let doors = children.map(|child| {
            if child <= fan {
                child
            } else {
                into(0, &mut dice)
            }
        });
        rooms.push((1, 1, doors));
    }
    for layer in (1..=depth).flat_map(|layer| vec![layer; width]) {
        let room_type = if dice.below(100) < closed { 3 } else { 2 };
        let doors = [into(layer, &mut dice), into(layer, &mut dice)];
        rooms.push((1 + dice.below(models), room_type, doors));
    }
    let config = vec![true; models];
    Plain { rooms, config }
}

/// The seal that branch and cut finds, once its proof has passed an audit.
fn proved(task: &Task, few: FewFlips) -> Option<Vec<u32>> {
    let meter = Meter::new(&Cancel::new());
    let mut search = BranchAndCut::new(task, few, &meter).unwrap();
    let first = search.first(&Bounds::default()).unwrap();
    let solver = Solver::new();
    let mut evidence = Evidence::new("seal", &solver, Detail::Certificate);
    prove_by_sums(task, first.as_deref(), few, &mut evidence).unwrap();
    first
}

#[test]
fn each_method_equals_enumeration() {
    let mut sizes = Vec::new();
    let mut listed = 0;
    for seed in 0..300 {
        let shape = [1 + seed as usize % 12, 8, 1 + seed as usize % 5];
        let plain = match seed % 4 {
            0 => Plain::small(seed),
            _ => wide(seed, shape, 10, [0, 15, 35][seed as usize % 3]),
        };
        if plain.shortest(&[]).is_none() {
            continue;
        }
        let mut sets = plain.flip_sets().into_iter();
        let truth = sets.find(|set| plain.shortest(set).is_none());
        let truth = truth.map(|set| Vec::from_iter(set.iter().map(|&model| model as u32)));
        let task = task(&plain.script("hack"));
        for few in [SIMPLEX_ONLY, FEW_ONLY] {
            assert_eq!(proved(&task, few), truth, "seed {seed}");
        }
        if let Some(routes) = listed::all_routes(&task) {
            let (tuning, meter) = (Solver::new().tuning, Meter::new(&Cancel::new()));
            let found = listed::first(&task, &routes, tuning, &Bounds::default(), &meter);
            assert_eq!(found.unwrap().0, truth, "seed {seed}");
            listed += 1;
        }
        sizes.push(truth.map(|seal| seal.len()));
    }
    assert!(listed >= 100, "{listed}");
    let count = |size| sizes.iter().filter(|&&other| other == size).count();
    assert!(
        [None, Some(1), Some(3), Some(5)]
            .map(count)
            .iter()
            .all(|&count| count >= 5),
        "{sizes:?}"
    );
}

#[test]
fn the_methods_agree_on_mazes_too_large_to_enumerate() {
    for seed in 0..12 {
        let models = [24, 128, 140][seed as usize % 3];
        let plain = wide(seed, [3 + seed as usize / 2, 14, 5], models, 10);
        let task = task(&plain.script("hack"));
        let meter = Meter::new(&Cancel::new());
        let by_sat = clauses::first(&task, &mut Vec::new(), &Bounds::default(), &meter).unwrap();
        assert!(by_sat.as_ref().is_some_and(|seal| seal.len() > 1));
        for few in [SIMPLEX_ONLY, FEW_ONLY] {
            assert_eq!(proved(&task, few), by_sat, "seed {seed}");
        }
    }
}

#[test]
fn a_wrong_seal_has_no_proof() {
    // Two ways out, by model 1 or 2 and by model 2 or 3.
    let script = "maze 5 3  1 1 1 2 4  2 1 2 3 3  3 2 2 0 0  4 2 2 5 5  5 3 2 0 0  config 1 1 1";
    let task = task(&format!("{script} hack"));
    let solver = Solver::new();
    for few in [SIMPLEX_ONLY, FEW_ONLY] {
        assert_eq!(proved(&task, few), Some(vec![2]));
        for wrong in [Some(&[1, 3][..]), None] {
            let mut evidence = Evidence::new("seal", &solver, Detail::Certificate);
            let refusal = prove_by_sums(&task, wrong, few, &mut evidence).unwrap_err();
            assert!(
                format!("{refusal:?}").contains("is rejected"),
                "{refusal:?}"
            );
        }
    }
}

#[test]
fn a_seal_beyond_clause_learning_is_certified() {
    let plain = wide(1, [31, 200, 9], 100, 25);
    let options = AnalysisOptions::new()
        .only(&[AnalysisPart::Seal])
        .certified();
    let report = Solver::new()
        .analyse(&task(&plain.script("hack")), &options)
        .unwrap();
    assert!(!report.methods(AnalysisPart::Seal).contains(&Method::Sat));
    let Some(Seal::Flip(flips)) = report.analysis.seal else {
        panic!("no seal");
    };
    let flips = Vec::from_iter(flips.iter().map(|&model| model as usize));
    assert!(
        flips.len() > 10 && plain.shortest(&flips).is_none(),
        "{flips:?}"
    );
}

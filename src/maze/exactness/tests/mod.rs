mod shortcuts;
mod styles;

use super::*;
use crate::effort::Cancel;
use crate::maze::testing::task;
use crate::maze::testing::truth::{Plain, Shape};
use crate::maze::{Encoder, encode};
use crate::random::Random;
use crate::sat::Cardinality;
use crate::trusted::logic::testing::satisfiable;
use styles::Idiom;

type Clauses = Vec<Vec<Lit>>;

fn hack(maze: &Plain, limit: usize) -> Task {
    task(&maze.script(&format!("hack {limit}")))
}

fn clauses_of(cnf: &Cnf) -> Clauses {
    cnf.clauses().map(<[Lit]>::to_vec).collect()
}

fn cnf_of(clauses: &Clauses) -> Cnf {
    let mut cnf = Cnf::default();
    for clause in clauses {
        cnf.declare(clause.iter().map(|l| l.variable()).max().unwrap_or(0));
        cnf.add(clause.iter().copied());
    }
    cnf
}

fn check(task: &Task, cnf: &Cnf) -> ExactnessReport {
    let mut dimacs = Vec::new();
    cnf.write_dimacs(&mut dimacs).unwrap();
    check_encoding(task, &dimacs[..]).unwrap()
}

fn assumptions(maze: &Plain, flips: &[usize]) -> Vec<Lit> {
    let given = |model| Lit::new(model as u32, flips.contains(&model));
    (1..=maze.config.len()).map(given).collect()
}

/// Compares the verdict with that of trying every set of flips in order.
#[track_caller]
fn check_against_enumeration(
    maze: &Plain,
    limit: usize,
    cnf: &Cnf,
    mut accepts: impl FnMut(&[Lit]) -> bool,
) -> Exactness {
    let works = |flips: &[usize]| flips.len() <= limit && maze.shortest(flips).is_some();
    let first = maze
        .flip_sets()
        .into_iter()
        .find(|flips| accepts(&assumptions(maze, flips)) != works(flips));
    let verdict = match &first {
        None => Exactness::Exact,
        Some(flips) if works(flips) => Exactness::Incomplete,
        Some(_) => Exactness::Unsound,
    };
    let first = first.map(|flips| flips.iter().map(|&model| model as u32).collect());
    let report = check(&hack(maze, limit), cnf);
    let context = || {
        format!(
            "{}{:?}",
            maze.script(&format!("hack {limit}")),
            clauses_of(cnf)
        )
    };
    assert_eq!(
        (report.verdict(), report.flips().map(<[u32]>::to_vec)),
        (verdict, first),
        "{}",
        context()
    );
    verdict
}

fn random_literal(random: &mut Random, variables: u32) -> Lit {
    Lit::new(random.between(1, variables), random.chance(50))
}

/// Gives the author's own variables other numbers, and with `percent` in a hundred the other sign.
fn disguise(clauses: &mut Clauses, models: u32, percent: usize, random: &mut Random) {
    let own = models + 1..=cnf_of(clauses).variables();
    let mut renamed: Vec<Lit> = own.map(|v| Lit::new(v, !random.chance(percent))).collect();
    random.shuffle(&mut renamed);
    for literal in clauses.iter_mut().flatten() {
        if let Some(rank) = literal.variable().checked_sub(models + 1) {
            let new = renamed[rank as usize];
            *literal = if literal.is_positive() { new } else { !new };
        }
    }
    random.shuffle(clauses);
}

/// `original` with some clauses dropped, changed or added, and perhaps in disguise.
fn damaged(original: &Cnf, models: u32, random: &mut Random) -> Cnf {
    let mut clauses = clauses_of(original);
    for _ in 0..random.between(1, 2 + clauses.len() as u32 / 30) {
        let index = random.below(clauses.len());
        let [a, b] = [(); 2].map(|()| random_literal(random, original.variables()));
        let clause = &mut clauses[index];
        let place = random.below(clause.len().max(1));
        match random.below(6) {
            0 => *clause = vec![a, !a],
            1 => clause.push(a),
            2 if !clause.is_empty() => clause[place] = a,
            3 if !clause.is_empty() => clause[place] = !clause[place],
            4 if clause.len() > 1 => _ = clause.remove(place),
            _ => clauses.push(vec![a, b]),
        }
    }
    if random.chance(40) {
        disguise(&mut clauses, models, [0, 50][random.below(2)], random);
    }
    let mut cnf = cnf_of(&clauses);
    cnf.declare(models);
    cnf
}

#[track_caller]
fn assert_all_verdicts_are_common(verdicts: &[Exactness]) {
    for kind in [Exactness::Exact, Exactness::Unsound, Exactness::Incomplete] {
        let count = verdicts.iter().filter(|&&verdict| verdict == kind).count();
        assert!(count > verdicts.len() / 15, "{count} are {kind}");
    }
}

#[test]
fn our_own_formulas_are_exact() {
    for seed in 0..120 {
        let task = hack(
            &Plain::small(seed),
            [0, 1, 2, 3, 5, 99, 2][seed as usize % 7],
        );
        let chosen = Cardinality::ALL.map(|counter| Encoder::new().cardinality(counter));
        for encoder in chosen.into_iter().chain([Encoder::new()]) {
            let report = check(&task, &encoder.encode(&task).unwrap().cnf);
            assert_eq!(report.verdict(), Exactness::Exact, "seed {seed}: {report}");
        }
    }
}

#[test]
fn a_damaged_formula_errs_first_where_enumeration_says() {
    let meter = Meter::new(&Cancel::new());
    let mut verdicts = Vec::new();
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let shape = [Shape::Cyclic, Shape::Cyclic, Shape::Dag][random.below(3)];
        let models = random.between(1, 5);
        let maze = Plain::random(seed, shape, 2 + random.below(16), models as usize);
        let limit = [1, 2, 3, 99][random.below(4)];
        let original = match random.below(4) {
            0 => Idiom::Steps.encode(&hack(&maze, limit), false),
            _ => encode(&hack(&maze, limit)).unwrap().cnf,
        };
        let cnf = damaged(&original, models, &mut random);
        let mut solver = sat::Solver::new(cnf.clone(), &meter);
        let accepts = |given: &[Lit]| solver.solve(given).unwrap().is_some();
        verdicts.push(check_against_enumeration(&maze, limit, &cnf, accepts));
    }
    assert_all_verdicts_are_common(&verdicts);
}

/// On a maze that is always open, the verdict rests on nothing but the formula's own logic.
#[test]
fn gates_and_random_clauses_err_first_where_backtracking_says() {
    let maze = Plain {
        rooms: vec![(1, 1, [0, 0])],
        config: vec![false; 4],
    };
    let mut verdicts = Vec::new();
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let mut clauses = Clauses::new();
        for gate in 5..10 {
            let [a, b] = [(); 2].map(|()| random_literal(&mut random, gate - 1));
            let out = Lit::new(gate, random.chance(50));
            let and = [vec![!out, a], vec![!out, b], vec![out, !a, !b]];
            let xor = [[!out, a, b], [!out, !a, !b], [out, !a, b], [out, a, !b]];
            match random.below(3) {
                0 => clauses.extend(and),
                1 => clauses.extend(xor.map(Vec::from)),
                _ => {}
            }
        }
        for _ in 0..random.below(12) {
            let length = random.between(2, 4);
            clauses.push(
                (0..length)
                    .map(|_| random_literal(&mut random, 12))
                    .collect(),
            );
        }
        let cnf = cnf_of(&clauses);
        let accepts = |given: &[Lit]| satisfiable(&cnf, given);
        let limit = [1, 2, 4, 4][random.below(4)];
        verdicts.push(check_against_enumeration(&maze, limit, &cnf, accepts));
    }
    assert_all_verdicts_are_common(&verdicts);
}

#[test]
fn a_loop_that_supports_itself_is_unsound_though_its_variables_are_recognised() {
    // Rooms 2 and 3 lead to each other; room 4 has the exit and needs the flip.
    let rooms = "1 1 1 2 2  2 1 1 3 3  3 1 1 2 4  4 1 2 0 0";
    let task = task(&format!("maze 4 1  {rooms}  config 0  hack"));
    let dimacs = "p cnf 5 5  2 0  -2 3 0  -3 4 0  -4 3 5 0  -5 1 0";
    let report = check_encoding(&task, dimacs.as_bytes()).unwrap();
    assert_eq!(report.verdict(), Exactness::Unsound);
    assert_eq!(
        (report.flips(), report.blocking()),
        (Some(&[][..]), &[4][..])
    );
}

#[test]
fn a_header_may_declare_far_more_or_fewer_variables_than_there_are_models() {
    let task = task("tree 3  1 2 0 0  config 0 0 0  hack any");
    for dimacs in [
        "p cnf 1 1  1 0",
        "p cnf 2147483647 2  2147483647 0  -2147483647 1 0",
    ] {
        let report = check_encoding(&task, dimacs.as_bytes()).unwrap();
        assert_eq!(report.verdict(), Exactness::Exact, "{dimacs}");
    }
    let report = check_encoding(&task, "p cnf 0 1  0".as_bytes()).unwrap();
    assert_eq!(report.flips(), Some(&[1][..]));
}

#[test]
fn a_cancelled_check_has_no_verdict() {
    let cancel = Cancel::new();
    cancel.cancel();
    let task = task("tree 1  1 2 0 0  config 0  hack");
    let solver = Solver::new().cancel_on(cancel);
    let error = solver.check_encoding(&task, "p cnf 1 1  1 0".as_bytes());
    assert_eq!(error.unwrap_err().to_string(), "the verdict is unknown");
}

#[test]
fn a_clause_for_each_excess_keeps_the_limit_unless_one_is_missing() {
    let task = task("tree 5  1 1 0 0  config 0 0 0 0 0  hack 1");
    let pairs = (1..=5).flat_map(|a| (a + 1..=5).map(move |b| [a, b]));
    let clause = |pair: [u32; 2]| Vec::from(pair.map(|model| Lit::new(model, false)));
    let all: Clauses = pairs.clone().map(clause).collect();
    assert_eq!(check(&task, &cnf_of(&all)).flips(), None);
    for (index, pair) in pairs.enumerate() {
        let mut clauses = all.clone();
        clauses[index] = all[(index + 1) % all.len()].iter().rev().copied().collect();
        assert_eq!(check(&task, &cnf_of(&clauses)).flips(), Some(&pair[..]));
    }
}

//! Each rule of version 2, against enumeration.

use super::*;

/// A random case, and the sets of flips in it, in the order of hacks.
fn random_case(task: &Task, maze: &Plain, dice: &mut Dice) -> (Case, Vec<Vec<u32>>) {
    let mut case = Case::new(task);
    for model in 1..=maze.config.len() as u32 {
        if dice.below(4) == 0 {
            case.fix(Lit::new(model, dice.below(2) == 0));
        }
    }
    let mut sets = all_sets(maze);
    sets.retain(|set| case.fixed().iter().all(|&guard| meets(set, guard)));
    (case, sets)
}

fn all_sets(maze: &Plain) -> Vec<Vec<u32>> {
    let as_models = |set: Vec<usize>| set.into_iter().map(|model| model as u32).collect();
    maze.flip_sets().into_iter().map(as_models).collect()
}

fn meets(set: &[u32], guard: Lit) -> bool {
    set.contains(&guard.variable()) == guard.is_positive()
}

fn is_rival(set: &[u32], claim: Claim) -> bool {
    claim.best.map_or(set.len() <= claim.size, |best| {
        (set.len(), set) < (best.len(), best)
    })
}

#[test]
fn no_rival_in_a_case_has_more_than_its_most_flips() {
    let maze = from_clauses(6, &[vec![1]]);
    let task = task(&maze.script("hack any"));
    let mut lowered = 0;
    for seed in 0..100 {
        let (case, sets) = random_case(&task, &maze, &mut Dice(seed));
        for best in &all_sets(&maze)[1..] {
            let claim = Claim::new(&task, Some(best));
            let most = claim.most_flips(&case);
            assert!(
                sets.iter()
                    .all(|set| !is_rival(set, claim) || set.len() <= most)
            );
            lowered += usize::from(most < best.len());
        }
    }
    assert!(lowered > 500, "{lowered}");
}

#[test]
fn a_sum_rules_out_no_set_that_meets_its_rows() {
    let maze = from_clauses(6, &[vec![1]]);
    let task = task(&maze.script("hack any"));
    let mut sum = Sum::new(&task);
    let (mut closed, mut forced) = (0, 0);
    for seed in 0..20_000 {
        let mut dice = Dice(seed);
        let (case, mut sets) = random_case(&task, &maze, &mut dice);
        let most = dice.below(5);
        sets.retain(|set| set.len() <= most);
        sum.restart(dice.below(4) as u32);
        for _ in 0..dice.below(5) {
            let mut guard = || Lit::new(1 + dice.below(6) as u32, dice.below(4) > 0);
            let mut row = vec![guard(), guard(), guard()];
            row.truncate(1 + dice.below(3));
            row.sort_unstable();
            row.dedup();
            sum.add(&row, 1 + dice.below(3) as u32);
            sets.retain(|set| row.iter().any(|&guard| meets(set, guard)));
        }
        let slack = sum.slack(&case, most);
        assert!(slack >= 0 || sets.is_empty(), "seed {seed}");
        closed += usize::from(slack < 0);
        let guard = Lit::new(1 + dice.below(6) as u32, dice.below(2) == 0);
        if slack >= 0 && case.guard_of(guard.variable()).is_none() && sum.cost(guard) > slack {
            assert!(!sets.iter().any(|set| meets(set, guard)), "seed {seed}");
            forced += 1;
        }
    }
    assert!(closed > 2000 && forced > 500, "{closed} and {forced}");
}

#[test]
fn the_states_hold_exactly_if_no_rival_of_the_case_works() {
    let (mut held, mut failed) = (0, 0);
    for seed in 0..3000 {
        let (maze, mut dice) = (Plain::small(seed), Dice(seed));
        let task = task(&maze.script(&format!("hack {}", dice.below(5))));
        let (mut case, sets) = random_case(&task, &maze, &mut dice);
        let claims = all_sets(&maze);
        let best = &claims[1 + dice.below(claims.len().min(40) - 1)];
        let claim = Claim::new(&task, (seed % 3 > 0).then_some(best));
        let works = |set: &[u32]| {
            maze.shortest(&Vec::from_iter(set.iter().map(|&model| model as usize)))
                .is_some()
        };
        let is_true = !sets.iter().any(|set| is_rival(set, claim) && works(set));

        let fixed = case.fixed().to_vec();
        let holds = States::new(&task, claim, &mut case, &[]).and_then(|mut states| {
            while states.advance()?.is_some() {}
            Ok(())
        });
        assert_eq!(holds.is_ok(), is_true, "seed {seed}");
        assert!(!is_true || case.fixed() == fixed);
        *if is_true { &mut held } else { &mut failed } += 1;
    }
    assert!(held > 500 && failed > 500, "{held} and {failed}");
}

#[test]
fn the_gates_are_true_rows_and_hide_no_rival() {
    let meter = Meter::new(&Cancel::new());
    let mut rows = 0;
    for seed in 0..1000 {
        let maze = Plain::small(seed);
        for command in ["hack 1", "hack 2", "hack 3"] {
            let script = maze.script(command);
            let task = task(&script);
            let gates = reference::gates(&task);
            rows += gates.len();
            let states = by_states(&task, Claim::new(&task, None), gates, &meter)
                .ok()
                .flatten();
            assert_eq!(states.is_some(), maze.answer(command) == "impossible");
            if let Some(states) = states {
                let body = format!("impossible {}", String::from_utf8(states).unwrap());
                assert_eq!(judged(&script, &body), "impossible");
            }
        }
    }
    assert!(rows > 500, "{rows}");
}

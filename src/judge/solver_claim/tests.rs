use super::*;
use crate::maze::Script;

/// Whether the claim is judged correct, or `None` if the judge asks for the counter.
fn judged(task: &Task, encoder: &Encoder, is_counter_known: bool, values: &[Lit]) -> Option<bool> {
    let judge = ClaimJudge {
        task,
        encoder,
        is_counter_known,
        strict: false,
        solver: &Solver::new(),
        cancel: &Cancel::new(),
    };
    let output = format!("s SATISFIABLE\nv {}\n", Terminated(values));
    match judge.judge(output.as_bytes()) {
        Ok(verdict) => Some(verdict.reason.is_ok()),
        Err(ClaimError::WhichCounter(_)) => None,
        Err(error) => panic!("{error}"),
    }
}

/// Each model is judged as it is, and with each variable changed in turn.
#[test]
fn no_verdict_is_wrong_for_want_of_the_counter_s_name() {
    let meter = Meter::new(&Cancel::new());
    let (mut told, mut untold) = (0, 0);
    for (models, limit) in (1..=7).flat_map(|models| (0..models).map(move |k| (models, k))) {
        let config = "0 ".repeat(models);
        let script = format!("tree {models}  1 1 0 0  config {config} hack {limit}");
        let task = Script::new(script.as_bytes()).next().unwrap().unwrap();
        let default = Encoder::new();
        let chosen = Cardinality::ALL.map(|counter| Encoder::new().cardinality(counter));
        let is_model = |encoder: &Encoder, values: &[Lit]| {
            let cnf = encoder.encode(&task).unwrap().cnf;
            let holds = |clause: &[Lit]| clause.iter().any(|l| values.contains(l));
            cnf.variables() as usize >= values.len() && cnf.clauses().all(holds)
        };
        for encoder in chosen.iter().chain([&default]) {
            let cnf = encoder.encode(&task).unwrap().cnf;
            let variables = 1..=cnf.variables();
            let flips = Vec::from_iter((1..=limit as u32).map(|model| Lit::new(model, true)));
            let model = sat::Solver::new(cnf, &meter)
                .solve(&flips)
                .unwrap()
                .unwrap();
            let model = variables.map(|v| Lit::new(v, model.holds(Lit::new(v, true))));
            let model: Vec<Lit> = model.collect();
            for changed in 0..=model.len() {
                let mut values = model.clone();
                values
                    .iter_mut()
                    .skip(changed)
                    .take(1)
                    .for_each(|l| *l = !*l);
                let truth = is_model(encoder, &values);
                assert_eq!(judged(&task, encoder, true, &values), Some(truth));
                // With no option, the formula that `encode` writes with none is meant first.
                let truth = truth || is_model(&default, &values);
                match judged(&task, &default, false, &values) {
                    Some(verdict) => assert_eq!(verdict, truth, "{script} {encoder:?} {values:?}"),
                    None => untold += 1,
                }
                told += 1;
            }
        }
    }
    assert!(untold > 0 && untold < told / 10, "{untold} of {told}");
}

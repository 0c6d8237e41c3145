use super::shrink::shrink;
use crate::judge::cases::{Plan, Profile};
use crate::judge::catalogue::{Mistake, Session};
use crate::judge::parallel;
use crate::judge::steps::{Input, Syntax};

/// The first task, from 1, on which `mistake` shows.
fn first_error(mistake: Mistake, input: &Input) -> Option<usize> {
    let mut pairs = Session::new(Some(mistake), &input.commands).zip(Session::new(None, &input.commands));
    pairs.position(|(said, right)| said != right).map(|index| index + 1)
}

#[test]
fn every_small_mistake_shrinks_to_at_most_45_words_in_few_runs() {
    let plans = (0..12).map(|seed| match seed % 3 {
        0 => Plan::small(seed),
        1 => Plan { syntax: Syntax::Numeric, ..Plan::small(seed) },
        _ => Plan { profile: Profile::General, ..Plan::small(seed) },
    });
    let results = parallel::map(&plans.collect::<Vec<_>>(), |plan| {
        let cases: Vec<_> = plan.cases().iter().map(|case| (plan.steps(case), plan.input(case))).collect();
        let shrunk = Mistake::ALL.iter().filter_map(|&mistake| {
            let (steps, task) = cases.iter().find_map(|(steps, input)| Some((steps, first_error(mistake, input)?)))?;
            let mut runs = 0;
            // A crash names no task, so some rounds go without that hint.
            let steps = shrink(steps.clone(), Some(task).filter(|_| plan.seed < 9), plan.syntax, |input| {
                runs += 1;
                Some(first_error(mistake, input).is_some())
            });
            let input = Input::write(&steps, plan.syntax).unwrap();
            assert!(first_error(mistake, &input).is_some());
            Some((input.words(), runs, mistake, String::from_utf8(input.text).unwrap()))
        });
        shrunk.collect::<Vec<_>>()
    });
    let results = results.concat();
    let excessive: Vec<_> = results.iter().filter(|(words, runs, ..)| *words > 45 || *runs > 400).collect();
    assert!(results.len() >= 12 * 39 && excessive.is_empty(), "{} shrunk: {excessive:#?}", results.len());
}

#[test]
fn shrinking_stops_when_told_to() {
    let plan = Plan::small(0);
    let (steps, mut runs) = (plan.steps(&plan.random_case(1)), 0);
    let kept = shrink(steps.clone(), None, plan.syntax, |_| {
        runs += 1;
        (runs < 3).then_some(false)
    });
    assert_eq!((kept, runs), (steps, 3));
}

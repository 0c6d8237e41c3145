use super::*;
use crate::course::Course;
use crate::judge::catalogue::{Mistake, Session};
use crate::judge::steps::{ScriptStyle, Syntax};
use crate::maze::{Answer, Command, Question, Task};
use crate::trusted::maze::chain::{Chains, next_set};
use std::collections::HashSet;

fn plan_with(seed: u64, rules: &str) -> Plan {
    let course = Course::read(format!("version = 1\n{rules}").as_bytes()).unwrap();
    let syntax = Syntax::Keywords;
    Plan::new(seed, ScriptStyle { syntax, course })
}

fn inputs(plan: &Plan, tiers: &[Tier]) -> Vec<(PlannedCase, TestInput)> {
    let mut cases = plan.cases();
    cases.extend((1..=4).map(|number| plan.random_case(number)));
    cases.retain(|case| tiers.contains(&case.tier));
    let with_input = |case: PlannedCase| (case.clone(), plan.input(&case));
    cases.into_iter().map(with_input).collect()
}

/// The manual promises these bounds, so that a plain but right program passes `stress`.
#[test]
fn small_cases_stay_small_enough_for_a_plain_program() {
    let profile = Profile::General;
    let general = Plan {
        profile,
        ..Plan::small(1)
    };
    for plan in [general, plan_with(2, "limit = 3")] {
        for (case, input) in inputs(&plan, &[Tier::Telling, Tier::Chain, Tier::Random]) {
            let mut tries = 0;
            for (task, answer) in input.tasks.iter().zip(&input.answers) {
                let models = task.maze().model_count();
                assert!(
                    task.maze().room_count() <= 600 && models <= 300,
                    "{}",
                    case.name
                );
                let next = |set: &Vec<u32>| next_set(set, models, task.flip_limit() as u32);
                let sets = std::iter::successors(Some(Vec::new()), next);
                tries += sets
                    .take_while(|set| *answer != Answer::Flip(set.clone()))
                    .count();
            }
            assert!(tries < 65_000, "{}: {tries}", case.name);
        }
    }
}

#[test]
fn by_default_cases_hold_only_what_the_assignment_allows() {
    for size in [50, 51, 63, 64, 700] {
        let mut plan = Plan::small(size.into());
        plan.size = size;
        let mut numeric = plan.clone();
        numeric.style.syntax = Syntax::Numeric;
        let tiers = [Tier::Scale, Tier::Sample, Tier::Telling, Tier::Random];
        for (case, input) in inputs(&plan, &tiers[..if size == 50 { 4 } else { 1 }]) {
            let text = str::from_utf8(&input.text).unwrap();
            assert!(text.starts_with("tree ") && text.ends_with("\nend\n"));
            assert!(!text.contains("hack "));
            for word in text.trim_end().split([' ', '\n']) {
                let is_keyword = ["tree", "config", "check", "hack", "end"].contains(&word);
                assert!(is_keyword || word.parse::<u32>().is_ok(), "{}", case.name);
            }
            for task in &input.tasks {
                assert!(task.maze().room_count() <= plan.most_rooms());
                assert!(task.maze().model_count() <= plan.most_models());
            }
            assert_eq!(numeric.input(&case).commands, input.commands);
        }
    }
}

#[test]
fn a_mistake_in_one_skill_costs_nothing_in_the_groups_that_do_not_need_it() {
    use Mistake::*;
    let spared: [(&[Mistake], &[Group]); 4] = [
        (
            &[
                LargestSingle,
                LargestSecond,
                SecondFirst,
                ShortestRoute,
                RouteOrder,
                StringOrder,
            ],
            &[Group::Check, Group::Hack, Group::State, Group::Scale],
        ),
        (
            &[
                HackPersists,
                ForgetsHack,
                StaleAfterMaze,
                StaleAfterConfig,
                MazeResetsConfig,
            ],
            &[Group::Check, Group::Hack, Group::Ties, Group::Scale],
        ),
        (&[NoHack, OneFlip, Greedy], &[Group::Check]),
        (&[FirstExit, ExitCounted], &[Group::Hack, Group::Ties]),
    ];
    for rules in ["limit = 1", "", "limit = 3\nhack-persists = true"] {
        let mut plan = plan_with(3, rules);
        plan.size = 100;
        for (case, input) in inputs(
            &plan,
            &[Tier::Sample, Tier::Telling, Tier::Scale, Tier::Random],
        ) {
            let spared = spared
                .iter()
                .filter(|(_, groups)| groups.contains(&case.group));
            for &mistake in spared.flat_map(|(mistakes, _)| *mistakes) {
                let said = Session::new(&[mistake], plan.course(), &input.commands);
                let is_right = said.map(Result::unwrap).eq(input.answers.iter().cloned());
                assert!(is_right, "{rules}: {mistake:?} fails {}", case.name);
            }
        }
    }
}

#[test]
fn every_tree_of_up_to_three_rooms_is_checked_and_hacked_under_every_configuration() {
    let mut seen = HashSet::new();
    for (_, input) in inputs(&Plan::small(1), &[Tier::Telling, Tier::Exhaustive]) {
        let is_tiny = |task: &&Task| task.maze().room_count() <= 3 && task.config().len() == 3;
        for task in input.tasks.iter().filter(is_tiny) {
            let room = |(_, room): (u32, crate::maze::Room)| {
                (room.model, room.room_type, [room.doors[0], room.doors[1]])
            };
            let rooms = Vec::from_iter(task.maze().rooms().map(room));
            seen.insert((rooms, task.config().to_vec(), task.question()));
        }
    }
    // There are 1, 2 and 5 shapes, and 9 ways to label a room.
    assert_eq!(seen.len(), (9 + 2 * 81 + 5 * 729) * 8 * 2);
}

#[test]
fn a_chain_is_complete_and_needs_every_link() {
    for (rules, models, count) in [("", 20, 211), ("limit = 3", 7, 64), ("limit = 9", 4, 16)] {
        let mut plan = plan_with(4, rules);
        plan.complete = vec![models];
        let limit = plan.course().limit;
        let [(_, input)] = &inputs(&plan, &[Tier::Chain])[..] else {
            panic!("it should fit one case")
        };
        assert_eq!(
            (input.tasks.len(), plan::links(models, limit)),
            (count, Some(count))
        );
        let order = |answer: &Answer| (answer.flips().len(), answer.flips().to_vec());
        assert!(input.answers.is_sorted_by(|a, b| order(a) < order(b)));
        for dropped in 0..=count {
            let mut chains = Chains::new(limit);
            for index in (0..count).filter(|&index| index != dropped) {
                chains.add(&input.tasks[index], &input.answers[index]);
            }
            let gap = chains.first_gap(models).map(Answer::Flip);
            assert_eq!(gap.as_ref(), input.answers.get(dropped));
        }
    }
    assert_eq!(
        [1, 2, 4, 5, 100].map(plan::default_models),
        [20, 20, 20, 16, 12]
    );
}

#[test]
fn the_chain_is_never_more_than_half_of_the_ties() {
    for limit in [1, 2, 3, 4, 7] {
        let plan = plan_with(5, &format!("limit = {limit}"));
        let mut ties = plan.cases();
        ties.retain(|case| case.group == Group::Ties);
        let links = ties.iter().filter(|case| case.tier == Tier::Chain).count();
        assert!(
            2 * links <= ties.len(),
            "{limit}: {links} of {}",
            ties.len()
        );
        for case in ties.iter().filter(|case| case.name.contains("rivals")) {
            assert!(plan.input(case).tasks.len() >= 10, "{}", case.name);
        }
    }
}

#[test]
fn an_answer_is_no_link_unless_the_next_set_works_under_the_same_limit() {
    let course = Course::default();
    let complete_for = |script: &str| {
        let input = TestInput::read(script.into(), &course).unwrap();
        assert!(input.commands.contains(&Command::Ask(Question::HACK)));
        let mut chains = Chains::new(2);
        for (task, answer) in input.tasks.iter().zip(&input.answers) {
            chains.add(task, answer);
        }
        chains.complete_for()
    };
    let last = "tree 1  1 2 0 0  config 0  hack";
    assert_eq!(complete_for(&format!("{last}  tree 1  1 1 0 0  hack")), [1]);
    assert!(complete_for(&format!("{last}  tree 1  1 3 0 0  hack")).is_empty());
    assert!(complete_for(&format!("{last}  tree 1  1 1 0 0  hack 1")).is_empty());
}

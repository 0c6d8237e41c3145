use super::*;
use crate::course::Course;
use crate::judge::cases::Profile;
use crate::judge::steps::{Notation, Step};
use crate::maze::generate::{Sketch, SketchRoom};
use crate::maze::{EXIT, RoomType};
use crate::random::Random;

/// The mistakes of `plan` that give wrong answers, each with the number of cases that catch it
/// once their steps have been through `change`.
fn catches(plan: &Plan, mut change: impl FnMut(Step) -> Step) -> Vec<(Mistake, usize)> {
    let mut mistakes = Mistake::ALL.to_vec();
    mistakes.retain(|mistake| mistake.applies_to(plan) && !mistake.is_of_scale());
    let mut caught = Vec::new();
    for case in plan
        .cases()
        .iter()
        .filter(|case| case.tier <= Tier::Telling)
    {
        let steps: Vec<Step> = plan.steps(case).into_iter().map(&mut change).collect();
        let input = TestInput::write(&steps, &plan.style).unwrap();
        caught.extend(coverage::caught(plan.course(), &input, mistakes.clone()));
    }
    let count = |mistake| caught.iter().filter(|&&one| one == mistake).count();
    mistakes.iter().map(|&one| (one, count(one))).collect()
}

#[test]
fn under_any_rules_every_small_mistake_is_caught() {
    let rules = [
        ("", Profile::Assignment),
        ("", Profile::General),
        ("hack-persists = true", Profile::General),
        ("limit = 1", Profile::Assignment),
        ("limit = 3\nhack-persists = true", Profile::Assignment),
        ("limit = 5", Profile::Assignment),
        ("limit = 40", Profile::Assignment),
    ];
    let seeded = rules.into_par_iter().enumerate();
    seeded.for_each(|(seed, (rules, profile))| {
        let mut plan = Plan::small(seed as u64);
        plan.profile = profile;
        plan.style.course = Course::read(format!("version = 1\n{rules}").as_bytes()).unwrap();
        for (mistake, count) in catches(&plan, |step| step) {
            let least = if rules.is_empty() { 2 } else { 1 };
            assert!(count >= least, "{rules}: {mistake:?}, {count}");
        }
    });
}

/// `step` with its shape, models, types or states drawn evenly at random, at the same size.
fn scrambled(step: Step, random: &mut Random) -> Step {
    match step {
        Step::Maze(Sketch { models, rooms: old }, _) => {
            let (mut rooms, mut exits) = (Vec::<SketchRoom>::new(), Vec::<(usize, usize)>::new());
            for index in 0..old.len() {
                if index > 0 {
                    let (parent, side) = exits.swap_remove(random.below(exits.len()));
                    rooms[parent].doors[side] = index as u32 + 1;
                }
                let room_type = RoomType::from_number(random.between(1, 3)).unwrap();
                rooms.push(SketchRoom {
                    model: random.between(1, models),
                    room_type,
                    doors: [EXIT; 2],
                });
                exits.extend([(index, 0), (index, 1)]);
            }
            Step::Maze(Sketch { models, rooms }, Notation::Tree)
        }
        Step::Config(states) => Step::Config(states.iter().map(|_| random.chance(50)).collect()),
        Step::Ask(_) => step,
    }
}

#[test]
#[ignore = "a measurement; run by .ci/run"]
fn random_sets_of_the_same_size_catch_less() {
    (1..=5).into_par_iter().for_each(|seed| {
        let random = &mut Random::new(seed);
        let mut survivors = catches(&Plan::small(seed), |step| scrambled(step, random));
        let all = survivors.len();
        survivors.retain(|&(_, count)| count == 0);
        println!("seed {seed}: of {all} mistakes, these survive: {survivors:?}");
        assert!(!survivors.is_empty());
    });
}

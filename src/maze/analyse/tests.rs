use super::{
    AnalyseError, AnalysisOptions, AnalysisReport, PartialAnalysis, analyse, direct, quick_why,
    reason,
};
use crate::course::Language;
use crate::maze::testing::task;
use crate::maze::testing::truth::{Dice, Plain};
use crate::maze::{
    Analysis, AnalysisPart, Answer, Known, Seal, Solver, Task, audit, audit_analysis,
};
use crate::{AuditError, Cancel};

/// Room 1 needs model 1, and then either room 2 needs model 2 or room 3 needs model 3.
const FORK: &str = "maze 3 3  1 1 2 2 3  2 2 2 0 0  3 3 2 0 0  config 0 0 0  hack";
/// The same rooms, all open.
const OPEN_FORK: &str = "maze 3 3  1 1 1 2 3  2 2 2 0 0  3 3 2 0 0  config 1 1 1  hack";

fn certified(task: &Task, options: AnalysisOptions) -> AnalysisReport {
    Solver::new().analyse(task, &options.certified()).unwrap()
}

fn confirm(task: &Task, certificate: &[u8]) -> Result<Analysis, AuditError> {
    audit_analysis([Ok(task.clone())], certificate)
}

fn models(set: Vec<usize>) -> Vec<u32> {
    set.into_iter().map(|model| model as u32).collect()
}

/// The best hacks and the seal, by the tests' own enumeration.
fn truth(plain: &Plain, limit: usize) -> (Vec<Vec<u32>>, Seal) {
    let mut hacks: Vec<Vec<u32>> = plain.hacks(limit).map(models).collect();
    let fewest = hacks.first().map(Vec::len);
    hacks.retain(|hack| Some(hack.len()) == fewest);
    let mut sets = plain.flip_sets().into_iter();
    let seal = sets.find(|set| plain.shortest(set).is_none()).map(models);
    (hacks, seal.map_or(Seal::Impossible, Seal::Flip))
}

fn rules_out(plain: &Plain, rooms: &[u32], most: usize) -> bool {
    let mut freed = plain.clone();
    for (number, room) in (1..).zip(&mut freed.rooms) {
        if !rooms.contains(&number) {
            room.1 = 1;
        }
    }
    freed.hacks(most).next().is_none()
}

fn is_minimal_reason(plain: &Plain, rooms: &[u32], most: usize) -> bool {
    let without = |place: usize| [&rooms[..place], &rooms[place + 1..]].concat();
    let is_needed = |place| !rules_out(plain, &without(place), most);
    rules_out(plain, rooms, most) && (0..rooms.len()).all(is_needed)
}

/// Whether `analysis` is true of `plain`.
fn is_true(analysis: &Analysis, plain: &Plain, limit: usize, max: usize) -> bool {
    let (best, seal) = truth(plain, limit);
    let mut always = best.first().cloned().unwrap_or_default();
    always.retain(|model| best.iter().all(|hack| hack.contains(model)));
    let hacks = analysis.hacks.as_ref().unwrap();
    let why = analysis.why.as_ref().unwrap();
    let is_reason = match best.first().map(Vec::len) {
        Some(0) => why.is_empty(),
        Some(fewest) => is_minimal_reason(plain, why, fewest - 1),
        None => is_minimal_reason(plain, why, limit),
    };
    hacks.listed == best[..best.len().min(max)]
        && hacks.count == (best.len() <= max).then_some(best.len())
        && hacks.always == always
        && is_reason
        && analysis.seal == Some(seal)
}

#[test]
fn equals_enumeration_and_proves_nothing_false_of_other_mazes() {
    let mut dice = Dice(16);
    let mut cut = 0;
    let mut sealed = 0;
    let mut refused = 0;
    for seed in 0..200 {
        let plain = Plain::small(seed);
        let limit = [1, 2, 8][dice.below(3)];
        let max = [0, 1, 2, 100, 100][dice.below(5)];
        let asked = |plain: &Plain| task(&plain.script(&format!("hack {limit}")));
        let found = certified(&asked(&plain), AnalysisOptions::new().max_hacks(max));
        assert!(is_true(&found.analysis, &plain, limit, max), "seed {seed}");
        assert!(found.enumerated && found.unknown.is_empty());
        let answer = found.analysis.answer.as_ref().unwrap();
        let quick = quick_why(&asked(&plain), answer, Language::Spanish);
        assert_eq!(
            found.analysis.why,
            Some(quick.map_or(Vec::new(), |why| why.rooms))
        );
        let certificate = found.certificate.unwrap();
        assert_eq!(
            confirm(&asked(&plain), &certificate).unwrap(),
            found.analysis
        );
        cut += usize::from(found.analysis.hacks.unwrap().count.is_none());
        sealed += usize::from(matches!(found.analysis.seal, Some(Seal::Flip(f)) if !f.is_empty()));

        for _ in 0..6 {
            let mut other = plain.clone();
            let rooms = other.rooms.len();
            let room = &mut other.rooms[dice.below(rooms.min(8))];
            match dice.below(3) {
                0 => room.0 = 1 + dice.below(other.config.len()),
                1 => room.1 = 1 + dice.below(3),
                _ => room.2[dice.below(2)] = dice.below(rooms + 1),
            }
            match confirm(&asked(&other), &certificate) {
                Ok(proved) => assert!(is_true(&proved, &other, limit, max), "seed {seed}"),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(
        cut >= 20 && sealed >= 20 && refused >= 200,
        "{cut} {sealed} {refused}"
    );
}

#[test]
fn lists_many_hacks_in_order() {
    // One of each of three pairs of models, which interleave, and model 4 in any case.
    let clauses = [vec![1, 7], vec![2, 5], vec![4], vec![3, 6]];
    let plain = crate::maze::testing::truth::from_clauses(7, &clauses);
    for max in [3, 7, 8] {
        let found = certified(
            &task(&plain.script("hack any")),
            AnalysisOptions::new().max_hacks(max),
        );
        assert!(is_true(&found.analysis, &plain, 7, max));
        assert_eq!(found.analysis.hacks.unwrap().always, [4]);
    }
}

#[test]
fn each_forgery_is_rejected_for_its_own_reason() {
    let answer = "answer task 1 flip 2 1 2 route 1 2 0 states 0 1 0";
    let none_better = "task 1 impossible states 0 0";
    let cases = [
        (FORK, "task 1".into(), "expected `answer` or `seal`"),
        (
            FORK,
            "task 2 seal".into(),
            "the script has no hack as its task 2",
        ),
        (
            "tree 1  1 1 0 0  config 1  check",
            "task 1 seal".into(),
            "the script has no hack as its task 1",
        ),
        (
            FORK,
            format!("task 1 {answer} hacks 9 task 1 impossible states 0 1 0"),
            "task 1, states",
        ),
        (
            FORK,
            format!("task 1 {answer} why 2 1 3 0"),
            "the rooms must ascend",
        ),
        (
            FORK,
            format!("task 1 {answer} why 1 2 0 task 1 flip 1 1 route 1 3 0 states 0 0"),
            "the rooms of `why` do not rule out `flip 1 1`",
        ),
        (
            FORK,
            format!("task 1 {answer} why 1 2 3 0 {none_better} route 1 2 0"),
            "no route shows that `why` needs room 3",
        ),
        (
            FORK,
            format!("task 1 {answer} why 1 2 3 0 {none_better} route 1 2 3 0"),
            "the route leaves room 2 by a door that it lacks",
        ),
        (
            OPEN_FORK,
            "task 1 answer task 1 flip 0 route 1 2 0 why 2 0".into(),
            "expected 0, as no flip is needed",
        ),
        (
            OPEN_FORK,
            "task 1 seal route 2 0".into(),
            "does not start at the entrance",
        ),
        (
            OPEN_FORK,
            "task 1 seal route 1 0".into(),
            "leaves room 1 by a door that it lacks",
        ),
        (
            OPEN_FORK,
            "task 1 seal task 1 flip 0 route 1 0 task 1 exit 2 route 1 2 0 depths 1 1 0".into(),
            "the seal leaves a way out",
        ),
    ];
    for (script, body, reason) in cases {
        let certificate = format!("promet-certificate analysis 1 {body} end");
        let error = confirm(&task(script), certificate.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(reason), "{body}: {error}");
    }
    let later = confirm(&task(FORK), b"promet-certificate analysis 2");
    assert!(matches!(later, Err(AuditError::Version(2))));
}

#[test]
fn a_room_is_not_needed_if_another_has_its_guard() {
    let corridor = task("maze 2 1  1 1 2 2 2  2 1 2 0 0  config 0  hack 0");
    let certificate = "promet-certificate analysis 1 task 1 answer task 1 impossible states 0 0
                       why 1 2 0 task 1 impossible states 0 0 route 1 2 0 end";
    let error = confirm(&corridor, certificate.as_bytes()).unwrap_err();
    assert!(error.to_string().ends_with("needs room 1"), "{error}");
}

#[test]
fn a_certificate_confirms_only_the_parts_that_it_has() {
    let task = task(FORK);
    for part in AnalysisPart::ALL {
        let found = certified(&task, AnalysisOptions::new().only(&[part]));
        let proved = confirm(&task, &found.certificate.unwrap()).unwrap();
        assert_eq!(proved, found.analysis);
        for other in AnalysisPart::ALL {
            assert_eq!(proved.lines(other).is_some(), other == part);
        }
    }
    assert!(
        certified(&task, AnalysisOptions::new().only(&[]))
            .certificate
            .is_none()
    );
}

#[test]
fn stopped_parts_are_unknown() {
    let cancel = Cancel::new();
    cancel.cancel();
    let solver = Solver::new().cancel_on(cancel);
    let found = solver
        .analyse(&task(FORK), &AnalysisOptions::new().certified())
        .unwrap();
    assert_eq!(found.unknown, AnalysisPart::ALL);
    assert_eq!(
        found.lines(),
        ["hacks: unknown", "why: unknown", "seal: unknown"]
    );
    assert!(found.certificate.is_none() && found.to_json().get("seal").is_none());
}

#[test]
fn what_stopped_parts_had_found_is_marked_as_partial() {
    let bounds = |at_least, best: &[u32]| Known {
        at_least,
        best: Some(best.to_vec()),
        route: None,
    };
    let mut report = AnalysisReport::of(Analysis::of(1, &task(FORK)));
    report.unknown = AnalysisPart::ALL.into();
    report.partial = PartialAnalysis {
        answer: None,
        hacks: vec![vec![1, 2]],
        always: Some(vec![1]),
        why: Some(vec![1, 2, 3]),
        seal: Some(bounds(1, &[2, 3])),
    };
    assert_eq!(
        report.lines(),
        [
            "hacks: unknown",
            "  so far: flip 2 1 2",
            "  every best hack flips model 1",
            "why: unknown",
            "  so far: rooms 1, 2, 3, which suffice, but may not all be needed",
            "seal: unknown",
            "  so far: flip 2 2 3, which leaves no way out, but may not be the best",
        ]
    );
    assert_eq!(
        report.partial.bounds(),
        ["a seal needs at least 1 flip and at most 2"]
    );
    let partial = serde_json::json!({
        "hacks": [[1, 2]], "always": [1], "why": [1, 2, 3], "seal": {"at_least": 1, "best": [2, 3]},
    });
    assert_eq!(report.to_json()["partial"], partial);
}

#[test]
fn a_check_is_refused() {
    let check = task("tree 1  1 1 0 0  config 1  check");
    assert_eq!(analyse(&check).unwrap_err(), AnalyseError::NotAHack);
}

#[test]
fn enumeration_notices_each_wrong_result() {
    let right = analyse(&task(FORK)).unwrap().analysis;
    type Spoil = fn(&mut Analysis);
    let faults: [(&str, Spoil); 6] = [
        ("hacks", |found| {
            found.hacks.as_mut().unwrap().listed.reverse()
        }),
        ("hacks", |found| found.hacks.as_mut().unwrap().count = None),
        ("hacks", |found| {
            found.hacks.as_mut().unwrap().always.push(2)
        }),
        ("why", |found| found.why = Some(vec![1, 2])),
        ("why", |found| found.why = Some(vec![1, 2, 3, 4])),
        ("seal", |found| found.seal = Some(Seal::Flip(vec![2]))),
    ];
    for (part, spoil) in faults {
        let mut wrong = right.clone();
        spoil(&mut wrong);
        assert!(direct::compare(&wrong).unwrap_err().contains(part));
    }
}

#[test]
fn each_claim_is_an_ordinary_certificate() {
    let mut shown = String::new();
    for script in [FORK, OPEN_FORK] {
        let found = certified(&task(script), AnalysisOptions::new().with_claims());
        shown += &format!("# {script}\n");
        for claim in found.claims {
            let answers = audit([Ok(claim.task.clone())], &claim.certificate[..]).unwrap();
            shown += &format!(
                "{}: {} is {}\n",
                claim.name,
                claim.task.question(),
                answers[0]
            );
            for (number, room) in claim.task.maze().rooms() {
                let guard = claim.task.guard(number);
                let guard = guard.map_or("free".into(), |guard| guard.to_string());
                shown += &format!("  room {number}: {guard}, doors {:?}\n", room.doors);
            }
        }
    }
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!("derived-mazes", shown));
}

#[test]
fn tells_a_clash_in_both_languages() {
    let task = task("maze 3 2  1 1 1 2 2  2 2 2 3 3  3 2 3 0 0  config 0 0  hack any");
    let told = |language| reason::lines(language, &task, &Answer::Impossible, &[2, 3]);
    assert_eq!(
        told(Language::English),
        [
            "no hack works: every way out passes room 2",
            "  room 2 needs model 2 flipped, and every way on from it passes room 3",
            "    room 3 needs model 2 unflipped, but room 2 before it needs it flipped",
        ]
    );
    assert_eq!(
        told(Language::Spanish)[2],
        "    la sala 3 necesita el modelo 2 sin cambiar, pero antes la sala 2 lo necesita cambiado"
    );
}

#[test]
fn sums_up_a_reason_with_many_cases() {
    let clauses = [vec![1, 2, 3, 4], vec![5, 6, 7, 8, 9]];
    let plain = crate::maze::testing::truth::from_clauses(9, &clauses);
    let reason = analyse(&task(&plain.script("hack"))).unwrap().reason();
    assert_eq!(
        reason[0],
        "no hack of at most 1 flip works: on every way out, some of these 9 rooms need 2 different \
         models flipped"
    );
    assert_eq!(reason[1], "  model 1 must be flipped for room 2");
    assert_eq!(reason[9..], ["  and 1 more model"]);
}

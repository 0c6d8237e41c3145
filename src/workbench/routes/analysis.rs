//! The route for the analysis of a hack.

use super::JsonReply;
use super::scene::MazeScene;
use super::source::solver;
use crate::Cancel;
use crate::maze::{
    AnalyseError, AnalysisOptions, AnalysisReport, Answer, Known, Seal, Solver, Task,
};
use crate::workbench::refusal::Refusal;
use serde_json::{Value, json};

/// A part that ran out of time is null, and `so_far` has what it had found.
pub(super) fn analyse(scene: MazeScene, cancel: &Cancel) -> JsonReply {
    let solver = solver(cancel);
    let task = scene.asked(&solver)?;
    let found = certified(&task, &solver)?;
    let analysis = &found.analysis;
    let hacks = analysis
        .hacks
        .as_ref()
        .map(|hacks| json!({"listed": hacks.listed, "count": hacks.count, "always": hacks.always}));
    let why = analysis.why.as_ref().map(|rooms| {
        let names = rooms.iter().map(|&room| task.maze().label(room));
        let is_possible = |answer: &&Answer| **answer != Answer::Impossible;
        json!({
            "rooms": rooms,
            "names": Value::from_iter(names),
            "reason": found.reason(),
            "best": analysis.answer.as_ref().filter(is_possible).map(Answer::flips),
        })
    });
    let seal = analysis.seal.as_ref().map(|seal| match seal {
        Seal::Flip(flips) => json!({"flips": flips}),
        Seal::Impossible => json!({"flips": null}),
    });
    Ok(json!({
        "question": task.question().to_string(),
        "hacks": hacks,
        "why": why,
        "seal": seal,
        "so_far": so_far(&found),
        "confirmed": found.certificate.is_some(),
    }))
}

/// Bounds on the numbers of flips, with the best flips that were met.
fn so_far(report: &AnalysisReport) -> Value {
    let bounds = |known: &Known| json!({"at_least": known.at_least, "best": known.best});
    let hack = match &report.analysis.answer {
        Some(Answer::Flip(best)) => Some(json!({"at_least": best.len(), "best": best})),
        _ => report.partial.answer.as_ref().map(bounds),
    };
    json!({"hack": hack, "seal": report.partial.seal.as_ref().map(bounds)})
}

/// The certificate of a whole analysis.
pub(super) fn certificate(task: &Task, solver: &Solver) -> Result<Vec<u8>, Refusal> {
    let found = certified(task, solver)?;
    let whole = found.certificate.filter(|_| found.unknown.is_empty());
    whole.ok_or_else(Refusal::out_of_time)
}

fn certified(task: &Task, solver: &Solver) -> Result<AnalysisReport, Refusal> {
    let found = solver.analyse(task, &AnalysisOptions::new().certified());
    found.map_err(|error| match error {
        AnalyseError::NotAHack | AnalyseError::TooLarge => Refusal::invalid(error),
        _ => Refusal::bug(error),
    })
}

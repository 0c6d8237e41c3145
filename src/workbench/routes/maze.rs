//! Routes for the maze view.

use super::scene::{MazeScene, basis, script_of};
use super::source::{ScriptSource, Unread, solver};
use super::{JsonReply, analysis};
use crate::judge::{Finding, Verdict, Verifier};
use crate::maze::explain::Explanation;
use crate::maze::{self, Question, Solution, SolveError, Solver, Task};
use crate::workbench::refusal::Refusal;
use crate::{Cancel, Format};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::Cursor;

/// A page lists no more tasks, models or wrong answers than this.
const LISTED: usize = 1000;
const LARGEST_DOWNLOAD: usize = 64 << 20;

pub(super) fn draw(scene: MazeScene, cancel: &Cancel) -> JsonReply {
    let (tasks, task) = match scene.read(&solver(cancel)) {
        Ok((tasks, Some(task))) => (tasks, task),
        Ok((_, None)) => return Ok(json!({})),
        Err(Unread::Syntax(error)) => {
            return Ok(json!({"error": {
                "line": error.line(),
                "column": error.column(),
                "width": error.width(),
                "message": error.message(),
            }}));
        }
        Err(error) => return Err(error.into()),
    };
    let questions = tasks.iter().map(|task| task.question().to_string());
    let names = (1..).map_while(|model| task.maze().model_name(model));
    let hack = scene.nearest_hack(&tasks, &task);
    let limit = match hack.unwrap_or(scene.source.course()?.hack()) {
        Question::Hack { limit: Some(limit) } => limit.to_string(),
        _ => "any".into(),
    };
    Ok(json!({"picture": {
        "tasks": Value::from_iter(questions.take(LISTED)),
        "limit": limit,
        "basis": basis(&task),
        "models": task.maze().model_count(),
        "config": Value::from_iter(task.config().iter().copied().take(LISTED)),
        "names": Value::from_iter(names.take(LISTED)),
        "svg": scene.drawing(&task)?.steady_svg(),
    }}))
}

pub(super) fn solve(scene: MazeScene, cancel: &Cancel) -> JsonReply {
    solve_by(scene, cancel, Solver::solve)
}

fn solve_by(
    scene: MazeScene,
    cancel: &Cancel,
    mut solve: impl FnMut(&Solver, &Task) -> Result<Solution, SolveError>,
) -> JsonReply {
    let solver = solver(cancel);
    let task = scene.asked(&solver)?;
    let solution = solve(&solver, &task)?;
    // Certifying ends with an audit. An answer whose proof takes too long is still worth showing.
    let confirmed = match solver.certify(1, &task, &solution) {
        Ok(_) => true,
        Err(SolveError::Stopped(_)) => false,
        Err(error) => return Err(error.into()),
    };
    Ok(json!({
        "question": task.question().to_string(),
        "answer": scene.source.course()?.phrase(&solution.answer),
        "escapes": solution.route.is_some(),
        "flips": solution.answer.flips(),
        "explanation": Explanation::new(&task, &solution).to_string(),
        "sat": solution.by_sat,
        "bfs": solution.by_bfs,
        "engines": Value::from_iter(solution.engines.iter().map(ToString::to_string)),
        "confirmed": confirmed,
    }))
}

#[derive(Deserialize)]
pub(super) struct DownloadOrder {
    scene: MazeScene,
    what: Download,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Download {
    Certificate,
    /// The certificate of the analysis.
    Analysis,
    Cnf,
    Svg,
    /// The asked task alone, which is what its certificate must be audited against.
    Script,
}

pub(super) fn export(DownloadOrder { scene, what }: DownloadOrder, cancel: &Cancel) -> JsonReply {
    let solver = solver(cancel);
    let bytes = match what {
        Download::Certificate => {
            let tasks = if scene.ask.is_some() {
                vec![scene.asked(&solver)?]
            } else {
                scene.source.all_tasks(&solver)?
            };
            solver.prove(&tasks)?.certificate
        }
        Download::Analysis => analysis::certificate(&scene.asked(&solver)?, &solver)?,
        Download::Cnf => cnf(&scene.asked(&solver)?)?,
        Download::Svg => scene.drawing(&scene.chosen(&solver)?)?.svg().into_bytes(),
        Download::Script => script_of(&scene.asked(&solver)?)?.into_bytes(),
    };
    if bytes.len() > LARGEST_DOWNLOAD {
        return Err(too_large());
    }
    Ok(String::from_utf8(bytes).map_err(Refusal::bug)?.into())
}

fn cnf(task: &Task) -> Result<Vec<u8>, Refusal> {
    let formula = maze::encode(task).map_err(Refusal::invalid)?;
    // The slice ends the writing at the limit; its pages cost nothing until they are written.
    let mut out = Cursor::new(vec![0; LARGEST_DOWNLOAD].into_boxed_slice());
    let written = formula.write(Format::Dimacs, &mut out);
    written.map_err(|_| too_large())?;
    Ok(out.get_ref()[..out.position() as usize].to_vec())
}

fn too_large() -> Refusal {
    Refusal::too_large(format!(
        "a download may hold at most {} MiB; use the command line",
        LARGEST_DOWNLOAD >> 20
    ))
}

#[derive(Deserialize)]
pub(super) struct Pasted {
    #[serde(flatten)]
    source: ScriptSource,
    answers: String,
}

pub(super) fn judge(Pasted { source, answers }: Pasted, cancel: &Cancel) -> JsonReply {
    let solver = solver(cancel);
    let tasks = source.all_tasks(&solver)?;
    let verifier = Verifier::new().solver(solver).course(source.course()?);
    let verdicts = verifier.verify(&tasks, answers.as_bytes())?.verdicts;
    let is_correct = |verdict: &Verdict| verdict.finding == Finding::Correct;
    let correct = verdicts
        .iter()
        .filter(|&verdict| is_correct(verdict))
        .count();

    // Of a long list, the wrong answers are what matters.
    let is_listed = |verdict: &&Verdict| verdicts.len() <= LISTED || !is_correct(verdict);
    let mut listed: Vec<Value> = Vec::new();
    for verdict in verdicts.iter().filter(is_listed).take(LISTED) {
        listed.push(serde_json::from_str(&verdict.to_json()).map_err(Refusal::bug)?);
    }
    Ok(json!({"tasks": tasks.len(), "correct": correct, "verdicts": listed}))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One room, which is passable when its model is open.
    fn scene(config: &str, kind: &str) -> MazeScene {
        let script = format!("tree 1\n1 2 0 0\nconfig {config}\ncheck");
        let ask = json!({"kind": kind, "limit": 1});
        let scene = json!({"script": script, "task": 0, "flips": [], "rooms": 64, "ask": ask});
        serde_json::from_value(scene).unwrap()
    }

    #[test]
    fn check_and_hack_solve_once_and_certify_that_solution() {
        let cancel = Cancel::new();
        for kind in ["check", "hack"] {
            let mut solves = 0;
            let reply = solve_by(scene("closed", kind), &cancel, |solver, task| {
                solves += 1;
                solver.solve(task)
            });
            assert_eq!((solves, &reply.unwrap()["confirmed"]), (1, &json!(true)));

            // A proof that solved the task afresh would not notice the wrong solution.
            let reply = solve_by(scene("closed", kind), &cancel, |solver, _| {
                solver.solve(&scene("open", kind).asked(solver).unwrap())
            });
            assert!(reply.is_err(), "{reply:?}");
        }
    }
}

//! The first flips that leave no way out. `encodings/derived-mazes.md` gives the argument.
//!
//! A seal shuts every route, so each route is a clause. Two methods gather such clauses side by
//! side, and are compared if both finish: `clauses` gives them to the SAT solver, and `branch` adds
//! them up. If the solver finds it hard and the routes are few, `listed` takes its place.

mod branch;
mod clauses;
mod few;
mod gaps;
mod listed;
mod node;
mod proof;
mod rough;
mod routes;
mod simplex;
#[cfg(test)]
mod tests;

use super::error::{AnalyseError, Halt};
use super::evidence::Evidence;
use crate::effort::{Meter, Stopped};
use crate::engines::{Engine, consult};
use crate::maze::bounds::Bounds;
use crate::maze::{Answer, Method, Solver, Task};
use crate::trusted::maze::analysis::{Seal, derived};
use branch::{BranchAndCut, FewFlips};
use routes::Route;

/// The steps that the slower method may take: a fixed part, and a part for each room.
const BUDGET: u64 = 2_000_000;
const BUDGET_PER_ROOM: u64 = 16;
/// The steps that the solver has before all routes are listed, if they can be.
const FIRST_TRY: u64 = 500_000;

pub(super) fn find(task: &Task, evidence: &mut Evidence, bounds: &Bounds) -> Result<Seal, Halt> {
    let meter = Meter::new(evidence.cancel());
    let first = if routes::first_open(task, &[], &meter)?.is_some() {
        search(task, evidence, bounds)?
    } else {
        prove(task, &[], Some(&[]), None, evidence)?;
        Some(Vec::new())
    };
    let Some(flips) = first else {
        return Ok(Seal::Impossible);
    };
    let check = derived::flipped(task, &flips);
    // Where no flip is needed, this check is all there is to choose.
    let answer = match flips.is_empty() {
        true => evidence.ask(check)?,
        false => evidence.confirm(check)?,
    };
    if answer != Answer::Trapped {
        return Err(Halt::unconfirmed("the seal leaves a way out"));
    }
    Ok(Seal::Flip(flips))
}

fn search(task: &Task, evidence: &mut Evidence, bounds: &Bounds) -> Result<Option<Vec<u32>>, Halt> {
    let mut routes = Vec::new();
    let mut method = Method::Sat;
    let budget = BUDGET + BUDGET_PER_ROOM * u64::from(task.maze().room_count());
    let findings = consult(
        Engine::Auto,
        Some(budget),
        evidence.cancel(),
        |meter| {
            let first;
            (first, method) = by_clauses(task, &mut routes, evidence.solver, bounds, meter)?;
            Ok(first)
        },
        |meter| BranchAndCut::new(task, FewFlips::USUAL, meter)?.first(bounds),
    )?;
    let is_by_clauses = findings.sat.is_some();
    evidence.credit(is_by_clauses.then_some(method));
    evidence.credit(findings.reference.is_some().then_some(Method::BranchAndCut));
    let first = findings.agree().map_err(|seals| {
        let [sat, other] = seals.map(|seal| as_answer(seal.as_deref()));
        Halt::unconfirmed(format!(
            "{method} says that the seal is `{sat}`, and branch and cut `{other}`"
        ))
    })?;
    if let Some(seal) = &first {
        bounds.raise(seal.len());
    }
    match is_by_clauses {
        true => prove(task, &routes, first.as_deref(), None, evidence)?,
        false => prove_by_sums(task, first.as_deref(), FewFlips::USUAL, evidence)?,
    }
    Ok(first)
}

/// The first seal and the method that chose it. No set before it shuts all the `routes`.
fn by_clauses(
    task: &Task,
    routes: &mut Vec<Route>,
    solver: &Solver,
    bounds: &Bounds,
    meter: &Meter,
) -> Result<(Option<Vec<u32>>, Method), Stopped> {
    let Some(all) = listed::all_routes(task) else {
        return Ok((clauses::first(task, routes, bounds, meter)?, Method::Sat));
    };
    if let Some(first) = meter.attempt(FIRST_TRY, || clauses::first(task, routes, bounds, meter))? {
        return Ok((first, Method::Sat));
    }
    *routes = all;
    listed::first(task, routes, solver.tuning, bounds, meter)
}

fn prove_by_sums(
    task: &Task,
    first: Option<&[u32]>,
    few: FewFlips,
    evidence: &mut Evidence,
) -> Result<(), Halt> {
    if !evidence.is_wanted() {
        return Ok(());
    }
    let meter = Meter::new(evidence.cancel());
    match BranchAndCut::new(task, few, &meter)?.prove(first) {
        Ok(proof) if !proof.is_too_large() => {
            prove(task, &proof.routes, first, Some(proof.text()), evidence)
        }
        Err(Stopped) if evidence.cancel().is_cancelled() => Err(Halt::Stopped),
        _ => Err(Halt::Failed(AnalyseError::TooLarge)),
    }
}

/// Shows that no set before `first` shuts all the `routes`: by `steps`, or else as `prove` would.
fn prove(
    task: &Task,
    routes: &[Route],
    first: Option<&[u32]>,
    steps: Option<Vec<u8>>,
    evidence: &mut Evidence,
) -> Result<(), Halt> {
    if !evidence.is_wanted() {
        return Ok(());
    }
    evidence.write_routes(routes.iter().map(|route| &route.rooms))?;
    let gates = Vec::from_iter(routes.iter().map(|route| route.shutters.clone()));
    evidence.state(derived::gates_alone(task, &gates), as_answer(first), steps)
}

fn as_answer(seal: Option<&[u32]>) -> Answer {
    seal.map_or(Answer::Impossible, |flips| Answer::Flip(flips.to_vec()))
}

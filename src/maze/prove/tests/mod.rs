mod agreement;
mod cases;
mod forgeries;
mod soundness;

use super::certificate_of;
use crate::maze::sat::Tuning;
use crate::maze::testing::tasks;
use crate::maze::{Script, Solver, audit, solve};

/// The honest certificate of `script`, made with `tuning`.
fn certificate(script: &str, tuning: Tuning) -> String {
    let mut prover = Solver::new();
    prover.tuning = tuning;
    let mut sections = Vec::new();
    for (number, task) in (1..).zip(tasks(script)) {
        let solution = solve(&task).unwrap();
        sections.push(prover.certify(number, &task, &solution).unwrap());
    }
    String::from_utf8(certificate_of(sections)).unwrap()
}

/// The answers that the audit confirms, a line each, or why it does not.
fn verdict(script: &str, certificate: &str) -> Result<String, String> {
    agreement::record(script, certificate);
    let answers = audit(Script::new(script.as_bytes()), certificate.as_bytes())
        .map_err(|error| error.to_string())?;
    Ok(answers.iter().map(|answer| format!("{answer}\n")).collect())
}

//! `promet verify --as solver`.

use super::{Verify, usage};
use crate::cli::solving::check_encoding::print_verdict;
use crate::cli::solving::status::StatusLine;
use crate::cli::solving::{tasks, waiting};
use crate::cli::{Failure, streams};
use crate::judge::solver_claim::{ClaimError, ClaimJudge};
use crate::maze::Solver;

impl Verify {
    pub(super) fn as_solver(&self) -> Result<(), Failure> {
        let [file, output] = &self.paths[..] else {
            return Err(usage("FILE and OUTPUT"));
        };
        if self.certificate.is_some() || self.course.path.is_some() || self.verified.verified {
            return Err(usage(
                "no --certificate, --course or --verified with --as solver",
            ));
        }
        self.check_paths(file, output)?;
        let cancel = self.effort.start();
        let (task, encoder) = self.formula.pick(file, &cancel)?;
        let solver = Solver::new().engine(self.effort.engine());
        let judge = ClaimJudge {
            task: &task,
            encoder: &encoder,
            is_counter_known: self.formula.names_counter(),
            strict: self.strict,
            solver: &solver.cancel_on(cancel.clone()),
            cancel: &cancel,
        };
        let status = StatusLine::start(|| Some("judging the solver's claim".into()));
        let verdict = judge.judge(waiting::TimedInput::open(output, &cancel));
        drop(status);
        let verdict = verdict.map_err(|error| match error {
            ClaimError::Io(_) if cancel.is_cancelled() => waiting::expired(output),
            ClaimError::Io(error) => Failure::reading(&streams::name(output), error),
            ClaimError::Encode(_) | ClaimError::WhichCounter(_) => {
                Failure::Input(error.to_string())
            }
            ClaimError::Solve(error) => tasks::failure(self.formula.number(), &task, error),
        })?;
        let text = if self.json {
            verdict.to_json().to_string()
        } else {
            verdict.to_string()
        };
        print_verdict(text, verdict.reason.is_ok())
    }
}

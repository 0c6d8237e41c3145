//! `--time-limit` for audits. The trusted code never looks at a clock, so it is left behind on a
//! thread of its own, which ends with the process.

use super::Failure;
use clap::Args;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

/// The `--time-limit` option.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub(super) struct TimeLimit {
    /// Stop after this many seconds in all, with exit code 4
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

impl TimeLimit {
    /// The result of `audit`, if it comes in time. It may be cut off anywhere, so it must leave
    /// standard output and named files to its caller.
    pub fn watch<T: Send + 'static>(
        self,
        audit: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let Some(limit) = self.time_limit else {
            return audit();
        };
        let start = Instant::now();
        let (sender, result) = mpsc::channel();
        let worker = thread::spawn(move || drop(sender.send(audit())));
        match result.recv_timeout(limit) {
            Ok(result) if start.elapsed() <= limit => result,
            Ok(_) | Err(RecvTimeoutError::Timeout) => Err(Failure::TimeLimit(
                "the time limit ran out before the audit had ended; nothing is confirmed".into(),
            )),
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
            }
        }
    }
}

/// Parses a positive number of seconds.
pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a positive number of seconds, such as 10 or 0.5".into()),
    }
}

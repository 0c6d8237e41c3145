//! What the commands that run programs share.

use super::Failure;
use super::options::seconds;
use super::status::StatusLine;
use crate::Cancel;
use crate::process::{RunError, RunLimits};
use crate::progress::Progress;
use clap::{Args, value_parser};
use std::time::Duration;

/// What each run of a program is held to.
#[derive(Args)]
pub(in crate::cli) struct Rules {
    /// Seconds that each run may compute, or wait [default: 5 for a hand-in, 2 for a command]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    run_time: Option<Duration>,

    /// Resident memory for each run (enforced on Linux)
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    memory: u32,

    /// Standard output for each run
    #[arg(long, value_name = "MIB", default_value_t = 16)]
    #[arg(value_parser = value_parser!(u32).range(1..=2048))]
    max_output: u32,

    /// A right answer must also be byte for byte what `promet solve` prints
    #[arg(long)]
    pub strict: bool,
}

impl Rules {
    pub fn limits(&self, default_time: Duration) -> RunLimits {
        RunLimits {
            time: self.run_time.unwrap_or(default_time),
            memory: u64::from(self.memory) << 20,
            output: (self.max_output as usize) << 20,
        }
    }
}

/// A signal that Ctrl-C, Ctrl-\, a hang-up or a request to terminate raises. A program runs in a
/// process group of its own, which the terminal does not signal, so we must live on to end it.
/// Under `nohup`, a hang-up stays ignored.
pub(in crate::cli) fn interruption() -> Result<Cancel, Failure> {
    let cancel = Cancel::new();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let hang_up = (!crate::process::is_ignored(SIGHUP)).then_some(SIGHUP);
        let fatal = [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up);
        let mut signals = signal_hook::iterator::Signals::new(fatal)
            .map_err(|error| Failure::Input(error.to_string()))?;
        let raised = cancel.clone();
        std::thread::spawn(move || signals.forever().for_each(|_| raised.cancel()));
    }
    Ok(cancel)
}

pub(in crate::cli) fn run_failure(error: RunError, advice: &str) -> Failure {
    match error {
        RunError::Interrupted => Failure::Code(130, format!("{error}{advice}")),
        RunError::Io(..) => Failure::Input(error.to_string()),
    }
}

/// Shows a progress line during `work`, with the text that it last passed to its argument.
pub(in crate::cli) fn with_status<T>(work: impl FnOnce(&(dyn Fn(String) + Sync)) -> T) -> T {
    let status = Progress::<Option<String>>::default();
    let shown = status.clone();
    let _line = StatusLine::start(move || shown.get());
    work(&|text| status.set(Some(text)))
}

//! Runs someone's program on one input, within limits. To confine it too, see [`confine`].

#[cfg(unix)]
mod clock;
pub(crate) mod confine;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod usage;

#[cfg(unix)]
pub(crate) use {unix::secure_stack, usage::is_ignored};

use crate::Cancel;
use crate::trusted::text::printable;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

/// Environment variables by name.
pub(crate) type Environment = BTreeMap<OsString, OsString>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RunLimits {
    /// For computing, and as much again for waiting. Time that the machine takes away is free, so
    /// a deadline by the clock on the wall belongs in the run's `Cancel`.
    pub time: Duration,
    /// Resident bytes of the whole process group.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The command and its arguments. No shell sees them.
    pub words: Vec<OsString>,
    /// Its working directory, if not ours.
    pub folder: Option<PathBuf>,
    /// Its whole environment, if not ours.
    pub environment: Option<Environment>,
    /// What it says as it dies, if it holds itself to the memory limit.
    pub out_of_memory: Option<&'static str>,
}

/// Why a run does not count as finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mishap {
    Crash(ExitStatus),
    TimeOut(Duration),
    Memory(u64),
    Flood(usize),
}

#[derive(Debug)]
pub(crate) struct Execution {
    pub mishap: Option<Mishap>,
    pub output: Vec<u8>,
    /// The start and the end of standard error.
    pub errors: Vec<u8>,
    pub elapsed: Duration,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("cannot run {0}: {1}")]
    Io(String, io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl Program {
    /// A program that runs in our folder, with our environment and our rights.
    pub fn new(words: Vec<OsString>) -> Program {
        Program {
            words,
            folder: None,
            environment: None,
            out_of_memory: None,
        }
    }

    /// Gives it `input` as a file on standard input. A time-out that its processor time does not
    /// prove is put to a second run, whose result stands.
    ///
    /// When it returns, for whatever reason, the program's whole process group has been killed.
    pub fn run(
        &self,
        input: &[u8],
        limits: RunLimits,
        cancel: &Cancel,
    ) -> Result<Execution, RunError> {
        #[cfg(unix)]
        let run = unix::run(self, input, limits, cancel);
        #[cfg(not(unix))]
        let run: io::Result<Option<Execution>> =
            Err(io::Error::other("running programs needs a Unix system"));
        let run = run.map_err(|error| self.unstarted(&self.words[0], error))?;
        let mut run = run.ok_or(RunError::Interrupted)?;
        if let Some(Mishap::Crash(_)) = run.mishap {
            let last_words = String::from_utf8_lossy(&run.errors);
            if let Some((name, error)) = confine::failure_to_start(&self.words) {
                return Err(self.unstarted(name, error));
            }
            if self
                .out_of_memory
                .is_some_and(|sign| last_words.contains(sign))
            {
                run.mishap = Some(Mishap::Memory(limits.memory));
            }
        }
        Ok(run)
    }

    fn unstarted(&self, name: &OsStr, error: io::Error) -> RunError {
        let name = name.to_string_lossy();
        let error = match self.hint(&name) {
            Some(hint) if error.kind() == io::ErrorKind::NotFound => {
                io::Error::new(error.kind(), format!("{error}; {}", printable(&hint)))
            }
            _ => error,
        };
        RunError::Io(printable(&name), error)
    }

    /// The system says "no such file" for three mistakes that it does not describe.
    fn hint(&self, name: &str) -> Option<String> {
        let is_there = self.folder.clone().unwrap_or_default().join(name).is_file();
        if is_there && name.contains('/') {
            Some("the file is there, so check its #! line, which must not end in CRLF".into())
        } else if is_there {
            Some(format!("to run the one in this folder, write ./{name}"))
        } else if name.contains(' ') {
            Some("give the program and its arguments as separate words".into())
        } else {
            None
        }
    }
}

#[cfg(not(unix))]
pub(crate) fn secure_stack(least: u64) -> Option<u64> {
    Some(least)
}

/// A program's text for a person: indented, safe to print, and without the middle if it is long.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const LINES: usize = 12;
    const COLUMNS: usize = 400;
    let text = String::from_utf8_lossy(text);
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > 2 * LINES {
        lines.splice(LINES..lines.len() - LINES, ["..."]);
    }
    let indented = |line: &str| {
        let start: String = line.chars().take(COLUMNS).collect();
        format!("    {}\n", printable(&start))
    };
    lines.into_iter().map(indented).collect()
}

impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mishap::Crash(status) => write!(f, "the program crashed ({status})"),
            Mishap::TimeOut(time) => write!(f, "the program was still running after {time:?}"),
            Mishap::Memory(bytes) => {
                write!(f, "the program used over {} MiB of memory", bytes >> 20)
            }
            Mishap::Flood(bytes) => write!(f, "the program printed over {} MiB", bytes >> 20),
        }
    }
}

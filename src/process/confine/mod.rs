//! Confines a program to its working directory.
//!
//! The command is started through promet itself, as `promet --confined STAGE REPORT READABLE... --
//! COMMAND...`, which gives up its own rights and then becomes the command. That needs no unsafe
//! code between fork and exec, and a user's wrapper can stand outside the confinement.
//!
//! If the command cannot be started, the reason goes into the file REPORT. The command itself can
//! print anything, but it cannot write there.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
use linux::become_confined;
#[cfg(target_os = "linux")]
pub(crate) use linux::shortfalls;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const FLAG: &str = "--confined";
/// What is printed, once confined, if there is no command.
pub(crate) const READY: &str = "confined";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// May change the modes of files, as a linker must.
    Build,
    Run,
}

impl Stage {
    fn name(self) -> &'static str {
        match self {
            Stage::Build => "build",
            Stage::Run => "run",
        }
    }
}

/// The words to put before a command, so that it can read only the absolute paths in `readable`
/// and its working directory, and write only the latter. `report` must lie elsewhere.
pub(crate) fn prefix(
    stage: Stage,
    report: &Path,
    readable: &[PathBuf],
) -> io::Result<Vec<OsString>> {
    let mut words = vec![std::env::current_exe()?.into()];
    words.extend([FLAG, stage.name()].map(OsString::from));
    words.push(report.into());
    words.extend(readable.iter().map(OsString::from));
    words.push("--".into());
    Ok(words)
}

/// If this process was started with a [`prefix`], becomes the command after it, or says why not.
pub(crate) fn obey_prefix() -> Option<ExitCode> {
    let mut words = std::env::args_os().skip(1);
    if words.next()? != FLAG {
        return None;
    }
    let stage = words.next()?;
    let stage = [Stage::Build, Stage::Run]
        .into_iter()
        .find(|known| stage == known.name())?;
    // It is closed as the command starts. A wrapper may have hidden its folder.
    let report = File::create(words.next()?);
    let readable: Vec<OsString> = words.by_ref().take_while(|word| word != "--").collect();
    let command: Vec<OsString> = words.collect();
    let Err(error) = become_confined(stage, &readable, &command) else {
        println!("{READY}");
        return Some(ExitCode::SUCCESS);
    };
    eprintln!("promet could not start the command: {error}");
    let _ = report.and_then(|mut report| match error.raw_os_error() {
        Some(number) => write!(report, "{number}"),
        None => write!(report, "{error}"),
    });
    Some(ExitCode::from(127))
}

/// The confined command among `words` and why it did not start, if its report says so.
pub(super) fn failure_to_start(words: &[OsString]) -> Option<(&OsStr, io::Error)> {
    let flag = words.iter().position(|word| word == FLAG)?;
    let reason = fs::read_to_string(words.get(flag + 2)?).ok()?;
    let mut rest = words[flag..].iter().skip_while(|word| *word != "--");
    let command = rest.nth(1).unwrap_or(&words[0]);
    let error = match reason.parse() {
        Ok(number) => io::Error::from_raw_os_error(number),
        Err(_) if reason.is_empty() => return None,
        Err(_) => io::Error::other(crate::trusted::text::printable(&reason)),
    };
    Some((command, error))
}

/// What a confined program can still do on this system.
#[cfg(not(target_os = "linux"))]
pub(crate) fn shortfalls() -> Vec<&'static str> {
    Vec::new()
}

#[cfg(not(target_os = "linux"))]
fn become_confined(_: Stage, _: &[OsString], _: &[OsString]) -> io::Result<()> {
    Err(io::Error::other("confinement needs Linux"))
}

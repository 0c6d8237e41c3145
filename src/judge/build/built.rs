//! What comes of building a program.

use crate::course::{Language, say};
use crate::process::{Mishap, Program, RunError};
use std::io;
use tempfile::TempDir;

/// A program that is ready to run, until this is dropped.
pub(crate) struct Built {
    pub program: Program,
    pub(super) _folder: TempDir,
}

pub(crate) enum Unbuilt {
    /// In one line, and with what the tools said.
    Failed {
        reason: String,
        details: String,
    },
    /// It is not clear which code is the answer. The details say why any of it did not build.
    Ambiguous {
        reason: String,
        details: String,
    },
    /// It could not be tried, which may be no fault of its author's.
    Untried(String),
    Interrupted,
}

impl Unbuilt {
    /// The program builds only with code that may not be the student's answer. `details` say why
    /// it does not without.
    pub(super) fn needs_stranger(details: String, language: Language) -> Unbuilt {
        let reason = say!(
            language,
            "it is ambiguous: it builds only with a file that looks like a test or a copy, \
             or with one of several versions of a file",
            "la entrega es ambigua: solo compila con un fichero que parece una prueba o una copia, \
             o con una de varias versiones de un fichero",
        );
        Unbuilt::Ambiguous { reason, details }
    }
}

impl From<RunError> for Unbuilt {
    fn from(error: RunError) -> Unbuilt {
        match error {
            RunError::Interrupted => Unbuilt::Interrupted,
            RunError::Io(..) => Unbuilt::Untried(error.to_string()),
        }
    }
}

impl From<io::Error> for Unbuilt {
    fn from(error: io::Error) -> Unbuilt {
        Unbuilt::Untried(format!(
            "it cannot be set up in a temporary folder: {error}"
        ))
    }
}

pub(super) fn build_failure(mishap: Mishap, language: Language) -> String {
    let spanish = match mishap {
        Mishap::Crash(_) => "la compilación ha fallado".into(),
        Mishap::TimeOut(time) => format!("la compilación ha durado más de {time:?}"),
        Mishap::Memory(bytes) => format!("la compilación ha usado más de {} MiB", bytes >> 20),
        Mishap::Flood(bytes) => format!("la compilación ha escrito más de {} MiB", bytes >> 20),
    };
    let english = match mishap {
        Mishap::Crash(status) => format!("the build failed ({status})"),
        _ => format!("the build was stopped: {mishap}"),
    };
    language.pick(english, spanish)
}

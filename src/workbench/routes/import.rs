//! Another problem as a script, as `promet convert --from` writes it.

use super::JsonReply;
use super::scene::script_of;
use super::source::Unread;
use crate::maze::import::{self, ImportError, Journey};
use crate::workbench::folder::LARGEST_FILE;
use crate::workbench::refusal::Refusal;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct ForeignProblem {
    text: String,
    format: ProblemFormat,
    /// These three are for a graph.
    #[serde(default)]
    source: String,
    #[serde(default)]
    target: String,
    #[serde(default)]
    undirected: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ProblemFormat {
    Cnf,
    HittingSet,
    Orlib,
    Edges,
    Dot,
}

pub(super) fn import(problem: ForeignProblem) -> JsonReply {
    let text = problem.text.as_bytes();
    let mut journey = Journey::new(&problem.source, &problem.target);
    if problem.undirected {
        journey = journey.undirected();
    }
    let task = match problem.format {
        ProblemFormat::Cnf => import::cnf(text),
        ProblemFormat::HittingSet => import::hitting_set(text),
        ProblemFormat::Orlib => import::orlib(text),
        ProblemFormat::Edges => import::edges(text, &journey),
        ProblemFormat::Dot => import::dot(text, &journey),
    };
    let script = script_of(&task?)?;
    if script.len() > LARGEST_FILE {
        return Err(Refusal::too_large(format!(
            "the script would be over the workbench's limit of {} MiB; use `promet convert`",
            LARGEST_FILE >> 20
        )));
    }
    Ok(script.into())
}

impl From<ImportError> for Refusal {
    fn from(error: ImportError) -> Refusal {
        match error {
            ImportError::Read(error) => Unread::from(error).into(),
            _ => Refusal::invalid(error),
        }
    }
}

//! How a case, or a whole hand-in, came out.

use crate::course::Language;
use crate::judge::Finding;
use crate::judge::runner::Trouble;
use crate::process::Mishap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GradeStatus {
    Accepted,
    WrongAnswer,
    Presentation,
    Crash,
    TimeOut,
    Memory,
    OutputFlood,
    /// After other time-outs, the case did not get its full time.
    Skipped,
    BuildFailure,
    /// The hand-in could not be tried, which may be no fault of its author's.
    #[default]
    NotGraded,
}

impl GradeStatus {
    pub fn of(trouble: Option<&Trouble>) -> GradeStatus {
        match trouble {
            None => GradeStatus::Accepted,
            Some(Trouble::Mishap(Mishap::Crash(_))) => GradeStatus::Crash,
            Some(Trouble::Mishap(Mishap::TimeOut(_))) => GradeStatus::TimeOut,
            Some(Trouble::Mishap(Mishap::Memory(_))) => GradeStatus::Memory,
            Some(Trouble::Mishap(Mishap::Flood(_))) => GradeStatus::OutputFlood,
            Some(Trouble::Wrong(verdict)) if verdict.finding == Finding::Presentation => {
                GradeStatus::Presentation
            }
            Some(Trouble::Wrong(_)) => GradeStatus::WrongAnswer,
        }
    }

    /// As tables and JSON have it.
    pub fn name(self) -> &'static str {
        self.in_words(Language::English)
    }

    pub fn in_words(self, language: Language) -> &'static str {
        let (english, spanish) = match self {
            GradeStatus::Accepted => ("accepted", "aceptado"),
            GradeStatus::WrongAnswer => ("wrong-answer", "respuesta incorrecta"),
            GradeStatus::Presentation => ("presentation", "error de formato"),
            GradeStatus::Crash => ("crash", "error de ejecución"),
            GradeStatus::TimeOut => ("time-out", "tiempo agotado"),
            GradeStatus::Memory => ("memory", "memoria agotada"),
            GradeStatus::OutputFlood => ("output-flood", "salida excesiva"),
            GradeStatus::Skipped => ("skipped", "omitido"),
            GradeStatus::BuildFailure => ("build-failure", "error de compilación"),
            GradeStatus::NotGraded => ("not-graded", "sin evaluar"),
        };
        language.pick(english, spanish)
    }

    /// Whether only the program's output decided it. Any other may be due to the machine's load,
    /// tools or limits.
    pub fn is_of_output(self) -> bool {
        use GradeStatus::*;
        matches!(self, Accepted | WrongAnswer | Presentation | OutputFlood)
    }
}

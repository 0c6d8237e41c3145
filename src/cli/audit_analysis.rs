//! `promet audit`, when the certificate is that of an analysis.

use super::export::Export;
use super::streams::{self, Source};
use crate::AuditError;
use crate::course::CourseScript;
use crate::maze::AnalysisPart;
use crate::trusted::maze::analysis::{audit_exporting, is_analysis};
use std::io::{Cursor, Read};

/// The header is looked for in this many bytes.
const START: u64 = 1 << 16;

/// Whether `source` holds the certificate of an analysis, and all of it to read again.
pub(super) fn recognise(mut source: Source) -> (bool, Source) {
    let mut start = Vec::new();
    // If this fails, so will the audit's own reading, which reports it.
    let _ = source.by_ref().take(START).read_to_end(&mut start);
    let found = is_analysis(&start);
    (found, Box::new(Cursor::new(start).chain(source)))
}

/// The lines that state what `certificate` proves. A note names the parts that it lacks.
pub(super) fn confirm(
    script: CourseScript<Source>,
    certificate: Source,
    export: Option<&mut Export>,
) -> Result<Vec<String>, AuditError> {
    let tasks = script.tasks_needing_no_answer();
    let analysis = match export {
        None => audit_exporting(tasks, certificate, None)?,
        Some(export) => {
            let mut count = 0;
            let mut keep = |_: &str, refutation| {
                count += 1;
                export.add(&format!("analysis-{count}"), &refutation);
            };
            audit_exporting(tasks, certificate, Some(&mut keep))?
        }
    };
    let mut lines = Vec::from_iter(analysis.heading());
    let mut lacking = Vec::new();
    for part in AnalysisPart::ALL {
        match analysis.lines(part) {
            Some(proved) => lines.extend(proved),
            None => lacking.push(part.to_string()),
        }
    }
    let mut note = format!("note: this is an analysis of task {}", analysis.task_number);
    if !lacking.is_empty() {
        note += &format!("; it says nothing of {}", lacking.join(", "));
    }
    streams::note(note);
    Ok(lines)
}

//! A hand-in's files by language, and where programs start among them.

use super::blueprint::{EntryPoint, Standing};
use super::code::SourceFile;
use super::languages::Toolchain;
use super::{c, java, python};
use crate::judge::handins::SubmittedFile;

pub(super) fn sources(files: &[SubmittedFile]) -> Vec<SourceFile<'_>> {
    let source = |file| SourceFile {
        file,
        toolchain: Toolchain::of(file),
    };
    files.iter().map(source).collect()
}

pub(super) fn entry_points(sources: &[SourceFile]) -> Vec<EntryPoint> {
    let mut found = c::entry_points(sources);
    found.extend(java::entry_points(sources));
    found.extend(python::entry_points(sources));
    // Beside source code, a script is more often there to build or test it.
    let has_code = !found.is_empty();
    for (file, source) in sources.iter().enumerate() {
        if source.toolchain == Some(Toolchain::Executable) {
            found.push(EntryPoint {
                toolchain: Toolchain::Executable,
                file,
                class: None,
                standing: Standing::of(source).doubted_if(has_code),
            });
        }
    }
    found
}

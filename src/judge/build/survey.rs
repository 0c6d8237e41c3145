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
        root: "",
    };
    let mut sources: Vec<SourceFile> = files.iter().map(source).collect();
    let code = || sources.iter().filter(|source| source.toolchain.is_some());
    let holds_all = |folder: &&str| code().all(|source| source.path().starts_with(folder));
    let root = code()
        .next()
        .and_then(|first| first.ancestors().find(holds_all));
    for source in &mut sources {
        source.root = root.unwrap_or_default();
    }
    sources
}

pub(super) fn entry_points(sources: &[SourceFile]) -> Vec<EntryPoint> {
    let mut found = c::entry_points(sources);
    found.extend(java::entry_points(sources));
    found.extend(python::entry_points(sources));
    // Beside source code, a script is more often there to build or test it.
    let has_code = !found.is_empty();
    for (file, source) in sources.iter().enumerate() {
        if source.toolchain == Some(Toolchain::Executable) {
            let standing = Standing::of(source).doubted_if(has_code);
            found.push(EntryPoint::new(Toolchain::Executable, file, standing));
        }
    }
    found
}

//! Gives a hand-in's files the paths that they had for their author.
//!
//! Browsers number a file, editors add `.txt`, and an upload of loose files loses their folders.

use super::blueprint::Standing;
use super::code::{SourceFile, is_header_ending, quoted_names, unnumbered};
use super::include::folded;
use super::languages::{BINARY, Toolchain};
use super::survey::sources;
use super::{c, python};
use crate::judge::handins::SubmittedFile;
use std::collections::{HashMap, HashSet};

/// `files` in the same order, unless no path changes. `is_installed` tells Python's own modules.
pub(super) fn restored(
    files: &[SubmittedFile],
    is_installed: impl Fn(&str) -> bool,
) -> Option<Vec<SubmittedFile>> {
    let renamed = with_paths(files, own_paths(&sources(files), &is_installed));
    let files = renamed.as_deref().unwrap_or(files);
    let folder = needed_folder(&sources(files), is_installed);
    let inside = |folder| Vec::from_iter(files.iter().map(|one| format!("{folder}/{}", one.path)));
    let moved = folder.and_then(|folder| with_paths(files, inside(folder)));
    moved.or(renamed)
}

fn with_paths(files: &[SubmittedFile], paths: Vec<String>) -> Option<Vec<SubmittedFile>> {
    let is_changed = files.iter().map(|file| &file.path).ne(&paths);
    let with_path = |(file, path): (&SubmittedFile, String)| SubmittedFile {
        path,
        content: file.content.clone(),
        is_executable: file.is_executable,
    };
    is_changed.then(|| files.iter().zip(paths).map(with_path).collect())
}

/// A file keeps its path if the code quotes its number, or if another file or one of Python's own
/// modules has a claim to the new one.
fn own_paths(sources: &[SourceFile], is_installed: impl Fn(&str) -> bool) -> Vec<String> {
    // Beside code, `.txt` is how a draft is switched off.
    let is_all_text = sources.iter().all(|source| source.toolchain.is_none());
    let is_numbered = |source: &SourceFile| unnumbered(source.stem()) != source.stem();
    let has_numbers = sources.iter().any(is_numbered);
    let code = sources.iter().filter(|one| has_numbers && one.is_code());
    let texts = Vec::from_iter(code.map(|source| folded(&source.text())));
    let quoted: HashSet<&str> = texts.iter().flat_map(|text| quoted_names(text)).collect();
    let is_meant = |source: &SourceFile| {
        let names = [source.file.name(), source.stem()];
        is_numbered(source) && names.iter().any(|name| quoted.contains(&*folded(name)))
    };
    let would_hide_a_module = |source: &SourceFile| {
        source.toolchain == Some(Toolchain::Python)
            && is_numbered(source)
            && is_installed(unnumbered(source.stem()))
    };
    let wish = |source: &SourceFile| {
        let name = own_name(source.file.name(), is_all_text);
        let name = name.filter(|_| !is_meant(source) && !would_hide_a_module(source));
        source.folder().to_owned() + name.as_deref().unwrap_or(source.file.name())
    };
    let wishes: Vec<String> = sources.iter().map(wish).collect();
    let mut claims = HashMap::<&str, usize>::new();
    for wish in &wishes {
        *claims.entry(wish).or_default() += 1;
    }
    let granted = |(source, wish): (&SourceFile, &String)| match claims[wish.as_str()] {
        1 => wish.clone(),
        _ => source.path().into(),
    };
    sources.iter().zip(&wishes).map(granted).collect()
}

/// What a file of code was called. `None` for any other file.
fn own_name(name: &str, may_be_text: bool) -> Option<String> {
    let (mut stem, mut ending) = name.rsplit_once('.')?;
    if may_be_text && ending.eq_ignore_ascii_case("txt") {
        (stem, ending) = unnumbered(stem).rsplit_once('.')?;
    }
    let ending = match Toolchain::of_ending(ending) {
        // Only Windows imports `.PY` and `.pyw`.
        Some(Toolchain::Python) => "py",
        None if !is_header_ending(ending) => return None,
        _ => ending,
    };
    Some(format!("{}.{ending}", unnumbered(stem)))
}

/// A folder to put everything in: the one that loose files expect around them, or any, if one of
/// the hand-in's own has the name of the binary that is to be built.
fn needed_folder(sources: &[SourceFile], is_installed: impl Fn(&str) -> bool) -> Option<String> {
    let binary = format!("{BINARY}/");
    // Moving the files may lose a program its data, so a test or a copy is no reason to.
    let code = sources.iter().filter(|source| source.toolchain.is_some());
    let best = code.map(Standing::of).min().unwrap_or(Standing::Likely);
    let counts = |source: &SourceFile| Standing::of(source) <= best;
    let needs_any = |source: &SourceFile| match source.folder() {
        "" => counts(source) && (c::includes_from_above(source) || python::needs_package(source)),
        folder => folder.starts_with(&binary),
    };
    python::lost_package(sources, counts, is_installed)
        .or_else(|| sources.iter().any(needs_any).then(|| "hand-in".into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_loses_its_number_and_its_added_ending() {
        for (name, expected) in [
            ("util (1).h", Some("util.h")),
            ("Main(12).java", Some("Main.java")),
            ("util 2.PY", Some("util.py")),
            ("main.cpp (1).TXT", Some("main.cpp")),
            ("lab2.C", Some("lab2.C")),
            ("(1).pyw", Some("(1).py")),
            ("input (1).txt", None),
            ("report.pdf.txt", None),
        ] {
            assert_eq!(own_name(name, true).as_deref(), expected);
        }
        assert_eq!(own_name("main.cpp.txt", false), None);
    }
}

//! Where a program may expect the data files that it names.
//!
//! It runs at the top of the hand-in, but its author may have run it in a folder below, or had a
//! tool copy its resources. And one that reads `input.txt` if there is one expects a judge to have
//! none.

use super::blueprint::Moves;
use super::code::{SourceFile, quoted_names};
use std::collections::HashSet;

const MOST_FOLDERS: usize = 4;
const RESOURCES: [&str; 2] = ["/resources/", "/res/"];

/// The ways to place the data files other than as they were handed in, the likeliest first.
pub(super) fn placements(sources: &[SourceFile], main: usize) -> Vec<Moves> {
    let data = named_files(sources);
    if data.is_empty() {
        return Vec::new();
    }
    let holds_resources = |folder: &&str| {
        let folder = format!("/{folder}");
        RESOURCES.iter().any(|name| folder.ends_with(name))
    };
    let above_data = data.iter().flat_map(|&file| sources[file].ancestors());
    let mut seen = HashSet::from([""]);
    let folders = above_data
        .filter(holds_resources)
        .chain(sources[main].ancestors())
        .filter(|folder| seen.insert(folder));
    let lifted_from = |folder: &str| {
        let lifted = |&file: &usize| {
            let below = sources[file].path().strip_prefix(folder)?;
            Some((file, Some(below.to_owned())))
        };
        Moves::from_iter(data.iter().filter_map(lifted))
    };
    let lifted = folders.map(lifted_from).filter(|moves| !moves.is_empty());
    let left_out = data.iter().map(|&file| (file, None)).collect();
    lifted.take(MOST_FOLDERS).chain([left_out]).collect()
}

/// The files that are no code, and whose name the code quotes, with or without its ending.
fn named_files(sources: &[SourceFile]) -> Vec<usize> {
    let code = sources.iter().filter(|source| source.is_code());
    let texts = Vec::from_iter(code.map(SourceFile::text));
    let pieces: HashSet<&str> = texts.iter().flat_map(|text| quoted_names(text)).collect();
    let is_named = |&file: &usize| {
        let source = &sources[file];
        !source.is_code() && (pieces.contains(source.file.name()) || pieces.contains(source.stem()))
    };
    (0..sources.len()).filter(is_named).collect()
}

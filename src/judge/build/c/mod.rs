//! Finds the programs among C and C++ files, and what each is made of.

mod dialects;
mod project;
mod void_main;

pub(super) use dialects::with_dialects;
pub(super) use project::is_code;
pub(super) use void_main::with_int_main;

use super::blueprint::{Blueprint, EntryPoint, Standing};
use super::code::{SourceFile, is_in_word, without_comments_or_literals};
use super::include::{Include, folded};
use super::languages::Toolchain;
use project::{Project, is_unit, unnumbered_name};
use std::collections::{BTreeSet, HashSet};

/// With more, a hand-in is too large a collection to compare the headers of each.
const MOST_MAINS: usize = 100;

fn has_main(source: &SourceFile) -> bool {
    let code = without_comments_or_literals(&source.text());
    code.match_indices("main").any(|(at, word)| {
        let starts_word = !code[..at].ends_with(is_in_word);
        starts_word && code[at + word.len()..].trim_start().starts_with('(')
    })
}

pub(super) fn entry_points(sources: &[SourceFile]) -> Vec<EntryPoint> {
    let units: Vec<usize> = (0..sources.len())
        .filter(|&file| is_unit(&sources[file]))
        .collect();
    let mut mains = units.clone();
    mains.retain(|&file| has_main(&sources[file]));
    let is_hidden = mains.is_empty();
    if is_hidden {
        // The linker finds a `main` that a macro or a header hides, or says that there is none.
        mains.extend(
            units
                .iter()
                .min_by_key(|&&file| Standing::of(&sources[file])),
        );
    }
    let mut found = Vec::new();
    for &file in &mains {
        let Some(toolchain) = sources[file].toolchain else {
            continue;
        };
        let standing = Standing::of(&sources[file]).doubted_if(is_hidden);
        let entry = EntryPoint::new(toolchain, file, standing);
        let mut versions = Vec::new();
        if mains.len() <= MOST_MAINS {
            versions = Project::new(sources, file, None).header_versions();
        }
        found.extend(versions.iter().map(|&header| EntryPoint {
            header: Some(header),
            ..entry.clone()
        }));
        found.extend(versions.is_empty().then_some(entry));
    }
    found
}

/// Whether there is a library in C++, or `main` asks for one of that language's headers.
pub(super) fn has_cpp(sources: &[SourceFile], main: usize) -> bool {
    let is_library = |one: &SourceFile| one.toolchain == Some(Toolchain::Cpp) && !has_main(one);
    let is_cpp = |include: Include| !include.path.contains('.') || include.path.contains("c++");
    let text = sources[main].text();
    sources.iter().any(is_library) || text.lines().filter_map(Include::on).any(is_cpp)
}

pub(super) fn has_void_main(source: &SourceFile) -> bool {
    is_code(source) && with_int_main(&source.text()) != source.text()
}

pub(super) fn includes_from_above(source: &SourceFile) -> bool {
    let climbs = |include: Include| include.path.starts_with("../");
    is_code(source) && source.text().lines().filter_map(Include::on).any(climbs)
}

pub(super) fn blueprint(sources: &[SourceFile], entry: &EntryPoint) -> Blueprint {
    let main = entry.file;
    let project = Project::new(sources, main, entry.header);
    let worst = Standing::of(&sources[main]).max(Standing::Test);
    // A C++ compiler takes C too.
    let can_link = |file: usize| {
        let source = &sources[file];
        let fits = [Some(entry.toolchain), Some(Toolchain::C)].contains(&source.toolchain);
        file == main || (fits && Standing::of(source) <= worst)
    };
    let every: BTreeSet<usize> = (0..sources.len()).filter(|&file| can_link(file)).collect();
    let own = project.without_strangers(&every);
    let libraries_in = |files: &BTreeSet<usize>| {
        let is_library = |&file: &usize| file == main || !has_main(&sources[file]);
        BTreeSet::from_iter(files.iter().copied().filter(is_library))
    };
    let libraries = libraries_in(&own);
    let mut likely = libraries.clone();
    likely.retain(|&file| file == main || !uses_test_framework(&sources[file]));
    let nearest = project.nearest_of_each_name(&likely);
    let any_version = one_of_each_name(sources, main, &nearest);
    let mut beside = nearest.clone();
    beside.retain(|&file| sources[file].folder() == sources[main].folder());
    let by_path = |source: &SourceFile| source.path().to_owned();
    let by_name = |source: &SourceFile| folded(source.file.name());
    let choices = [
        // An unrelated draft may link, and yet replace the code of a type that has the same name.
        project.without_included(project.sharing_headers(&libraries, by_path)),
        // Each folder may have its own copy of a header.
        project.without_included(project.sharing_headers(&libraries, by_name)),
        project.without_included(libraries.clone()),
        // Without unit tests, whose framework may not be installed.
        project.without_included(likely),
        // Without a second copy of the project, whole or in part.
        project.without_included(nearest),
        project.without_included(beside),
        // Without scraps, and with a library whose own `main` is under #ifdef.
        project.without_included(project.behind_headers(&own)),
        // With such a library under any name, or one whose `main` is a method.
        project.without_included(project.sharing_headers(&own, by_path)),
        // An #include may be commented out.
        libraries,
    ];
    let mut doubtful = vec![
        project.without_included(libraries_in(&every)),
        project.without_included(project.behind_headers(&every)),
    ];
    doubtful.retain(|files| !files.is_subset(&own));
    doubtful.extend(
        Some(project.without_included(any_version)).filter(|files| !choices.contains(files)),
    );
    let mut blueprint = Blueprint {
        header_folders: project.header_folders(),
        // The first lists may lack the file that holds the error.
        reported: 2,
        ..Blueprint::default()
    };
    for file in choices.iter().chain(&doubtful).flatten() {
        let place = place(&sources[*file]);
        if place != sources[*file].path() {
            blueprint.moved.insert(*file, Some(place));
        }
    }
    blueprint.added = project.aliases(&blueprint.moved);
    blueprint.main = place(&sources[main]);
    let places =
        |files: &BTreeSet<usize>| files.iter().map(|&file| place(&sources[file])).collect();
    blueprint.source_lists = choices.iter().map(places).collect();
    blueprint.doubtful_lists = doubtful.iter().map(places).collect();
    blueprint
}

fn one_of_each_name(
    sources: &[SourceFile],
    main: usize,
    units: &BTreeSet<usize>,
) -> BTreeSet<usize> {
    let mut names = HashSet::new();
    let mut units = units.clone();
    units.retain(|&unit| names.insert(unnumbered_name(&sources[unit])) || unit == main);
    units
}

fn uses_test_framework(source: &SourceFile) -> bool {
    const FRAMEWORKS: [&str; 11] = [
        "gtest/",
        "gmock/",
        "catch2/",
        "catch.hpp",
        "doctest",
        "boost/test/",
        "cppunit",
        "cunit/",
        "criterion/",
        "cmocka.h",
        "unity.h",
    ];
    let text = source.text();
    let mut paths = text
        .lines()
        .filter_map(Include::on)
        .map(|include| folded(include.path));
    paths.any(|path| FRAMEWORKS.iter().any(|start| path.starts_with(start)))
}

/// A compiler takes `main.Cpp` for an object file.
fn place(source: &SourceFile) -> String {
    match source.file.ending() {
        "C" => source.path().into(),
        ending => format!(
            "{}{}.{}",
            source.folder(),
            source.stem(),
            ending.to_lowercase()
        ),
    }
}

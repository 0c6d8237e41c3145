//! Finds the programs among C and C++ files, and what each is made of.

use super::blueprint::{Blueprint, EntryPoint, Standing, remoteness};
use super::code::{SourceFile, is_in_word, without_comments_or_literals};
use super::include::{self, Include, folded};
use super::languages::Toolchain;
use crate::process::Program;
use std::collections::{BTreeSet, HashMap, HashSet};

const MOST_HEADER_FOLDERS: usize = 100;

pub(super) fn is_header(source: &SourceFile) -> bool {
    let ending = source.file.ending().to_ascii_lowercase();
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp"].contains(&ending.as_str())
}

fn is_unit(source: &SourceFile) -> bool {
    matches!(source.toolchain, Some(Toolchain::C | Toolchain::Cpp))
}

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
    let entry_point = |file: usize| {
        Some(EntryPoint {
            toolchain: sources[file].toolchain?,
            file,
            class: None,
            standing: Standing::of(&sources[file]).doubted_if(is_hidden),
        })
    };
    mains.into_iter().filter_map(entry_point).collect()
}

pub(super) fn has_cpp_library(sources: &[SourceFile]) -> bool {
    let is_cpp = |source: &&SourceFile| source.toolchain == Some(Toolchain::Cpp);
    sources
        .iter()
        .filter(is_cpp)
        .any(|source| !has_main(source))
}

pub(super) fn blueprint(sources: &[SourceFile], entry: &EntryPoint) -> Blueprint {
    let main = entry.file;
    let project = Project::new(sources, main);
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

/// `maze.c` for `Maze (1).c` and `maze 2.c`, as browsers and file managers number a second file.
fn unnumbered_name(source: &SourceFile) -> String {
    let is_number = |word: &str| word.trim_matches(['(', ')']).parse::<u8>().is_ok();
    let stem = match source.stem().rsplit_once([' ', '(']) {
        Some((stem, number)) if is_number(number) => stem.trim_end(),
        _ => source.stem(),
    };
    folded(&format!("{stem}.{}", source.file.ending()))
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

/// `build`, told to compile `.c` files as C. A C++ compiler otherwise takes them for C++, which
/// refuses some C, and gives functions other names than `extern "C"` looks for.
pub(super) fn with_c_as_c(build: &Program) -> Program {
    let mut mixed = build.clone();
    mixed.words.clear();
    for word in &build.words {
        let text = word.to_string_lossy();
        if text.starts_with("./") && text.ends_with(".c") {
            mixed
                .words
                .extend(["-xc".into(), word.clone(), "-xnone".into()]);
        } else {
            mixed.words.push(word.clone());
        }
    }
    // g++ leaves its library out if the first file that it meets is C.
    if mixed.words != build.words {
        mixed.words.extend(["-lstdc++".into(), "-lm".into()]);
    }
    mixed
}

/// `build`, told to take a variable that a header defines for one, as GCC did before version 10.
pub(super) fn with_common_variables(build: &Program) -> Program {
    let mut older = build.clone();
    older.words.push("-fcommon".into());
    older
}

/// Each later standard took names that older programs use, such as `ranges` and `size`.
pub(super) const OLDER_STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++14"];

pub(super) fn with_standard(build: &Program, standard: &str) -> Program {
    let mut older = build.clone();
    for word in older
        .words
        .iter_mut()
        .filter(|word| *word == "-std=gnu++20")
    {
        *word = standard.into();
    }
    older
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

/// The hand-in as the program in `main` sees it.
struct Project<'a> {
    sources: &'a [SourceFile<'a>],
    main: usize,
    /// Files by their name without its ending, [`folded`].
    by_stem: HashMap<String, Vec<usize>>,
}

impl<'a> Project<'a> {
    fn new(sources: &'a [SourceFile<'a>], main: usize) -> Self {
        let mut by_stem = HashMap::<String, Vec<usize>>::new();
        for (file, source) in sources.iter().enumerate() {
            by_stem.entry(folded(source.stem())).or_default().push(file);
        }
        Project {
            sources,
            main,
            by_stem,
        }
    }

    fn named(&self, stem: &str) -> impl Iterator<Item = usize> {
        self.by_stem
            .get(&folded(stem))
            .into_iter()
            .flatten()
            .copied()
    }

    /// Of the files with this stem for which `fits` holds, the nearest to `from`.
    fn nearest(&self, from: usize, stem: &str, fits: impl Fn(usize) -> bool) -> Option<usize> {
        let fitting = self.named(stem).filter(|&file| fits(file));
        fitting.min_by_key(|&file| remoteness(&self.sources[from], &self.sources[file]))
    }

    /// Those of `files` for which `is_preferred` holds, if any, that lie nearest to the main file.
    /// If several that differ are as near, all stay, so that no build passes on a guess.
    fn likeliest(&self, mut files: Vec<usize>, is_preferred: impl Fn(usize) -> bool) -> Vec<usize> {
        let main = &self.sources[self.main];
        let rank = |file: usize| {
            let source = &self.sources[file];
            let is_foreign = source.toolchain != main.toolchain;
            (!is_preferred(file), remoteness(main, source), is_foreign)
        };
        let best = files.iter().map(|&file| rank(file)).min();
        let mut contents = HashSet::new();
        files.retain(|&file| {
            Some(rank(file)) == best && contents.insert(&self.sources[file].file.content)
        });
        files
    }

    /// Those of `units` that are named like `header`, by preference the one beside it.
    fn bodies(&self, header: usize, units: &BTreeSet<usize>) -> Vec<usize> {
        let header = &self.sources[header];
        let namesakes = self
            .named(header.stem())
            .filter(|file| units.contains(file));
        self.likeliest(namesakes.collect(), |file| {
            self.sources[file].folder() == header.folder()
        })
    }

    fn nearest_of_each_name(&self, units: &BTreeSet<usize>) -> BTreeSet<usize> {
        let asked_for = self.behind_headers(units);
        let mut by_name = HashMap::<String, Vec<usize>>::new();
        for &unit in units {
            let name = unnumbered_name(&self.sources[unit]);
            by_name.entry(name).or_default().push(unit);
        }
        let likeliest = |twins| self.likeliest(twins, |file| asked_for.contains(&file));
        by_name.into_values().flat_map(likeliest).collect()
    }

    /// The hand-in's files that `file` includes.
    fn includes(&self, file: usize) -> Vec<usize> {
        let included = |include: Include| {
            self.find(file, &include, str::to_owned)
                .or_else(|| self.find(file, &include, folded))
        };
        let text = self.sources[file].text();
        text.lines()
            .filter_map(Include::on)
            .filter_map(included)
            .collect()
    }

    /// What `files` include, directly or not.
    fn included_by(&self, files: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut pending = Vec::from_iter(files);
        let mut seen = BTreeSet::new();
        while let Some(file) = pending.pop() {
            for included in self.includes(file) {
                if seen.insert(included) {
                    pending.push(included);
                }
            }
        }
        seen
    }

    fn without_included(&self, mut units: BTreeSet<usize>) -> BTreeSet<usize> {
        let included = self.included_by(units.iter().copied());
        units.retain(|unit| *unit == self.main || !included.contains(unit));
        units
    }

    /// `units` without tests and copies. One stays if the program asks for it, by including a
    /// header of its name that looks no better: `test_case.h` for `test_case.cpp`.
    fn without_strangers(&self, units: &BTreeSet<usize>) -> BTreeSet<usize> {
        let standing = |file: usize| Standing::of(&self.sources[file]);
        let mut own = units.clone();
        own.retain(|&unit| standing(unit) <= standing(self.main));
        for header in self.included_by(self.behind_headers(units)) {
            let fits = |file: usize| units.contains(&file) && standing(file) <= standing(header);
            own.extend(self.nearest(self.main, self.sources[header].stem(), fits));
        }
        own
    }

    /// The main file, and those of `units` that a chain of shared headers ties to it. A file has a
    /// share in what it includes, and in the bodies of those headers. Files of one `identity` are one.
    fn sharing_headers(
        &self,
        units: &BTreeSet<usize>,
        identity: fn(&SourceFile) -> String,
    ) -> BTreeSet<usize> {
        let shares = |unit: usize| {
            let headers = self.included_by([unit]);
            let bodies = headers
                .iter()
                .flat_map(|&header| self.bodies(header, units));
            let files = bodies.chain(headers.iter().copied()).chain([unit]);
            let identities = files.map(|file| identity(&self.sources[file]));
            (unit, BTreeSet::from_iter(identities))
        };
        let mut apart = Vec::from_iter(units.iter().copied().map(shares));
        let mut tied = BTreeSet::from([self.main]);
        let mut shared = shares(self.main).1;
        while let Some(at) = apart.iter().position(|(_, own)| !own.is_disjoint(&shared)) {
            let (unit, own) = apart.swap_remove(at);
            tied.insert(unit);
            shared.extend(own);
        }
        tied
    }

    /// The main file, and those of `units` that are named like a header that the program includes.
    fn behind_headers(&self, units: &BTreeSet<usize>) -> BTreeSet<usize> {
        let mut pending = vec![self.main];
        let mut seen = BTreeSet::from([self.main]);
        while let Some(file) = pending.pop() {
            for header in self.includes(file) {
                for next in [header].into_iter().chain(self.bodies(header, units)) {
                    if seen.insert(next) {
                        pending.push(next);
                    }
                }
            }
        }
        &seen & units
    }

    /// Every folder at or above a header or a source, the nearest first. None for a single file.
    fn header_folders(&self) -> Vec<String> {
        let main = &self.sources[self.main];
        let others = self
            .sources
            .iter()
            .filter(|source| source.path() != main.path());
        let mut others: Vec<_> = others
            .filter(|source| is_header(source) || is_unit(source))
            .collect();
        others.sort_by_key(|source| remoteness(main, source));
        let mut folders = Vec::new();
        for folder in others.iter().flat_map(|source| source.ancestors()) {
            if folders.len() < MOST_HEADER_FOLDERS && !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders.into_iter().map(String::from).collect()
    }

    /// Windows and macOS find `inc/maze.h` for `#include "Inc\Maze.h"`. Here a file of just that
    /// name leads on to it.
    fn aliases(&self, moved: &HashMap<usize, Option<String>>) -> Vec<(String, String)> {
        let mut aliases = BTreeSet::new();
        for (file, source) in self.sources.iter().enumerate() {
            if !is_header(source) && !is_unit(source) {
                continue;
            }
            for include in source.text().lines().filter_map(Include::on) {
                if self.find(file, &include, str::to_owned).is_none()
                    && let Some(found) = self.find(file, &include, folded)
                    && let Some(alias) = include.first_place(source.folder())
                {
                    let target = moved.get(&found).and_then(Option::as_deref);
                    let target = target.unwrap_or(self.sources[found].path());
                    let up = "../".repeat(alias.matches('/').count());
                    aliases.insert((alias, format!("#include \"{up}{target}\"\n")));
                }
            }
        }
        aliases.into_iter().collect()
    }

    /// The file that `include` in `from` leads to, if paths are compared as `spelling` has them.
    fn find(&self, from: usize, include: &Include, spelling: fn(&str) -> String) -> Option<usize> {
        let written = spelling(include.path);
        let path_of = |file: usize| spelling(self.sources[file].path());
        let beside = include::joined(&spelling(self.sources[from].folder()), &written);
        let tail = format!("/{}", written.trim_start_matches(['.', '/']));
        let is_beside = |file: usize| Some(path_of(file)) == beside;
        let is_elsewhere = |file: usize| format!("/{}", path_of(file)).ends_with(&tail);
        self.nearest(from, include.stem(), is_beside)
            .or_else(|| self.nearest(from, include.stem(), is_elsewhere))
    }
}

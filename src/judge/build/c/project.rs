//! Which of a hand-in's C and C++ files belong together, by what they include.

use crate::judge::build::blueprint::{Moves, Standing, remoteness};
use crate::judge::build::code::{SourceFile, is_header, unnumbered};
use crate::judge::build::include::{self, Include, folded};
use crate::judge::build::languages::Toolchain;
use std::collections::{BTreeSet, HashMap, HashSet};

const MOST_HEADER_FOLDERS: usize = 100;
const MOST_VERSIONS: usize = 8;

pub(super) fn is_unit(source: &SourceFile) -> bool {
    matches!(source.toolchain, Some(Toolchain::C | Toolchain::Cpp))
}

pub(in crate::judge::build) fn is_code(source: &SourceFile) -> bool {
    is_header(source) || is_unit(source)
}

/// `maze.c` for `Maze (1).c`.
pub(super) fn unnumbered_name(source: &SourceFile) -> String {
    let stem = unnumbered(source.stem());
    folded(&format!("{stem}.{}", source.file.ending()))
}

/// The hand-in as the program in `main` sees it.
pub(super) struct Project<'a> {
    sources: &'a [SourceFile<'a>],
    main: usize,
    /// The folder that wins among those that are as near.
    favoured: Option<&'a str>,
    /// Files by their name without its ending, [`folded`].
    by_stem: HashMap<String, Vec<usize>>,
}

impl<'a> Project<'a> {
    /// `header` is the one to take of its [versions](Self::header_versions).
    pub fn new(sources: &'a [SourceFile<'a>], main: usize, header: Option<usize>) -> Self {
        let mut by_stem = HashMap::<String, Vec<usize>>::new();
        for (file, source) in sources.iter().enumerate() {
            by_stem.entry(folded(source.stem())).or_default().push(file);
        }
        Project {
            sources,
            main,
            favoured: header.map(|header| sources[header].folder()),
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
        fitting.min_by_key(|&file| self.rank(from, &self.sources[file]))
    }

    fn rank(&self, from: usize, source: &SourceFile) -> impl Ord + use<> {
        let is_favoured = Some(source.folder()) == self.favoured;
        (remoteness(&self.sources[from], source), !is_favoured)
    }

    /// Headers that differ, of which nothing tells which one an `#include` of the program means.
    pub fn header_versions(&self) -> Vec<usize> {
        let distance = |file: usize| remoteness(&self.sources[self.main], &self.sources[file]);
        let would_be_taken = |&rival: &usize| {
            let project = Project::new(self.sources, self.main, Some(rival));
            project.included_by([self.main]).contains(&rival)
        };
        let included = self.included_by([self.main]);
        for &header in &included {
            let source = &self.sources[header];
            let mut contents = HashSet::from([&source.file.content]);
            let is_rival = |file: &usize| {
                !included.contains(file)
                    && distance(*file) == distance(header)
                    && self.sources[*file].file.name() == source.file.name()
                    && contents.insert(&self.sources[*file].file.content)
            };
            let rivals = self.named(source.stem()).filter(is_rival);
            let rivals = Vec::from_iter(rivals.take(MOST_VERSIONS).filter(would_be_taken));
            if !rivals.is_empty() {
                return [vec![header], rivals].concat();
            }
        }
        Vec::new()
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

    pub fn nearest_of_each_name(&self, units: &BTreeSet<usize>) -> BTreeSet<usize> {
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
                .or_else(|| self.find_loosely(file, &include))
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

    pub fn without_included(&self, mut units: BTreeSet<usize>) -> BTreeSet<usize> {
        let included = self.included_by(units.iter().copied());
        units.retain(|unit| *unit == self.main || !included.contains(unit));
        units
    }

    /// `units` without tests and copies. One stays if the program asks for it, by including a
    /// header of its name that looks no better: `test_case.h` for `test_case.cpp`.
    pub fn without_strangers(&self, units: &BTreeSet<usize>) -> BTreeSet<usize> {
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
    pub fn sharing_headers(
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
    pub fn behind_headers(&self, units: &BTreeSet<usize>) -> BTreeSet<usize> {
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
    pub fn header_folders(&self) -> Vec<String> {
        let main = &self.sources[self.main];
        let others = self
            .sources
            .iter()
            .filter(|source| source.path() != main.path());
        let mut others: Vec<_> = others.filter(|source| is_code(source)).collect();
        others.sort_by_key(|source| self.rank(self.main, source));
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
    pub fn aliases(&self, moved: &Moves) -> Vec<(String, String)> {
        let mut aliases = BTreeSet::new();
        for (file, source) in self.sources.iter().enumerate() {
            if !is_code(source) {
                continue;
            }
            for include in source.text().lines().filter_map(Include::on) {
                if self.find(file, &include, str::to_owned).is_none()
                    && let Some(found) = self.find_loosely(file, &include)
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

    /// As on Windows or macOS, or else beside `from`, since an upload of loose files has no folders.
    fn find_loosely(&self, from: usize, include: &Include) -> Option<usize> {
        let flat = folded(&format!(
            "{}{}",
            self.sources[from].folder(),
            include.name()
        ));
        let is_flat = |file: usize| {
            include.is_quoted && file != from && folded(self.sources[file].path()) == flat
        };
        self.find(from, include, folded)
            .or_else(|| self.nearest(from, include.stem(), is_flat))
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

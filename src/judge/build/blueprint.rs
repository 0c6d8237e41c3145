//! Where a program may start, and how a hand-in is laid out to build it.

use super::code::SourceFile;
use super::languages::{Toolchain, is_binary};
use crate::trusted::text::without_bom;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

const TESTS: [&str; 2] = ["test", "tests"];

/// How likely a program is to be the student's answer, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Likely,
    /// Another program uses it.
    Part,
    /// A script, an old version, or something in a folder for what is built.
    Doubtful,
    /// A test, or something among tests, which may not be the student's work at all.
    Test,
    /// A copy or a binary that a tool made. It counts only if there is nothing else.
    Leftover,
}

impl Standing {
    /// As far as the file's path tells.
    pub(super) fn of(source: &SourceFile) -> Standing {
        let by_name = if source.stem() == "tempCodeRunnerFile" || is_binary(source.file) {
            Standing::Leftover
        } else if is_test(source) {
            Standing::Test
        } else {
            Standing::Likely.doubted_if(is_copy(source.stem()))
        };
        by_name.max(Standing::of_folder(source))
    }

    /// As far as the file's folders tell. One that holds all the code says nothing of one file.
    pub(super) fn of_folder(source: &SourceFile) -> Standing {
        const ASIDE: [&str; 12] = [
            "build", "target", "out", "dist", "debug", "release", "old", "backup", "antiguo",
            "viejo", "copia", "venv",
        ];
        let of_name = |name: &str| match name.to_lowercase().as_str() {
            lower if TESTS.contains(&lower) => Standing::Test,
            lower => Standing::Likely.doubted_if(ASIDE.contains(&lower) || is_copy(name)),
        };
        let path = source.folder().strip_prefix(source.root);
        let names = path.unwrap_or(source.folder()).split('/');
        names.map(of_name).fold(Standing::Likely, Standing::max)
    }

    pub fn doubted_if(self, is_doubtful: bool) -> Standing {
        if is_doubtful {
            self.max(Standing::Doubtful)
        } else {
            self
        }
    }

    pub fn part_if(self, is_part: bool) -> Standing {
        if is_part {
            self.max(Standing::Part)
        } else {
            self
        }
    }
}

/// Whether its name says that it is there to test or to install the program.
fn is_test(source: &SourceFile) -> bool {
    let words = words(source.stem());
    let mut ends = words.first().into_iter().chain(words.last());
    ["conftest.py", "setup.py", "setup.sh"].contains(&source.file.name())
        || ends.any(|word| TESTS.contains(&word.as_str()))
}

/// Whether people and file managers name a copy so, with or without a number.
fn is_copy(name: &str) -> bool {
    let words = words(name);
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["copy", "of", ..] | ["copia", "de", ..] => true,
        [_, .., "old" | "backup" | "bak" | "copia"] => true,
        // `deep_copy` is no copy.
        [_, .., "copy"] => name.contains([' ', '-']),
        _ => false,
    }
}

/// The words of a name in lower case. Each ends at what is no letter, or as in `camelCase`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Orders namesakes from the one that `user` most likely means. A folder of tests or copies comes
/// last however near it is, unless `user` lies in one too.
pub(super) fn remoteness(user: &SourceFile, other: &SourceFile) -> impl Ord + Copy + use<> {
    let standing = Standing::of_folder(other).max(Standing::of_folder(user));
    (standing, user.distance(other))
}

/// The files, by index, that go under another path, or that are left out.
pub(super) type Moves = HashMap<usize, Option<String>>;

#[derive(Clone)]
pub(crate) struct EntryPoint {
    pub(super) toolchain: Toolchain,
    /// An index among the hand-in's files.
    pub(super) file: usize,
    pub(super) standing: Standing,
    /// In Java, the class to start.
    pub(super) class: Option<String>,
    /// In C and C++, which to take of several versions of a header.
    pub(super) header: Option<usize>,
    /// Where its data files go.
    pub(super) data: Moves,
    /// In C and C++, whether it is built as it was written, with no dialect tried.
    pub(super) is_strict: bool,
}

impl EntryPoint {
    pub(super) fn new(toolchain: Toolchain, file: usize, standing: Standing) -> EntryPoint {
        EntryPoint {
            toolchain,
            file,
            standing,
            class: None,
            header: None,
            data: Moves::new(),
            is_strict: false,
        }
    }
}

/// Paths here are relative to the folder in which the program is built.
#[derive(Default)]
pub(super) struct Blueprint {
    pub main: String,
    pub class: Option<String>,
    /// What to compile. If the build fails with one list, it is tried with the next.
    pub source_lists: Vec<Vec<String>>,
    /// The index of the list whose failure the student is shown.
    pub reported: usize,
    /// Lists that rest on a guess. If only one of these builds, the hand-in is ambiguous.
    pub doubtful_lists: Vec<Vec<String>>,
    /// Where headers are looked for.
    pub header_folders: Vec<String>,
    pub moved: Moves,
    /// The path and text of each file that promet adds.
    pub added: Vec<(String, String)>,
}

impl Blueprint {
    /// A program of one file that is run as it is.
    pub fn of_file(main: &str) -> Blueprint {
        Blueprint {
            main: main.into(),
            source_lists: vec![vec![main.into()]],
            ..Blueprint::default()
        }
    }

    /// Writes the files into `folder`. Those that `recoded` has a text for get that text.
    pub fn lay_out(
        &self,
        sources: &[SourceFile],
        recoded: impl Fn(&SourceFile) -> Option<String>,
        folder: &Path,
    ) -> io::Result<()> {
        let mut placed: Vec<(&SourceFile, &str)> = Vec::new();
        let mut renamed = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            match self.moved.get(&index) {
                None => placed.push((source, source.path())),
                Some(Some(path)) => renamed.push((source, path.as_str())),
                Some(None) => {}
            }
        }
        // A renamed file takes the place of one that had the name.
        for (source, path) in placed.into_iter().chain(renamed) {
            let file = source.file;
            let is_executable =
                file.is_executable || source.toolchain == Some(Toolchain::Executable);
            if let Some(text) = recoded(source) {
                write(&folder.join(path), text.as_bytes(), is_executable)?;
            } else {
                let content = match source.toolchain {
                    Some(_) => without_bom(&file.content),
                    None => &file.content,
                };
                write(&folder.join(path), content, is_executable)?;
            }
        }
        // Where letter case is ignored, an alias would replace the file that it stands for.
        for (path, text) in &self.added {
            if folder.join(path).exists() {
                continue;
            }
            write(&folder.join(path), text.as_bytes(), false)?;
        }
        Ok(())
    }

    /// Fills in `command`. Each path becomes a word of its own, whatever characters it holds, and
    /// starts with `./` so that it never looks like an option.
    pub fn fill(&self, command: &[String], sources: &[String], heap: &str) -> Vec<OsString> {
        let local = |path: &String| format!("./{path}");
        let mut words = Vec::new();
        for word in command {
            match word.as_str() {
                "{sources}" => words.extend(sources.iter().map(local)),
                "{main}" => words.push(local(&self.main)),
                "{class}" => words.push(self.class.clone().unwrap_or("Main".into())),
                // Unlike -I, these never put a student's `math.h` before the system's <math.h>.
                "{includes}" => {
                    for folder in self.header_folders.iter().map(local) {
                        words.extend([format!("-iquote{folder}"), format!("-idirafter{folder}")]);
                    }
                }
                _ => words.push(word.replace("{heap}", heap)),
            }
        }
        words.into_iter().map(OsString::from).collect()
    }
}

fn write(path: &Path, content: &[u8], is_executable: bool) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, content)?;
    #[cfg(unix)]
    if is_executable {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}

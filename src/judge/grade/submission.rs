//! Finds the submissions in a folder, and lays one out for building.

use super::languages::{EXECUTABLE, Language, Names, read_java};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The most bytes of one submission.
const LARGEST: u64 = 1 << 28;

pub(super) struct Submission {
    /// Unique in the class, and fit to be a file's name.
    pub name: String,
    pub path: PathBuf,
}

pub(super) struct SubmittedFile {
    /// Relative to the submission, and starting with `./` so that it never looks like an option.
    pub path: PathBuf,
    pub content: Vec<u8>,
    pub permissions: Permissions,
}

/// The entries of `folder`, sorted, without what editors and archivers leave behind.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let is_litter =
        |name: &OsStr| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "__pycache__";
    paths.retain(|path| !path.file_name().is_some_and(is_litter));
    paths.sort();
    Ok(paths)
}

/// Each file or folder in `folder` is one student's. A file's ending is part of its name only if it must be.
pub(super) fn submissions(folder: &Path) -> io::Result<Vec<Submission>> {
    let paths = entries(folder)?;
    let text = |name: Option<&OsStr>| crate::text::printable(&name.unwrap_or_default().to_string_lossy());
    let short = |path: &PathBuf| text(if path.is_dir() { path.file_name() } else { path.file_stem() });
    // Some file systems ignore letter case.
    let (mut counts, mut taken) = (HashMap::new(), std::collections::HashSet::new());
    paths.iter().for_each(|path| *counts.entry(short(path).to_lowercase()).or_insert(0) += 1);
    let named = paths.into_iter().map(|path| {
        let name = if counts[&short(&path).to_lowercase()] == 1 { short(&path) } else { text(path.file_name()) };
        let mut name = name[..name.floor_char_boundary(200)].to_owned();
        while !taken.insert(name.to_lowercase()) {
            name.push('+');
        }
        Submission { name, path }
    });
    Ok(named.collect())
}

impl Submission {
    /// Its files. Links within a folder are not followed.
    pub fn read(&self) -> io::Result<Vec<SubmittedFile>> {
        let root = if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) };
        let (mut files, mut pending, mut room) = (Vec::new(), vec![self.path.clone()], LARGEST);
        while let Some(path) = pending.pop() {
            let metadata = if path == self.path { path.metadata() } else { path.symlink_metadata() }?;
            if metadata.is_dir() {
                pending.extend(entries(&path)?.into_iter().rev());
            } else if metadata.is_file() {
                let mut content = Vec::new();
                let length = fs::File::open(&path)?.take(room + 1).read_to_end(&mut content)?;
                room = room.checked_sub(length as u64).ok_or_else(|| io::Error::other("it is larger than 256 MiB"))?;
                let path = Path::new(".").join(path.strip_prefix(root).unwrap_or(&path));
                files.push(SubmittedFile { path, content, permissions: metadata.permissions() });
            }
        }
        Ok(files)
    }
}

impl SubmittedFile {
    fn is_in(&self, language: &Language) -> bool {
        #[cfg(unix)]
        if language.name == EXECUTABLE {
            let is_marked = std::os::unix::fs::PermissionsExt::mode(&self.permissions) & 0o111 != 0;
            // Some file systems mark every file, so the content must look like a program too.
            let starts = [&b"#!"[..], b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
            return is_marked && starts.iter().any(|start| self.content.starts_with(start));
        }
        let ending = self.path.extension().and_then(OsStr::to_str).unwrap_or_default();
        language
            .endings
            .iter()
            .any(|known| *known == ending || (ending.len() > 1 && known.eq_ignore_ascii_case(ending)))
    }
}

/// The first language of which there is a file.
pub(super) fn language<'a>(files: &[SubmittedFile], languages: &'a [Language]) -> Option<&'a Language> {
    languages.iter().find(|language| files.iter().any(|file| file.is_in(language)))
}

/// Copies `files` into `folder`, so that building leaves the originals alone.
pub(super) fn lay_out(files: &[SubmittedFile], language: &Language, folder: &Path) -> io::Result<Names> {
    let mut sources = Vec::new();
    for file in files {
        let (mut path, mut content, mut class) = (file.path.clone(), &file.content[..], None);
        if file.is_in(language) && language.name == "java" {
            // Hand-in systems rename files, and javac refuses both that and a byte-order mark.
            content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
            let java = read_java(&String::from_utf8_lossy(content));
            path.set_file_name(
                java.public.map_or(path.file_name().unwrap_or_default().into(), |name| PathBuf::from(name + ".java")),
            );
            class = java.main;
        }
        let target = folder.join(&path);
        fs::create_dir_all(target.parent().unwrap_or(folder))?;
        fs::write(&target, content)?;
        fs::set_permissions(&target, file.permissions.clone())?;
        if file.is_in(language) {
            let is_named_main =
                path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__");
            let reads_input = ["stdin", "input("].iter().any(|sign| String::from_utf8_lossy(content).contains(sign));
            sources.push(((class.is_some(), is_named_main, reads_input), path.into_os_string(), class));
        }
    }
    let (_, main, class) = sources.iter().rev().max_by_key(|source| source.0).cloned().unwrap_or_default();
    Ok(Names {
        sources: sources.into_iter().map(|source| source.1).collect(),
        main,
        class: class.unwrap_or("Main".into()),
    })
}

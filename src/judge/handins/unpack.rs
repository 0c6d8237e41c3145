//! Reads one hand-in's files into memory, with its own zips unpacked, within limits.

use super::container::{self, Container, FileContent, ListedPath, Whereabouts};
use crate::course::{Language, say};
use crate::trusted::text::printable;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Cursor};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

/// The limits of one hand-in. A zip counts both as it is and as it unpacks.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 10_000;
const MOST_NESTING: usize = 3;
const MOST_FOLDER_DEPTH: usize = 64;
/// Damage may show only once a part has been unpacked, so each costs time that no byte counts.
const MOST_DAMAGED: usize = 10;

/// Folders that hold other people's code, or what a build made.
const TOOL_FOLDERS: [&str; 3] = ["site-packages", "node_modules", "CMakeFiles"];
/// How the folders end that CMake makes in `_deps` for a library that it fetches.
const FETCHED_ENDINGS: [&str; 3] = ["-src", "-build", "-subbuild"];
/// What a virtual environment has beside its `pyvenv.cfg`. Its `lib` holds only `site-packages`.
const ENVIRONMENT_FOLDERS: [&str; 5] = ["bin", "Scripts", "include", "Include", "share"];
const TOOL_FILES: [&str; 4] = [
    "gradlew",
    "mvnw",
    "MavenWrapperDownloader.java",
    "Thumbs.db",
];
const BUILT_ENDINGS: [&str; 5] = ["o", "obj", "gch", "class", "pyc"];

pub(crate) struct SubmittedFile {
    /// Names joined by `/`. None of them is empty or starts with a dot.
    pub path: String,
    pub content: Vec<u8>,
    pub is_executable: bool,
}

impl SubmittedFile {
    /// Its name without its folder.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// What follows the last dot of its name.
    pub fn ending(&self) -> &str {
        ending(self.name())
    }
}

pub(crate) struct Contents {
    /// In order of path.
    pub files: Vec<SubmittedFile>,
    /// The first part that could not be read, and why. It may have held the program.
    pub damage: Option<String>,
}

fn ending(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, ending)| ending)
}

/// The error says which limit is passed.
pub(super) fn unpack(
    container: &Container,
    items: &[ListedPath],
    language: Language,
) -> Result<Contents, String> {
    let mut unpacker = Unpacker {
        language,
        files: BTreeMap::new(),
        damage: None,
        damaged_parts: 0,
        bytes_left: MOST_BYTES,
        files_left: MOST_FILES,
    };
    unpacker.add(items, &mut |place, most| container.read(place, most), "", 0)?;
    let files = unpacker.files.into_iter();
    let files = files.map(|(path, (content, is_executable))| SubmittedFile {
        path,
        content,
        is_executable,
    });
    Ok(Contents {
        files: files.collect(),
        damage: unpacker.damage,
    })
}

struct Unpacker {
    language: Language,
    files: BTreeMap<String, FileContent>,
    damage: Option<String>,
    damaged_parts: usize,
    bytes_left: u64,
    files_left: usize,
}

impl Unpacker {
    /// Puts `items`, which lie within `nesting` zips, into `folder`.
    fn add(
        &mut self,
        items: &[ListedPath],
        read: &mut dyn FnMut(&Whereabouts, u64) -> io::Result<FileContent>,
        folder: &str,
        nesting: usize,
    ) -> Result<(), String> {
        let mut zips = Vec::new();
        for item in own_files(items) {
            // macOS stores an accent as a character of its own, which no import then matches.
            let path = format!("{folder}{}", item.parts.join("/").nfc());
            self.count_file(&path)?;
            let content = match read(&item.place, self.bytes_left) {
                Ok(content) => content,
                Err(error) => {
                    let is_all = nesting == 0 && items.len() == 1;
                    let whole = self.language.pick("it", "la entrega");
                    self.note_damage(if is_all { whole } else { &path }, &error)?;
                    continue;
                }
            };
            self.count_bytes(content.0.len())?;
            if ending(&path).eq_ignore_ascii_case("zip") {
                zips.push((path, content.0));
            } else {
                self.files.insert(path, content);
            }
        }
        let is_only = zips.len() == 1;
        for (path, bytes) in zips {
            self.add_zip(&path, &bytes, is_only, nesting + 1)?;
        }
        Ok(())
    }

    fn add_zip(
        &mut self,
        path: &str,
        bytes: &[u8],
        is_only: bool,
        nesting: usize,
    ) -> Result<(), String> {
        if nesting > MOST_NESTING {
            return Err(say!(
                self.language,
                "its zips are nested over {MOST_NESTING} deep",
                "la entrega tiene más de {MOST_NESTING} niveles de ficheros zip"
            ));
        }
        let opened = ZipArchive::new(Cursor::new(bytes)).map_err(io::Error::from);
        let listed = opened.and_then(|archive| Ok((container::list_zip(&archive)?, archive)));
        let (items, mut archive) = match listed {
            Ok(listed) => listed,
            Err(error) => return self.note_damage(path, &error),
        };
        // It is unpacked where it lies, unless that could mix it up with other files.
        let beside = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let clashes = |item: &ListedPath| self.holds(&format!("{beside}{}", item.parts[0].nfc()));
        let folder = if is_only && !items.iter().any(clashes) {
            beside.to_owned()
        } else {
            format!("{path}/")
        };
        let mut read = |place: &Whereabouts, most| match place {
            Whereabouts::Zip(index) => container::read_zipped(&mut archive, *index, most),
            Whereabouts::Lost(reason) => Err(io::Error::other(reason.clone())),
            _ => Err(io::ErrorKind::IsADirectory.into()),
        };
        self.add(&items, &mut read, &folder, nesting)
    }

    /// Whether there is a file or a folder at `path`.
    fn holds(&self, path: &str) -> bool {
        let folder = format!("{path}/");
        let next = self.files.range(folder.clone()..).next();
        self.files.contains_key(path) || next.is_some_and(|(held, _)| held.starts_with(&folder))
    }

    fn count_file(&mut self, path: &str) -> Result<(), String> {
        if path.matches('/').count() > MOST_FOLDER_DEPTH {
            return Err(say!(
                self.language,
                "its folders are nested over {MOST_FOLDER_DEPTH} deep",
                "la entrega tiene más de {MOST_FOLDER_DEPTH} niveles de carpetas",
            ));
        }
        let left = self.files_left.checked_sub(1);
        self.files_left = left.ok_or_else(|| {
            say!(
                self.language,
                "it holds over {MOST_FILES} files",
                "la entrega tiene más de {MOST_FILES} ficheros"
            )
        })?;
        Ok(())
    }

    fn count_bytes(&mut self, count: usize) -> Result<(), String> {
        let left = self.bytes_left.checked_sub(count as u64);
        let most = MOST_BYTES >> 20;
        let too_large = || {
            say!(
                self.language,
                "it is larger than {most} MiB",
                "la entrega ocupa más de {most} MiB"
            )
        };
        self.bytes_left = left.ok_or_else(too_large)?;
        Ok(())
    }

    fn note_damage(&mut self, path: &str, error: &io::Error) -> Result<(), String> {
        let damage = say!(
            self.language,
            "{path} cannot be read: {error}",
            "no se puede leer {path}: {error}"
        );
        let first = self.damage.get_or_insert_with(|| printable(&damage));
        self.damaged_parts += 1;
        if self.damaged_parts > MOST_DAMAGED {
            return Err(first.clone());
        }
        Ok(())
    }
}

/// The files among `items`, without what tools leave behind.
fn own_files(items: &[ListedPath]) -> impl Iterator<Item = &ListedPath> {
    // A virtual environment may have any name, or share the project's own folder.
    let environments: HashSet<&[String]> = items
        .iter()
        .filter_map(|item| item.parts.split_last())
        .filter(|(name, _)| *name == "pyvenv.cfg")
        .map(|(_, folder)| folder)
        .collect();
    // Conda's holds a whole Python, and nothing of the student's.
    let installations: HashSet<&[String]> = items
        .iter()
        .filter_map(|item| {
            let depth = item.parts.iter().position(|name| name == "conda-meta")?;
            Some(&item.parts[..depth])
        })
        .collect();
    let is_tool_folder = move |folder: &[String]| {
        let (above, name) = (
            &folder[..folder.len() - 1],
            folder[folder.len() - 1].as_str(),
        );
        let parent = above.last().map_or("", String::as_str);
        TOOL_FOLDERS.contains(&name)
            || name.starts_with("cmake-build-")
            || (parent == "_deps" && FETCHED_ENDINGS.iter().any(|end| name.ends_with(end)))
            // Beginners save their program in `venv` itself.
            || parent == "venv"
            || (parent == "lib" && name.starts_with("python3."))
            || installations.contains(folder)
            || (ENVIRONMENT_FOLDERS.contains(&name) && environments.contains(above))
    };
    items.iter().filter(move |item| {
        let name = item.parts[item.parts.len() - 1].as_str();
        let depth = item.parts.len().min(MOST_FOLDER_DEPTH);
        let is_left_behind = TOOL_FILES.contains(&name)
            || BUILT_ENDINGS.contains(&ending(name))
            || (1..depth).any(|length| is_tool_folder(&item.parts[..length]));
        !is_left_behind && !matches!(item.place, Whereabouts::Folder)
    })
}

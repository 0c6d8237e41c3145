//! Finds each student's hand-in in a folder, or in a course platform's export.

mod container;
mod gradescope;
mod platform;
mod unpack;

pub(crate) use container::decode;
pub(crate) use platform::Platform;
pub(crate) use unpack::{Contents, SubmittedFile};

use crate::course::Language;
use crate::trusted::text::printable;
use container::{Container, ListedPath, Whereabouts};
use gradescope::METADATA;
use platform::{Label, MOODLE_MARK};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

const LARGEST_METADATA: u64 = 1 << 30;
/// In bytes, which leaves room in a file's name for what is added to it.
const LONGEST_NAME: usize = 200;
/// Files that are no hand-in when they lie among a platform's.
const DOCUMENTS: [&str; 10] = [
    "csv", "doc", "docx", "html", "md", "ods", "pdf", "txt", "xlsx", "yml",
];

/// A student as the platform knows them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Student {
    pub name: String,
    pub id: Option<String>,
    pub email: Option<String>,
}

pub(crate) struct HandIn {
    /// Unique in the class, and fit to be a file's name.
    pub name: String,
    pub student: Student,
    items: Vec<ListedPath>,
}

/// A whole class's hand-ins.
pub(crate) struct Delivery {
    pub platform: Platform,
    pub handins: Vec<HandIn>,
    /// The files that belong to nobody.
    strays: Vec<String>,
    container: Container,
}

/// The items at or under each name at the top of a container.
type Entries = BTreeMap<String, Vec<ListedPath>>;

impl Delivery {
    /// Lists the folder or zip at `path`, but for what lies at the canonical paths `skipped`.
    /// The names in it tell the platform, unless that is given.
    pub fn open(
        path: &Path,
        platform: Option<Platform>,
        skipped: &[PathBuf],
    ) -> io::Result<Delivery> {
        let (container, items) = Container::open(path, skipped)?;
        let mut entries = by_top(items);
        if let Some(inner) = inside_only_folder(&entries) {
            // In a plain folder, that is a class of one.
            let is_plain = platform.unwrap_or_else(|| detect(&inner)) == Platform::Plain;
            if detect(&entries) == Platform::Plain && (container.is_zip() || !is_plain) {
                entries = inner;
            }
        }
        let platform = platform.unwrap_or_else(|| detect(&entries));
        let mut handins = match platform {
            Platform::Plain => Vec::new(),
            Platform::Moodle => take_labelled(&mut entries, platform::moodle),
            Platform::Canvas => take_labelled(&mut entries, platform::canvas),
            Platform::Gradescope => take_submissions(&mut entries, &container)?,
        };
        let is_stray = |name: &String, items: &mut Vec<ListedPath>| {
            let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
            platform != Platform::Plain && !is_folder(items) && DOCUMENTS.contains(&&*ending)
        };
        let strays = entries.extract_if(.., is_stray);
        let strays = strays.map(|(name, _)| printable(&name)).collect();
        handins.extend(plain_handins(entries));
        make_names_unique(&mut handins);
        Ok(Delivery {
            platform,
            handins,
            strays,
            container,
        })
    }

    /// What the instructor should know of how it was read.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        // Only Canvas's names could be a coincidence.
        if self.platform == Platform::Canvas {
            let note = "the hand-ins are named as Canvas names them, and grouped so; \
                        if each file is one student's, add --platform plain";
            notes.push(note.into());
        }
        if !self.strays.is_empty() {
            notes.push(format!(
                "these files are nobody's: {}",
                self.strays.join("; ")
            ));
        }
        notes
    }

    /// The error says which limit the hand-in passes.
    pub fn read(&self, handin: &HandIn, language: Language) -> Result<Contents, String> {
        let mut contents = unpack::unpack(&self.container, &handin.items, language)?;
        if self.platform == Platform::Canvas {
            restore_names(&mut contents.files);
        }
        Ok(contents)
    }
}

/// One hand-in on its own: a file, a folder or a zip.
pub(crate) fn read_one(path: &Path, language: Language) -> Result<Contents, String> {
    let metadata = path.metadata().map_err(|error| error.to_string())?;
    let (container, items) = if metadata.is_dir() {
        Container::open(path, &[]).map_err(|error| error.to_string())?
    } else {
        Container::of_file(path)
    };
    unpack::unpack(&container, &items, language)
}

fn by_top(items: Vec<ListedPath>) -> Entries {
    let mut entries = Entries::new();
    for item in items {
        entries.entry(item.parts[0].clone()).or_default().push(item);
    }
    entries
}

fn is_folder(items: &[ListedPath]) -> bool {
    let shows_it =
        |item: &ListedPath| item.parts.len() > 1 || matches!(item.place, Whereabouts::Folder);
    items.iter().any(shows_it)
}

/// One entry's items: a folder's content without the folder, or a file under the name `file`.
fn content(items: &[ListedPath], file: &str) -> Vec<ListedPath> {
    let relocated = |item: &ListedPath| {
        let parts = match (&item.parts[1..], &item.place) {
            ([], Whereabouts::Folder) => return None,
            ([], _) if file.is_empty() || file.starts_with('.') => item.parts.clone(),
            ([], _) => vec![file.into()],
            (below, _) => below.to_vec(),
        };
        let place = item.place.clone();
        Some(ListedPath { parts, place })
    };
    items.iter().filter_map(relocated).collect()
}

/// What is in the folder that holds everything, if there is one.
fn inside_only_folder(entries: &Entries) -> Option<Entries> {
    let (_, items) = entries.first_key_value()?;
    (entries.len() == 1 && is_folder(items)).then(|| by_top(content(items, "")))
}

fn detect(entries: &Entries) -> Platform {
    let files = entries.iter().filter(|(_, items)| !is_folder(items));
    let files: Vec<&str> = files.map(|(name, _)| name.as_str()).collect();
    if entries.contains_key(METADATA) {
        Platform::Gradescope
    } else if entries.keys().any(|name| name.contains(MOODLE_MARK)) {
        Platform::Moodle
    } else if platform::looks_like_canvas(&files) {
        Platform::Canvas
    } else {
        Platform::Plain
    }
}

impl HandIn {
    fn new(student: Student, items: Vec<ListedPath>) -> HandIn {
        let name = student.name.clone();
        HandIn {
            name,
            student,
            items,
        }
    }
}

/// Takes out the entries whose names say whose they are.
fn take_labelled(entries: &mut Entries, label: fn(&str) -> Option<Label<'_>>) -> Vec<HandIn> {
    let mut owned = BTreeMap::<Student, Vec<ListedPath>>::new();
    for (entry, items) in std::mem::take(entries) {
        let Some(label) = label(&entry) else {
            entries.insert(entry, items);
            continue;
        };
        let student = Student {
            name: label.name.into(),
            id: label.id.map(String::from),
            email: None,
        };
        let own = owned.entry(student).or_default();
        own.extend(content(&items, label.file));
    }
    let owned = owned.into_iter();
    owned
        .map(|(student, items)| HandIn::new(student, items))
        .collect()
}

/// Takes out what Gradescope's metadata lists. Each member of a group gets the group's files.
fn take_submissions(entries: &mut Entries, container: &Container) -> io::Result<Vec<HandIn>> {
    let unusable = |reason: String| io::Error::other(format!("{METADATA}: {reason}"));
    let metadata = entries.remove(METADATA);
    let metadata = metadata.ok_or_else(|| unusable("it is missing".into()))?;
    let (bytes, _) = container
        .read(&metadata[0].place, LARGEST_METADATA)
        .map_err(|error| unusable(error.to_string()))?;
    if bytes.len() as u64 > LARGEST_METADATA {
        return Err(unusable("it is larger than 1 GiB".into()));
    }
    let listed = gradescope::submitters(&decode(&bytes));
    let mut handins = Vec::new();
    for (entry, submitters) in listed.map_err(|error| unusable(error.to_string()))? {
        let items = content(&entries.remove(&entry).unwrap_or_default(), "");
        for submitter in submitters {
            let student = Student {
                name: submitter.name.unwrap_or_else(|| entry.clone()),
                id: submitter.sid.or_else(|| submitter.email.clone()),
                email: submitter.email,
            };
            handins.push((entry.clone(), HandIn::new(student, items.clone())));
        }
    }
    handins.sort_by_key(|(entry, handin)| (handin.student.clone(), entry.clone()));
    Ok(handins.into_iter().map(|(_, handin)| handin).collect())
}

/// Each entry is one student's. A file's ending is part of the name only if it must be.
fn plain_handins(entries: Entries) -> Vec<HandIn> {
    let short_name = |(entry, items): (&String, &Vec<ListedPath>)| match entry.rsplit_once('.') {
        Some((stem, _)) if !is_folder(items) => stem.to_owned(),
        _ => entry.clone(),
    };
    let short_names: Vec<String> = entries.iter().map(short_name).collect();
    let shared = shared_names(short_names.iter());
    let handins = entries.into_iter().zip(short_names);
    let handins = handins.map(|((entry, items), short)| {
        let is_shared = shared.contains(&short.to_lowercase());
        let student = Student {
            name: if is_shared { entry } else { short },
            ..Student::default()
        };
        HandIn::new(student, content(&items, ""))
    });
    handins.collect()
}

/// Those that occur twice, in lower case, since some file systems ignore letter case.
fn shared_names<'a>(names: impl Iterator<Item = &'a String>) -> HashSet<String> {
    let mut counts = HashMap::<String, usize>::new();
    for name in names {
        *counts.entry(name.to_lowercase()).or_default() += 1;
    }
    counts.retain(|_, count| *count > 1);
    counts.into_keys().collect()
}

/// Namesakes are told apart by their ids.
fn make_names_unique(handins: &mut [HandIn]) {
    let shared = shared_names(handins.iter().map(|handin| &handin.name));
    let mut taken = HashSet::new();
    for handin in handins {
        let needs_id = handin.name.is_empty() || shared.contains(&handin.name.to_lowercase());
        let full = match &handin.student.id {
            Some(id) if needs_id => format!("{} ({id})", handin.name),
            _ => handin.name.clone(),
        };
        let safe = printable(&full).replace(['/', '\\'], "-");
        let safe = safe.trim_start_matches(['.', ' ']);
        let mut name = safe[..safe.floor_char_boundary(LONGEST_NAME)].to_owned();
        if name.is_empty() {
            name.push('+');
        }
        let stem = name.clone();
        for copy in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}+{copy}");
        }
        handin.name = name;
    }
}

/// Takes off the numbers that Canvas adds to resubmitted files, which other files still name
/// without them.
fn restore_names(files: &mut [SubmittedFile]) {
    const MOST_LOOSE_FILES: usize = 100;
    let loose = (0..files.len()).filter(|&index| !files[index].path.contains('/'));
    for index in loose.take(MOST_LOOSE_FILES).collect::<Vec<_>>() {
        let numbered = &files[index].path;
        let Some(original) = platform::before_resubmission(numbered) else {
            continue;
        };
        let is_taken = files.iter().any(|file| file.path == original);
        let quoted = format!("\"{numbered}\"");
        let names_it =
            |file: &SubmittedFile| String::from_utf8_lossy(&file.content).contains(&quoted);
        if !is_taken && !files.iter().any(names_it) {
            files[index].path = original;
        }
    }
}

//! How Moodle and Canvas name the files and folders of an export.

/// Where a class's hand-ins come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Platform {
    /// One file or folder for each student.
    Plain,
    Moodle,
    Canvas,
    Gradescope,
}

/// What a name at the top of an export says.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Label<'a> {
    pub name: &'a str,
    pub id: Option<&'a str>,
    /// The file's name as it was handed in. It is empty for a student's folder.
    pub file: &'a str,
}

pub(super) const MOODLE_MARK: &str = "_assignsubmission_";

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_ID_assignsubmission_PLUGIN`, and then `_FILE` if there are no folders. A folder's name
/// ends in `_` before Moodle 4.1, and the default team has no id.
pub(super) fn moodle(entry: &str) -> Option<Label<'_>> {
    let (owner, rest) = entry.split_once(MOODLE_MARK)?;
    let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
    let (name, id) = match owner.rsplit_once('_') {
        Some((name, id)) if is_number(id) => (name, Some(id)),
        _ => (owner, None),
    };
    Some(Label { name, id, file })
}

/// `NAME[_LATE]_USERID_FILEID_FILE`, or `text.html` or `link.html` after the user's id. In
/// anonymous grading it starts `[LATE_]anon_CODE` instead.
pub(super) fn canvas(entry: &str) -> Option<Label<'_>> {
    let is_anonymous = |owner: &str| ["anon", "LATE_anon"].contains(&owner);
    entry.match_indices('_').find_map(|(at, _)| {
        let owner = &entry[..at];
        let (id, rest) = entry[at + 1..].split_once('_')?;
        let file = match rest.split_once('_') {
            Some((file_id, file)) if is_number(file_id) && !file.is_empty() => file,
            _ if ["text.html", "link.html"].contains(&rest) => rest,
            _ => return None,
        };
        if is_anonymous(owner) {
            let name = &entry[at - "anon".len()..at + 1 + id.len()];
            return Some(Label {
                name,
                id: None,
                file,
            });
        }
        let late = owner.strip_suffix("_LATE").or(owner.strip_suffix("_late"));
        let name = late.unwrap_or(owner);
        let id = Some(id).filter(|id| is_number(id))?;
        Some(Label {
            name,
            id: Some(id),
            file,
        })
    })
}

/// Whether most of `entries` are named as Canvas names them. Each upload has a number of its own
/// there, unlike `lab_1_2_ann.py` and `lab_1_2_bob.py`, and a class has more than one name, unlike
/// `lab_2_1001_ann.py` and `lab_2_1002_bob.py`.
pub(super) fn looks_like_canvas(entries: &[&str]) -> bool {
    let mut uploads = std::collections::HashSet::new();
    let mut names = std::collections::HashSet::new();
    let mut count = 0;
    for entry in entries {
        let Some(label) = canvas(entry) else { continue };
        count += 1;
        names.insert(label.name);
        if !uploads.insert(&entry[..entry.len() - label.file.len()]) {
            return false;
        }
    }
    names.len() > 1 && 2 * count > entries.len()
}

/// `maze.h` for `maze-2.h`, which is what Canvas calls a file that was handed in before. From the
/// eighth on, it adds a UUID instead.
pub(super) fn before_resubmission(file: &str) -> Option<String> {
    let (stem, ending) = file.rsplit_once('.')?;
    let is_uuid = |groups: &[&str]| {
        let is_hex = |group: &&str| group.bytes().all(|byte| byte.is_ascii_hexdigit());
        groups.iter().map(|group| group.len()).eq([8, 4, 4, 4, 12]) && groups.iter().all(is_hex)
    };
    let parts: Vec<&str> = stem.split('-').collect();
    let stem = match (parts.split_last_chunk::<5>(), parts.split_last()?) {
        (Some((name, uuid)), _) if is_uuid(uuid) => name.join("-"),
        (_, (count, name)) if is_number(count) => name.join("-"),
        _ => return None,
    };
    (!stem.is_empty()).then(|| format!("{stem}.{ending}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(label: Option<Label>) -> String {
        let show = |Label { name, id, file }| format!("{name}|{}|{file}", id.unwrap_or("-"));
        label.map_or("none".into(), show)
    }

    #[test]
    fn moodle_names_of_every_version_are_read() {
        for (entry, expected) in [
            ("Ana Núñez_71_assignsubmission_file", "Ana Núñez|71|"),
            ("Ana Núñez_71_assignsubmission_file_", "Ana Núñez|71|"),
            ("Ana_71_assignsubmission_file_a_2_b.c", "Ana|71|a_2_b.c"),
            ("Ana_71_assignsubmission_onlinetext", "Ana|71|"),
            ("Default group_assignsubmission_file", "Default group|-|"),
            ("ana_71_main.c", "none"),
        ] {
            assert_eq!(shown(moodle(entry)), expected);
        }
    }

    #[test]
    fn canvas_names_of_every_kind_are_read() {
        for (entry, expected) in [
            ("núñezana_501_9001_main.cpp", "núñezana|501|main.cpp"),
            ("de_la_paz_LATE_501_9001_1_2_a.c", "de_la_paz|501|1_2_a.c"),
            ("ana_501_text.html", "ana|501|text.html"),
            ("LATE_anon_x7Kq2_9001_a.c", "anon_x7Kq2|-|a.c"),
            ("ana_501_main.cpp", "none"),
        ] {
            assert_eq!(shown(canvas(entry)), expected);
        }
    }

    #[test]
    fn what_canvas_adds_to_a_resubmitted_file_is_taken_off() {
        for (file, expected) in [
            ("my-maze-2.h", Some("my-maze.h")),
            (
                "maze-3f2a9c1e-07bd-4e55-9a10-123456789012.h",
                Some("maze.h"),
            ),
            ("my-maze.h", None),
            ("2.h", None),
        ] {
            assert_eq!(before_resubmission(file).as_deref(), expected);
        }
    }

    #[test]
    fn a_plain_folder_is_not_taken_for_canvas() {
        assert!(looks_like_canvas(&["ana_5_8_a.c", "bob_6_9_b.c", "notes"]));
        assert!(!looks_like_canvas(&["lab_1_2_ann.py", "lab_1_2_bob.py"]));
        assert!(!looks_like_canvas(&["ana_5_8_a.c", "bob.c"]));
    }
}

//! The `#include` lines of C and C++, and the paths in them.

use unicode_normalization::UnicodeNormalization;

pub(super) struct Include<'a> {
    /// As it is written.
    pub path: &'a str,
    pub is_quoted: bool,
}

impl<'a> Include<'a> {
    pub fn on(line: &'a str) -> Option<Self> {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let operand = directive.strip_prefix("include")?.trim_start();
        let (path, _) = operand.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        let is_quoted = operand.starts_with('"');
        Some(Include { path, is_quoted })
    }

    /// The file's name without its folder.
    pub fn name(&self) -> &'a str {
        self.path.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub fn stem(&self) -> &'a str {
        let name = self.name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// A path in the hand-in at which a compiler looks, for a file in `folder` with this line.
    pub fn first_place(&self, folder: &str) -> Option<String> {
        joined(if self.is_quoted { folder } else { "" }, self.path)
    }
}

/// The same for all paths that Windows or macOS takes for one: letter case, the kind of slash, and
/// whether an accent is a character of its own make no difference.
pub(super) fn folded(path: &str) -> String {
    path.replace('\\', "/").to_lowercase().nfc().collect()
}

/// Where `path` leads from `folder`, unless that is out of the hand-in.
pub(super) fn joined(folder: &str, path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

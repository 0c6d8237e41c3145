//! Whether the name on a hand-in is the name in a row. Platforms write one name in several ways.

use unicode_normalization::UnicodeNormalization;

/// What is left of a name in Moodle's file names, which drop these signs and turn `_` into a space.
pub(super) fn as_in_file_name(name: &str) -> String {
    let kept = name.chars().filter(|c| !"&<>\"`|':\\/".contains(*c));
    caseless(kept.collect::<String>().replace('_', " ").trim())
}

/// The same for any letter case, and whether or not an accent is a character of its own.
pub(super) fn caseless(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// In lower case, without accents or signs.
fn words(name: &str) -> Vec<String> {
    let bare = |word: &str| word.nfd().filter(|c| c.is_alphanumeric()).collect();
    let name = name.to_lowercase();
    let words = name.split(|c: char| c.is_whitespace() || c == '_' || c == ',');
    let words = words.map(bare).filter(|word: &String| !word.is_empty());
    words.collect()
}

/// Whether both have the same words in some order. One may add to two or more of them, since a
/// site can put a login or a middle name in one place and not in the other.
pub(super) fn agree(one: &str, other: &str) -> bool {
    let mut both = [words(one), words(other)];
    both.sort_by_key(Vec::len);
    let [shorter, mut longer] = both;
    let is_enough = shorter.len() >= 2 || shorter.len() == longer.len();
    let mut take = |word| Some(longer.swap_remove(longer.iter().position(|own| own == word)?));
    is_enough && shorter.iter().all(|word| take(word).is_some())
}

/// Whether Canvas's `squeezed` name, which runs its words together, holds any word of `full`.
pub(super) fn resembles(squeezed: &str, full: &str) -> bool {
    let squeezed = words(squeezed).concat();
    // Some versions drop every letter that is not ASCII.
    let spellings = [full.to_owned(), full.replace(|c: char| !c.is_ascii(), "")];
    let mut known = spellings.iter().flat_map(|spelling| words(spelling));
    squeezed.is_empty() || known.any(|word| squeezed.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_agrees_with_its_other_spellings_and_with_no_one_elses() {
        for (one, other, is_same) in [
            ("Ana Nu\u{301}n\u{303}ez", "NÚÑEZ, Ana", true),
            ("Sean OBrien", "Seán O'Brien", true),
            ("u123 Li Wei", "Li Wei", true),
            ("李伟", "李伟", true),
            ("李伟", "王芳", false),
            ("Ana Gil", "Ana Paz", false),
            ("Ana", "Ana Gil", false),
            ("Gil Gil", "Ana Gil", false),
            ("Grupo 1", "", false),
        ] {
            assert_eq!(agree(one, other), is_same, "{one}");
        }
    }
}

//! Finds the word by which a line misses a phrase.

pub(super) struct SpeltWord {
    spelling: String,
    lower_case: String,
}

impl SpeltWord {
    pub fn new(spelling: &str) -> SpeltWord {
        SpeltWord {
            spelling: spelling.into(),
            lower_case: spelling.to_lowercase(),
        }
    }

    /// Whether they differ only where one has a letter outside ASCII, such as one with an accent.
    fn is_like(&self, other: &SpeltWord) -> bool {
        let (own, other) = (self.lower_case.chars(), other.lower_case.chars());
        let may_match =
            |(one, other): (char, char)| one == other || !one.is_ascii() || !other.is_ascii();
        own.clone().count() == other.clone().count() && own.zip(other).all(may_match)
    }
}

/// The first word in which `given` differs from the nearest of `phrases`, and that phrase's word.
/// A phrase is near if only accents differ, or besides those one word of several.
pub(super) fn slip<'a>(
    given: &'a [SpeltWord],
    phrases: &'a [Vec<SpeltWord>],
) -> Option<(&'a str, &'a str)> {
    let comparable = phrases.iter().filter(|phrase| phrase.len() == given.len());
    let differences = comparable.map(|phrase| {
        let pairs = given.iter().zip(phrase);
        let differing = pairs.filter(|(one, other)| one.lower_case != other.lower_case);
        differing.collect::<Vec<_>>()
    });
    let other_words = |pairs: &[(&SpeltWord, &SpeltWord)]| {
        pairs
            .iter()
            .filter(|(one, other)| !one.is_like(other))
            .count()
    };
    let nearest = differences.min_by_key(|pairs| (other_words(pairs), pairs.len()))?;
    let (word, wanted) = nearest.first()?;
    let is_near = other_words(&nearest) <= usize::from(given.len() > 1);
    is_near.then_some((&word.spelling, &wanted.spelling))
}

//! A course: its own syntax for scripts and answers, its rules, its language and its marks.
//!
//! Nothing here is trusted, and nothing here needs a solver. A course's script is read into plain
//! commands, and those are what an audit proves.

mod clash;
mod file;
mod language;
mod lexer;
mod reader;
mod replies;
mod script;
mod syntax;
mod template;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use language::{Language, say};
pub(crate) use replies::GivenAnswer;
pub(crate) use script::{CourseScript, Transcript, keep_flips};
pub(crate) use syntax::Key;
pub(crate) use template::{Placeholder, Snippet};

use crate::trusted::maze::Question;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};
use syntax::Templates;

/// The commented file that `promet course` prints. Its values are the defaults.
pub(crate) const STARTER: &str = include_str!("starter.toml");

/// Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub language: Language,
    /// The most flips of a hack.
    pub limit: u32,
    /// Whether a hack's flips stay in the configuration until the next `config`.
    pub hack_persists: bool,
    /// In the order of [`Group::ALL`].
    weights: [f64; 5],
    templates: Arc<Templates>,
    /// The text of the file that it was read from, if any.
    pub source: Option<Arc<str>>,
}

/// The skill that a test case tests, and earns marks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Check,
    Hack,
    Ties,
    State,
    Scale,
}

impl Group {
    pub const ALL: [Group; 5] = [
        Group::Check,
        Group::Hack,
        Group::Ties,
        Group::State,
        Group::Scale,
    ];

    pub fn name(self) -> &'static str {
        ["check", "hack", "ties", "state", "scale"][self as usize]
    }

    pub fn named(name: &str) -> Option<Group> {
        Group::ALL.into_iter().find(|group| group.name() == name)
    }
}

/// promet's own syntax and rules.
impl Default for Course {
    fn default() -> Course {
        static PLAIN: LazyLock<Arc<Templates>> = LazyLock::new(Arc::default);
        Course {
            language: Language::English,
            limit: 2,
            hack_persists: false,
            weights: [4.0, 3.0, 1.0, 1.0, 1.0],
            templates: PLAIN.clone(),
            source: None,
        }
    }
}

impl Course {
    /// What the course's hack command asks.
    pub fn hack(&self) -> Question {
        let limit = Some(self.limit);
        Question::Hack { limit }
    }

    /// Whether its scripts are promet's own, with all the forms that those can take.
    pub fn has_plain_input(&self) -> bool {
        self.templates.has_plain_input && self.hack() == Question::HACK
    }

    pub fn full_marks(&self) -> f64 {
        self.weights.iter().sum()
    }

    pub fn weight(&self, group: Group) -> f64 {
        self.weights[group as usize]
    }

    /// The weight of each group that is `present`, scaled so that they add up to full marks. If
    /// none of them has any weight, they count alike.
    pub fn weights_among(&self, present: impl Iterator<Item = Group>) -> Vec<(Group, f64)> {
        let present = BTreeSet::from_iter(present);
        let weight = |group| self.weight(group);
        let sum: f64 = present.iter().copied().map(weight).sum();
        let share = |group| match sum > 0.0 {
            true => weight(group) / sum,
            false => 1.0 / present.len() as f64,
        };
        let scaled = |&group: &Group| (group, self.full_marks() * share(group));
        present.iter().map(scaled).collect()
    }
}

//! The cases that a class is graded on.

use crate::course::Group;
use crate::judge::cases::{Plan, Profile};
use crate::judge::catalogue::Mistake;
use crate::judge::checksum::checksum;
use crate::judge::steps::{ScriptStyle, Syntax, TestInput};
use crate::judge::test_set::{SetError, StoredCase, TestSet, manifest};
use crate::maze::{Question, Task};
use rayon::prelude::*;
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A test set whose answers have passed an audit.
pub(super) struct Paper {
    pub cases: Vec<TestCase>,
    /// Cases of the same kind and course that owe nothing to the set's seed, so they can be shown.
    pub practice: Plan,
}

pub(super) struct TestCase {
    pub name: String,
    pub group: Group,
    pub input: TestInput,
    pub catches: Vec<Mistake>,
}

impl TestCase {
    /// Whether a plain solver is quick on it.
    pub fn is_small(&self) -> bool {
        let is_small =
            |task: &Task| task.maze().room_count() <= 600 && task.maze().model_count() <= 300;
        self.input.tasks.iter().all(is_small)
    }

    /// Whether all the faulty solvers together are quick on it.
    pub fn is_diagnostic(&self) -> bool {
        self.input.tasks.len() <= 2000 && self.is_small()
    }
}

/// The group of a case that no manifest lists: the one that it is filed under or named after.
fn group_by_place(case: &StoredCase) -> Option<Group> {
    let folder = case.input.parent().filter(|folder| {
        let above = folder.parent();
        above.is_some_and(|above| above.ends_with("data/secret"))
    });
    let filed = folder.and_then(|folder| Group::named(folder.file_name()?.to_str()?));
    filed.or_else(|| Group::named(case.name.split_once('-')?.0))
}

fn group_by_tasks(input: &TestInput) -> Group {
    let is_check = |task: &Task| task.question() == Question::Check;
    match input.tasks.iter().all(is_check) {
        true => Group::Check,
        false => Group::Hack,
    }
}

/// Nobody is graded by an answer that its certificate does not prove. The notes say what the audit
/// does not vouch for.
pub(super) fn load(oracle: &Path) -> Result<(Paper, Vec<String>), SetError> {
    let set = TestSet::read(oracle)?;
    if let Some(fault) = set.faults.into_iter().next() {
        return Err(fault);
    }
    let manifest = manifest::read(oracle)?.unwrap_or_default();
    let entries = manifest["cases"].as_array().into_iter().flatten();
    let entries: HashMap<PathBuf, &Value> = entries
        .filter_map(|entry| Some((oracle.join(entry["input"].as_str()?), entry)))
        .collect();
    let cases = set.cases.par_iter().map(|case| {
        let proved = case.recheck(&set.course)?;
        let input = TestInput::new(proved.text, proved.transcript);
        let entry = entries.get(&case.input);
        let group = match entry {
            Some(entry) => entry["group"].as_str().and_then(Group::named),
            None => group_by_place(case),
        };
        let catches = entry.and_then(|entry| entry["catches"].as_array());
        let names = catches.into_iter().flatten().filter_map(Value::as_str);
        Ok(TestCase {
            name: case.name.clone(),
            group: group.unwrap_or_else(|| group_by_tasks(&input)),
            input,
            catches: names.filter_map(Mistake::named).collect(),
        })
    });
    let cases = cases.collect::<Result<_, SetError>>()?;

    let is_plain = set.course.has_plain_input();
    let syntax = match is_plain && manifest["syntax"] == "numeric" {
        true => Syntax::Numeric,
        false => Syntax::Keywords,
    };
    let course = set.course;
    let mut practice = Plan::new(checksum(["practice"]), ScriptStyle { syntax, course });
    if is_plain && syntax == Syntax::Keywords && manifest["profile"] == "general" {
        practice.profile = Profile::General;
    }
    Ok((Paper { cases, practice }, set.notes))
}

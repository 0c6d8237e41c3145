//! Fills in Moodle's grading worksheet or Canvas's gradebook export.
//!
//! A row gets a grade only if exactly one hand-in is its student's, by an id or by the very name.
//! Moodle numbers its teams and its participants apart, so there the name must agree with the id.

mod layout;
mod names;

use super::report::Grade;
use super::spreadsheet::{CellSeparator, Spreadsheet, for_excel};
use crate::judge::handins::{Delivery, Platform, Student};
use crate::trusted::text::printable;
use layout::{GradebookLayout, cell, final_number, number};
use names::{as_in_file_name, caseless};
use std::collections::HashMap;

/// What Moodle says, in some languages, of a grade that is locked.
const LOCKED: [&str; 5] = ["No", "Non", "Nein", "Não", "Nee"];
/// What Canvas writes for a student who is excused, or who cannot see the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

pub(super) struct Gradebook {
    sheet: Spreadsheet,
    layout: GradebookLayout,
    /// For each row of the sheet, the place in the class of its student's hand-in.
    owners: Vec<Option<usize>>,
    /// Whether the hand-ins are Moodle's teams', whose ids are no participant's.
    is_by_teams: bool,
    /// Each hand-in that has a row's id but another name: its place in the class, and that row.
    misnamed: Vec<(usize, usize)>,
    /// Whether those get their rows all the same.
    trusts_ids: bool,
}

/// The rows that hold each key.
type Index = HashMap<String, Vec<usize>>;

impl Gradebook {
    /// `column` is the title of the one to fill, if the instructor has named it.
    pub fn read(bytes: &[u8], column: Option<&str>, class: &Delivery) -> Result<Gradebook, String> {
        if bytes.starts_with(b"PK\x03\x04") {
            return Err("it is a workbook; save it as CSV".into());
        }
        let sheet = Spreadsheet::read(bytes).map_err(|error| error.to_string())?;
        let layout = GradebookLayout::find(&sheet.rows, column)?;
        let mut gradebook = Gradebook {
            owners: vec![None; sheet.rows.len()],
            sheet,
            layout,
            is_by_teams: false,
            misnamed: Vec::new(),
            // Canvas's ids are its users' own, and a group's files bear the group's name.
            trusts_ids: class.platform == Platform::Canvas,
        };
        gradebook.find_owners(class);
        if gradebook.owners.iter().all(Option::is_none) {
            let mut reason =
                "none of its rows matches a hand-in; is it this assignment's?".to_owned();
            if let Some(&(place, row)) = gradebook.misnamed.first() {
                let [handin, row] = [&class.handins[place].name, &gradebook.name(row)];
                reason += &format!(" The hand-in of {handin} has the id of {row}");
            }
            return Err(reason);
        }
        Ok(gradebook)
    }

    fn students(&self) -> std::ops::Range<usize> {
        self.layout.first_student..self.sheet.rows.len()
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        cell(&self.sheet.rows[row], column)
    }

    fn id(&self, row: usize) -> &str {
        final_number(self.cell(row, self.layout.id)).unwrap_or_default()
    }

    fn name(&self, row: usize) -> String {
        let parts = self
            .layout
            .names
            .iter()
            .map(|&column| self.cell(row, column));
        printable(&parts.collect::<Vec<_>>().join(", "))
    }

    fn index<Keys: IntoIterator<Item = String>>(&self, keys: impl Fn(usize) -> Keys) -> Index {
        let mut index = Index::new();
        for row in self.students() {
            for key in keys(row).into_iter().filter(|key| !key.is_empty()) {
                let rows = index.entry(key).or_default();
                if rows.last() != Some(&row) {
                    rows.push(row);
                }
            }
        }
        index
    }

    fn find_owners(&mut self, class: &Delivery) {
        let by_id = self.index(|row| [self.id(row).into()]);
        let by_name = self.index(|row| [caseless(&self.name(row))]);
        let by_detail = self.index(|row| {
            let details = self.layout.details.iter();
            Vec::from_iter(details.map(|&column| caseless(self.cell(row, column))))
        });
        let by_team = self.teams(class);
        self.is_by_teams = by_team.is_some();
        let only = |index: &Index, key: Option<&String>| {
            let rows = index.get(&caseless(key?))?;
            (rows.len() == 1).then(|| rows.clone())
        };
        let rows_of = |student: &Student| {
            let Student { name, id, email } = student;
            if let Some(by_team) = &by_team {
                by_team.get(&as_in_file_name(name)).cloned()
            } else if class.platform == self.layout.platform && id.is_some() {
                only(&by_id, id.as_ref())
            } else if class.platform == Platform::Gradescope {
                match [id, email].map(|key| only(&by_detail, key.as_ref())) {
                    [Some(by_id), Some(by_email)] => (by_id == by_email).then_some(by_id),
                    [by_id, by_email] => by_id.or(by_email),
                }
            } else {
                only(&by_name, Some(name)).or_else(|| only(&by_detail, Some(name)))
            }
        };
        let mut claims = vec![Vec::new(); self.owners.len()];
        let mut misnamed = Vec::new();
        for (place, handin) in class.handins.iter().enumerate() {
            for row in rows_of(&handin.student).unwrap_or_default() {
                let is_misnamed =
                    !self.is_by_teams && !self.fits(row, &handin.student, class.platform);
                misnamed.extend(is_misnamed.then_some((place, row)));
                if !is_misnamed || self.trusts_ids {
                    claims[row].push(place);
                }
            }
        }
        self.misnamed = misnamed;
        let undisputed =
            |claims: &Vec<usize>| claims.first().copied().filter(|_| claims.len() == 1);
        self.owners = claims.iter().map(undisputed).collect();
    }

    /// Whether what `platform` says of `student` goes with the `row` that their id leads to.
    fn fits(&self, row: usize, student: &Student, platform: Platform) -> bool {
        let is_in_row = |email: &String| {
            let mut details = self.layout.details.iter();
            details.any(|&column| caseless(self.cell(row, column)) == caseless(email))
        };
        match platform {
            // Students may type their own numbers there.
            Platform::Gradescope => {
                student.email.iter().any(is_in_row) || names::agree(&student.name, &self.name(row))
            }
            _ if platform != self.layout.platform || student.id.is_none() => true,
            Platform::Canvas => names::resembles(&student.name, &self.name(row)),
            _ => self.bears(row, &student.name),
        }
    }

    /// Whether Moodle's export could call the student of `row` by `name`.
    fn bears(&self, row: usize, name: &str) -> bool {
        // In anonymous grading, everyone is called `Participant`.
        let participant = self
            .cell(row, self.layout.id)
            .trim_end_matches(self.id(row));
        // Older versions give each member a copy of the team's files, under `TEAM-NAME`.
        let after_team = name.match_indices('-').map(|(at, _)| &name[at + 1..]);
        after_team
            .chain([name])
            .any(|name| names::agree(name, &self.name(row)) || names::agree(name, participant))
    }

    /// Whether Moodle would give the feedback of the hand-in at `place` to someone else.
    pub fn is_misnamed(&self, place: usize) -> bool {
        self.misnamed.iter().any(|&(misnamed, _)| misnamed == place)
    }

    /// The members of each team, if a column of the worksheet holds the names of the hand-ins.
    fn teams(&self, class: &Delivery) -> Option<Index> {
        if class.platform != Platform::Moodle || self.layout.platform != Platform::Moodle {
            return None;
        }
        let by_id = self.index(|row| [self.id(row).into()]);
        let mut others = Vec::new();
        for Student { name, id, .. } in class.handins.iter().map(|handin| &handin.student) {
            let Some(id) = id else { continue };
            let mut rows = by_id.get(id).into_iter().flatten();
            if !rows.any(|&row| self.bears(row, name)) {
                others.push(as_in_file_name(name));
            }
        }
        let teams_in = |&column: &usize| {
            let team = |row: usize| self.cell(row, column);
            let mut teams = self.index(|row| [as_in_file_name(team(row))]);
            // File names do not tell `Lab 1/12` from `Lab 11/2`, so neither gets a hand-in.
            for rows in teams.values_mut() {
                if rows.iter().any(|&row| team(row) != team(rows[0])) {
                    rows.clear();
                }
            }
            teams
        };
        let mut candidates = self.layout.details.iter().map(teams_in);
        candidates.find(|teams| others.iter().any(|name| teams.contains_key(name)))
    }

    /// Each Moodle participant's name and id with their team's place in the class, if hand-ins are
    /// by teams.
    pub fn team_members(&self) -> Option<Vec<(Student, usize)>> {
        let member = |row: usize| {
            let student = Student {
                name: self.name(row),
                id: Some(self.id(row).into()),
                email: None,
            };
            Some((student, self.owners[row]?))
        };
        self.is_by_teams
            .then(|| self.students().filter_map(member).collect())
    }

    fn is_closed(&self, row: usize) -> bool {
        let changeable = self.layout.changeable.map(|column| self.cell(row, column));
        changeable.is_some_and(|answer| LOCKED.contains(&answer))
            || EXEMPT.contains(&self.cell(row, self.layout.grade))
    }

    /// The file with `grades` entered, which are in the class's order, and notes on the rest.
    pub fn fill(
        &self,
        grades: &[Grade],
        separator: Option<CellSeparator>,
    ) -> (String, Vec<String>) {
        let column = self.layout.grade;
        let mut rows = self.sheet.rows.clone();
        let mut has_row = vec![false; grades.len()];
        let [mut absent, mut untried, mut closed, mut replaced] = <[Vec<String>; 4]>::default();
        for row in self.students() {
            let Some(place) = self.owners[row] else {
                absent.push(self.name(row));
                continue;
            };
            has_row[place] = true;
            if !grades[place].was_tried() {
                untried.push(self.name(row));
            } else if self.is_closed(row) {
                closed.push(self.name(row));
            } else {
                let grade = self.layout.maximum.scale(grades[place].share());
                let earlier = self.cell(row, column);
                if !earlier.is_empty() && number(earlier) != number(&grade) {
                    replaced.push(self.name(row));
                }
                let cells = &mut rows[row];
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = grade;
            }
        }
        let rowless = grades.iter().zip(has_row).filter(|(_, has_row)| !has_row);
        let rowless = rowless.map(|(grade, _)| grade.name.clone()).collect();
        let misnamed = |&(place, row): &(usize, usize)| {
            format!("{} (the row of {})", grades[place].name, self.name(row))
        };
        let lists = [
            (
                match self.trusts_ids {
                    true => "these hand-ins are matched by id, but bear another name",
                    false => "these hand-ins have a row's id but another name, and do not go back",
                },
                self.misnamed.iter().map(misnamed).collect(),
            ),
            (
                "no single row of the gradebook matches these hand-ins",
                rowless,
            ),
            (
                "no single hand-in matches these rows, which stay as they were",
                absent,
            ),
            (
                "these rows stay as they were, since the hand-in was not graded",
                untried,
            ),
            (
                "these rows stay as they were, since they are locked or excused",
                closed,
            ),
            ("these rows had another grade", replaced),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let notes = lists.map(|(what, names)| format!("{what}: {}", names.join("; ")));
        let separator = separator.unwrap_or(self.sheet.separator);
        (
            for_excel(Spreadsheet { rows, separator }.text()),
            notes.collect(),
        )
    }
}

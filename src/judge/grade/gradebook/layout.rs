//! Where the students and their grades are in Moodle's worksheet and Canvas's export.

use crate::judge::handins::Platform;
use crate::trusted::text::printable;

/// The shape of a gradebook. Rows and columns are counted from 0, and row 0 is the header.
pub(super) struct GradebookLayout {
    pub platform: Platform,
    /// The first row that is a student's.
    pub first_student: usize,
    pub id: usize,
    /// The columns that make up a student's name.
    pub names: Vec<usize>,
    /// The columns that may hold an email address, a login, a student number or a team.
    pub details: Vec<usize>,
    pub grade: usize,
    pub maximum: Maximum,
    /// Moodle's "Grade can be changed".
    pub changeable: Option<usize>,
}

/// The maximum grade, and how the gradebook writes numbers.
pub(super) struct Maximum {
    value: f64,
    has_decimal_comma: bool,
}

impl Maximum {
    fn read(cell: &str) -> Option<Maximum> {
        let value = number(cell).filter(|value| *value > 0.0)?;
        let has_decimal_comma = cell.rfind(',') > cell.rfind('.');
        Some(Maximum {
            value,
            has_decimal_comma,
        })
    }

    /// The grade for a `share` of the marks, from 0 to 1.
    pub fn scale(&self, share: f64) -> String {
        // Rounding must not pass the maximum, which Moodle would refuse.
        let highest = (self.value * 100.0 + 1e-6).floor() / 100.0;
        let grade = format!("{:.2}", (self.value * share).min(highest));
        if self.has_decimal_comma {
            grade.replace('.', ",")
        } else {
            grade
        }
    }
}

/// Its last point or comma is the decimal one, and any other groups thousands.
pub(super) fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim();
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, ""));
    let whole = whole.replace(['.', ',', ' ', '\u{a0}', '\u{202f}'], "");
    let is_digits = whole
        .chars()
        .chain(fraction.chars())
        .all(|c| c.is_ascii_digit());
    format!("{whole}.{fraction}")
        .parse()
        .ok()
        .filter(|_| is_digits)
}

/// The number that ends `cell`, as in `Participant 7001`.
pub(super) fn final_number(cell: &str) -> Option<&str> {
    let cell = cell.trim();
    let start = cell.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    Some(&cell[start..]).filter(|digits| !digits.is_empty())
}

pub(super) fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

fn position(header: &[String], name: &str) -> Option<usize> {
    header
        .iter()
        .position(|title| title.trim().eq_ignore_ascii_case(name))
}

impl GradebookLayout {
    /// `chosen` is the title of the column to fill, if the instructor has named one.
    pub fn find(rows: &[Vec<String>], chosen: Option<&str>) -> Result<GradebookLayout, String> {
        let [header, students @ ..] = rows else {
            return Err("it is empty".into());
        };
        let is_points = |row: &Vec<String>| cell(row, 0).eq_ignore_ascii_case("Points Possible");
        let identifier = position(header, "Identifier").unwrap_or(0);
        let is_participant = |row: &Vec<String>| {
            let participant = cell(row, identifier);
            final_number(participant).is_some_and(|id| id != participant)
        };
        if let (Some(id), Some(points)) = (position(header, "ID"), rows.iter().position(is_points))
        {
            canvas(rows, id, points, chosen)
        } else if students.is_empty() {
            Err("it lists no student".into())
        } else if students.iter().all(is_participant) {
            moodle(header, students, identifier, chosen)
        } else {
            Err(
                "it is neither Moodle's grading worksheet, whose rows start like `Participant 7` \
                 right under the header, nor Canvas's export, which has a column `ID` and a row \
                 `Points Possible`"
                    .into(),
            )
        }
    }
}

/// The titles are in the teacher's language, but the grade always comes right before its maximum.
fn moodle(
    header: &[String],
    students: &[Vec<String>],
    id: usize,
    chosen: Option<&str>,
) -> Result<GradebookLayout, String> {
    let maximum_in = |column: usize| {
        let maximum = Maximum::read(cell(&students[0], column))?;
        let agrees = |row: &Vec<String>| number(cell(row, column)) == Some(maximum.value);
        students.iter().all(agrees).then_some(maximum)
    };
    let is_grade = |&column: &usize| {
        let fits = |row: &Vec<String>| {
            let is_blank_or_number =
                cell(row, column).is_empty() || number(cell(row, column)).is_some();
            let after = cell(row, column + 2);
            is_blank_or_number && !after.is_empty() && number(after).is_none()
        };
        maximum_in(column + 1).is_some() && students.iter().all(fits)
    };
    let grade = match chosen {
        Some(title) => position(header, title.trim()),
        None => position(header, "Grade").or_else(|| (2..header.len()).rev().find(is_grade)),
    };
    let grade = grade.ok_or(
        "no column of grades stands before a maximum in points; --column names it, \
         and a scale cannot be filled in",
    )?;
    let maximum_column = position(header, "Maximum Grade").unwrap_or(grade + 1);
    let maximum = maximum_in(maximum_column).ok_or_else(|| {
        let title = printable(cell(header, grade));
        format!("`{title}` is not followed by one maximum in points; a scale cannot be filled in")
    })?;
    let name = position(header, "Full name").unwrap_or(1);
    Ok(GradebookLayout {
        platform: Platform::Moodle,
        first_student: 1,
        id,
        names: vec![name],
        details: (0..grade)
            .filter(|column| ![id, name].contains(column))
            .collect(),
        grade,
        maximum,
        changeable: position(header, "Grade can be changed").or(Some(maximum_column + 1)),
    })
}

/// An assignment's title ends in its id, as in `Maze (4711)`.
fn canvas(
    rows: &[Vec<String>],
    id: usize,
    points: usize,
    chosen: Option<&str>,
) -> Result<GradebookLayout, String> {
    let header = &rows[0];
    let assignment = |column: usize| {
        let (name, id) = cell(header, column).strip_suffix(')')?.rsplit_once(" (")?;
        let has_points = number(cell(&rows[points], column)).is_some();
        (has_points && final_number(id) == Some(id)).then_some((column, name, id))
    };
    let assignments: Vec<_> = (id + 1..header.len()).filter_map(assignment).collect();
    let is_chosen = |&&(column, name, id): &&(usize, &str, &str)| {
        let titles = [cell(header, column), name, id];
        let names_it = |chosen: &str| {
            titles
                .iter()
                .any(|title| title.eq_ignore_ascii_case(chosen))
        };
        chosen.map(str::trim).is_none_or(names_it)
    };
    let matching: Vec<_> = assignments.iter().filter(is_chosen).collect();
    let [&(grade, ..)] = matching[..] else {
        let title =
            |&(column, ..): &(usize, _, _)| format!("`{}`", printable(cell(header, column)));
        let titles: Vec<String> = assignments.iter().map(title).collect();
        return Err(match titles.join(", ") {
            none if none.is_empty() => "it has no assignment with points".into(),
            titles => format!("--column must name one of its assignments: {titles}"),
        });
    };
    let maximum = Maximum::read(cell(&rows[points], grade));
    let is_detail = |&column: &usize| cell(header, column).ends_with(" ID");
    Ok(GradebookLayout {
        platform: Platform::Canvas,
        first_student: points + 1,
        id,
        names: (0..id).collect(),
        details: (id + 1..grade).filter(is_detail).collect(),
        grade,
        maximum: maximum.ok_or("the assignment is worth no points")?,
        changeable: None,
    })
}

//! Which cell of a row holds which value.

use super::cells::{CellSeparator, filled};
use super::client::{Client, FIELDS};
use super::rows::SplitLine;
use crate::trusted::text::counted;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;
const UNKNOWN: &str = "it is not known which column is which; the file needs a heading with Name, \
                       Surname, Phone and Age among its titles";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ColumnPlan {
    /// Where the name, the surname, the phone and the age stand, from 0.
    places: [usize; 4],
    /// How many cells a row has.
    width: usize,
    /// Whether the heading names other columns too.
    has_others: bool,
    /// Whether the rows differ in width. A spreadsheet's do not, so empty cells may then be
    /// padding that lines the columns up.
    is_ragged: bool,
    /// Whether nothing tells which column is which, so that no row can be read or written.
    is_unknown: bool,
}

impl Default for ColumnPlan {
    fn default() -> ColumnPlan {
        ColumnPlan {
            places: [0, 1, 2, 3],
            width: FIELDS.len(),
            has_others: false,
            is_ragged: true,
            is_unknown: false,
        }
    }
}

impl ColumnPlan {
    /// As the heading at the top of `section` has them, or else as most of its rows do.
    pub fn of(section: &[SplitLine], usual: CellSeparator) -> ColumnPlan {
        let body = section.iter().filter(|row| row.heading.is_none());
        let body = body.filter(|row| row.separator == usual);
        let rows: Vec<&[String]> = body.filter_map(SplitLine::full_cells).collect();
        match section.first().and_then(|top| top.heading.as_ref()) {
            None => ColumnPlan::without_heading(&rows, usual),
            // The first release read these by position, whatever stood above them.
            Some(Err(flaw)) if flaw.fits_usual_order && usual.is_blank() => {
                ColumnPlan::without_heading(&rows, usual)
            }
            Some(Err(_)) => ColumnPlan {
                is_unknown: true,
                ..ColumnPlan::default()
            },
            Some(Ok(heading)) if heading.separator == usual => ColumnPlan {
                places: heading.places,
                width: heading.width,
                has_others: heading.has_others,
                is_ragged: rows.iter().any(|row| row.len() != heading.width),
                is_unknown: false,
            },
            Some(Ok(heading)) => {
                let mut columns = ColumnPlan::commonest(&rows);
                columns.places = in_order_of(heading.places, &columns.places);
                columns
            }
        }
    }

    fn without_heading(rows: &[&[String]], usual: CellSeparator) -> ColumnPlan {
        // In a wider sheet, a row with four values is one that lacks some.
        let wider = rows.iter().filter(|row| filled(row).count() > FIELDS.len());
        ColumnPlan {
            is_unknown: usual != CellSeparator::Space && 2 * wider.count() > rows.len(),
            ..ColumnPlan::commonest(rows)
        }
    }

    fn commonest(rows: &[&[String]]) -> ColumnPlan {
        let mut patterns: BTreeMap<([usize; 4], usize), usize> = BTreeMap::new();
        for row in rows {
            if let Ok(places) = Vec::from_iter(filled(row)).try_into() {
                *patterns.entry((places, row.len())).or_default() += 1;
            }
        }
        match patterns.into_iter().min_by_key(|&(_, rows)| Reverse(rows)) {
            Some(((places, width), _)) => ColumnPlan {
                places,
                width,
                is_ragged: rows.iter().any(|row| row.len() != width),
                ..ColumnPlan::default()
            },
            None => ColumnPlan::default(),
        }
    }

    pub fn is_unknown(&self) -> bool {
        self.is_unknown
    }

    pub fn has_usual_order(&self) -> bool {
        self.places.is_sorted()
    }

    /// Whether the first column is none of the client's, but perhaps a row's number.
    pub fn starts_with_other(&self) -> bool {
        self.has_others && !self.places.contains(&0)
    }

    pub fn pick(&self, cells: &[String], separator: CellSeparator) -> Result<Client, String> {
        let found = filled(cells).count();
        if self.is_unknown && found >= FIELDS.len() {
            return Err(UNKNOWN.into());
        }
        let at = |places: [usize; 4]| {
            Client::new(places.map(|place| cells.get(place).map_or("", String::as_str)))
        };
        let is_known =
            |place| self.places.contains(&place) || (self.has_others && place < self.width);
        // A value too few shifts the others, so only a row that reaches the last can be trusted.
        let reaches_last = self.places.iter().all(|&place| place < cells.len());
        let (client, has_gap) = if reaches_last && filled(cells).all(is_known) {
            (at(self.places), has_gap(&self.places))
        } else if found != FIELDS.len() || self.has_others {
            return Err(self.miscount(found, separator));
        } else if self.is_ragged {
            let places = in_order_of(self.places, &Vec::from_iter(filled(cells)));
            (at(places), has_gap(&places))
        } else {
            return Err("an empty cell puts the values in other columns than usual".into());
        };
        client.check()?;
        if has_gap && !self.has_others && !client.is_unmistakable() {
            return Err("an empty cell leaves it unclear which value is which".into());
        }
        if self.has_others && cells.len() < self.width && !client.is_unmistakable() {
            return Err(self.miscount(found, separator));
        }
        Ok(client)
    }

    fn miscount(&self, found: usize, separator: CellSeparator) -> String {
        let values = counted(found, "value");
        if self.has_others {
            let width = self.width;
            return format!("expected the heading's {width} columns, found {values}");
        }
        let problem = format!("expected name, surname, phone and age, found {values}");
        if found > FIELDS.len() {
            return format!("{problem}; {}", separator.advice());
        }
        problem
    }

    /// The cells of a new row.
    pub fn spread<'a>(&self, client: &'a Client) -> Result<Vec<&'a str>, String> {
        if self.is_unknown {
            return Err(UNKNOWN.into());
        }
        let mut cells = vec![""; self.width.min(MOST_COLUMNS)];
        for (place, value) in self.places.into_iter().zip(client.values()) {
            *cells
                .get_mut(place)
                .ok_or("the table has too many columns")? = value;
        }
        Ok(cells)
    }
}

/// Whether other cells lie between these.
fn has_gap(places: &[usize; 4]) -> bool {
    let mut places = *places;
    places.sort_unstable();
    places[3] - places[0] >= places.len()
}

/// Four ascending places, dealt out to the fields in the order that `model` has them in.
fn in_order_of(model: [usize; 4], ascending: &[usize]) -> [usize; 4] {
    let rank = |place| model.iter().filter(|&&other| other < place).count();
    model.map(|place| ascending[rank(place)])
}

//! Lines in the form that a page unpacks quickest.

use super::{ClientsLine, Meaning};
use serde::Serialize;
use std::collections::HashMap;

/// A line's text, its client's values, and the place of its note.
type PackedLine<'a> = (&'a str, Option<[&'a str; 4]>, Option<usize>);

#[derive(Serialize)]
pub(in crate::workbench) struct PackedLines<'a> {
    rows: Vec<PackedLine<'a>>,
    /// Problems and doubts, each only once, since thousands of lines may share one.
    notes: Vec<&'a str>,
}

impl PackedLines<'_> {
    pub fn of(lines: &[ClientsLine]) -> PackedLines<'_> {
        let mut notes = Vec::new();
        let mut places = HashMap::new();
        let mut place_of = |note| {
            *places.entry(note).or_insert_with(|| {
                notes.push(note);
                notes.len() - 1
            })
        };
        let rows = Vec::from_iter(lines.iter().map(|line| {
            let (client, note) = match &line.meaning {
                Meaning::Client(client) => (client.as_ref(), line.doubt.as_deref()),
                Meaning::Problem(problem) => (None, Some(problem.as_str())),
            };
            let values = client.map(|client| client.values());
            (line.text.as_str(), values, note.map(&mut place_of))
        }));
        PackedLines { rows, notes }
    }
}

//! Lines in the form that a page unpacks quickest.

use super::{ClientsLine, Meaning};
use serde::Serialize;
use std::collections::HashMap;

/// But for `notes`, each list has an entry for every line.
#[derive(Default, Serialize)]
pub(in crate::workbench) struct PackedLines<'a> {
    texts: Vec<&'a str>,
    /// The values between tabs, which no value holds; empty for a line without a client.
    clients: Vec<String>,
    /// Where the line's note stands in `notes`, from 1; 0 if it has none.
    noted: Vec<usize>,
    /// Problems and doubts, each only once, since thousands of lines may share one.
    notes: Vec<&'a str>,
}

impl PackedLines<'_> {
    pub fn of(lines: &[ClientsLine]) -> PackedLines<'_> {
        let mut packed = PackedLines::default();
        let mut numbers = HashMap::new();
        for line in lines {
            let (client, note) = match &line.meaning {
                Meaning::Client(client) => (client.as_ref(), line.doubt.as_deref()),
                Meaning::Problem(problem) => (None, Some(problem.as_str())),
            };
            let number = note.map_or(0, |note| {
                *numbers.entry(note).or_insert_with(|| {
                    packed.notes.push(note);
                    packed.notes.len()
                })
            });
            let values = client.map(|client| client.values().join("\t"));
            packed.texts.push(&line.text);
            packed.clients.push(values.unwrap_or_default());
            packed.noted.push(number);
        }
        packed
    }
}

//! The steps of a search, as a certificate has them. A search for the answer alone writes nothing.

use crate::maze::sat::{MAX_EVIDENCE, Unfinished};
use crate::trusted::logic::Lit;
use std::fmt::Write;

pub(super) struct Log(Option<String>);

impl Log {
    pub fn none() -> Log {
        Log(None)
    }

    pub fn text() -> Log {
        Log(Some(String::new()))
    }

    /// An empty log of the same kind.
    pub fn another(&self) -> Log {
        Log(self.0.as_ref().map(|_| String::new()))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn as_str(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn truncate(&mut self, length: usize) {
        if let Some(text) = &mut self.0 {
            text.truncate(length);
        }
    }

    pub fn append(&mut self, steps: &str) {
        if let Some(text) = &mut self.0 {
            text.push_str(steps);
        }
    }

    pub fn check_size(&self) -> Result<(), Unfinished> {
        if self.as_str().len() > MAX_EVIDENCE {
            return Err(Unfinished::TooLarge);
        }
        Ok(())
    }

    pub fn split(&mut self, guard: Lit) {
        if let Some(text) = &mut self.0 {
            let _ = writeln!(text, "if {guard}");
        }
    }

    /// `weights` pairs row numbers, ascending, with their weights.
    pub fn bound(&mut self, scale: u32, weights: impl IntoIterator<Item = (u32, u32)>) {
        if let Some(text) = &mut self.0 {
            write_sum(text, "bound", scale, weights);
            text.push('\n');
        }
    }

    pub fn fix(
        &mut self,
        scale: u32,
        weights: impl IntoIterator<Item = (u32, u32)>,
        guards: impl IntoIterator<Item = Lit>,
    ) {
        if let Some(text) = &mut self.0 {
            write_sum(text, "fix", scale, weights);
            for guard in guards {
                let _ = write!(text, " {guard}");
            }
            text.push_str(" 0\n");
        }
    }
}

fn write_sum(
    text: &mut String,
    step: &str,
    scale: u32,
    weights: impl IntoIterator<Item = (u32, u32)>,
) {
    text.push_str(step);
    push_number(text, scale);
    for (row, weight) in weights {
        push_number(text, row);
        push_number(text, weight);
    }
    text.push_str(" 0");
}

/// A proof has millions of short numbers, on which `write!` spends most of its time setting up.
fn push_number(text: &mut String, number: u32) {
    text.push(' ');
    text.push_str(itoa::Buffer::new().format(number));
}

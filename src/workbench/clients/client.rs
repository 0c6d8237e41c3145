//! One client, and what its values may be.

use crate::trusted::text::quoted;
use serde::{Deserialize, Serialize};

pub(super) const FIELDS: [&str; 4] = ["name", "surname", "phone", "age"];
const OLDEST: u8 = 150;
const DIGITS_OF_A_REAL_PHONE: usize = 5;

/// Every value is kept as it was written, so a phone keeps its zeros and its plus sign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::workbench) struct Client {
    name: String,
    surname: String,
    phone: String,
    age: String,
}

impl Client {
    /// Unchecked. A spreadsheet may show the age `41` as `41.00` or `41,0`.
    pub(super) fn new([name, surname, phone, age]: [&str; 4]) -> Client {
        let whole_age = match age.split_once(['.', ',']) {
            Some((whole, zeros)) if !whole.is_empty() && matches!(zeros, "0" | "00") => whole,
            _ => age,
        };
        Client {
            name: name.into(),
            surname: surname.into(),
            phone: phone.into(),
            age: whole_age.into(),
        }
    }

    pub(super) fn values(&self) -> [&str; 4] {
        [&self.name, &self.surname, &self.phone, &self.age]
    }

    pub(super) fn check(&self) -> Result<(), String> {
        for (field, value) in FIELDS.into_iter().zip(self.values()) {
            if value.trim().is_empty() {
                return Err(format!("the {field} is empty"));
            }
            if value.contains(char::is_control) {
                return Err(format!("the {field} holds a control character"));
            }
        }
        if !self.phone.contains(|c: char| c.is_ascii_digit()) {
            let phone = quoted(&self.phone);
            return Err(format!("expected a phone number, found {phone}"));
        }
        if is_scientific(&self.phone) {
            return Err(format!(
                "a spreadsheet has shortened the phone to {}; format its column as text",
                quoted(&self.phone)
            ));
        }
        if self.age.starts_with('+') || !self.age.parse().is_ok_and(|age: u8| age <= OLDEST) {
            let age = quoted(&self.age);
            return Err(format!("expected an age from 0 to {OLDEST}, found {age}"));
        }
        Ok(())
    }

    /// Quotes do not stop a spreadsheet from running a formula, so none is written.
    pub(super) fn check_for_spreadsheets(&self) -> Result<(), String> {
        let is_dialled = |c: char| c.is_ascii_digit() || c == ' ';
        for (field, value) in FIELDS.into_iter().zip(self.values()) {
            let value = value.trim_start();
            let advice = match value.strip_prefix('+') {
                Some(number) if number.chars().all(is_dialled) => continue,
                Some(_) => "; after a `+`, write only digits and spaces",
                None if value.starts_with(['=', '@', '-']) => "",
                None => continue,
            };
            return Err(format!(
                "a spreadsheet would take the {field} for a formula{advice}"
            ));
        }
        Ok(())
    }

    /// Whether the values could not well belong in the columns beside their own.
    pub(super) fn is_unmistakable(&self) -> bool {
        let digits = self.phone.chars().filter(char::is_ascii_digit).count();
        self.has_lettered_surname() && digits >= DIGITS_OF_A_REAL_PHONE
    }

    pub(super) fn has_lettered_surname(&self) -> bool {
        self.surname.contains(char::is_alphabetic)
    }
}

/// Such as `3.46E+10`.
fn is_scientific(text: &str) -> bool {
    let is_number = || text.replace(',', ".").parse::<f64>().is_ok();
    (text.contains("E+") || text.contains("e+")) && is_number()
}

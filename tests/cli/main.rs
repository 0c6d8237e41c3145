//! The `promet` binary, used as a person or a script would. One test program keeps linking short.
#![cfg(feature = "solver")]

mod manual;
mod queens;
#[cfg(feature = "mines")]
mod mines;
mod support;

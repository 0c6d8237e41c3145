//! The `promet` binary, used as a person or a script would. One test program keeps linking short.
#![cfg(feature = "solver")]

mod draw;
mod generate;
mod manual;
#[cfg(feature = "mines")]
mod mines;
mod queens;
mod support;
mod verify;

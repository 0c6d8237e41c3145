//! The `promet` binary, used as a person or a script would. One test program keeps linking short.
#![cfg(feature = "solver")]

mod generate;
mod manual;
mod support;
mod verify;

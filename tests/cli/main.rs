//! The `promet` binary, used as a person or a script would. One test program keeps linking short.
#![cfg(feature = "solver")]

mod analyse;
mod audit;
mod convert;
mod course;
mod docs;
mod draw;
mod encode;
mod exports;
mod generate;
mod grade;
mod handins;
mod lab;
mod manual;
mod marks;
#[cfg(feature = "mines")]
mod mines;
mod oracle;
mod outside;
mod proof;
mod queens;
#[cfg(all(feature = "workbench", unix))]
mod serve;
mod solve;
mod stress;
mod support;
mod test_sets;
#[path = "../truth/mod.rs"]
mod truth;
mod verified;
mod verify;

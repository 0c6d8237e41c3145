//! Turns a hand-in into the program that is its answer.

mod audition;
mod blueprint;
mod built;
mod c;
mod code;
mod data;
mod environment;
mod include;
mod java;
mod languages;
mod paths;
mod python;
mod readable;
mod survey;
mod text;
mod tools;
mod workshop;

pub(crate) use audition::{Audition, Finalist, SAMPLES, Showing, ambiguous};
pub(crate) use built::{Built, Unbuilt};
pub(crate) use languages::Toolchain;
pub(crate) use workshop::{BuildRules, Workshop};

//! Everything beyond the rules and the audit: the robots, and timing, storing and comparing their runs.

mod bound;
mod compare;
mod deduce;
mod enumerate;
mod play;
mod prove;
mod run;
mod search;
mod steer;
mod store;
mod tour;
mod verify;

pub(crate) use compare::{Comparison, MOST_FIELDS, compare};
pub(crate) use play::{Play, PlayError, Player, Robot, Setup};
pub(crate) use prove::{formula, prove};
pub(crate) use run::{Explosion, Run};
pub(crate) use store::{Filter, Store, StoreError};
pub(crate) use tour::Shortest;
pub(crate) use verify::{Verdict, verify};

#[cfg(test)]
mod tests;

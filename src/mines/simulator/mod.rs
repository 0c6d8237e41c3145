//! Everything beyond the rules and the audit: the robots, and timing, storing and comparing their
//! runs.

mod bound;
mod claim;
mod compare;
mod deduce;
mod enumerate;
mod error;
mod formula;
mod play;
mod prove;
mod route;
mod run;
mod search;
mod setup;
mod steer;
mod store;
mod tour;
mod verify;

pub(crate) use claim::RunClaim;
pub(crate) use compare::{Comparison, MOST_FIELDS, compare};
pub(crate) use deduce::CrossChecks;
pub(crate) use error::PlayError;
pub(crate) use formula::formula;
pub(crate) use play::Play;
pub(crate) use prove::prove;
pub(crate) use route::Shortest;
pub(crate) use run::{Explosion, Run};
pub(crate) use setup::{Player, Robot, Setup};
#[cfg(all(unix, feature = "workbench"))]
pub(crate) use store::page::Listed;
pub(crate) use store::{Filter, Store, StoreError};
pub(crate) use verify::{ValidRun, verify};

#[cfg(test)]
mod tests;

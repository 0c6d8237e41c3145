//! The names of the methods that can choose an answer.

use std::fmt;

/// A method that reached an answer. It displays as its name in `promet solve --json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A SAT solver.
    Sat,
    /// The reference search.
    Bfs,
    /// One pass over a large tree, in the SAT solver's place.
    Tree,
    /// Branch and bound over the cuts, in the SAT solver's place.
    BranchAndBound,
    /// In an analysis, the direct search that picks the rooms of `why` in a large maze.
    Sweep,
    /// In an analysis, branch and cut over routes, which finds a seal beside the SAT solver.
    BranchAndCut,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Method::Sat => "sat",
            Method::Bfs => "bfs",
            Method::Tree => "tree",
            Method::BranchAndBound => "branch-and-bound",
            Method::Sweep => "sweep",
            Method::BranchAndCut => "branch-and-cut",
        })
    }
}

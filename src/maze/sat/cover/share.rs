//! Shares a long search among the cores.
//!
//! The top of the tree is searched here, and each small part below it becomes a job. The parts do
//! not depend on the number of cores or on timing, so neither does a proof.

use super::branch::{CoverSearch, Job};
use super::log::Log;
use super::node::Node;
use crate::effort::SharedMeter;
use crate::engines::side_by_side;
use crate::maze::sat::{MAX_EVIDENCE, Unfinished};
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What ends all jobs.
enum JobEnd {
    Hack(Vec<u32>),
    Failed(Unfinished),
}

/// Some hack of at most `most` flips.
pub(super) fn within(
    search: &mut CoverSearch,
    most: usize,
) -> Result<Option<Vec<u32>>, Unfinished> {
    let root = search.root.clone();
    below(search, &root, most)
}

/// As [`CoverSearch::below`]. Which hack it returns may depend on timing.
pub(super) fn below(
    search: &mut CoverSearch,
    parent: &Node,
    most: usize,
) -> Result<Option<Vec<u32>>, Unfinished> {
    // A search that finds rows as it goes needs them all in one place.
    if !search.rows.is_exact {
        return search.below(parent, most, None);
    }
    let meter = search.meter;
    let fixed = search.case.fixed().len();
    let start = search.log.as_str().len();
    // Most searches are too short to share. The others lose these steps.
    let alone = search.tuning.first_try.saturating_mul(2);
    if let Some(hack) = meter.attempt(alone, || search.below(parent, most, None))? {
        return Ok(hack);
    }
    search.case.undo(fixed);
    search.log.truncate(start);

    let mut jobs = Vec::new();
    if let Some(hack) = search.below(parent, most, Some(&mut jobs))? {
        return Ok(Some(hack));
    }
    match meter.share(|shared| run(search, &jobs, parent, most, shared))? {
        Ok(logs) => {
            splice(&mut search.log, start, &jobs, &logs);
            Ok(None)
        }
        Err(JobEnd::Hack(hack)) => Ok(Some(hack)),
        Err(JobEnd::Failed(failure)) => Err(failure),
    }
}

fn run(
    search: &CoverSearch,
    jobs: &[Job],
    parent: &Node,
    most: usize,
    shared: &SharedMeter,
) -> Result<Vec<Log>, JobEnd> {
    let CoverSearch {
        task,
        rows,
        log,
        tuning,
        ..
    } = search;
    let written = AtomicUsize::new(log.as_str().len());
    let run_one = |job: &Job| {
        shared.run(|meter| {
            let mut part =
                CoverSearch::new(task, Cow::Borrowed(rows), log.another(), *tuning, meter);
            for &guard in &job.fixed {
                part.case.fix(guard);
            }
            if let Some(hack) = part.below(parent, most, None).map_err(JobEnd::Failed)? {
                return Err(JobEnd::Hack(hack));
            }
            let size = part.log.as_str().len();
            if written.fetch_add(size, Ordering::Relaxed) + size > MAX_EVIDENCE {
                return Err(JobEnd::Failed(Unfinished::TooLarge));
            }
            Ok(part.log)
        })
    };
    // If this thread belongs to a pool, waiting there could make it take on some other long task.
    side_by_side(
        || (),
        || jobs.par_iter().with_max_len(1).map(run_one).collect(),
    )
    .1
}

/// Puts each job's steps in their place among those written since `start`.
fn splice(log: &mut Log, start: usize, jobs: &[Job], logs: &[Log]) {
    let top = log.as_str()[start..].to_owned();
    log.truncate(start);
    let mut done = 0;
    for (job, steps) in jobs.iter().zip(logs) {
        log.append(&top[done..job.place - start]);
        log.append(steps.as_str());
        done = job.place - start;
    }
    log.append(&top[done..]);
}

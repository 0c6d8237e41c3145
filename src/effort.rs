//! Stopping long work: on request, at a deadline, or past a work budget.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Steps between two looks at the clock and the flags.
const STEPS_PER_LOOK: u64 = 1 << 13;

/// Stops work from another thread or at a deadline. Clones share one signal.
///
/// ```
/// let cancel = promet::Cancel::after(std::time::Duration::from_secs(3600));
/// assert!(!cancel.is_cancelled());
/// cancel.clone().cancel();
/// assert!(cancel.is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// A signal that is raised only by [`Cancel::cancel`].
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// A signal that also raises itself once `limit` has passed from now.
    pub fn after(limit: Duration) -> Cancel {
        Cancel {
            deadline: Instant::now().checked_add(limit),
            ..Cancel::default()
        }
    }

    /// Raises the signal.
    pub fn cancel(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been raised.
    pub fn is_cancelled(&self) -> bool {
        self.requested.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// The work was stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Counts one thread's work in steps, each about as costly as visiting a room.
pub(crate) struct Meter {
    limits: Allowance,
    spent: Cell<u64>,
    next_look: Cell<u64>,
    /// Where the allowance of [`Meter::attempt`] ends.
    ceiling: Cell<u64>,
}

#[derive(Clone)]
struct Allowance {
    cancel: Cancel,
    /// Past this many steps, the work stops as soon as a rival has raised the signal.
    budget: Option<(u64, Cancel)>,
    /// In a race, the steps of the quickest to have finished.
    record: Option<Arc<AtomicU64>>,
}

impl Meter {
    pub fn new(cancel: &Cancel) -> Meter {
        let limits = Allowance {
            cancel: cancel.clone(),
            budget: None,
            record: None,
        };
        Meter::resume(limits, 0, u64::MAX)
    }

    /// A meter that also stops once it is past `steps` and `rival_done` is raised.
    pub fn with_budget(cancel: &Cancel, steps: u64, rival_done: &Cancel) -> Meter {
        let mut meter = Meter::new(cancel);
        meter.limits.budget = Some((steps, rival_done.clone()));
        meter
    }

    /// A meter that also stops once it is past `record`.
    pub fn racing(cancel: &Cancel, record: &Arc<AtomicU64>) -> Meter {
        let mut meter = Meter::new(cancel);
        meter.limits.record = Some(Arc::clone(record));
        meter
    }

    fn resume(limits: Allowance, spent: u64, ceiling: u64) -> Meter {
        Meter {
            limits,
            spent: Cell::new(spent),
            next_look: Cell::new(0),
            ceiling: Cell::new(ceiling),
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Stopped> {
        self.spent.set(self.spent() + steps as u64);
        if self.spent() < self.next_look.get() {
            Ok(())
        } else {
            self.look()
        }
    }

    /// Runs `work`, and returns `None` if it fails for having taken over `steps`. Attempts nest.
    pub fn attempt<T, E: From<Stopped>>(
        &self,
        steps: u64,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        let end = self.spent().saturating_add(steps);
        let outer = self.ceiling.replace(end.min(self.ceiling.get()));
        self.next_look.set(0);
        let result = work();
        self.ceiling.set(outer);
        if result.is_err() && self.spent() > end {
            self.look()?;
            return Ok(None);
        }
        result.map(Some)
    }

    /// Runs `work`, which may share jobs among threads, and counts the steps of them all. Whether
    /// they overrun an attempt does not depend on timing, and neither does the count if they do.
    pub fn share<T>(&self, work: impl FnOnce(&SharedMeter) -> T) -> Result<T, Stopped> {
        let shared = SharedMeter {
            limits: self.limits.clone(),
            spent: AtomicU64::new(self.spent()),
            ceiling: self.ceiling.get(),
        };
        let result = work(&shared);
        let overrun = self.ceiling.get().saturating_add(1);
        self.spent.set(shared.spent.into_inner().min(overrun));
        self.look()?;
        Ok(result)
    }

    fn look(&self) -> Result<(), Stopped> {
        let Allowance {
            cancel,
            budget,
            record,
        } = &self.limits;
        let spent = self.spent();
        let is_overrun = |(steps, done): &(u64, Cancel)| spent > *steps && done.is_cancelled();
        let is_beaten = |record: &Arc<AtomicU64>| spent > record.load(Ordering::Relaxed);
        if spent > self.ceiling.get()
            || cancel.is_cancelled()
            || budget.as_ref().is_some_and(is_overrun)
            || record.as_ref().is_some_and(is_beaten)
        {
            return Err(Stopped);
        }
        self.next_look
            .set((spent + STEPS_PER_LOOK).min(self.ceiling.get()));
        Ok(())
    }
}

/// A meter that several threads draw on.
pub(crate) struct SharedMeter {
    limits: Allowance,
    spent: AtomicU64,
    ceiling: u64,
}

impl SharedMeter {
    /// Runs `job` under a meter that starts at the steps of the jobs finished so far.
    pub fn run<T>(&self, job: impl FnOnce(&Meter) -> T) -> T {
        let start = self.spent.load(Ordering::Relaxed);
        let meter = Meter::resume(self.limits.clone(), start, self.ceiling);
        let result = job(&meter);
        self.spent
            .fetch_add(meter.spent() - start, Ordering::Relaxed);
        result
    }
}

//! What long work has found out so far, for another thread to show.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A report that workers update and a watcher reads. Clones share one report.
#[derive(Debug, Default)]
pub(crate) struct Progress<T>(Arc<Mutex<T>>);

impl<T> Progress<T> {
    pub(crate) fn set(&self, report: T) {
        *self.lock() = report;
    }

    pub(crate) fn update(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.lock());
    }

    pub(crate) fn get(&self) -> T
    where
        T: Clone,
    {
        self.lock().clone()
    }

    /// A report is only ever shown, so one that a panic left half changed does no harm.
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for Progress<T> {
    fn clone(&self) -> Self {
        Progress(Arc::clone(&self.0))
    }
}

impl<T: fmt::Display> fmt::Display for Progress<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lock().fmt(f)
    }
}

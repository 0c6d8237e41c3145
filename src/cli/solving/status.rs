//! A status line on standard error during long work: on a terminal only, and never for short work.

use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long the terminal must have been quiet before the line appears.
const PATIENCE: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(120);

/// Shows the line until it is dropped.
pub(in crate::cli) struct StatusLine(Option<Ticker>);

struct Ticker {
    spinner: Arc<Mutex<Spinner>>,
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

struct Spinner {
    bar: Option<ProgressBar>,
    quiet_since: Instant,
}

impl StatusLine {
    /// `status` is polled for the text of the line. While it gives `None`, nothing is shown.
    pub fn start(status: impl Fn() -> Option<String> + Send + 'static) -> StatusLine {
        StatusLine(io::stderr().is_terminal().then(|| Ticker::start(status)))
    }

    /// A line that follows `progress`.
    pub fn showing(progress: &(impl Display + Clone + Send + 'static)) -> StatusLine {
        let progress = progress.clone();
        StatusLine::start(move || Some(progress.to_string()))
    }

    /// Runs `print` with the line out of its way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(ticker) if io::stdout().is_terminal() => {
                let mut spinner = lock(&ticker.spinner);
                spinner.hide();
                print()
            }
            _ => print(),
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if let Some(Ticker { stop, thread, .. }) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Ticker {
    fn start(status: impl Fn() -> Option<String> + Send + 'static) -> Ticker {
        let started = Instant::now();
        let spinner = Arc::new(Mutex::new(Spinner {
            bar: None,
            quiet_since: started,
        }));
        let shared = Arc::clone(&spinner);
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let seconds = started.elapsed().as_secs();
                match status() {
                    Some(status) => lock(&shared).show(format!("{seconds} s: {status}")),
                    None => lock(&shared).hide(),
                }
            }
            lock(&shared).hide();
        });
        Ticker {
            spinner,
            stop,
            thread,
        }
    }
}

impl Spinner {
    fn show(&mut self, status: String) {
        if self.quiet_since.elapsed() < PATIENCE {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
        });
        bar.set_message(status);
        bar.tick();
    }

    fn hide(&mut self) {
        self.quiet_since = Instant::now();
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

fn lock(spinner: &Mutex<Spinner>) -> MutexGuard<'_, Spinner> {
    spinner.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Waiting for input no longer than the time limit. A blocked read cannot be interrupted, so it is
//! left on a thread of its own.

use super::streams::{self, Source};
use crate::{Cancel, ReadError};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);

/// An input whose reads fail with [`io::ErrorKind::TimedOut`] once the time is up.
pub(in crate::cli) struct TimedInput {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    cancel: Cancel,
}

impl TimedInput {
    /// Opening a named pipe can block too, so a failure to open comes from the first read.
    pub fn open(path: &Path, cancel: &Cancel) -> TimedInput {
        let path = path.to_owned();
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::spawn(move || {
            if let Err(error) = forward(&path, &sender) {
                let _ = sender.send(Err(error));
            }
        });
        TimedInput {
            chunks,
            chunk: Cursor::default(),
            cancel: cancel.clone(),
        }
    }
}

fn forward(path: &Path, sender: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let mut source: Source = if streams::is_standard(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = match source.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        if length == 0 || sender.send(Ok(buffer[..length].to_vec())).is_err() {
            return Ok(());
        }
    }
}

impl Read for TimedInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            if self.cancel.is_cancelled() {
                return Err(io::ErrorKind::TimedOut.into());
            }
            match self.chunks.recv_timeout(TICK) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}

/// The failure of a command whose time ran out on the input at `path`.
pub(in crate::cli) fn expired(path: &Path) -> super::Failure {
    super::Failure::TimeLimit(format!(
        "the time limit ran out while reading {}",
        streams::name(path)
    ))
}

/// The failure to read `path`, which may be that the time ran out.
pub(super) fn unreadable(path: &Path, error: ReadError, cancel: &Cancel) -> super::Failure {
    match error {
        ReadError::Io(_) if cancel.is_cancelled() => expired(path),
        _ => super::Failure::reading(&streams::name(path), error),
    }
}

//! One loop drains both of a program's pipes and watches its limits, and never blocks.
//!
//! The run ends when the program does, not when its pipes close, since a child of its own may hold
//! them open. It is reaped only after its group has been killed, so the group's id is still its
//! own.

use super::clock::{Clock, Overrun};
use super::usage::Usage;
use super::{Execution, Mishap, Program, RunLimits};
use crate::Cancel;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{
    Pid, Resource, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit, waitid,
};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// The longest wait for output, and the wait once only the exit is awaited.
const TICK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 5_000_000,
};
const SHORT_TICK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 200_000,
};
/// The time between looks at what the program has used.
const LOOK_INTERVAL: Duration = Duration::from_millis(25);
/// Bytes kept from each end of standard error.
const KEPT: usize = 1 << 12;
/// Bytes taken from a pipe in one turn, which is all that a pipe can hold.
const TURN: usize = 1 << 20;

/// `None` if `cancel` was raised.
pub(super) fn run(
    program: &Program,
    input: &[u8],
    limits: RunLimits,
    cancel: &Cancel,
) -> io::Result<Option<Execution>> {
    let mut outcome = run_once(program, input, limits, cancel)?;
    if let Some((_, Some(Overrun::Suspected))) = outcome {
        outcome = run_once(program, input, limits, cancel)?;
    }
    Ok(outcome.map(|(run, _)| run))
}

fn run_once(
    program: &Program,
    input: &[u8],
    limits: RunLimits,
    cancel: &Cancel,
) -> io::Result<Option<(Execution, Option<Overrun>)>> {
    let mut group = ProcessGroup {
        leader: spawn(program, input)?,
        status: None,
    };
    let mut output = Pipe::new(group.leader.stdout.take())?;
    let mut errors = Pipe::new(group.leader.stderr.take())?;
    let started = Instant::now();
    let mut next_look = LOOK_INTERVAL;
    let mut clock = Clock::default();
    let mut overrun = None;
    let mishap = loop {
        // Asked before the pipes are drained, so that its last words are not lost.
        let has_ended = group.has_ended()?;
        output.drain()?;
        errors.drain()?;
        errors.keep_only_ends();
        if cancel.is_cancelled() {
            return Ok(None);
        }
        if output.bytes.len() > limits.output {
            break Some(Mishap::Flood(limits.output));
        }
        if has_ended {
            let status = group.end()?;
            break (!status.success()).then_some(Mishap::Crash(status));
        }
        let elapsed = started.elapsed();
        if elapsed >= next_look {
            next_look = elapsed + LOOK_INTERVAL;
            let usage = Usage::of(group.leader.id());
            if usage.resident > limits.memory {
                break Some(Mishap::Memory(limits.memory));
            }
            overrun = clock.look(elapsed, usage, limits.time);
            if overrun.is_some() {
                break Some(Mishap::TimeOut(limits.time));
            }
        }
        await_output([&output, &errors])?;
    };
    let run = Execution {
        mishap,
        output: output.bytes,
        errors: errors.bytes,
        elapsed: started.elapsed(),
    };
    Ok(Some((run, overrun)))
}

/// Gives the programs that start from now on a stack of at least `least` bytes, if the system
/// allows. Returns what they get, unless that has no limit.
pub(crate) fn secure_stack(least: u64) -> Option<u64> {
    let mut limits = getrlimit(Resource::Stack);
    if limits.current.is_some_and(|current| current < least) {
        limits.current = Some(limits.maximum.map_or(least, |most| most.min(least)));
        let _ = setrlimit(Resource::Stack, limits);
    }
    getrlimit(Resource::Stack).current
}

fn spawn(program: &Program, input: &[u8]) -> io::Result<Child> {
    let mut command = Command::new(&program.words[0]);
    command
        .args(&program.words[1..])
        .process_group(0)
        .stdin(input_file(program, input)?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if let Some(folder) = &program.folder {
        command.current_dir(folder);
    }
    if let Some(environment) = &program.environment {
        command.env_clear().envs(environment);
    }
    patiently(|| command.spawn())
}

/// A file that we have just written stays busy while another thread's child has yet to exec.
pub(super) fn patiently<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..100 {
        match start() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
    start()
}

/// Online judges give a file, so fast readers measure and map their input. It lies in the
/// program's own folder, where a confined program may open it again as `/dev/stdin`.
fn input_file(program: &Program, input: &[u8]) -> io::Result<File> {
    let made = match &program.folder {
        Some(folder) => tempfile::tempfile_in(folder),
        None => tempfile::tempfile(),
    };
    let unmade = |error| io::Error::other(format!("no file can be made for its input: {error}"));
    let mut file = made.map_err(unmade)?;
    file.write_all(input).map_err(unmade)?;
    file.rewind()?;
    Ok(file)
}

/// Kills the group when dropped, so that no early return leaves it running.
struct ProcessGroup {
    leader: Child,
    status: Option<ExitStatus>,
}

impl ProcessGroup {
    fn has_ended(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.leader)), options)?.is_some())
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // Either fails only if there is nothing left to kill. The leader may have left its group.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.kill();
        Ok(*self.status.insert(self.leader.wait()?))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Our end of a pipe while it is open, and what has come through it.
struct Pipe {
    end: Option<File>,
    bytes: Vec<u8>,
}

impl Pipe {
    fn new(end: Option<impl Into<OwnedFd>>) -> io::Result<Pipe> {
        let end = end.map(|end| File::from(end.into()));
        if let Some(end) = &end {
            ioctl_fionbio(end, true)?;
        }
        Ok(Pipe {
            end,
            bytes: Vec::new(),
        })
    }

    fn drain(&mut self) -> io::Result<()> {
        let Some(end) = &mut self.end else {
            return Ok(());
        };
        match end.take(TURN as u64).read_to_end(&mut self.bytes) {
            Ok(..TURN) => self.end = None,
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            _ => {}
        }
        Ok(())
    }

    fn keep_only_ends(&mut self) {
        if self.bytes.len() > 2 * KEPT {
            self.bytes.drain(KEPT..self.bytes.len() - KEPT);
        }
    }
}

fn await_output(pipes: [&Pipe; 2]) -> io::Result<()> {
    let open = pipes.into_iter().filter_map(|pipe| pipe.end.as_ref());
    let mut watched: Vec<PollFd> = open.map(|end| PollFd::new(end, PollFlags::IN)).collect();
    let tick = if watched.is_empty() { SHORT_TICK } else { TICK };
    match poll(&mut watched, Some(&tick)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

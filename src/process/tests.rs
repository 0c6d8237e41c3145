//! One test for each fault that runners are known to have had.

use super::*;
use std::os::unix::process::ExitStatusExt;

const GENEROUS: RunLimits = RunLimits {
    time: Duration::from_secs(60),
    memory: 1 << 30,
    output: 1 << 23,
};
const HASTY: RunLimits = RunLimits {
    time: Duration::from_millis(500),
    ..GENEROUS
};

fn shell(script: &str) -> Program {
    Program::new(["sh", "-c", script].map(OsString::from).into())
}

fn run(script: &str, input: &[u8], limits: RunLimits) -> Execution {
    shell(script).run(input, limits, &Cancel::new()).unwrap()
}

/// Asserts that each process whose id is in `ids` ends, or is left a zombie.
#[cfg(target_os = "linux")]
fn assert_ended(ids: &[u8]) {
    let ids: Vec<&str> = str::from_utf8(ids).unwrap().split_whitespace().collect();
    let runs = |id: &&str| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    let waited = (0..1000)
        .take_while(|_| ids.iter().any(runs))
        .map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(!ids.is_empty() && waited.count() < 1000, "{ids:?}");
}

#[test]
fn much_input_and_output_on_both_pipes_is_no_time_out() {
    let input = b"0123456789\n".repeat(300_000);
    let run = run(
        "echo first >&2; head -c 1000000 /dev/zero >&2; cat; echo last >&2",
        &input,
        GENEROUS,
    );
    assert_eq!(run.mishap, None);
    assert!(run.output == input);
    assert!(
        run.errors.starts_with(b"first\n")
            && run.errors.ends_with(b"last\n")
            && run.errors.len() < 10_000
    );
}

#[test]
fn a_program_need_not_read_its_input() {
    let run = run("echo done", &vec![b'x'; 1 << 22], GENEROUS);
    assert_eq!((run.mishap, &run.output[..]), (None, &b"done\n"[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_survives_its_time_out() {
    let script =
        "trap '' TERM INT HUP; sleep 1000 >/dev/null 2>&1 & echo $$ $!; exec >&- 2>&-; wait";
    // On a busy machine the time may be up before the shell has said who it is.
    let mut runs = (0..8)
        .map(|doublings| HASTY.time * (1 << doublings))
        .map(|time| (run(script, b"", RunLimits { time, ..HASTY }), time));
    let (run, time) = runs.find(|(run, _)| run.output.ends_with(b"\n")).unwrap();
    assert_eq!(run.mishap, Some(Mishap::TimeOut(time)));
    assert_ended(&run.output);
}

#[test]
#[cfg(target_os = "linux")]
fn a_grandchild_cannot_hold_the_pipe_open() {
    let run = run("sleep 100 & echo $!", b"", GENEROUS);
    assert_eq!(run.mishap, None);
    assert_ended(&run.output);
}

#[test]
fn endless_output_ends() {
    assert_eq!(
        run("yes", b"", GENEROUS).mishap,
        Some(Mishap::Flood(GENEROUS.output))
    );
    assert_eq!(
        run("yes >&2", b"", HASTY).mishap,
        Some(Mishap::TimeOut(HASTY.time))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn memory_counts_across_the_group() {
    let limits = RunLimits {
        memory: 32 << 20,
        ..GENEROUS
    };
    let run = run(
        "{ head -c 200000000 /dev/zero; sleep 100; } | tail -n 1",
        b"",
        limits,
    );
    assert_eq!(run.mishap, Some(Mishap::Memory(limits.memory)));
}

#[test]
fn crashes_are_told_from_failures_to_start() {
    let status = |script| match run(script, b"", GENEROUS).mishap {
        Some(Mishap::Crash(status)) => (status.code(), status.signal()),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        [status("exit 3"), status("kill -KILL $$")],
        [(Some(3), None), (None, Some(9))]
    );
    let absent = Program::new(vec!["./no-such-program".into()]).run(b"", GENEROUS, &Cancel::new());
    assert!(
        absent
            .unwrap_err()
            .to_string()
            .starts_with("cannot run ./no-such-program: No such file")
    );
}

#[test]
fn the_input_is_a_file() {
    let run = run(
        "test -f /dev/stdin && wc -c < /dev/stdin",
        b"12345",
        GENEROUS,
    );
    assert_eq!((run.mishap, run.output.trim_ascii()), (None, &b"5"[..]));
}

/// Runs `script` in a new folder, and counts how often it was started.
fn count_runs(script: &str) -> (Option<Mishap>, usize) {
    let folder = tempfile::tempdir().unwrap();
    let mut program = shell(&format!("echo >> starts; {script}"));
    program.folder = Some(folder.path().into());
    let run = program.run(b"", HASTY, &Cancel::new()).unwrap();
    let starts = std::fs::read(folder.path().join("starts")).unwrap();
    (run.mishap, starts.len())
}

#[test]
fn a_time_out_spent_waiting_is_put_to_a_second_run() {
    let time_out = Some(Mishap::TimeOut(HASTY.time));
    assert_eq!(count_runs("sleep 100"), (time_out, 2));
    let held_up_once = "[ -e second ] || { : > second; kill -STOP $$; }";
    assert_eq!(count_runs(held_up_once), (None, 2));
}

#[test]
#[cfg(target_os = "linux")]
fn a_time_out_spent_computing_needs_no_second_run() {
    let time_out = Some(Mishap::TimeOut(HASTY.time));
    assert_eq!(count_runs("while :; do :; done"), (time_out, 1));
}

//! The environment that builds and programs get, so that the grader's own cannot sway a verdict.

use crate::process::{Environment, secure_stack};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const FIXED: [(&str, &str); 5] = [
    ("LANG", "C.UTF-8"),
    ("LC_ALL", "C.UTF-8"),
    ("ONLINE_JUDGE", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
];

/// How the names start of the variables with which container tools find their service and files.
const FOR_WRAPPERS: [&str; 6] = ["HOME", "USER", "XDG_", "DBUS_", "DOCKER_", "CONTAINER"];

/// The stack that online judges usually give, and that the scale cases are sized for.
const STACK: u64 = 8 << 20;

/// Makes sure of the usual stack. A larger one is the instructor's choice, but it sways grades, so
/// any other size is told.
pub(super) fn unusual_stack() -> Option<String> {
    let size = match secure_stack(STACK) {
        Some(STACK) => return None,
        Some(bytes) => format!("of {} KiB", bytes >> 10),
        None => "with no limit".into(),
    };
    Some(format!(
        "hand-ins get a stack {size}, not the usual 8 MiB; `ulimit -s` sets it"
    ))
}

/// The absolute folders of our `PATH`. A relative one would lead into the hand-in.
pub(super) fn search_path() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or("/usr/local/bin:/usr/bin:/bin".into());
    env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .collect()
}

/// For work in `folder`. `added` comes last, so it can replace any of the rest.
pub(super) fn clean(folder: &Path, is_wrapped: bool, added: &Environment) -> Environment {
    let fixed = FIXED.map(|(name, value)| (name.into(), value.into()));
    let mut environment = Environment::from(fixed);
    let path = env::join_paths(search_path()).unwrap_or_default();
    environment.insert("PATH".into(), path);
    environment.insert("HOME".into(), folder.into());
    environment.insert("TMPDIR".into(), folder.into());
    if is_wrapped {
        let is_for_wrapper = |(name, _): &(OsString, OsString)| {
            let name = name.to_string_lossy();
            FOR_WRAPPERS.iter().any(|start| name.starts_with(start))
        };
        environment.extend(env::vars_os().filter(is_for_wrapper));
    }
    environment.extend(added.clone());
    environment
}

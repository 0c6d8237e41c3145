//! A language's tools as they are on this machine.

use super::languages::{Commands, Toolchain};
use crate::Cancel;
use crate::process::{Program, RunLimits};
use std::collections::HashSet;
use std::time::Duration;

/// For the questions that promet asks of a tool.
pub(super) const PROBE_LIMITS: RunLimits = RunLimits {
    time: Duration::from_secs(60),
    memory: 2 << 30,
    output: 1 << 20,
};

const PYTHON_SURVEY: &str = "import sys
print(sys.executable)
print(*sys.modules)
import pkgutil
print(*(module[1] for module in pkgutil.iter_modules()))";
/// Every Python loads these as it starts, so no file of a student's ever stands in for them.
const CORE_MODULES: &str = "_collections_abc _sitebuiltins abc codecs encodings genericpath io os posixpath site stat zipimport";

/// What a Python says of itself.
#[derive(Default)]
pub(super) struct Interpreter {
    /// The word by which commands call it.
    name: String,
    /// The real program. What the name leads to may be a version manager's script, which is slow
    /// and depends on the grader's environment.
    pub path: Option<String>,
    pub modules: HashSet<String>,
    /// The modules that this Python loads as it starts, and the student's may not have.
    pub preloaded: HashSet<String>,
}

impl Interpreter {
    /// The one that `run` starts with, or else the default. If it is silent, nothing is known.
    pub fn survey(run: &[String], cancel: &Cancel) -> Interpreter {
        let is_python = |word: &&String| {
            let name = word.rsplit('/').next().unwrap_or_default();
            name.starts_with("python") || name.starts_with("pypy")
        };
        let default = Toolchain::Python.commands().run;
        let name = run.first().filter(is_python).unwrap_or(&default[0]);
        let words = [name, "-I", "-c", PYTHON_SURVEY].map(Into::into);
        let run = Program::new(words.into()).run(&[], PROBE_LIMITS, cancel);
        let Some(run) = run.ok().filter(|run| run.mishap.is_none()) else {
            return Interpreter::default();
        };
        let output = String::from_utf8_lossy(&run.output);
        let (path, lists) = output.split_once('\n').unwrap_or_default();
        let (preloaded, modules) = lists.split_once('\n').unwrap_or_default();
        let is_extra = |name: &&str| !CORE_MODULES.split(' ').any(|core| core == *name);
        let preloaded = preloaded.split_whitespace().filter(is_extra);
        Interpreter {
            name: name.clone(),
            path: path.starts_with('/').then(|| path.into()),
            preloaded: preloaded.map(String::from).collect(),
            modules: modules.split_whitespace().map(String::from).collect(),
        }
    }

    /// Makes `commands` call the real program.
    pub fn bypass_launcher(&self, commands: &mut Commands) {
        for command in [&mut commands.build, &mut commands.run] {
            if let (Some(first), Some(path)) = (command.first_mut(), &self.path)
                && *first == self.name
            {
                first.clone_from(path);
            }
        }
    }
}

/// The largest heap with which a JVM stays within `memory` bytes, as `-Xmx` takes it.
pub(super) fn java_heap(memory: u64) -> String {
    /// What the JVM itself may take, in MiB.
    const RESERVE: u64 = 64;
    /// With less, it does not start, and a memory overrun says more.
    const LEAST: u64 = 8;
    let memory = memory >> 20;
    let heap = memory.saturating_sub(RESERVE).max(memory / 4).max(LEAST);
    format!("{heap}m")
}

//! Builds a program in a folder of its own, and says how to run it.

use super::blueprint::{Blueprint, EntryPoint};
use super::built::{Built, Unbuilt, build_failure};
use super::code::SourceFile;
use super::languages::{Commands, Toolchain};
use super::tools::{Interpreter, PROBE_LIMITS, java_heap};
use super::{c, environment, java, python, readable, survey, text};
use crate::Cancel;
use crate::course::{Language, say};
use crate::judge::handins::SubmittedFile;
use crate::process::confine::{self, Stage};
use crate::process::{Environment, Execution, Mishap, Program, RunError, RunLimits, excerpt};
use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use tempfile::TempDir;

/// How the instructor wants programs built and run.
#[derive(Clone, Debug)]
pub(crate) struct BuildRules {
    /// In the order of [`Toolchain::ALL`].
    pub commands: [Commands; 5],
    /// Words to put before every build and run command. They run outside the confinement.
    pub wrapper: Vec<String>,
    pub build_time: Duration,
    /// The limit of a run, in bytes.
    pub memory: u64,
    pub is_confined: bool,
    /// What may be read beside the system and the tools.
    pub allowed: Vec<PathBuf>,
    /// Variables to add to the clean environment.
    pub variables: Environment,
}

pub(crate) struct Workshop {
    rules: BuildRules,
    /// What this machine does otherwise than the rules ask. It is to be said before any work.
    pub warnings: Vec<String>,
    secrets: Vec<PathBuf>,
    /// Holds each program's folder.
    floor: TempDir,
    cancel: Cancel,
    interpreter: OnceLock<Interpreter>,
    toolkits: [OnceLock<Toolkit>; 5],
    tool_faults: [OnceLock<Option<String>>; 5],
}

/// A language's commands, and what they may read.
struct Toolkit {
    commands: Commands,
    readable: Vec<PathBuf>,
}

/// With what rights and environment a command runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    Student,
    /// Only for promet's own idle programs.
    Grader,
}

impl Workshop {
    /// No confined program can read what lies at or under `secrets`, which must exist by the time
    /// of the first build.
    pub fn open(rules: BuildRules, secrets: &[PathBuf], cancel: &Cancel) -> io::Result<Workshop> {
        let floor = tempfile::Builder::new().prefix("promet-").tempdir()?;
        let mut workshop = Workshop {
            rules,
            warnings: Vec::from_iter(environment::unusual_stack()),
            secrets: [secrets, &[floor.path().into()]].concat(),
            floor,
            cancel: cancel.clone(),
            interpreter: OnceLock::new(),
            toolkits: Default::default(),
            tool_faults: Default::default(),
        };
        if workshop.rules.is_confined {
            workshop.try_confinement()?;
        }
        Ok(workshop)
    }

    /// The rules as they are applied.
    pub fn rules(&self) -> &BuildRules {
        &self.rules
    }

    fn try_confinement(&mut self) -> io::Result<()> {
        let folder = tempfile::tempdir_in(self.floor.path())?;
        let prefix = confine::prefix(Stage::Run, &start_report(folder.path()), &[])?;
        let probe = self.wrapped(prefix, folder.path(), Trust::Student);
        let obstacle = match probe.run(&[], PROBE_LIMITS, &self.cancel) {
            Ok(run) if String::from_utf8_lossy(&run.output).contains(confine::READY) => {
                let warning = |deed| format!("on this system a hand-in can {deed}");
                self.warnings
                    .extend(confine::shortfalls().into_iter().map(warning));
                return Ok(());
            }
            Err(RunError::Interrupted) => return Ok(()),
            Err(RunError::Io(_, error)) => error.to_string(),
            Ok(run) => first_words(&run),
        };
        self.rules.is_confined = false;
        self.warnings.push(if self.rules.wrapper.is_empty() {
            format!("hand-ins run with your rights, since they cannot be confined: {obstacle}")
        } else {
            format!("only --wrap confines hand-ins, since promet cannot run inside it: {obstacle}")
        });
        Ok(())
    }

    pub(super) fn build(
        &self,
        sources: &[SourceFile],
        entry: &EntryPoint,
        language: Language,
    ) -> Result<Built, Unbuilt> {
        let built = self.build_as(Trust::Student, sources, entry, language);
        if let Err(Unbuilt::Failed { .. }) = built
            && let Some(fault) = self.tool_fault(entry.toolchain)
        {
            return Err(Unbuilt::Untried(fault));
        }
        if matches!(built, Err(Unbuilt::Failed { .. })) && self.may_need_cpp(sources, entry) {
            let as_cpp = EntryPoint {
                toolchain: Toolchain::Cpp,
                ..entry.clone()
            };
            match self.build_as(Trust::Student, sources, &as_cpp, language) {
                Err(Unbuilt::Failed { .. }) => {}
                second => return second,
            }
        }
        // The compiler must not quote a line that promet rewrote.
        if matches!(built, Err(Unbuilt::Failed { .. }))
            && self.is_lenient(entry)
            && sources.iter().any(c::has_void_main)
        {
            let as_written = EntryPoint {
                is_strict: true,
                ..entry.clone()
            };
            return self.build_as(Trust::Student, sources, &as_written, language);
        }
        built
    }

    /// Whether `entry` is in C and may need C++. That is no way round the instructor's own command
    /// for C, unless there is one for C++ too.
    fn may_need_cpp(&self, sources: &[SourceFile], entry: &EntryPoint) -> bool {
        entry.toolchain == Toolchain::C
            && c::has_cpp(sources, entry.file)
            && (self.has_usual_build(Toolchain::C) || !self.has_usual_build(Toolchain::Cpp))
    }

    /// Whether to allow C or C++ that is not standard. The instructor's own command may be there to
    /// refuse it.
    fn is_lenient(&self, entry: &EntryPoint) -> bool {
        matches!(entry.toolchain, Toolchain::C | Toolchain::Cpp)
            && self.has_usual_build(entry.toolchain)
            && !entry.is_strict
    }

    fn has_usual_build(&self, toolchain: Toolchain) -> bool {
        self.rules.commands[toolchain as usize].build == toolchain.commands().build
    }

    /// What keeps even an idle program from working, if the confinement or the clean environment
    /// is the cause. No student is to blame for that.
    pub fn tool_fault(&self, toolchain: Toolchain) -> Option<String> {
        let find = || {
            let failure = self.try_idle_program(toolchain, Trust::Student).err()?;
            self.try_idle_program(toolchain, Trust::Grader).ok()?;
            Some(format!(
                "the tools for {} need a file or variable that hand-ins do not get ({failure}); \
                 see --allow-read, --env and --no-sandbox",
                toolchain.name()
            ))
        };
        self.tool_faults[toolchain as usize]
            .get_or_init(find)
            .clone()
    }

    fn try_idle_program(&self, toolchain: Toolchain, trust: Trust) -> Result<(), String> {
        let (name, text) = toolchain.idle_program();
        let file = SubmittedFile {
            path: name.into(),
            content: text.into(),
            is_executable: true,
        };
        let sources = survey::sources(std::slice::from_ref(&file));
        let entry = &survey::entry_points(&sources)[0];
        let built = match self.build_as(trust, &sources, entry, Language::English) {
            Ok(built) => built,
            Err(Unbuilt::Failed { reason, details }) => {
                return Err(details.lines().nth(2).unwrap_or(&reason).trim().into());
            }
            Err(Unbuilt::Untried(reason) | Unbuilt::Ambiguous { reason, .. }) => {
                return Err(reason);
            }
            Err(Unbuilt::Interrupted) => return Err(RunError::Interrupted.to_string()),
        };
        match built.program.run(&[], PROBE_LIMITS, &self.cancel) {
            Ok(run) if run.mishap.is_none() => Ok(()),
            Ok(run) => Err(first_words(&run)),
            Err(error) => Err(error.to_string()),
        }
    }

    fn build_as(
        &self,
        trust: Trust,
        sources: &[SourceFile],
        entry: &EntryPoint,
        language: Language,
    ) -> Result<Built, Unbuilt> {
        let toolkit = self.toolkit(entry.toolchain);
        let Commands { build, run } = &toolkit.commands;
        let mut blueprint = self.blueprint(sources, entry);
        blueprint.moved.extend(entry.data.clone());
        let folder = tempfile::tempdir_in(self.floor.path())?;
        let is_lenient = self.is_lenient(entry);
        blueprint.lay_out(
            sources,
            |source| text::recoded(source, build, is_lenient),
            folder.path(),
        )?;
        let heap = java_heap(self.rules.memory);
        let program = |stage, command: &[String], sources: &[String]| {
            let mut words = Vec::new();
            if self.rules.is_confined && trust == Trust::Student {
                words = confine::prefix(stage, &start_report(folder.path()), &toolkit.readable)?;
            }
            words.extend(blueprint.fill(command, sources, &heap));
            io::Result::Ok(self.wrapped(words, folder.path(), trust))
        };
        let mut compiled = &blueprint.source_lists[0];
        if !build.is_empty() {
            let builds_of = |lists: &[Vec<String>]| {
                let builds = lists.iter().map(|list| program(Stage::Build, build, list));
                let builds = builds.collect::<io::Result<Vec<_>>>()?;
                io::Result::Ok(c::with_dialects(builds, entry.toolchain, is_lenient))
            };
            let lists = &blueprint.source_lists;
            match self.first_that_succeeds(
                &builds_of(lists)?,
                lists.len(),
                blueprint.reported,
                language,
            ) {
                Ok(chosen) => compiled = &lists[chosen],
                Err(Unbuilt::Failed { reason, details })
                    if !blueprint.doubtful_lists.is_empty() =>
                {
                    let lists = &blueprint.doubtful_lists;
                    let builds = builds_of(lists)?;
                    return Err(
                        match self.first_that_succeeds(&builds, lists.len(), 0, language) {
                            Ok(_) => Unbuilt::needs_stranger(details, language),
                            Err(Unbuilt::Failed { .. }) => Unbuilt::Failed { reason, details },
                            Err(other) => other,
                        },
                    );
                }
                Err(unbuilt) => return Err(unbuilt),
            }
        }
        let mut program = program(Stage::Run, run, compiled)?;
        if entry.toolchain == Toolchain::Java {
            program.out_of_memory = Some("java.lang.OutOfMemoryError");
        }
        Ok(Built {
            program,
            _folder: folder,
        })
    }

    /// The first list of sources that builds. `builds` has all the `lists` in one dialect, then in
    /// the next. If all fail, the error is that of the one at `reported`.
    fn first_that_succeeds(
        &self,
        builds: &[Program],
        lists: usize,
        reported: usize,
        language: Language,
    ) -> Result<usize, Unbuilt> {
        let limits = RunLimits {
            time: self.rules.build_time,
            memory: self.rules.memory.max(2 << 30),
            output: 1 << 24,
        };
        let mut failure = None;
        let mut tried = HashSet::new();
        // No dialect brings a build back within its limits, and each would take as long.
        let mut stopped = HashSet::new();
        for (index, build) in builds.iter().enumerate() {
            let list = index % lists;
            if stopped.contains(&builds[list].words) || !tried.insert(&build.words) {
                continue;
            }
            let run = build.run(&[], limits, &self.cancel)?;
            let Some(mishap) = run.mishap else {
                return Ok(list);
            };
            if !matches!(mishap, Mishap::Crash(_)) {
                stopped.insert(&builds[list].words);
            }
            let reason = build_failure(mishap, language);
            let said = excerpt(&run.output) + &excerpt(&run.errors);
            let details = say!(
                language,
                "\nThe build said:\n{said}",
                "\nMensajes de la compilación:\n{said}"
            );
            if build.words == builds[reported].words {
                failure = Some(Unbuilt::Failed { reason, details });
            }
        }
        Err(failure.expect("a blueprint has a list of sources"))
    }

    fn blueprint(&self, sources: &[SourceFile], entry: &EntryPoint) -> Blueprint {
        match entry.toolchain {
            Toolchain::Cpp | Toolchain::C => c::blueprint(sources, entry),
            Toolchain::Java => java::blueprint(sources, entry),
            Toolchain::Python => python::blueprint(sources, entry.file, self.interpreter()),
            Toolchain::Executable => Blueprint::of_file(sources[entry.file].path()),
        }
    }

    fn wrapped(&self, words: Vec<OsString>, folder: &Path, trust: Trust) -> Program {
        let BuildRules {
            wrapper, variables, ..
        } = &self.rules;
        let filled = |word: &String| word.replace("{dir}", &folder.to_string_lossy()).into();
        let mut program = Program::new(wrapper.iter().map(filled).chain(words).collect());
        program.folder = Some(folder.into());
        if trust == Trust::Student {
            program.environment = Some(environment::clean(folder, !wrapper.is_empty(), variables));
        }
        program
    }

    pub(super) fn has_python_module(&self, name: &str) -> bool {
        self.interpreter().modules.contains(name)
    }

    fn interpreter(&self) -> &Interpreter {
        let run = &self.rules.commands[Toolchain::Python as usize].run;
        self.interpreter
            .get_or_init(|| Interpreter::survey(run, &self.cancel))
    }

    fn toolkit(&self, toolchain: Toolchain) -> &Toolkit {
        self.toolkits[toolchain as usize].get_or_init(|| {
            let mut commands = self.rules.commands[toolchain as usize].clone();
            // Inside a wrapper, the name may lead to another Python.
            if toolchain == Toolchain::Python && self.rules.wrapper.is_empty() {
                self.interpreter().bypass_launcher(&mut commands);
            }
            let mut used = vec![&commands.build[..], &commands.run[..]];
            // A script, or a command of the instructor's, may call any of the usual tools.
            let usual = Toolchain::ALL.map(Toolchain::commands);
            used.extend(
                usual
                    .iter()
                    .flat_map(|usual| [&usual.build[..], &usual.run[..]]),
            );
            let readable = readable::paths(&used, &self.rules.allowed, &self.secrets);
            Toolkit { commands, readable }
        })
    }
}

/// Beside the program's `folder`, where the program cannot write.
fn start_report(folder: &Path) -> PathBuf {
    folder.with_extension("start")
}

/// The first line that a failed run printed, or else how it ended.
fn first_words(run: &Execution) -> String {
    let said = excerpt(&run.errors) + &excerpt(&run.output);
    match (said.lines().next(), run.mishap) {
        (Some(line), _) => line.trim().into(),
        (None, Some(mishap)) => mishap.to_string(),
        (None, None) => "it printed nothing".into(),
    }
}

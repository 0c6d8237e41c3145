//! The options that say how hand-ins are built, run and confined.

use super::options::seconds;
use super::{Failure, streams};
use crate::judge::build::{BuildRules, Finalist, Toolchain, Unbuilt, Workshop};
use crate::judge::stress::StressTest;
use crate::process::{Environment, RunLimits};
use clap::Args;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
#[command(next_help_heading = "Building and running hand-ins")]
pub(in crate::cli) struct Building {
    /// How to build a language; {sources}, {includes}, {main}, {class} and {heap} are filled in
    #[arg(long, value_name = "LANGUAGE=COMMAND", value_parser = setting)]
    build: Vec<(Toolchain, CommandLine)>,

    /// How to run a language, with the same placeholders
    #[arg(long, value_name = "LANGUAGE=COMMAND", value_parser = setting)]
    run: Vec<(Toolchain, CommandLine)>,

    /// Put this before every build and run command; {dir} is the hand-in's working folder
    #[arg(long, value_name = "COMMAND", value_parser = command_line)]
    wrap: Option<CommandLine>,

    /// Seconds for each build
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    build_time: Duration,

    /// Add a variable to the hand-ins' clean environment; NAME alone passes on your value
    #[arg(long = "env", value_name = "NAME[=VALUE]")]
    variables: Vec<String>,

    /// Let hand-ins read this file or folder too
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,

    /// Do not confine hand-ins: they run with your rights
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Clone)]
struct CommandLine(Vec<String>);

fn command_line(text: &str) -> Result<CommandLine, String> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    Ok(CommandLine(words))
}

fn setting(text: &str) -> Result<(Toolchain, CommandLine), String> {
    let named = |name| {
        Toolchain::ALL
            .into_iter()
            .find(|toolchain| toolchain.name() == name)
    };
    if let Some((name, command)) = text.split_once('=')
        && let Some(toolchain) = named(name)
    {
        return Ok((toolchain, command_line(command)?));
    }
    let names = Toolchain::ALL.map(Toolchain::name).join(", ");
    Err(format!("expected one of {names}, then = and a command"))
}

impl Building {
    pub fn rules(&self, limits: RunLimits) -> Result<BuildRules, Failure> {
        let mut commands = Toolchain::ALL.map(Toolchain::commands);
        for (toolchain, CommandLine(words)) in &self.build {
            commands[*toolchain as usize].build.clone_from(words);
        }
        for (toolchain, CommandLine(words)) in &self.run {
            if words.is_empty() {
                let name = toolchain.name();
                return Err(Failure::Input(format!(
                    "the command that runs {name} is empty"
                )));
            }
            commands[*toolchain as usize].run.clone_from(words);
        }
        for path in &self.allow_read {
            path.metadata()
                .map_err(|error| Failure::reading(&streams::name(path), error))?;
        }
        Ok(BuildRules {
            commands,
            wrapper: self.wrap.clone().map_or(Vec::new(), |command| command.0),
            build_time: self.build_time,
            memory: limits.memory,
            is_confined: !self.no_sandbox,
            allowed: self.allow_read.clone(),
            variables: self.variables()?,
        })
    }

    /// Has `stress` run the hand-in at `path`, for as long as the result is kept.
    pub fn for_stress(
        &self,
        stress: &mut StressTest,
        path: &Path,
    ) -> Result<(Finalist, Workshop), Failure> {
        let workshop = Workshop::open(self.rules(stress.limits)?, &[], &stress.cancel)
            .map_err(|error| Failure::writing(&std::env::temp_dir(), error))?;
        warn(&workshop);
        let name = streams::name(path);
        let finalist = stress
            .take_handin(&workshop, path)
            .map_err(|unbuilt| match unbuilt {
                Unbuilt::Failed { reason, details } => {
                    Failure::Verdict(format!("{name}: {reason}{}", details.trim_end()))
                }
                Unbuilt::Ambiguous { reason, details } => {
                    Failure::Input(format!("{name}: {reason}{}", details.trim_end()))
                }
                Unbuilt::Untried(reason) => Failure::Input(format!("{name}: {reason}")),
                Unbuilt::Interrupted => Failure::Code(130, "interrupted".into()),
            })?;
        streams::note(format_args!("The program starts in {}.", finalist.title));
        Ok((finalist, workshop))
    }

    fn variables(&self) -> Result<Environment, Failure> {
        let variable = |text: &String| match text.split_once('=') {
            Some((name, value)) => Ok((name.into(), value.into())),
            None => match std::env::var_os(text) {
                Some(value) => Ok((text.into(), value)),
                None => Err(Failure::Input(format!("--env {text}: it is not set"))),
            },
        };
        self.variables.iter().map(variable).collect()
    }
}

/// Says what is not confined. It comes before any hand-in runs.
pub(in crate::cli) fn warn(workshop: &Workshop) {
    for warning in &workshop.warnings {
        streams::note(format_args!("warning: {warning}"));
    }
}

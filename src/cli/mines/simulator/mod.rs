//! The `promet mines` commands that play, store or solve, and the options that they share.

mod board;
mod compare;
mod history;
mod prove;
mod report;
mod run;
mod screen;
mod verify;

use crate::Engine;
use crate::cli::{Failure, streams};
use crate::mines::simulator::{CrossChecks, PlayError, Setup, Store, StoreError};
use crate::mines::{Field, Level};
use crate::trusted::text::counted;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use std::path::PathBuf;

#[derive(Subcommand)]
pub(super) enum SimulatorCommand {
    Run(run::RunRobot),
    Play(run::PlayByHand),
    History(history::History),
    Compare(compare::Compare),
    Verify(verify::VerifyRuns),
    Prove(prove::ProveRun),
    Encode(prove::EncodeRun),
}

impl SimulatorCommand {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            SimulatorCommand::Run(command) => command.run(),
            SimulatorCommand::Play(command) => command.run(),
            SimulatorCommand::History(command) => command.run(),
            SimulatorCommand::Compare(command) => command.run(),
            SimulatorCommand::Verify(command) => command.run(),
            SimulatorCommand::Prove(command) => command.run(),
            SimulatorCommand::Encode(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct GameOptions {
    /// Rows, and columns: 4 to 20
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    size: u8,

    /// How many mines to lay: 0 to N * N - 1
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    mines: usize,

    /// standard ends when every cell is uncovered, hunt when the last mine explodes
    #[arg(long, value_parser = one_of(Level::ALL, Level::name), ignore_case = true)]
    level: Level,

    /// Lay the mines from this seed [default: an unpredictable one, which is recorded]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl GameOptions {
    fn setup(&self) -> Result<Setup, Failure> {
        let seed = self.seed.map_or_else(Setup::unpredictable_seed, Ok);
        let seed = seed.map_err(|error| {
            Failure::Input(format!("cannot draw a seed, so give --seed: {error}"))
        })?;
        let setup = Setup {
            size: self.size,
            mines: self.mines,
            seed,
            level: self.level,
        };
        setup.field().map_err(PlayError::from)?;
        Ok(setup)
    }
}

#[derive(Args)]
struct Database {
    /// The SQLite file of past runs [default: promet/mines.db in your data folder]
    #[arg(long, value_name = "PATH")]
    db: Option<PathBuf>,
}

impl Database {
    fn store(&self) -> Result<Store, Failure> {
        let store = self.db.as_ref().map(Store::at).or_else(Store::of_user);
        store.ok_or_else(|| {
            Failure::Input("cannot find your data folder; name a database with --db".into())
        })
    }
}

fn unusable(store: &Store, error: StoreError) -> Failure {
    Failure::Input(format!(
        "cannot use {}: {error}",
        streams::name(store.path())
    ))
}

fn size(text: &str) -> Result<u8, &'static str> {
    text.parse()
        .ok()
        .filter(|size| Field::SIZES.contains(size))
        .ok_or("the size must be from 4 to 20")
}

/// Parses one of `choices` by its name.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<T> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().copied().map(name)).map(move |text| {
        *choices
            .iter()
            .find(|&&choice| name(choice).eq_ignore_ascii_case(&text))
            .expect("clap allows no other")
    })
}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Failure {
        match error {
            PlayError::Stopped => Failure::TimeLimit("the time limit ran out".into()),
            PlayError::Disagreement { .. } | PlayError::Unproved(_) | PlayError::Rejected(_) => {
                Failure::Disagreement(error.to_string())
            }
            PlayError::Field(_)
            | PlayError::Move(_)
            | PlayError::WrongPlayer
            | PlayError::TooWide => Failure::Input(error.to_string()),
        }
    }
}

/// Adds to a time-out how far the work got.
fn failure_after(error: PlayError, progress: impl FnOnce() -> String) -> Failure {
    match error.into() {
        Failure::TimeLimit(message) => {
            Failure::TimeLimit(format!("{message} after {}", progress()))
        }
        other => other,
    }
}

/// Says so if `auto` left some deductions to one engine.
fn note_lone_rounds(engine: Engine, checks: CrossChecks) {
    let lone = checks.rounds - checks.compared;
    if engine == Engine::Auto && lone > 0 {
        streams::note(format_args!(
            "note: one engine alone deduced in {lone} of {}; --engine both gives a second opinion",
            counted(checks.rounds, "round")
        ));
    }
}

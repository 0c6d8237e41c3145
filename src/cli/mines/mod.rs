//! `promet mines`: the mine-clearing robot.

mod audit;
#[cfg(feature = "mines")]
mod simulator;

use super::{Failure, streams};
use crate::mines::{Field, Game};
use crate::trusted::mines::drive::{Drive, read_runs};
use clap::{Args, Subcommand};
use std::io::Read;
use std::path::Path;

/// Simulate, compare and check robots that clear a minefield
#[derive(Args)]
#[command(after_help = "Examples:
  promet mines run --size 10 --mines 12 --level hunt --robot sensor --watch
  promet mines compare --size 10 --mines 12 --level hunt
  promet mines history --last 5")]
pub(super) struct Mines {
    #[command(subcommand)]
    command: MinesCommand,
}

#[derive(Subcommand)]
enum MinesCommand {
    #[cfg(feature = "mines")]
    #[command(flatten)]
    Simulator(simulator::SimulatorCommand),
    Audit(audit::AuditRun),
}

impl Mines {
    pub fn run(self) -> Result<(), Failure> {
        match self.command {
            #[cfg(feature = "mines")]
            MinesCommand::Simulator(command) => command.run(),
            MinesCommand::Audit(command) => command.run(),
        }
    }
}

/// The one run in `source`, which is the file at `path`, driven to the end of its route.
fn read_game(path: &Path, source: impl Read) -> Result<(Field, Game), Failure> {
    let name = streams::name(path);
    let drives = read_runs(source, Drive::of).map_err(|error| Failure::reading(&name, error))?;
    let [drive] = &drives[..] else {
        let found = drives.len();
        return Err(Failure::Input(format!(
            "{name}: expected one run, found {found}"
        )));
    };
    match drive.replay() {
        Ok(game) => Ok((drive.field.clone(), game)),
        Err(illegal) => Err(Failure::Input(format!("{name}: {illegal}"))),
    }
}

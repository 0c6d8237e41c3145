//! The commands that need the feature `solver`, and what they share.

mod analyse;
mod building;
mod check_encoding;
mod convert;
mod draw;
mod encode;
mod generate;
mod grade;
mod inputs;
mod manual;
pub(super) mod options;
mod oracle;
mod outside;
mod picking;
mod prove;
mod saving;
mod solve;
mod starter;
pub(super) mod status;
mod stress;
mod tasks;
mod trials;
mod verify;
pub(super) mod waiting;

use super::{Cli, Failure, streams};
use clap::Subcommand;

pub(super) const ABOUT: &str =
    "Solves PROMET mazes with SAT, cross-validates each answer by BFS and certifies it";
pub(super) const EXAMPLES: &str = "
  promet solve examples/vault.maze --explain
  promet prove examples/vault.maze -o vault.cert";

#[derive(Subcommand)]
pub(super) enum Command {
    Solve(solve::Solve),
    Prove(prove::Prove),
    Analyse(analyse::Analyse),
    Encode(encode::Encode),
    CheckEncoding(check_encoding::CheckEncoding),
    Convert(convert::Convert),
    Draw(draw::Draw),
    Generate(generate::Generate),
    Verify(verify::Verify),
    Course(starter::Starter),
    Oracle(oracle::WriteSet),
    Stress(stress::Stress),
    Grade(grade::Grading),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Solve(command) => command.run(),
            Command::Prove(command) => command.run(),
            Command::Analyse(command) => command.run(),
            Command::Encode(command) => command.run(),
            Command::CheckEncoding(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Draw(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Course(command) => command.run(),
            Command::Oracle(command) => command.run(),
            Command::Stress(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}

//! `promet mines prove` and `promet mines encode`.

use super::note_lone_rounds;
use crate::Format;
use crate::cli::mines::read_game;
use crate::cli::solving::options::Effort;
use crate::cli::solving::status::StatusLine;
use crate::cli::solving::waiting;
use crate::cli::{Failure, streams};
use crate::mines::Game;
use crate::mines::simulator::{formula, prove};
use crate::trusted::text::counted;
use clap::Args;
use std::path::PathBuf;

/// Certify everything that a run's readings allow to be deduced, move by move
#[derive(Args)]
#[command(after_help = "Examples:
  promet mines run --size 8 --mines 10 --level hunt --robot sensor --json > run.json
  promet mines prove run.json -o run.cert")]
pub(in crate::cli) struct ProveRun {
    /// The run, as JSON; - is standard input
    #[arg(value_name = "RUN")]
    file: PathBuf,

    /// Where to write the certificate; - is standard output
    #[arg(short, long, value_name = "CERT")]
    output: PathBuf,

    #[command(flatten)]
    effort: Effort,
}

impl ProveRun {
    pub fn run(self) -> Result<(), Failure> {
        streams::protect(&[&self.file], &self.output)?;
        let engine = self.effort.engine();
        let cancel = self.effort.start();
        let source = waiting::TimedInput::open(&self.file, &cancel);
        let (field, game) = match read_game(&self.file, source) {
            Err(_) if cancel.is_cancelled() => return Err(waiting::expired(&self.file)),
            read => read?,
        };
        let status = StatusLine::start(|| Some("deducing and proving".into()));
        let proved = prove(&field, game.view(), engine, &cancel)?;
        drop(status);
        streams::emit(Some(&self.output), &[&self.file], |out| {
            out.write_all(&proved.certificate)
        })?;
        streams::note(format_args!(
            "certified {}",
            counted(proved.count, "deduction")
        ));
        note_lone_rounds(engine, proved.checks);
        Ok(())
    }
}

/// Print what a run's readings say about the covered cells, as DIMACS
#[derive(Args)]
#[command(after_help = "Examples:
  promet mines encode run.json --move 5 | cadical")]
pub(in crate::cli) struct EncodeRun {
    /// The run, as JSON; - is standard input
    #[arg(value_name = "RUN")]
    file: PathBuf,

    /// Take the readings up to this move; 0 is the start [default: the last]
    #[arg(long = "move", value_name = "N")]
    at_move: Option<usize>,
}

impl EncodeRun {
    pub fn run(self) -> Result<(), Failure> {
        let (field, played) = read_game(&self.file, streams::open(&self.file)?)?;
        let moves = played.view().moves();
        let at_move = self.at_move.unwrap_or(moves);
        if at_move > moves {
            return Err(Failure::Input(format!(
                "the run has {}, not {at_move}",
                counted(moves, "move")
            )));
        }
        let mut game = Game::new(field, played.view().level());
        game.follow(&played.view().route()[..=at_move]);
        streams::emit(None, &[], |out| {
            formula(game.view()).write(Format::Dimacs, out)
        })
    }
}

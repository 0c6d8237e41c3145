//! Everything `promet queens` does that needs the solver.

mod verdict;

use super::print::{Printer, each};
use super::{Failure, Queens, streams};
use crate::cli::solving::options::Effort;
use crate::cli::solving::status::StatusLine;
use crate::cli::solving::waiting;
use crate::cli::time_limit::TimeLimit;
use crate::queens::{Answer, Board, Placement, Question, Search, SearchError};
use crate::{Cancel, Format, files};
use clap::{ArgGroup, Args};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) const EXAMPLES: &str = "Examples:
  promet queens 8 --picture
  promet queens 8 --rooks 2,5 --place 1:3 --all
  promet queens 15 --count
  promet queens 500 --any --svg board.svg
  promet queens 8 --all --prove eight.cert
  promet queens 8 --all --audit eight.cert
  promet queens 8 --all --verify mine.txt";

/// The options that an audit has no use for.
fn searching() -> ArgGroup {
    ArgGroup::new("searching")
        .args(["prove", "verify", "dimacs", "picture", "svg", "engine"])
        .multiple(true)
        .conflicts_with_all(["audit", "export"])
}

#[derive(Args)]
#[group(skip)]
#[command(group = searching())]
pub(super) struct SearchOptions {
    /// Write a certificate of the answer to this file
    #[arg(long, value_name = "CERT", group = "action")]
    prove: Option<PathBuf>,

    /// Judge the answer in this file to the same question; exit 1 if it is wrong
    #[arg(long, value_name = "FILE", group = "action", conflicts_with_all = ["picture", "svg"])]
    verify: Option<PathBuf>,

    /// Write the board as a DIMACS formula with one model per solution
    #[arg(long, value_name = "FILE", group = "action")]
    #[arg(num_args = 0..=1, default_missing_value = "-")]
    #[arg(conflicts_with_all = ["question", "json", "picture", "svg", "engine", "time_limit"])]
    dimacs: Option<PathBuf>,

    /// Draw the board under each solution, as text
    #[arg(long, conflicts_with_all = ["count", "json"])]
    picture: bool,

    /// Draw the solution to this file, as SVG
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "all"])]
    svg: Option<PathBuf>,

    #[command(flatten)]
    effort: Effort,
}

impl Queens {
    pub(super) fn limit(&self) -> TimeLimit {
        TimeLimit {
            time_limit: self.search.effort.time_limit,
        }
    }

    pub(super) fn search(&self, board: &Board) -> Result<(), Failure> {
        let options = &self.search;
        if let Some(target) = &options.dimacs {
            let formula = board.encode();
            let formula = formula.map_err(|limit| Failure::Input(limit.to_string()))?;
            return streams::emit(Some(target), &[], |out| formula.write(Format::Dimacs, out));
        }
        if let (Some(certificate), Some(picture)) = (&options.prove, &options.svg)
            && files::destination(certificate) == files::destination(picture)
        {
            return Err(Failure::Input(
                "--prove and --svg name the same file".into(),
            ));
        }
        let mut out: Box<dyn Write> = Box::new(streams::stdout());
        for target in options.prove.iter().chain(&options.svg) {
            if streams::is_standard(target) {
                // A certificate or a picture on standard output has it to itself.
                out = Box::new(io::sink());
            } else {
                // A file that cannot be written should not cost a long search first.
                files::check_writable(target).map_err(|error| Failure::writing(target, error))?;
            }
        }
        let cancel = options.effort.start();
        let search = Search::new(board)
            .engine(options.effort.engine())
            .cancel_on(cancel.clone());
        Inquiry::new(self, board, &search, out).run(&cancel)
    }
}

/// One question, from the search to the printed answer.
struct Inquiry<'a, W> {
    command: &'a Queens,
    board: &'a Board,
    search: &'a Search,
    printer: Printer<W>,
    status: StatusLine,
    /// The method that picked the solution shown, if that was neither engine.
    shortcut: Option<&'static str>,
}

impl<'a, W: Write> Inquiry<'a, W> {
    fn new(command: &'a Queens, board: &'a Board, search: &'a Search, out: W) -> Self {
        Inquiry {
            command,
            board,
            search,
            printer: Printer::new(out, command.json),
            status: StatusLine::showing(&search.progress()),
            shortcut: None,
        }
    }

    fn run(mut self, cancel: &Cancel) -> Result<(), Failure> {
        let options = &self.command.search;
        let outcome = match (&options.verify, &options.prove) {
            (Some(answer), _) => self.verify(answer, cancel),
            (_, Some(certificate)) => self.prove(certificate),
            (None, None) => self.answer(),
        };
        drop(self.status);
        // JSON names the engines itself, but not those behind a verdict.
        let is_told = self.command.json && options.verify.is_none();
        if is_told || matches!(outcome, Err(Failure::ClosedPipe)) {
            return outcome;
        }
        if let Some(method) = self.shortcut {
            let advice = match options.prove {
                Some(_) => "--audit checks the certificate",
                None => "--verify or --prove checks it again",
            };
            streams::note(format_args!(
                "note: {method} alone found this solution, and it was checked against the rules; \
                 {advice}"
            ));
        } else if let Some(engine) = self.search.lone_engine() {
            streams::note(format_args!(
                "note: {engine} alone reached some or all of this answer; \
                 --engine both gives a second opinion"
            ));
        }
        outcome
    }

    fn answer(&mut self) -> Result<(), Failure> {
        let (command, search) = (self.command, self.search);
        let failure = |error| failure(command, search, error);
        match command.question() {
            _ if command.count => self.count(search.count().map_err(failure)?),
            Question::First => self.show(&search.first().map_err(failure)?.map(Vec::from_iter)),
            Question::Any => self.show(&search.any().map_err(failure)?.map(Vec::from_iter)),
            Question::All => {
                for (index, page) in search.all().map_err(failure)?.enumerate() {
                    let page = page.map_err(failure)?;
                    // Only an empty first page means `impossible`.
                    if index == 0 || !page.value.is_empty() {
                        self.show(&page)?;
                    }
                }
                Ok(())
            }
        }
    }

    fn prove(&mut self, target: &Path) -> Result<(), Failure> {
        let proved = self.search.prove(self.command.question());
        let proved = proved.map_err(|error| failure(self.command, self.search, error))?;
        self.status.suspend(|| {
            streams::emit(Some(target), &[], |out| out.write_all(&proved.certificate))
        })?;
        if self.command.count {
            self.count(proved.answer.map(|all| all.len() as u128))
        } else {
            self.show(&proved.answer)
        }
    }

    fn count(&mut self, count: Answer<u128>) -> Result<(), Failure> {
        self.status.suspend(|| {
            self.printer.count(count.value, &count.engines())?;
            Ok(self.printer.out.flush()?)
        })
    }

    fn show(&mut self, answer: &Answer<Vec<Placement>>) -> Result<(), Failure> {
        let options = &self.command.search;
        let engines = answer.engines();
        self.shortcut = answer.shortcut;
        self.status.suspend(|| {
            if let Some(target) = &options.svg {
                let svg = self.board.svg(answer.value.first());
                streams::emit(Some(target), &[], |out| out.write_all(svg.as_bytes()))?;
            }
            for solution in each(&answer.value) {
                self.printer.solution(solution, &engines)?;
                if options.picture {
                    let gap = if self.command.all { "\n" } else { "" };
                    write!(self.printer.out, "{}{gap}", self.board.picture(solution))?;
                }
            }
            Ok(self.printer.out.flush()?)
        })
    }

    fn verify(&mut self, path: &Path, cancel: &Cancel) -> Result<(), Failure> {
        let command = self.command;
        let name = streams::name(path);
        let answer = waiting::TimedInput::open(path, cancel);
        let judged = if command.count {
            self.search.verify_count(answer)
        } else {
            self.search.verify(command.question(), answer)
        };
        let mistake = judged.map_err(|error| match error {
            SearchError::Io(_) if cancel.is_cancelled() => waiting::expired(path),
            SearchError::Io(error) => Failure::reading(&name, error),
            error => failure(command, self.search, error),
        })?;
        let line = if command.json {
            verdict::json(mistake.as_ref()).to_string()
        } else {
            verdict::plain(mistake.as_ref(), &name)
        };
        let printed = self.status.suspend(|| {
            writeln!(self.printer.out, "{line}")?;
            Ok(self.printer.out.flush()?)
        });
        match (printed, mistake) {
            // A closed pipe must not turn a wrong answer into a success.
            (Ok(()) | Err(Failure::ClosedPipe), Some(_)) => Err(Failure::Verdict(String::new())),
            (printed, _) => printed,
        }
    }
}

fn failure(command: &Queens, search: &Search, error: SearchError) -> Failure {
    match error {
        SearchError::Stopped => {
            Failure::TimeLimit(format!("the time limit ran out; {}", search.progress()))
        }
        SearchError::Disagreement(report) => Failure::Disagreement(report),
        SearchError::Limit(limit) if command.question() == Question::First => {
            let advice = "with --any, a solution need not be the first";
            Failure::Input(format!("{limit}; {advice}"))
        }
        SearchError::Limit(_) | SearchError::NotASolution(_) | SearchError::Io(_) => {
            Failure::Input(error.to_string())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::FromArgMatches;
    use std::process::ExitCode;

    #[test]
    fn a_faulty_engine_is_exit_3_with_both_answers_and_no_output() {
        let first = "sat: no further solution\n  bfs: 2 4 6 1 3 5";
        for (option, shown) in [
            ("--json", first),
            ("--all", first),
            ("--any", first),
            ("--count", "sat: 3\n  bfs: 4"),
        ] {
            let matches = Queens::augment_args(clap::Command::new("queens"))
                .get_matches_from(["queens", "6", option]);
            let command = Queens::from_arg_matches(&matches).unwrap();
            let board = Board::new(6).unwrap();
            let search = Search::new(&board).with_faulty_engine();
            let mut out = Vec::new();
            let failure = Inquiry::new(&command, &board, &search, &mut out)
                .run(&Cancel::new())
                .unwrap_err();
            assert!(
                matches!(&failure, Failure::Disagreement(report) if report.ends_with(shown)),
                "{failure:?}"
            );
            assert_eq!((failure.report(), out), (ExitCode::from(3), Vec::new()));
        }
    }
}

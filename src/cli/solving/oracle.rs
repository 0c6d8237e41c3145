//! `promet oracle`.

use super::inputs::{self, Inputs};
use super::{Failure, streams, trials};
use crate::cli::verified::{self, VerifiedOption};
use crate::judge::cases::{DEFAULT_SIZE, Plan};
use crate::judge::catalogue::Mistake;
use crate::judge::oracle::{Oracle, OracleError, Package, Shard, WrittenSet};
use crate::judge::test_set::{MANIFEST, guarantee};
use crate::trusted::text::counted;
use clap::{Args, ValueEnum, value_parser};
use std::path::PathBuf;

/// Write a test set whose every answer is proved, and which catches every known mistake
#[derive(Args)]
#[command(after_help = "Examples:
  promet oracle -o tests --seed 1
  promet oracle -o tests --course examples/curso.toml --size 0
  promet oracle -o tests --complete 20,30
  promet oracle -o prometmaze --format kattis-legacy
  parallel promet oracle -o tests --random 1000 --shard {}/4 ::: 1 2 3 4")]
pub(in crate::cli) struct WriteSet {
    /// A new or empty folder, or one that holds an earlier test set, which is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    inputs: Inputs,

    /// The judge to lay the folder out for
    #[arg(long, value_enum, default_value_t = PackageName::Plain)]
    format: PackageName,

    /// The rooms in the largest cases; 0 leaves those out, and lets recursive and slow programs
    /// pass
    #[arg(long, value_name = "ROOMS", default_value_t = DEFAULT_SIZE, value_parser = inputs::size)]
    size: u32,

    /// Let no solver pass that tries the hacks of N models in a wrong order, or skips one
    /// [default: 20]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = value_parser!(u32).range(1..=300))]
    complete: Vec<u32>,

    /// Add this many small random cases
    #[arg(long, value_name = "CASES", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u32).range(..=100_000))]
    random: u32,

    /// Succeed even if no case catches these mistakes
    #[arg(long, value_name = "MISTAKE", value_delimiter = ',', value_parser = mistake)]
    tolerate: Vec<Mistake>,

    /// Write only every Nth case, from the Ith; shards 1 to N add up to the whole set
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: Shard,

    #[command(flatten)]
    verified: VerifiedOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum PackageName {
    /// NAME.in, NAME.ans and NAME.cert
    Plain,
    /// A Kattis problem package, version 2025-09: pass or fail, which BAPCtools can read
    Kattis,
    /// The same with scoring groups
    KattisScoring,
    /// A Kattis problem package, legacy version, with scoring groups
    KattisLegacy,
    /// A Jutge problem folder
    Jutge,
}

fn names<'a>(mistakes: impl IntoIterator<Item = &'a Mistake>, between: &str) -> String {
    let names: Vec<&str> = mistakes.into_iter().map(|one| one.name()).collect();
    names.join(between)
}

fn mistake(name: &str) -> Result<Mistake, String> {
    Mistake::named(name).ok_or_else(|| format!("expected one of {}", names(Mistake::ALL, ", ")))
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let (index, count) = text.split_once('/').unwrap_or_default();
    match (index.parse(), count.parse()) {
        (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
        _ => Err("expected I/N with I from 1 to N, such as 2/8"),
    }
}

impl WriteSet {
    pub fn run(self) -> Result<(), Failure> {
        if streams::is_standard(&self.output) {
            let message = "a test set is many files; name a folder for it";
            return Err(Failure::Input(message.into()));
        }
        let oracle = Oracle {
            plan: self.plan()?,
            package: match self.format {
                PackageName::Plain => Package::Plain,
                PackageName::Kattis => Package::Kattis,
                PackageName::KattisScoring => Package::KattisScoring,
                PackageName::KattisLegacy => Package::KattisLegacy,
                PackageName::Jutge => Package::Jutge,
            },
            random: self.random,
            tolerated: self.tolerate.clone(),
            shard: self.shard,
            checker: self.verified.checker()?,
        };
        let written = trials::with_status(|status| oracle.write(&self.output, status));
        let written = written.map_err(|error| match error {
            OracleError::Solve(..) => Failure::Disagreement(format!(
                "{error}\nThis is a bug in promet; please report it."
            )),
            OracleError::Unverified(case, error) => {
                verified::failure(&format!("case {case}"), error)
            }
            _ => Failure::Input(error.to_string()),
        })?;
        verified::report(oracle.checker.as_ref());
        let name = self.output.file_name().and_then(|name| name.to_str());
        for objection in oracle.package.objections(name, oracle.plan.course()) {
            streams::note(format_args!("note: {objection}"));
        }
        if self.inputs.seed == 0 {
            streams::note(
                "note: with the default seed, anyone who has promet can regenerate the secret \
                 cases; for grading, give a --seed that is hard to guess",
            );
        }
        let printed = streams::print_lines(self.summary(&oracle.plan, &written));
        let survivors = written.uncaught.iter();
        match names(survivors.filter(|&&one| !oracle.tolerates(one)), ",").as_str() {
            "" => printed,
            names => Err(Failure::Verdict(format!(
                "No case catches {names}. Raise --size, or add --tolerate {names}"
            ))),
        }
    }

    fn plan(&self) -> Result<Plan, Failure> {
        let mut plan = self.inputs.plan(self.size)?;
        if !self.complete.is_empty() {
            let too_long = |error| Failure::Input(format!("{error}; choose a smaller --complete"));
            plan.make_complete_for(&self.complete).map_err(too_long)?;
        }
        Ok(plan)
    }

    fn summary(&self, plan: &Plan, written: &WrittenSet) -> Vec<String> {
        let cases = counted(written.cases, "case");
        let answers = counted(written.tasks, "proved answer");
        let folder = streams::name(&self.output);
        let (modelled, wrong): (Vec<&Mistake>, Vec<_>) =
            written.caught.iter().partition(|one| one.is_of_scale());
        let known = written.caught.len() + written.uncaught.len();
        let mut lines = vec![
            format!("Wrote {cases} with {answers} to {folder}."),
            format!(
                "The set catches {} of {known} known mistakes by a wrong answer; {MANIFEST} says \
                 which case catches which.",
                wrong.len()
            ),
        ];
        if !modelled.is_empty() {
            let names = names(modelled, ", ");
            lines.push(format!("Caught by a modelled stack or clock: {names}."));
            if plan.size < DEFAULT_SIZE {
                lines.push("Below the default size, real C++ and Java may get through.".into());
            }
        }
        lines.extend(guarantee(&plan.complete, plan.course()));
        lines
    }
}

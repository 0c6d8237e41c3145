//! Someone else's solver, run as a program. Its model is checked against the clauses, and its proof
//! by our own checker.

pub(crate) mod lrat;

use super::output::{SolverOutput, SolverStatus};
use super::{Model, Proof};
use crate::effort::{Cancel, Meter, Stopped};
use crate::process::{Execution, Mishap, Program, RunError, RunLimits, excerpt};
use crate::trusted::logic::Cnf;
use lrat::LratError;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const CNF: &str = "{cnf}";
const PROOF: &str = "{proof}";

/// The bytes that a solver may print: a fixed part for its comments, and a part per variable.
const OUTPUT: usize = 256 << 20;
const OUTPUT_PER_VARIABLE: usize = 16;

/// A solver's command line. Clones take turns, since one run may use a whole cluster.
#[derive(Clone, Debug)]
pub(crate) struct OutsideSolver {
    words: Vec<String>,
    turn: Arc<Mutex<()>>,
}

pub(crate) enum Resolution {
    Satisfiable(Model),
    /// With a proof that has passed the checker, if one was wanted and the command writes one.
    Unsatisfiable(Option<Proof>),
}

pub(crate) enum OutsideError {
    Stopped,
    /// The formula to ask about would exceed a stated limit.
    TooLarge,
    /// What went wrong, for a person to read.
    Failed(String),
}

impl From<Stopped> for OutsideError {
    fn from(Stopped: Stopped) -> Self {
        OutsideError::Stopped
    }
}

impl FromStr for OutsideSolver {
    type Err = &'static str;

    fn from_str(command: &str) -> Result<Self, Self::Err> {
        let mut words = shlex::split(command).ok_or("a quotation mark is not closed")?;
        if words.is_empty() {
            return Err("expected a command, such as 'cadical --lrat {cnf} {proof}'");
        }
        if !words.iter().any(|word| word.contains(CNF)) {
            let before_proof = words.iter().skip(1).position(|word| word == PROOF);
            words.insert(before_proof.map_or(words.len(), |i| i + 1), CNF.into());
        }
        let turn = Arc::default();
        Ok(OutsideSolver { words, turn })
    }
}

impl OutsideSolver {
    pub fn writes_proofs(&self) -> bool {
        self.words.iter().any(|word| word.contains(PROOF))
    }

    /// Waits until no run is under way. Once the signal is raised, no other will start, so none of
    /// its processes or files are left.
    pub fn wait_for_turn(&self) -> impl Drop {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn solve(
        &self,
        cnf: &Cnf,
        wants_proof: bool,
        cancel: &Cancel,
    ) -> Result<Resolution, OutsideError> {
        let _turn = self.wait_for_turn();
        if cancel.is_cancelled() {
            return Err(OutsideError::Stopped);
        }
        let unwritable = |error| OutsideError::Failed(format!("cannot write its formula: {error}"));
        let folder = tempfile::TempDir::with_prefix("promet-").map_err(unwritable)?;
        let cnf_path = folder.path().join("formula.cnf");
        let proof_path = folder.path().join("proof.lrat");
        write_formula(cnf, &cnf_path).map_err(unwritable)?;

        let limits = RunLimits {
            time: Duration::MAX,
            memory: u64::MAX,
            output: OUTPUT + OUTPUT_PER_VARIABLE * cnf.variables() as usize,
        };
        let run = match self
            .program(&cnf_path, &proof_path)
            .run(&[], limits, cancel)
        {
            Ok(run) => run,
            Err(RunError::Interrupted) => return Err(OutsideError::Stopped),
            Err(error) => return Err(OutsideError::Failed(error.to_string())),
        };
        let model = model_of(&run, cnf).map_err(|fault| failure(fault, &run))?;
        if let Some(model) = model {
            return Ok(Resolution::Satisfiable(model));
        }
        if !(wants_proof && self.writes_proofs()) {
            return Ok(Resolution::Unsatisfiable(None));
        }
        let proof = read_proof(&proof_path, cnf, cancel)?;
        Ok(Resolution::Unsatisfiable(Some(proof)))
    }

    fn program(&self, cnf: &Path, proof: &Path) -> Program {
        let [cnf, proof] = [cnf, proof].map(Path::to_string_lossy);
        let filled = |word: &String| OsString::from(word.replace(CNF, &cnf).replace(PROOF, &proof));
        Program::new(self.words.iter().map(filled).collect())
    }
}

fn write_formula(cnf: &Cnf, path: &Path) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    cnf.write_dimacs(&mut out)?;
    out.flush()
}

/// The model that the solver printed, or `None` if it says that there is none.
fn model_of(run: &Execution, cnf: &Cnf) -> Result<Option<Model>, String> {
    let by_exit_code = match run.mishap {
        None => None,
        // clasp exits with 30 if the model is the only one.
        Some(Mishap::Crash(exit)) if matches!(exit.code(), Some(10 | 30)) => {
            Some(SolverStatus::Satisfiable)
        }
        Some(Mishap::Crash(exit)) if exit.code() == Some(20) => Some(SolverStatus::Unsatisfiable),
        Some(mishap) => return Err(mishap.to_string()),
    };
    let output = SolverOutput::read(&run.output[..]);
    let output = output.map_err(|error| format!("its output is malformed at {error}"))?;
    let status = output.status.ok_or("it printed no `s` line")?;
    if let Some(coded) = by_exit_code.filter(|&coded| coded != status) {
        return Err(format!(
            "it printed {status}, and its exit code says {coded}"
        ));
    }
    let values = match (status, output.values) {
        (SolverStatus::Unknown, _) => return Err("it gave up, with UNKNOWN".into()),
        (SolverStatus::Unsatisfiable, _) => return Ok(None),
        (_, None) => return Err("it printed no model in `v` lines".into()),
        (_, Some(values)) => values.by_variable(cnf.variables())?,
    };
    let model = Model::from_iter(values.into_iter().map(|value| value == Some(true)));
    for (number, clause) in (1_usize..).zip(cnf.clauses()) {
        if !clause.iter().any(|&literal| model.holds(literal)) {
            return Err(format!("its model is false: it breaks clause {number}"));
        }
    }
    Ok(Some(model))
}

/// Adds what the solver said on standard error, which is where it would explain itself.
fn failure(fault: String, run: &Execution) -> OutsideError {
    OutsideError::Failed(match excerpt(&run.errors).trim_end() {
        "" => fault,
        errors => format!("{fault}\nIts standard error:\n{errors}"),
    })
}

fn read_proof(path: &Path, cnf: &Cnf, cancel: &Cancel) -> Result<Proof, OutsideError> {
    if !path.is_file() {
        let fault = format!("it says UNSATISFIABLE, and wrote nothing to {PROOF}");
        return Err(OutsideError::Failed(fault));
    }
    let file = File::open(path).map_err(LratError::Io);
    let proof = file.and_then(|file| lrat::read(BufReader::new(file), cnf, &Meter::new(cancel)));
    proof.map_err(|error| match error {
        LratError::Stopped => OutsideError::Stopped,
        error => OutsideError::Failed(format!("its proof is refused: {error}")),
    })
}

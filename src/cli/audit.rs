//! `promet audit`.

use super::{Failure, streams};
use crate::maze::audit_tasks;
use clap::Args;
use std::fs;
use std::path::PathBuf;

/// Check a certificate with no solver, and print the answers it proves
#[derive(Args)]
#[command(after_help = "Examples:
  promet audit examples/vault.maze vault.cert
  promet audit examples/vault.maze vault.cert --export proofs")]
pub(super) struct Audit {
    /// The script or JSON maze that the certificate is about; - is standard input
    file: PathBuf,

    /// The certificate; - is standard input
    #[arg(value_name = "CERT")]
    certificate: PathBuf,

    /// Write each refutation into this folder, as task-N.cnf and task-N.lrat, for an outside checker
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

impl Audit {
    pub fn run(self) -> Result<(), Failure> {
        if streams::is_standard(&self.file) && streams::is_standard(&self.certificate) {
            return Err(Failure::Input("the script and the certificate cannot both be standard input".into()));
        }
        let (script, certificate) = (streams::script(&self.file)?, streams::open(&self.certificate)?);
        let mut exports = Vec::new();
        let answers = audit_tasks(script, 1, certificate, self.export.is_some().then_some(&mut exports))
            .map_err(|error| Failure::auditing(&streams::name(&self.file), &streams::name(&self.certificate), error))?;
        if let Some(folder) = &self.export {
            fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, error))?;
            for (number, refutation) in &exports {
                for (extension, content) in [("cnf", &refutation.dimacs[..]), ("lrat", refutation.lrat.as_bytes())] {
                    let path = folder.join(format!("task-{number}.{extension}"));
                    streams::emit(Some(&path), &[&self.file, &self.certificate], |out| out.write_all(content))?;
                }
            }
        }
        streams::emit(None, &[], |out| answers.iter().try_for_each(|answer| writeln!(out, "{answer}")))
    }
}

//! Rechecks one stored case.

use super::{MANIFEST, SetError, unreadable};
use crate::AuditError;
use crate::course::{Course, Transcript};
use crate::judge::checksum::digest;
use crate::trusted::maze::Answer;
use crate::trusted::maze::certificate::Auditor;
use crate::trusted::maze::script::Command;
use crate::trusted::text::without_bom;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A message shows this many bytes of a line.
const SHOWN: usize = 80;

/// It forgives less than promet does, and runs only the cases that stand where it looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnlineJudge {
    Kattis,
    Jutge,
}

pub(crate) struct StoredCase {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
    pub certificate: PathBuf,
    /// What the manifest says of its input, if anything.
    pub(super) checksum: Option<String>,
    /// The online judge that reads its files, if any.
    pub(super) judge: Option<OnlineJudge>,
    /// Whether its judge is sure to run it, and to hold a failure against the program.
    pub(super) is_decisive: bool,
    /// Whether a shard may have yet to write it.
    pub(super) is_awaited: bool,
}

/// A case's input, with the answers that its certificate proves.
pub(crate) struct ProvedCase {
    pub text: Vec<u8>,
    pub transcript: Transcript,
}

impl StoredCase {
    pub fn paths(&self) -> [&PathBuf; 3] {
        [&self.input, &self.answer, &self.certificate]
    }

    /// Whether it is among the cases by which `judge` decides, or promet if that is `None`.
    pub(super) fn counts_for(&self, judge: Option<OnlineJudge>) -> bool {
        self.judge == judge && self.is_decisive
    }

    /// The case, once the certificate has proved its answers and the answer file has matched them.
    pub fn recheck(&self, course: &Course) -> Result<ProvedCase, SetError> {
        let proved = self.audit(course)?;
        match self.match_bytes(course, &proved.transcript.answers) {
            Err(_) if self.judge.is_none() => self.match_words(course, &proved.transcript)?,
            exactly => exactly?,
        }
        Ok(proved)
    }

    /// Whether `input` is what the manifest lists, if it lists anything. Only an export must keep
    /// its line ends.
    pub fn is_listed_input(&self, input: &[u8]) -> bool {
        let Some(listed) = &self.checksum else {
            return true;
        };
        let as_written = || {
            let text = without_bom(input);
            Vec::from_iter(text.iter().copied().filter(|&byte| byte != b'\r'))
        };
        *listed == digest(input) || (self.judge.is_none() && *listed == digest(&as_written()))
    }

    /// Proves the plain script that the input is the course's rendering of.
    pub fn audit(&self, course: &Course) -> Result<ProvedCase, SetError> {
        let reject = |reason: &str| Err(SetError::Rejected(self.input.clone(), reason.into()));
        let failed = |error| SetError::Audit(self.input.clone(), self.certificate.clone(), error);
        let text = self.read(&self.input)?;
        if !self.is_listed_input(&text) {
            return reject(&format!(
                "it is not the input that {MANIFEST} lists; a case of your own needs a new name"
            ));
        }
        let commands = course.script(&text[..]).commands();
        let commands = commands.map_err(|error| failed(error.into()))?;
        if !commands.iter().any(|one| matches!(one, Command::Ask(_))) {
            return reject("it has no task, so it tests nothing");
        }
        if !course.has_plain_input() && !course.is_rendering(&commands, &text) {
            return reject(
                "it is not what the course writes for its script; is a row out of order, or the \
                 last command missing?",
            );
        }
        let is_exact = || match course.has_plain_input() {
            true => is_in_plainest_form(&text),
            false => course
                .write(&commands)
                .is_ok_and(|script| script.as_bytes() == text),
        };
        if self.judge.is_some() && !is_exact() {
            return reject(
                "an export must be written exactly as promet writes it; is there a comment, a \
                 capital, a CR or a stray space?",
            );
        }
        let certificate = File::open(&self.certificate)
            .map_err(|error| unreadable(&self.certificate, error, self.is_awaited))?;
        let transcript = confirm(course, commands, certificate).map_err(failed)?;
        Ok(ProvedCase { text, transcript })
    }

    pub fn match_bytes(&self, course: &Course, answers: &[Answer]) -> Result<(), SetError> {
        let text = self.read(&self.answer)?;
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        let show = |line: Option<&[u8]>| match line {
            Some(line) => format!("`{}`", line[..line.len().min(SHOWN)].escape_ascii()),
            None => "the end of the file".into(),
        };
        let phrases = answers.iter().map(|one| Some(course.phrase(one) + "\n"));
        for (number, expected) in (1..).zip(phrases.chain([None])) {
            let expected = expected.as_deref().map(str::as_bytes);
            let found = lines.next();
            if found != expected {
                let [found, expected] = [found, expected].map(show);
                let reason = format!(
                    "line {number} is {found}, not {expected}; an export must match byte for byte"
                );
                return Err(SetError::Rejected(self.answer.clone(), reason));
            }
        }
        Ok(())
    }

    fn match_words(&self, course: &Course, proved: &Transcript) -> Result<(), SetError> {
        let reject = |reason: String| Err(SetError::Rejected(self.answer.clone(), reason));
        let text = self.read(&self.answer)?;
        let mut replies = course.replies(&text);
        for (number, (task, answer)) in (1..).zip(proved.tasks.iter().zip(&proved.answers)) {
            let found = match replies.next(Some(task.question())) {
                Some(reply) if reply.answer.as_ref() == Ok(answer) => continue,
                Some(reply) => format!("line {} says `{}`", reply.first_line, reply.text),
                None => "the file has ended".into(),
            };
            let answer = course.phrase(answer);
            return reject(format!(
                "the answer to task {number} is not `{answer}`, which the certificate proves: \
                 {found}"
            ));
        }
        match replies.next(None) {
            None => Ok(()),
            Some(reply) => reject(format!(
                "it goes on after the last task: line {} says `{}`",
                reply.first_line, reply.text
            )),
        }
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, SetError> {
        fs::read(path).map_err(|error| unreadable(path, error, self.is_awaited))
    }
}

/// Whether a plain script has only what `scanf` and a judge's validator read: whole lines of
/// lower-case words and numbers, with single spaces and no leading zeros.
fn is_in_plainest_form(text: &[u8]) -> bool {
    let is_plain = |word: &[u8]| match word {
        [b'0'] => true,
        [b'-', b'1'..=b'9', rest @ ..] | [b'1'..=b'9', rest @ ..] => {
            rest.iter().all(u8::is_ascii_digit)
        }
        _ => !word.is_empty() && word.iter().all(u8::is_ascii_lowercase),
    };
    let lines = text.strip_suffix(b"\n");
    lines.is_some_and(|lines| lines.split(|byte| b" \n".contains(byte)).all(is_plain))
}

fn confirm(
    course: &Course,
    commands: Vec<Command>,
    certificate: File,
) -> Result<Transcript, AuditError> {
    let mut auditor = Auditor::open(certificate, None)?;
    let mut number = 0;
    let transcript = course.transcript(commands, |task| {
        number += 1;
        auditor.confirm(number, task)
    })?;
    auditor.finish()?;
    Ok(transcript)
}

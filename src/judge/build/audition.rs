//! Chooses among the programs of a hand-in.
//!
//! A hand-in may hold tests, generators and old versions too. Each program in it is built and tried
//! on a sample. A guess could pass a student on code that is not their answer, so what the sample
//! does not settle is left open.

use super::blueprint::{EntryPoint, Standing};
use super::built::{Built, Unbuilt};
use super::code::SourceFile;
use super::languages::Toolchain;
use super::survey::{entry_points, sources};
use super::workshop::Workshop;
use super::{data, paths};
use crate::course::{Course, Language, say};
use crate::judge::handins::SubmittedFile;
use crate::judge::steps::TestInput;
use crate::judge::verify::{Finding, is_right_but_noisy, judge};
use crate::process::{Execution, Program, RunError};
use crate::trusted::text::printable;

/// The programs of a hand-in are told apart on this many cases: all of a written set's samples.
pub(crate) const SAMPLES: usize = 4;
/// The most programs of one standing that are tried.
const MOST_TRIED: usize = 50;

/// How a program does on a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Showing {
    /// It gets no answer right.
    Lost,
    /// With the number of cases that it passes.
    Flawed(usize),
    Flawless,
}

impl Showing {
    /// On one case. Right answers among prompts or debug lines show that it is a solver too.
    pub fn of(run: &Execution, course: &Course, input: &TestInput) -> Showing {
        let mut verdicts = judge(course, &input.tasks, &input.answers, &run.output, false);
        if run.trouble(course, input, false).is_none() {
            Showing::Flawless
        } else if verdicts.any(|verdict| verdict.finding == Finding::Correct)
            || is_right_but_noisy(course, &input.answers, &run.output)
        {
            Showing::Flawed(0)
        } else {
            Showing::Lost
        }
    }

    /// On several cases together.
    pub fn over(showings: &[Showing]) -> Showing {
        let count = |wanted| showings.iter().filter(|&&one| one == wanted).count();
        match count(Showing::Flawless) {
            passed if passed == showings.len() => Showing::Flawless,
            _ if count(Showing::Lost) == showings.len() => Showing::Lost,
            passed => Showing::Flawed(passed),
        }
    }
}

/// Runs a program on a sample.
pub(crate) type Rehearse<'a> = &'a mut dyn FnMut(&Program) -> Result<Showing, RunError>;

/// A program that may be a hand-in's answer.
pub(crate) struct Finalist {
    pub toolchain: Toolchain,
    /// The file in which it starts, as it was handed in.
    pub file: String,
    /// That file, and the class or the header if the file's name does not tell it.
    pub title: String,
    /// The one that it takes of several versions of a header.
    pub header: Option<String>,
    pub entry: EntryPoint,
    pub built: Result<Built, Unbuilt>,
    /// Its standing as far as its path tells.
    pub by_path: Standing,
    /// The title of a likelier program, which answered nothing.
    pub instead_of: Option<String>,
}

impl Finalist {
    fn showing(&self, rehearse: Rehearse) -> Result<Showing, Unbuilt> {
        match self.built.as_ref().map(|built| rehearse(&built.program)) {
            Ok(Ok(showing)) => Ok(showing),
            Ok(Err(RunError::Interrupted)) | Err(Unbuilt::Interrupted) => Err(Unbuilt::Interrupted),
            Ok(Err(RunError::Io(..))) | Err(_) => Ok(Showing::Lost),
        }
    }
}

/// A hand-in, and the programs that may be its answer.
pub(crate) struct Audition<'a> {
    workshop: &'a Workshop,
    files: &'a [SubmittedFile],
    /// The same files under other paths, if they cannot be built under their own.
    relocated: Option<Vec<SubmittedFile>>,
    entry_points: Vec<EntryPoint>,
    language: Language,
}

impl<'a> Audition<'a> {
    pub fn new(workshop: &'a Workshop, files: &'a [SubmittedFile], language: Language) -> Self {
        let relocated = paths::restored(files, |name| workshop.has_python_module(name));
        Audition {
            workshop,
            files,
            entry_points: entry_points(&sources(relocated.as_deref().unwrap_or(files))),
            relocated,
            language,
        }
    }

    fn title(&self, entry: &EntryPoint) -> String {
        let file = &self.files[entry.file];
        let class = entry.class.iter().flat_map(|name| name.rsplit('.').next());
        let class = class.filter(|class| file.name() != format!("{class}.java"));
        let header = entry.header.map(|header| self.files[header].path.as_str());
        printable(&match class.chain(header).next() {
            Some(detail) => format!("{} ({detail})", file.path),
            None => file.path.clone(),
        })
    }

    fn sources(&self) -> Vec<SourceFile<'_>> {
        sources(self.relocated.as_deref().unwrap_or(self.files))
    }

    fn build(&self, entry: EntryPoint) -> Finalist {
        let sources = self.sources();
        Finalist {
            toolchain: entry.toolchain,
            file: printable(&self.files[entry.file].path),
            title: self.title(&entry),
            header: entry.header.map(|file| printable(&self.files[file].path)),
            built: self.workshop.build(&sources, &entry, self.language),
            by_path: Standing::of(&sources[entry.file]),
            instead_of: None,
            entry,
        }
    }

    /// The program, with its data files where it does best on the sample.
    fn finalist(&self, entry: &EntryPoint, rehearse: Rehearse) -> Result<Finalist, Unbuilt> {
        let mut best = self.build(entry.clone());
        let placements = data::placements(&self.sources(), entry.file);
        if placements.is_empty() || best.built.is_err() {
            return Ok(best);
        }
        let mut best_showing = best.showing(rehearse)?;
        for data in placements {
            if best_showing == Showing::Flawless {
                break;
            }
            let entry = entry.clone();
            let other = self.build(EntryPoint { data, ..entry });
            let showing = other.showing(rehearse)?;
            if showing > best_showing {
                (best, best_showing) = (other, showing);
            }
        }
        Ok(best)
    }

    /// A finalist's program in a new folder, where it has never run.
    pub fn build_again(&self, entry: &EntryPoint) -> Option<Built> {
        self.build(entry.clone()).built.ok()
    }

    /// Those of the first `entries` that do best on the sample, and how they do.
    fn best_of(
        &self,
        entries: &[EntryPoint],
        rehearse: Rehearse,
    ) -> Result<(Showing, Vec<Finalist>), Unbuilt> {
        let mut best_showing = Showing::Lost;
        let mut best = Vec::new();
        for entry in entries.iter().take(MOST_TRIED) {
            let finalist = self.finalist(entry, rehearse)?;
            let showing = finalist.showing(rehearse)?;
            if showing > best_showing {
                best_showing = showing;
                best.clear();
            }
            if showing == best_showing {
                best.push(finalist);
            }
        }
        Ok((best_showing, best))
    }

    /// The programs, tests aside, that pass the sample too but looked less likely than the `chosen`.
    pub fn understudies(
        &self,
        chosen: &[String],
        rehearse: Rehearse,
    ) -> Result<Vec<Finalist>, Unbuilt> {
        let (_, mut others) = contenders(self.entry_points.clone());
        others.retain(|entry| {
            entry.standing != Standing::Test && !chosen.contains(&self.title(entry))
        });
        match self.best_of(&others, rehearse)? {
            (Showing::Flawless, understudies) => Ok(understudies),
            _ => Ok(Vec::new()),
        }
    }

    /// The programs that do best on the sample. If there are several, each was built and answered
    /// something rightly. The error is never [`Unbuilt::Failed`].
    pub fn finalists(&self, rehearse: Rehearse) -> Result<Vec<Finalist>, Unbuilt> {
        let language = self.language;
        let (first, second) = contenders(self.entry_points.clone());
        match (&first[..], &second[..]) {
            ([], _) => return Err(Unbuilt::Untried(absence(self.files, language))),
            ([only], []) => return Ok(vec![self.finalist(only, rehearse)?]),
            _ if first.len() > MOST_TRIED => {
                let titles = first.iter().map(|entry| self.title(entry));
                let why =
                    language.pick("they are too many to try", "son demasiados para probarlos");
                return Err(ambiguous(titles, why, String::new(), language));
            }
            _ => {}
        }
        let (showing, best) = self.best_of(&first, rehearse)?;
        if showing < Showing::Flawless {
            let (other_showing, others) = self.best_of(&second, rehearse)?;
            if other_showing > showing {
                return self.replace(showing, best, others);
            }
        }
        if showing == Showing::Lost && best.len() > 1 {
            let why = language.pick("none answers the sample", "ninguno resuelve los ejemplos");
            return Err(self.undecided(best, why));
        }
        Ok(best)
    }

    /// The `better` programs in place of the `likelier` ones, which made this `showing`. Among
    /// tests there may be the teacher's solution, which must not stand in for an attempt.
    fn replace(
        &self,
        showing: Showing,
        mut likelier: Vec<Finalist>,
        mut better: Vec<Finalist>,
    ) -> Result<Vec<Finalist>, Unbuilt> {
        let best_path = |all: &[Finalist]| all.iter().map(|one| one.by_path).min();
        if best_path(&better) <= best_path(&likelier) {
            return Ok(better);
        }
        if showing > Showing::Lost || likelier.iter().any(|one| one.built.is_err()) {
            let why = self.language.pick(
                "the one that does better looks like a test or a copy",
                "el que responde mejor parece una prueba o una copia",
            );
            likelier.extend(better);
            return Err(self.undecided(likelier, why));
        }
        for one in &mut better {
            one.instead_of = Some(likelier[0].title.clone());
        }
        Ok(better)
    }

    /// It is ambiguous, and the student is shown why any of `finalists` did not build.
    fn undecided(&self, finalists: Vec<Finalist>, why: &str) -> Unbuilt {
        let titles = finalists.iter().map(|finalist| finalist.title.clone());
        let failure = |Finalist { title, built, .. }: &Finalist| match built {
            Err(Unbuilt::Failed { reason, details } | Unbuilt::Ambiguous { reason, details }) => {
                Some(format!("\n{title}: {reason}{details}"))
            }
            Err(Unbuilt::Untried(reason)) => Some(format!("\n{title}: {reason}\n")),
            _ => None,
        };
        let details = finalists.iter().filter_map(failure).collect();
        ambiguous(titles, why, details, self.language)
    }
}

/// Says that any of the programs with these titles could be the answer, and `why` that stays so.
pub(crate) fn ambiguous(
    titles: impl Iterator<Item = String>,
    why: &str,
    details: String,
    language: Language,
) -> Unbuilt {
    const NAMED: usize = 4;
    let mut titles: Vec<String> = titles.take(NAMED + 1).collect();
    if let Some(surplus) = titles.get_mut(NAMED) {
        *surplus = language.pick("others", "otros").into();
    }
    let titles = titles.join(language.pick(" and ", " y "));
    let reason = say!(
        language,
        "it is ambiguous: {titles} could each be the program, and {why}",
        "la entrega es ambigua: {titles} podrían ser el programa, y {why}",
    );
    Unbuilt::Ambiguous { reason, details }
}

/// Those of the best standing, and the doubtful ones that may yet do better.
fn contenders(entry_points: Vec<EntryPoint>) -> (Vec<EntryPoint>, Vec<EntryPoint>) {
    let best = entry_points.iter().map(|entry| entry.standing).min();
    let is_best = |entry: &EntryPoint| Some(entry.standing) == best;
    let (first, mut second): (Vec<_>, Vec<_>) = entry_points.into_iter().partition(is_best);
    second.retain(|entry| entry.standing != Standing::Leftover);
    (first, second)
}

/// Why there is no program among `files`.
fn absence(files: &[SubmittedFile], language: Language) -> String {
    const ARCHIVES: [&str; 7] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"];
    let is_archive = |file: &&SubmittedFile| ARCHIVES.contains(&&*file.ending().to_lowercase());
    let archive = files.iter().find(is_archive);
    match archive.map(|file| printable(&file.path)) {
        Some(path) => say!(
            language,
            "only zips are unpacked, and it holds {path}",
            "solo se descomprimen ficheros zip, y la entrega contiene {path}",
        ),
        None => say!(
            language,
            "it holds no C++, C, Java or Python file, and no executable program",
            "la entrega no contiene ningún fichero de C++, C, Java o Python, ni un ejecutable",
        ),
    }
}

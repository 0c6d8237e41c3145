//! Runs a program on every case, and works out its mark and what to tell its author.

use super::Grader;
use super::feedback::feedback;
use super::marks::{marks, rounded};
use super::report::{CaseResult, EXTRA_OUTPUT, Grade};
use super::test_case::{Paper, TestCase};
use super::tutor::Tutor;
use crate::course::{Course, Group, say};
use crate::judge::build::Built;
use crate::judge::catalogue::{Lineup, Mistake};
use crate::judge::checksum::checksum;
use crate::judge::runner::{Examinee, Trial, Trouble};
use crate::judge::status::GradeStatus;
use crate::maze::convert::{Form, convert};
use crate::maze::{Command, Task};
use crate::process::{Mishap, Program, RunError, excerpt};

/// After this many small cases of a group in a row have timed out, the next ones get only a part of
/// the time, until one makes do with it. If they are the very first cases, that holds for all groups.
const PATIENCE: usize = 3;
const HASTE: u32 = 10;
/// The details explain this many failed cases, and show mazes of up to this size.
const EXPLAINED: usize = 3;
const SHOWN_ROOMS: u32 = 40;
const SHOWN_MODELS: u32 = 80;

pub(super) struct Exam<'a> {
    pub grader: &'a Grader,
    pub cases: &'a [TestCase],
    pub course: &'a Course,
    /// The faulty solvers on the diagnostic cases.
    lineup: Lineup<'a>,
    tutor: Tutor<'a>,
}

/// A case, and how it went unless it was skipped.
type Sat<'a> = (&'a TestCase, Option<Trial>);

impl<'a> Exam<'a> {
    pub fn new(grader: &'a Grader, paper: &'a Paper) -> Self {
        let diagnostic = paper.cases.iter().filter(|case| case.is_diagnostic());
        let scripts = diagnostic.map(|case| &case.input).collect();
        Exam {
            grader,
            cases: &paper.cases,
            course: paper.practice.course(),
            lineup: Lineup::new(&paper.practice, scripts),
            tutor: Tutor::new(&paper.practice),
        }
    }

    /// A checksum of all that decides a program's grade here, and of the other `rules`.
    pub fn fingerprint(&self, rules: &str) -> u64 {
        let settings = format!("{:?}", (rules, &self.course.source, self.grader.reveals));
        let cases = self.cases.iter().flat_map(|case| {
            [
                case.name.as_bytes(),
                case.group.name().as_bytes(),
                &case.input.text,
            ]
        });
        checksum(cases.chain([settings.as_bytes()]))
    }

    /// The grade of `name` before any case has been run.
    pub fn blank(&self, name: &str) -> Grade {
        Grade {
            name: name.into(),
            total: self.cases.len(),
            full_marks: rounded(self.course.full_marks()),
            ..Grade::default()
        }
    }

    fn examinee<'p>(&'p self, program: &'p Program) -> Examinee<'p> {
        Examinee {
            program,
            course: self.course,
            limits: self.grader.limits,
            strict: self.grader.strict,
            cancel: &self.grader.cancel,
        }
    }

    /// Runs `program` on the cases, and enters the results in `grade`. A program can keep notes of
    /// the cases in its folder, so only one from `build_again` is run for the student to see.
    pub fn sit(
        &self,
        program: &Program,
        build_again: impl FnOnce() -> Option<Built>,
        grade: &mut Grade,
    ) -> Result<(), RunError> {
        let sat = self.run_cases(&self.examinee(program))?;
        self.enter(&sat, grade);
        let failures = || sat.iter().filter(|(_, trial)| !is_passed(trial));
        let is_noisy = |(case, trial): &Sat| {
            let trial = trial.as_ref();
            trial.is_some_and(|trial| trial.is_noisy(self.course, &case.input))
        };
        if failures().next().is_none() {
            return Ok(());
        }
        // Its other text may be what it ran out of time or room for, on the large cases.
        let mut small = failures().filter(|(case, _)| case.is_small()).peekable();
        if small.peek().is_some() && small.all(is_noisy) {
            grade.mistakes = vec![EXTRA_OUTPUT.into()];
            return Ok(());
        }
        let mistakes = self.mistakes(&sat);
        let failed: Vec<Group> = failures().map(|(case, _)| case.group).collect();
        grade.mistakes = mistakes.iter().map(|one| one.name().into()).collect();
        if failed.iter().any(|&group| group != Group::Scale)
            && let Some(fresh) = build_again()
        {
            let examinee = self.examinee(&fresh.program);
            grade.lessons = self.tutor.lessons(&examinee, &mistakes, &failed)?;
        }
        Ok(())
    }

    /// Works out the mark and the feedback of a grade that is otherwise complete.
    pub fn conclude(&self, grade: &mut Grade) {
        if grade.was_tried() {
            let is_passed = |index| grade.cases.get(index).is_some_and(CaseResult::is_passed);
            let result = |(index, case): (usize, &TestCase)| (case.group, is_passed(index));
            let results: Vec<_> = self.cases.iter().enumerate().map(result).collect();
            let (mark, groups) = marks(self.course, &results);
            grade.mark = Some(mark);
            grade.marks = groups;
        }
        grade.feedback = feedback(grade, self.course.language, self.grader.reveals);
    }

    fn run_cases(&self, examinee: &Examinee) -> Result<Vec<Sat<'a>>, RunError> {
        let mut hasty = Examinee { ..*examinee };
        hasty.limits.time /= HASTE;
        let mut sat = Vec::new();
        let mut time_outs = [0; Group::ALL.len()];
        let mut has_been_in_time = false;
        for case in self.cases {
            let in_a_row = &mut time_outs[case.group as usize];
            let is_hasty = *in_a_row >= PATIENCE || (sat.len() >= PATIENCE && !has_been_in_time);
            let trial = if is_hasty { &hasty } else { examinee }.try_on(&case.input)?;
            let is_late = matches!(trial.run.mishap, Some(Mishap::TimeOut(_)));
            if is_late && is_hasty {
                sat.push((case, None));
                continue;
            } else if is_late && case.is_small() {
                *in_a_row += 1;
            } else {
                *in_a_row = 0;
                has_been_in_time = true;
            }
            sat.push((case, Some(trial)));
        }
        Ok(sat)
    }

    fn enter(&self, sat: &[Sat], grade: &mut Grade) {
        grade.status = GradeStatus::Accepted;
        let mut failures = 0;
        for (case, trial) in sat {
            let trouble = trial.as_ref().map(|trial| trial.trouble.as_ref());
            let status = trouble.map_or(GradeStatus::Skipped, GradeStatus::of);
            let elapsed = trial.as_ref().map_or(0, |one| one.run.elapsed.as_millis());
            grade.cases.push(CaseResult {
                case: case.name.clone(),
                group: case.group.name().into(),
                status,
                seconds: elapsed as f64 / 1e3,
            });
            grade.passed += usize::from(is_passed(trial));
            let Some((trial, trouble)) = trial.as_ref().zip(trouble.flatten()) else {
                continue;
            };
            failures += 1;
            if failures == 1 {
                let language = self.course.language;
                let word = language.pick("case", "caso");
                grade.status = status;
                grade.reason = format!("{word} {}: {}", case.name, trouble.describe(language));
            }
            if failures <= EXPLAINED {
                grade.details += &self.explain(case, trial, trouble);
            }
        }
    }

    fn mistakes(&self, sat: &[Sat]) -> Vec<Mistake> {
        let diagnostic = sat.iter().filter(|(case, _)| case.is_diagnostic());
        let outputs = Vec::from_iter(diagnostic.map(|(_, trial)| trial.as_ref()?.output()));
        let mut mistakes = self.lineup.likeliest(&outputs);
        let of_scale = Mistake::ALL.iter().filter(|one| one.is_of_scale());
        mistakes.extend(of_scale.filter(|&&mistake| stops_like(mistake, sat)));
        mistakes
    }

    fn explain(&self, case: &TestCase, trial: &Trial, trouble: &Trouble) -> String {
        let language = self.course.language;
        let name = &case.name;
        let verdict = trouble.describe(language);
        let mut text = say!(
            language,
            "\nCase {name}: {verdict}\n",
            "\nCaso {name}: {verdict}\n"
        );
        let task = trouble
            .culprit()
            .and_then(|task| case.input.tasks.get(task - 1));
        if let Some(script) = task.and_then(|task| self.script_of(task)) {
            text += language.pick(
                "  That task, without the commands before it:\n",
                "  Esa tarea, sin las órdenes anteriores:\n",
            );
            text += &excerpt(script.as_bytes());
        }
        if !trial.run.errors.is_empty() {
            text += language.pick("  Standard error:\n", "  Salida de error:\n");
            text += &excerpt(&trial.run.errors);
        }
        text
    }

    /// The script that asks just `task`, if that is small.
    fn script_of(&self, task: &Task) -> Option<String> {
        if task.maze().room_count() > SHOWN_ROOMS || task.maze().model_count() > SHOWN_MODELS {
            return None;
        }
        let commands = Command::asking(task);
        let as_rows = || convert(&commands, Form::Script).ok();
        self.course.write(&commands).ok().or_else(as_rows)
    }
}

fn is_passed(trial: &Option<Trial>) -> bool {
    trial.as_ref().is_some_and(|trial| trial.trouble.is_none())
}

/// Whether the program stops, in the way that fits `mistake`, on a case that catches the mistake
/// and on no small case that does not.
fn stops_like(mistake: Mistake, sat: &[Sat]) -> bool {
    let fits = |mishap| match mistake {
        Mistake::Recursion => matches!(mishap, Mishap::Crash(_)),
        Mistake::AllPairs => matches!(mishap, Mishap::TimeOut(_)),
        _ => true,
    };
    let mut is_caught = false;
    for (case, trial) in sat {
        if trial
            .as_ref()
            .and_then(|one| one.run.mishap)
            .is_some_and(fits)
        {
            if case.catches.contains(&mistake) {
                is_caught = true;
            } else if case.is_small() {
                return false;
            }
        }
    }
    is_caught
}

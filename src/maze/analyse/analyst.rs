//! Runs the parts of an analysis side by side, and puts their results together.

use super::error::{AnalyseError, Halt};
use super::evidence::{self, Detail, Evidence};
use super::{AnalysisOptions, AnalysisReport, PartialAnalysis, Status, direct, seal, why};
use crate::engines::side_by_side;
use crate::maze::bounds::Bounds;
use crate::maze::{Answer, Solver, Task};
use crate::progress::Progress;
use crate::trusted::maze::analysis::{Analysis, AnalysisPart, BestHacks, hacks};

pub(super) struct Analyst<'a> {
    pub solver: &'a Solver,
    pub task: &'a Task,
    pub options: &'a AnalysisOptions,
    pub status: &'a Progress<Status>,
}

/// The task's answer, on which `hacks` and `why` rest, and the evidence for it.
type Basis<'a> = (Answer, Evidence<'a>);

/// How far one part has come.
enum PartResult<'a> {
    Unwanted,
    Done(Analysis, Evidence<'a>),
    Stopped(PartialAnalysis),
}

impl<'a> Analyst<'a> {
    pub fn run(&self) -> Result<AnalysisReport, AnalyseError> {
        let (hack_side, seal) = side_by_side(|| self.answer_hacks_and_why(), || self.seal());
        let [answer, hacks, why] = hack_side?;
        let outcomes = [
            (None, answer),
            (Some(AnalysisPart::Hacks), hacks),
            (Some(AnalysisPart::Why), why),
            (Some(AnalysisPart::Seal), seal?),
        ];
        let mut report = AnalysisReport::of(self.nothing());
        let mut proofs = Vec::new();
        for (part, outcome) in outcomes {
            match outcome {
                PartResult::Unwanted => {}
                PartResult::Done(found, mut evidence) => {
                    let methods = std::mem::take(&mut evidence.methods);
                    report.add(found, part, methods);
                    proofs.push(evidence);
                }
                PartResult::Stopped(found) => report.add_partial(found, part),
            }
        }
        report.enumerated = direct::compare(&report.analysis).map_err(AnalyseError::Unconfirmed)?;
        if self.options.detail > Detail::Nothing && !proofs.is_empty() {
            report.certificate = Some(evidence::certificate(self.options.number, &proofs));
        }
        report.claims = proofs.into_iter().flat_map(|part| part.claims).collect();
        Ok(report)
    }

    fn answer_hacks_and_why(&self) -> Result<[PartResult<'a>; 3], AnalyseError> {
        let parts = [AnalysisPart::Hacks, AnalysisPart::Why];
        if !parts.iter().any(|&part| self.options.has(part)) {
            return Ok([
                PartResult::Unwanted,
                PartResult::Unwanted,
                PartResult::Unwanted,
            ]);
        }
        let bounds = Bounds::default();
        let Some(basis) = Halt::unless_stopped(self.answer(&bounds))? else {
            let [hacks, why] = parts.map(|part| match self.options.has(part) {
                true => PartResult::Stopped(PartialAnalysis::default()),
                false => PartResult::Unwanted,
            });
            let partial = PartialAnalysis {
                answer: Some(bounds.at_stop(self.task)),
                ..PartialAnalysis::default()
            };
            return Ok([PartResult::Stopped(partial), hacks, why]);
        };
        let (hacks, why) = side_by_side(|| self.hacks(&basis), || self.why(&basis));
        let mut found = self.nothing();
        found.answer = Some(basis.0);
        Ok([PartResult::Done(found, basis.1), hacks?, why?])
    }

    fn answer(&self, bounds: &Bounds) -> Result<Basis<'a>, Halt> {
        let mut evidence = Evidence::new("answer", self.solver, self.options.detail);
        self.status
            .update(|status| status.answer = Some(bounds.clone()));
        let answer = evidence.ask_reporting(self.task.clone(), bounds);
        self.status.update(|status| status.answer = None);
        Ok((answer?, evidence))
    }

    /// It asks the claims of [`hacks::best`], which the audit follows, but keeps each hack at once.
    fn hacks(&self, basis: &Basis) -> Result<PartResult<'a>, AnalyseError> {
        self.part(
            AnalysisPart::Hacks,
            Some(basis),
            |analysis, evidence, so_far| {
                let max = self.options.max_hacks;
                evidence.write(max);
                evidence.credit(basis.1.methods.iter().copied());
                let mut ask = |claim| evidence.ask(claim);
                let mut next = match &basis.0 {
                    Answer::Flip(first) => Some(first.clone()),
                    _ => None,
                };
                let mut note = |hack: &Option<Vec<u32>>| {
                    so_far
                        .hacks
                        .extend(hack.clone().filter(|_| so_far.hacks.len() < max));
                    self.status
                        .update(|status| status.hacks = Some(so_far.hacks.len()));
                };
                note(&next);
                let always = hacks::always(self.task, basis.0.flips(), &mut ask)?;
                so_far.always = Some(always.clone());
                let mut listed = Vec::new();
                while let Some(hack) = next.take_if(|_| listed.len() < max) {
                    next = hacks::successor(self.task, &hack, &always, &mut ask)?;
                    note(&next);
                    listed.push(hack);
                }
                let count = next.is_none().then_some(listed.len());
                analysis.hacks = Some(BestHacks {
                    listed,
                    count,
                    always,
                });
                Ok(())
            },
        )
    }

    fn why(&self, basis: &Basis) -> Result<PartResult<'a>, AnalyseError> {
        self.part(
            AnalysisPart::Why,
            Some(basis),
            |analysis, evidence, so_far| {
                let rooms = why::find(self.task, &basis.0, evidence, self.status, &mut so_far.why)?;
                // If no room was to be decided, the answer has said it all.
                if evidence.methods.is_empty() {
                    evidence.credit(basis.1.methods.iter().copied());
                }
                analysis.why = Some(rooms);
                Ok(())
            },
        )
    }

    fn seal(&self) -> Result<PartResult<'a>, AnalyseError> {
        self.part(AnalysisPart::Seal, None, |analysis, evidence, so_far| {
            let bounds = Bounds::default();
            self.status
                .update(|status| status.seal = Some(bounds.clone()));
            let seal = seal::find(self.task, evidence, &bounds);
            so_far.seal = Some(bounds.known()).filter(|known| known.at_least > 0);
            analysis.seal = Some(seal?);
            Ok(())
        })
    }

    /// Has `work` fill in `part` if that is wanted, and audits its evidence.
    fn part(
        &self,
        part: AnalysisPart,
        basis: Option<&Basis>,
        work: impl FnOnce(&mut Analysis, &mut Evidence, &mut PartialAnalysis) -> Result<(), Halt>,
    ) -> Result<PartResult<'a>, AnalyseError> {
        if !self.options.has(part) {
            return Ok(PartResult::Unwanted);
        }
        let mut analysis = self.nothing();
        analysis.answer = basis.map(|(answer, _)| answer.clone());
        let mut evidence = Evidence::new(part, self.solver, self.options.detail);
        let mut so_far = PartialAnalysis::default();
        let outcome = work(&mut analysis, &mut evidence, &mut so_far)
            .and_then(|()| evidence.audit(basis.map(|(_, basis)| basis), &analysis));
        self.status.update(|status| status.finish(part));
        Ok(match Halt::unless_stopped(outcome)? {
            Some(()) => PartResult::Done(analysis, evidence),
            None => PartResult::Stopped(so_far),
        })
    }

    fn nothing(&self) -> Analysis {
        Analysis::of(self.options.number, self.task)
    }
}

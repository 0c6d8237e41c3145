//! An analysis as it is handed back, in words and as JSON.

use super::evidence::ProvedClaim;
use super::partial::PartialAnalysis;
use super::reason;
use crate::course::Language;
use crate::maze::Method;
use crate::maze::explain::rooms_json;
use crate::trusted::maze::analysis::{Analysis, AnalysisPart, Seal};
use serde_json::{Value, json};

/// The results of an analysis, with what supports them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalysisReport {
    /// The results.
    pub analysis: Analysis,
    /// The parts that were asked for, but stopped before they had finished.
    pub unknown: Vec<AnalysisPart>,
    /// What those parts had found by then.
    pub partial: PartialAnalysis,
    /// Whether the maze is so small that every set of flips was tried too, with the same results.
    pub(crate) enumerated: bool,
    /// If one was asked for and anything is known: the text from which
    /// [`audit_analysis`](crate::maze::audit_analysis) has confirmed all that is known.
    pub certificate: Option<Vec<u8>>,
    pub(crate) claims: Vec<ProvedClaim>,
    /// By finished part, or `None` for the answer.
    methods: Vec<(Option<AnalysisPart>, Vec<Method>)>,
}

impl AnalysisReport {
    /// The methods that took part in choosing the result of `part`: none if it is not known. One
    /// that only confirmed the result is not among them.
    pub fn methods(&self, part: AnalysisPart) -> &[Method] {
        let found = self.methods.iter().find(|(other, _)| *other == Some(part));
        found.map_or(&[], |(_, methods)| methods)
    }

    /// [`Analysis::why`] in words, or nothing if that is not known. A line that is indented by two
    /// more spaces goes on from the one above it.
    pub fn reason(&self) -> Vec<String> {
        let analysis = &self.analysis;
        match (&analysis.answer, &analysis.why) {
            (Some(answer), Some(rooms)) => {
                reason::lines(Language::English, &analysis.task, answer, rooms)
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn of(analysis: Analysis) -> AnalysisReport {
        AnalysisReport {
            analysis,
            unknown: Vec::new(),
            partial: PartialAnalysis::default(),
            enumerated: false,
            certificate: None,
            claims: Vec::new(),
            methods: Vec::new(),
        }
    }

    /// Takes `part`, or else the answer, from what was `found` by these `methods`.
    pub(super) fn add(
        &mut self,
        found: Analysis,
        part: Option<AnalysisPart>,
        methods: Vec<Method>,
    ) {
        match part {
            None => self.analysis.answer = found.answer,
            Some(AnalysisPart::Hacks) => self.analysis.hacks = found.hacks,
            Some(AnalysisPart::Why) => self.analysis.why = found.why,
            Some(AnalysisPart::Seal) => self.analysis.seal = found.seal,
        }
        self.methods.push((part, methods));
    }

    /// The same for one that was stopped.
    pub(super) fn add_partial(&mut self, found: PartialAnalysis, part: Option<AnalysisPart>) {
        let partial = &mut self.partial;
        match part {
            None => partial.answer = found.answer,
            Some(AnalysisPart::Hacks) => {
                (partial.hacks, partial.always) = (found.hacks, found.always)
            }
            Some(AnalysisPart::Why) => partial.why = found.why,
            Some(AnalysisPart::Seal) => partial.seal = found.seal,
        }
        self.unknown.extend(part);
    }

    /// What `promet analyse` prints.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.analysis.heading());
        for part in AnalysisPart::ALL {
            lines.extend(self.analysis.lines(part).unwrap_or_default());
            if part == AnalysisPart::Why {
                lines.extend(self.reason().iter().map(|line| format!("  {line}")));
            }
            if self.unknown.contains(&part) {
                lines.push(format!("{part}: unknown"));
                let so_far = self.partial.lines(part, &self.analysis.task);
                lines.extend(so_far.iter().map(|line| format!("  {line}")));
            }
        }
        lines
    }

    /// A part that is not known has no fields, because `null` has a meaning of its own in two.
    pub(crate) fn to_json(&self) -> Value {
        let analysis = &self.analysis;
        let mut object = json!({
            "task": analysis.task_number,
            "question": analysis.task.question().to_string(),
        });
        if let Some(answer) = &analysis.answer {
            object["answer"] = answer.to_string().into();
        }
        if let Some(hacks) = &analysis.hacks {
            object["hacks"] = json!(hacks.listed);
            object["count"] = json!(hacks.count);
            object["always"] = json!(hacks.always);
        }
        if let Some(rooms) = &analysis.why {
            object["why"] = rooms_json(&analysis.task, rooms);
            object["reason"] = self.reason().into();
        }
        match &analysis.seal {
            Some(Seal::Flip(flips)) => object["seal"] = json!(flips),
            Some(Seal::Impossible) => object["seal"] = Value::Null,
            None => {}
        }
        object["unknown"] = self.unknown.iter().map(AnalysisPart::to_string).collect();
        if !self.unknown.is_empty() {
            object["partial"] = self.partial.to_json(&analysis.task).into();
        }
        object["engines"] = json!({});
        for (part, methods) in &self.methods {
            let name = part.map_or("answer".into(), |part| part.to_string());
            object["engines"][name] = methods.iter().map(Method::to_string).collect();
        }
        object["enumerated"] = self.enumerated.into();
        object
    }
}

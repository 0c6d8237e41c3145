//! Runs a program on a script, and judges the run.

use super::steps::TestInput;
use super::verify::{is_right_but_noisy, justification};
use super::{Finding, Verdict, judge};
use crate::Cancel;
use crate::course::{Course, Language, say};
use crate::process::{Execution, Mishap, Program, RunError, RunLimits, excerpt};
use crate::trusted::text::printable;

/// A program, and what it is held to.
pub(crate) struct Examinee<'a> {
    pub program: &'a Program,
    pub course: &'a Course,
    pub limits: RunLimits,
    pub strict: bool,
    pub cancel: &'a Cancel,
}

/// A judged run.
pub(crate) struct Trial {
    pub run: Execution,
    pub trouble: Option<Trouble>,
}

/// Why a run is not accepted.
#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    Mishap(Mishap),
    /// The first verdict that is not "correct".
    Wrong(Box<Verdict>),
}

impl Examinee<'_> {
    pub fn try_on(&self, input: &TestInput) -> Result<Trial, RunError> {
        let run = self.program.run(&input.text, self.limits, self.cancel)?;
        let trouble = run.trouble(self.course, input, self.strict);
        Ok(Trial { run, trouble })
    }
}

impl Execution {
    pub fn trouble(&self, course: &Course, input: &TestInput, strict: bool) -> Option<Trouble> {
        if let Some(mishap) = self.mishap {
            return Some(Trouble::Mishap(mishap));
        }
        let mut verdicts = judge(course, &input.tasks, &input.answers, &self.output, strict);
        let wrong = verdicts.find(|verdict| verdict.finding != Finding::Correct)?;
        Some(Trouble::Wrong(wrong.into()))
    }
}

impl Trial {
    /// What the program printed, if it ran to its end.
    pub fn output(&self) -> Option<&[u8]> {
        self.run.mishap.is_none().then_some(&self.run.output)
    }

    /// Whether it failed only for printing other text among the right answers to `input`.
    pub fn is_noisy(&self, course: &Course, input: &TestInput) -> bool {
        matches!(&self.trouble, Some(Trouble::Wrong(one)) if one.finding != Finding::Presentation)
            && is_right_but_noisy(course, &input.answers, &self.run.output)
    }

    /// The script if it has at most `shown_words`, the right answers, the program's, and why.
    pub fn account(&self, course: &Course, input: &TestInput, shown_words: usize) -> String {
        let language = course.language;
        let mut text = String::new();
        if input.words() <= shown_words {
            text += language.pick("Input:\n", "Entrada:\n");
            for line in String::from_utf8_lossy(&input.text).lines() {
                text += &format!("    {}\n", printable(line));
            }
        }
        let line = |answer| course.phrase(answer) + "\n";
        let expected: String = input.answers.iter().map(line).collect();
        for (english, spanish, content) in [
            ("Expected", "Respuesta correcta", expected.as_bytes()),
            ("Output", "Respuesta del programa", &self.run.output),
            ("Standard error", "Salida de error", &self.run.errors),
        ] {
            if !content.is_empty() {
                text += &format!("{}:\n{}", language.pick(english, spanish), excerpt(content));
            }
        }
        if let Some(trouble) = &self.trouble {
            let verdict = trouble.describe(language);
            text += &say!(language, "Verdict: {verdict}\n", "Veredicto: {verdict}\n");
            text.extend(trouble.reason_for_answer(course, input));
        }
        text
    }
}

impl Trouble {
    /// The task that went wrong, from 1, if that is known.
    pub fn culprit(&self) -> Option<usize> {
        match self {
            Trouble::Wrong(verdict) => Some(verdict.task),
            Trouble::Mishap(_) => None,
        }
    }

    pub fn describe(&self, language: Language) -> String {
        match (self, language) {
            (Trouble::Wrong(verdict), _) => verdict.to_string(),
            (Trouble::Mishap(mishap), Language::English) => mishap.to_string(),
            (Trouble::Mishap(mishap), Language::Spanish) => match mishap {
                Mishap::Crash(status) => format!("el programa terminó con un fallo ({status})"),
                Mishap::TimeOut(time) => format!("el programa seguía en marcha tras {time:?}"),
                Mishap::Memory(bytes) => format!("el programa usó más de {} MiB", bytes >> 20),
                Mishap::Flood(bytes) => format!("el programa escribió más de {} MiB", bytes >> 20),
            },
        }
    }

    /// A line that explains the right answer, where the verdict could refute no other.
    fn reason_for_answer(&self, course: &Course, input: &TestInput) -> Option<String> {
        let Trouble::Wrong(verdict) = self else {
            return None;
        };
        let unrefuted = [Finding::Malformed, Finding::Missing, Finding::OverLimit];
        if !unrefuted.contains(&verdict.finding) {
            return None;
        }
        let answer = verdict.expected.as_ref()?;
        let why = justification(course.language, &input.tasks[verdict.task - 1], answer);
        let answer = course.phrase(answer);
        Some(say!(
            course.language,
            "Why `{answer}`: {why}\n",
            "Por qué `{answer}`: {why}\n",
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trial(output: &str, strict: bool) -> (Option<Finding>, bool) {
        let course = Course::default();
        let script = "tree 1 1 2 0 0 config 0 check hack config 1 check";
        let input = TestInput::read(script.into(), &course).unwrap();
        let run = Execution {
            mishap: None,
            output: output.into(),
            errors: Vec::new(),
            elapsed: Default::default(),
        };
        let trouble = run.trouble(&course, &input, strict);
        let finding = match &trouble {
            Some(Trouble::Wrong(verdict)) => Some(verdict.finding),
            _ => None,
        };
        (finding, Trial { run, trouble }.is_noisy(&course, &input))
    }

    #[test]
    fn windows_text_is_right_unless_the_judge_is_strict() {
        let output = "\u{feff}trapped\r\nflip 1 1\r\nexit 1\r\n";
        assert_eq!(trial(output, false), (None, false));
        assert_eq!(trial(output, true), (Some(Finding::Presentation), false));
    }

    #[test]
    fn right_answers_among_other_text_are_told_from_wrong_ones() {
        for (output, is_noisy) in [
            ("> > > trapped\n> flip 1 1\n> > exit 1\n> ", true),
            ("read 1 room\ntrapped\n1\nflip 1 1\nexit 1\nbye\n", true),
            ("about to say trapped\ntrapped\nflip 1 1\nexit 1\n", true),
            ("> trapped\n> flip 1 1\n> exit 11\n", false),
            ("trapped\ntrying flip 1 1\nimpossible\nexit 1\n", false),
            ("trapped\nflip 1 1\nexit 1\nexit 1\n", false),
        ] {
            let (finding, said) = trial(output, false);
            assert!(finding.is_some() && said == is_noisy, "{output}");
        }
    }
}

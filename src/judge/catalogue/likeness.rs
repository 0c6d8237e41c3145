//! Which faulty solver a program resembles.

use super::{Mistake, Session};
use crate::course::Course;
use crate::judge::cases::Plan;
use crate::judge::steps::TestInput;
use crate::maze::{Answer, Question, Task};
use rayon::prelude::*;
use std::cmp::Reverse;

/// Of the tasks on which either errs, the share on which both must give the same wrong answer.
const LEAST_PERCENT: usize = 70;
/// A pair of mistakes is named only if it leaves this many times less unexplained than any one.
const PAIR_GAIN: usize = 4;
/// A pair's first mistake is one of this many that explain the most wrong answers.
const LEADS: usize = 3;

/// Tasks, from 0, with the wrong answers given to them.
type Wrongs = Vec<(usize, Answer)>;

/// The wrong answers of every faulty solver to some small scripts.
pub(crate) struct Lineup<'a> {
    course: &'a Course,
    scripts: Vec<&'a TestInput>,
    /// For each mistake, what it gets wrong in each script.
    suspects: Vec<(Mistake, Vec<Wrongs>)>,
}

/// What a program said to one of the scripts.
struct Testimony {
    script: usize,
    /// For each task, its answer if it gave one that could be read.
    said: Vec<Option<Answer>>,
}

#[derive(Clone, Copy, Default)]
struct Likeness {
    /// The tasks on which both give the same wrong answer, and those on which they differ.
    same: usize,
    different: usize,
}

impl Likeness {
    fn percent(self) -> usize {
        100 * self.same / (self.same + self.different).max(1)
    }
}

impl<'a> Lineup<'a> {
    pub fn new(plan: &'a Plan, scripts: Vec<&'a TestInput>) -> Self {
        let course = plan.course();
        let wrongs = |mistake: Mistake, input: &TestInput| -> Wrongs {
            let session = Session::new(&[mistake], course, &input.commands);
            let said = session.map_while(Result::ok).enumerate();
            said.filter(|(task, answer)| *answer != input.answers[*task])
                .collect()
        };
        let suspects = Mistake::ALL
            .par_iter()
            .filter(|mistake| !mistake.is_of_scale() && mistake.applies_to(plan))
            .map(|&mistake| {
                let all = scripts.iter().map(|input| wrongs(mistake, input));
                (mistake, all.collect())
            })
            .collect();
        Lineup {
            course,
            scripts,
            suspects,
        }
    }

    /// The one or two mistakes that explain `outputs`, if any explain them well. There is an output
    /// for each script that the program ran to its end.
    pub fn likeliest(&self, outputs: &[Option<&[u8]>]) -> Vec<Mistake> {
        let testimonies: Vec<Testimony> = (0..)
            .zip(outputs)
            .filter_map(|(script, output)| Some(self.read(script, (*output)?)))
            .collect();
        let singles = self.singles(&testimonies, |_| true);
        if let Some(pair) = self.pair(&testimonies, &singles) {
            return pair.into();
        }
        if let Some(single) = closest(&singles) {
            return vec![single];
        }
        // One mistake may still be known, if the other spoils only the checks or only the hacks.
        let mut named = Vec::new();
        for checks in [true, false] {
            let counts = |task: &Task| (task.question() == Question::Check) == checks;
            named.extend(closest(&self.singles(&testimonies, counts)));
        }
        named.dedup();
        named
    }

    fn read(&self, script: usize, output: &[u8]) -> Testimony {
        let mut replies = self.course.replies(output);
        let reply = |task: &Task| replies.next(Some(task.question()))?.answer.ok();
        let said = self.scripts[script].tasks.iter().map(reply).collect();
        Testimony { script, said }
    }

    /// How alike the program and each faulty solver are, on the tasks that `count`.
    fn singles(
        &self,
        testimonies: &[Testimony],
        counts: impl Fn(&Task) -> bool,
    ) -> Vec<(Mistake, Likeness)> {
        let errs = |testimony: &Testimony, task: usize| {
            testimony.said[task].as_ref() != Some(&self.scripts[testimony.script].answers[task])
        };
        let mut errors = 0;
        for testimony in testimonies {
            let tasks = self.scripts[testimony.script].tasks.iter().enumerate();
            let counted = tasks.filter(|(_, task)| counts(task));
            errors += counted.filter(|(task, _)| errs(testimony, *task)).count();
        }
        let compare = |(mistake, wrongs): &(Mistake, Vec<Wrongs>)| {
            let mut same = 0;
            let mut its_own = 0;
            for testimony in testimonies {
                for (task, wrong) in &wrongs[testimony.script] {
                    if counts(&self.scripts[testimony.script].tasks[*task]) {
                        same += usize::from(testimony.said[*task].as_ref() == Some(wrong));
                        its_own += usize::from(!errs(testimony, *task));
                    }
                }
            }
            let different = errors - same + its_own;
            (*mistake, Likeness { same, different })
        };
        self.suspects.iter().map(compare).collect()
    }

    /// Two mistakes act on each other, so each pair's solver is run.
    fn pair(
        &self,
        testimonies: &[Testimony],
        singles: &[(Mistake, Likeness)],
    ) -> Option<[Mistake; 2]> {
        let unexplained = singles.iter().map(|(_, one)| one.different).min()?;
        let mut allowed = unexplained.checked_sub(1)? / PAIR_GAIN;
        let mut leads = singles.to_vec();
        leads.retain(|(_, likeness)| likeness.same > 0);
        leads.sort_by_key(|(_, likeness)| Reverse(likeness.same));
        let mut best = None;
        for &(lead, _) in leads.iter().take(LEADS) {
            for &(other, _) in singles.iter().filter(|(other, _)| *other != lead) {
                let pair = [lead.min(other), lead.max(other)];
                let likeness = self.within(allowed, testimonies, &pair);
                if let Some(close) = likeness.filter(|one| one.percent() >= LEAST_PERCENT) {
                    best = Some(pair);
                    match close.different.checked_sub(1) {
                        Some(fewer) => allowed = fewer,
                        None => return best,
                    }
                }
            }
        }
        best
    }

    /// The likeness to the solver with `mistakes`, unless they differ on more tasks than `allowed`.
    fn within(
        &self,
        allowed: usize,
        testimonies: &[Testimony],
        mistakes: &[Mistake],
    ) -> Option<Likeness> {
        let mut likeness = Likeness::default();
        for testimony in testimonies {
            let input = self.scripts[testimony.script];
            let mut session = Session::new(mistakes, self.course, &input.commands);
            for (said, right) in testimony.said.iter().zip(&input.answers) {
                if session.next().and_then(Result::ok) != *said {
                    likeness.different += 1;
                } else if said.as_ref() != Some(right) {
                    likeness.same += 1;
                }
                if likeness.different > allowed {
                    return None;
                }
            }
        }
        Some(likeness)
    }
}

/// The first of the most alike, if it is alike enough.
fn closest(singles: &[(Mistake, Likeness)]) -> Option<Mistake> {
    let distance = |(_, one): &&(Mistake, Likeness)| (Reverse(one.percent()), one.different);
    let (mistake, likeness) = singles.iter().min_by_key(distance)?;
    (likeness.percent() >= LEAST_PERCENT).then_some(*mistake)
}

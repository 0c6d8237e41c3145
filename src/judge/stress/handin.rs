//! Stresses a hand-in, built and run as it is when it is graded.

use super::StressTest;
use crate::judge::build::{Audition, Finalist, SAMPLES, Showing, Unbuilt, Workshop};
use crate::judge::handins;
use crate::process::{Program, RunError};
use std::path::Path;

impl StressTest {
    /// Builds the file, folder or zip at `path`, and makes it the program to stress, for as long as
    /// the result is kept. Of programs that do equally well on the samples, it takes the first.
    pub fn take_handin(&mut self, workshop: &Workshop, path: &Path) -> Result<Finalist, Unbuilt> {
        let language = self.plan.course().language;
        let contents = handins::read_one(path, language).map_err(Unbuilt::Untried)?;
        let mut rehearse = |program: &Program| self.rehearse(program);
        let finalists = Audition::new(workshop, &contents.files, language).finalists(&mut rehearse);
        let finalist = match (finalists, contents.damage) {
            (Err(Unbuilt::Untried(_) | Unbuilt::Ambiguous { .. }), Some(damage)) => {
                return Err(Unbuilt::Untried(damage));
            }
            (finalists, _) => finalists?.swap_remove(0),
        };
        let built = finalist.built?;
        self.program = built.program.clone();
        Ok(Finalist {
            built: Ok(built),
            ..finalist
        })
    }

    fn rehearse(&mut self, program: &Program) -> Result<Showing, RunError> {
        self.program = program.clone();
        let mut showings = Vec::new();
        for case in self.plan.cases().iter().take(SAMPLES) {
            let examinee = self.examinee();
            let input = self.plan.input(case);
            let trial = examinee.try_on(&input)?;
            showings.push(Showing::of(&trial.run, examinee.course, &input));
        }
        Ok(Showing::over(&showings))
    }
}

//! A script as a list of steps that can be built up or cut down, and then written out.

use crate::Engine;
use crate::course::{Course, Transcript};
use crate::maze::convert::{Form, convert};
use crate::maze::generate::Sketch;
use crate::maze::{Answer, Command, Question, SolveError, Solver, Task};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Maze(Sketch, Notation),
    Config(Vec<bool>),
    Ask(Question),
}

/// How a maze is written. Shrinking keeps it, since a program's fault may lie in its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Tree,
    Rows,
    RowsBackwards,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Syntax {
    #[default]
    Keywords,
    Numeric,
}

/// How steps are written, and by which rules they are answered.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptStyle {
    /// It counts only if the course's scripts are plain.
    pub syntax: Syntax,
    pub course: Course,
}

impl Step {
    pub fn command(&self) -> Command {
        match self {
            Step::Maze(sketch, _) => Command::Maze(sketch.to_maze().into()),
            Step::Config(states) => Command::Config(states[..].into()),
            Step::Ask(question) => Command::Ask(*question),
        }
    }
}

/// A script's text, what the reader makes of it, and the right answers.
#[derive(Clone, Debug)]
pub(crate) struct TestInput {
    pub text: Vec<u8>,
    pub commands: Vec<Command>,
    pub tasks: Vec<Task>,
    pub answers: Vec<Answer>,
}

impl TestInput {
    pub fn new(text: Vec<u8>, transcript: Transcript) -> TestInput {
        TestInput {
            text,
            commands: transcript.commands,
            tasks: transcript.tasks,
            answers: transcript.answers,
        }
    }

    /// `None` unless `text` is a valid script with a task. Its answers are not yet proved.
    pub fn read(text: Vec<u8>, course: &Course) -> Option<TestInput> {
        let commands = course.script(&text[..]).commands().ok()?;
        let answer = |task: &Task| Ok::<_, std::convert::Infallible>(quick_answer(task));
        let Ok(transcript) = course.transcript(commands, answer);
        (!transcript.tasks.is_empty()).then(|| TestInput::new(text, transcript))
    }

    /// Writes `steps` and reads them back.
    pub fn write(steps: &[Step], style: &ScriptStyle) -> Option<TestInput> {
        TestInput::read(style.text(steps)?.into_bytes(), &style.course)
    }

    /// The audited certificate of the answers, which `engine` must reach too.
    pub fn prove(&self, engine: Engine) -> Result<Vec<u8>, SolveError> {
        let proved = Solver::new().engine(engine).prove(&self.tasks)?;
        for (solution, quick) in proved.solutions.into_iter().zip(&self.answers) {
            if solution.answer != *quick {
                return Err(SolveError::Disagreement {
                    sat: solution.answer,
                    bfs: quick.clone(),
                });
            }
        }
        Ok(proved.certificate)
    }

    pub fn words(&self) -> usize {
        let is_gap = |byte: &&u8| byte.is_ascii_whitespace();
        self.text.iter().filter(is_gap).count()
    }
}

/// The answer by BFS alone.
pub(super) fn quick_answer(task: &Task) -> Answer {
    let solution = Solver::new().engine(Engine::Bfs).solve(task);
    solution.expect("nothing stops BFS").answer
}

impl ScriptStyle {
    /// `None` if it cannot hold `steps`.
    pub fn text(&self, steps: &[Step]) -> Option<String> {
        let commands = || Vec::from_iter(steps.iter().map(Step::command));
        if !self.course.has_plain_input() {
            return self.course.write(&commands()).ok();
        }
        match self.syntax {
            Syntax::Numeric => convert(&commands(), Form::Numeric).ok(),
            Syntax::Keywords => {
                let text: Option<String> = steps.iter().map(keywords).collect();
                Some(text? + "end\n")
            }
        }
    }
}

fn keywords(step: &Step) -> Option<String> {
    let form = match step {
        Step::Maze(_, Notation::Tree) => Form::Tree,
        _ => Form::Script,
    };
    let text = convert(&[step.command()], form).ok()?;
    let mut lines: Vec<&str> = text.strip_suffix("end\n")?.split_inclusive('\n').collect();
    if matches!(step, Step::Maze(_, Notation::RowsBackwards)) {
        lines[1..].reverse();
    }
    Some(lines.concat())
}

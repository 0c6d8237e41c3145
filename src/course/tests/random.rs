//! What any course writes reads back the same.

use crate::course::Course;
use crate::maze::{Answer, Command, Question, Recipe, Shape};
use crate::random::Random;

/// Stocks of text that often clash, so that the refusals are put to the test too.
struct Inventor(Random);

impl Inventor {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.0.below(choices.len())].into()
    }

    fn word(&mut self) -> String {
        self.pick(&[
            "SALA", "sala", "S", "Árbol", "x y", "x", "0", "1", "-1", "-2", "4", "#", ";", ",",
            "(", "()", "?", "¡ya!", "fin", "go on", "go", "ñ", "*", "no_", "→", "{{", "ok", "T",
            "F",
        ])
    }

    fn gap(&mut self, line_break: &str) -> String {
        self.pick(&[
            " ", " ", " ", " ", " ", " ", ", ", ";", "-", " y ", ":", "/", "\t", " 0 ", line_break,
        ])
    }

    /// `fields` in some order, with something between them and perhaps around them.
    fn template(&mut self, fields: &[&str], line_break: &str) -> String {
        let mut fields = fields.to_vec();
        self.0.shuffle(&mut fields);
        let mut text = self.word().repeat(usize::from(self.0.chance(75)));
        for field in fields {
            if !self.0.chance(if text.is_empty() { 100 } else { 2 }) {
                text += &self.gap(line_break);
            }
            text += &format!("{{{field}}}");
        }
        text + &self.pick(&["", "", "", ")", " .", " 7", " y fin"])
    }

    fn course_file(&mut self) -> String {
        let has_rows = self.0.chance(40);
        let maze = ["models", "rooms", "count"];
        let maze = &maze[..2 + usize::from(has_rows || self.0.chance(30))];
        let room = &["model", "type", "left", "right", "id"][..4 + usize::from(has_rows)];
        let flips = &["models", "count"][..1 + self.0.below(2)];
        let input = [
            ("maze", self.template(maze, "\n")),
            ("room", self.template(room, "\n")),
            ("config", self.template(&["states"], "\n")),
        ];
        let words =
            ["exit", "open", "closed", "check", "hack", "end"].map(|key| (key, self.word()));
        let output = [
            ("exit", self.template(&["rooms"], " ")),
            ("one-flip", self.template(flips, " ")),
            ("flips", self.template(flips, " ")),
            ("separator", self.gap("")),
        ];
        let phrases = ["trapped", "no-flips", "impossible"].map(|key| (key, self.word()));
        let lines = |entries: &[&[(&str, String)]]| -> String {
            let line = |(key, text): &(&str, String)| format!("{key} = {text:?}\n");
            entries.concat().iter().map(line).collect()
        };
        let input = lines(&[&input, &words]);
        let output = lines(&[&output, &phrases]);
        format!("version = 1\nlimit = 4\n[input]\n{input}[output]\n{output}")
    }

    fn commands(&mut self, course: &Course) -> Vec<Command> {
        let shape = match course.templates.has_rows() {
            true => Shape::Cyclic,
            false => Shape::Tree,
        };
        let mut commands = Vec::new();
        for _ in 0..4 {
            let recipe = Recipe::new(shape, self.0.between(1, 14), self.0.between(1, 12));
            let [check, _] = recipe.seed(self.0.next_u64()).generate().unwrap().tasks();
            let [maze, config, check] = Command::asking(&check);
            let mut later = [
                maze.clone(),
                config.clone(),
                check,
                Command::Ask(course.hack()),
            ];
            self.0.shuffle(&mut later);
            commands.extend([maze, config].into_iter().chain(later));
        }
        commands
    }

    fn answer(&mut self) -> (Question, Answer) {
        let mut models: Vec<u32> = (1..=12).collect();
        self.0.shuffle(&mut models);
        models.truncate(self.0.below(5));
        models.sort_unstable();
        match self.0.below(8) {
            0 => (Question::Check, Answer::Trapped),
            1 | 2 => (Question::Check, Answer::Exit(self.0.between(1, 12))),
            3 => (Question::HACK, Answer::Impossible),
            _ => (Question::HACK, Answer::Flip(models)),
        }
    }
}

#[test]
fn what_a_random_course_writes_reads_back_the_same() {
    let mut inventor = Inventor(Random::new(1));
    let mut accepted = 0;
    let mut in_postorder = 0;
    for _ in 0..2000 {
        let file = inventor.course_file();
        let course = match Course::read(file.as_bytes()) {
            Ok(course) => course,
            Err(error) => {
                assert!(error.message().contains(" clash"), "{error}");
                continue;
            }
        };
        accepted += 1;
        in_postorder += usize::from(course.is_postorder());
        let commands = inventor.commands(&course);
        let script = course.write(&commands).unwrap();
        match course.script(script.as_bytes()).commands() {
            Ok(read) => assert!(read == commands, "{file}\n{script}"),
            Err(error) => panic!("{file}\n{script}\n{error}"),
        }
        let answers: Vec<_> = (0..30).map(|_| inventor.answer()).collect();
        let line = |(_, answer): &(Question, Answer)| course.phrase(answer) + "\n";
        let output: String = answers.iter().map(line).collect();
        let mut replies = course.replies(output.as_bytes());
        for (question, answer) in answers {
            let reply = replies.next(Some(question)).unwrap();
            assert_eq!(reply.answer, Ok(answer), "{file}\n{output}");
        }
        assert!(replies.next(None).is_none());
    }
    assert!((200..1800).contains(&accepted), "{accepted}");
    assert!(in_postorder >= 3, "{in_postorder}");
}

//! An export's statement and programs, made to follow its plan.
//!
//! A template keeps the lines after `@if CONDITION`, up to the next `@if` or `@end`, only if the
//! condition holds. `@{name}` stands for a value.

use crate::course::{Course, Key, Language, Placeholder, Snippet};
use crate::judge::cases::{Plan, Profile};
use crate::judge::steps::Syntax;

const READER: &str = include_str!("templates/reader.cpp");
const VALIDATOR: &str = include_str!("templates/validator.cpp");
const SOLUTION: &str = include_str!("templates/solution.cpp");
const ENGLISH: &str = include_str!("templates/statement.en.tex");
const SPANISH: &str = include_str!("templates/statement.es.tex");

/// Numeric style, but for the codes that its first two commands go without.
const NUMERIC: &str = r#"
version = 1
input.maze = "-1\n{models}\n{rooms}"
input.config = "-2\n{states}"
input.check = "-3"
input.hack = "-4"
input.end = "-5"
"#;

/// No case has more commands.
const MOST_COMMANDS: u32 = 100_000;

pub(super) struct Documents<'a> {
    plan: &'a Plan,
    /// The course whose input templates the cases follow.
    input: Course,
}

impl<'a> Documents<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let input = match plan.style.syntax {
            Syntax::Keywords => plan.course().clone(),
            Syntax::Numeric => Course::read(NUMERIC.as_bytes()).expect("it is a valid course"),
        };
        Documents { plan, input }
    }

    /// In TeX, with these `headings` for the input and the output.
    pub fn statement(&self, headings: [&str; 2]) -> String {
        let language = self.plan.course().language;
        let template = language
            .pick(ENGLISH, SPANISH)
            .replace("\\Input", headings[0])
            .replace("\\Output", headings[1]);
        self.fill(&template, |key, pieces| tex_form(language, key, pieces))
    }

    pub fn validator(&self) -> String {
        self.program(VALIDATOR)
    }

    pub fn solution(&self) -> String {
        self.program(SOLUTION)
    }

    /// It keeps the first of equal hacks that it meets, not the smallest.
    pub fn faulty_solution(&self) -> String {
        self.program(&SOLUTION.replace("return flips < best;", "return false;"))
    }

    fn program(&self, template: &str) -> String {
        self.fill(&template.replace("// @reader\n", READER), |_, pieces| {
            cpp_form(pieces)
        })
    }

    fn holds(&self, condition: &str) -> bool {
        let is_general = self.plan.profile == Profile::General;
        match condition {
            "general" => is_general,
            "numeric" => self.plan.style.syntax == Syntax::Numeric,
            "persists" => self.plan.course().hack_persists,
            "forgets" => !self.plan.course().hack_persists,
            "rows" => self.input.has_rows(),
            "nested" => !self.input.has_rows(),
            "preorder" => !self.input.is_postorder(),
            "postorder" => self.input.is_postorder(),
            "ends" => self.input.has_end(),
            "breaks" => self.input.has_line_breaks(),
            _ => unreachable!("the templates have no condition `{condition}`"),
        }
    }

    /// It goes through `template` once, so nothing in a course's own text is taken for a directive.
    fn fill(&self, template: &str, form: impl Fn(Key, &[Snippet]) -> String) -> String {
        let mut text = String::new();
        let mut keeps = true;
        for mut line in template.split_inclusive('\n') {
            let bare = line.trim().trim_start_matches(['/', '%', ' ']);
            if let Some(condition) = bare.strip_prefix("@if ") {
                keeps = self.holds(condition);
            } else if bare == "@end" {
                keeps = true;
            } else if keeps {
                while let Some((before, rest)) = line.split_once("@{") {
                    let (name, after) = rest.split_once('}').expect("the brace is closed");
                    text += before;
                    text += &self.value(name, &form);
                    line = after;
                }
                text += line;
            }
        }
        text
    }

    fn value(&self, name: &str, form: impl Fn(Key, &[Snippet]) -> String) -> String {
        let course = self.plan.course();
        match (name, Key::named(name)) {
            ("limit", _) => course.limit.to_string(),
            ("most-rooms", _) => self.plan.most_rooms().to_string(),
            ("most-models", _) => self.plan.most_models().to_string(),
            ("most-commands", _) => MOST_COMMANDS.to_string(),
            (_, Some(key)) if key.is_input() => form(key, self.input.pieces(key)),
            (_, Some(key)) => form(key, course.pieces(key)),
            (_, None) => unreachable!("the templates have no value `{name}`"),
        }
    }
}

/// A template as the initialiser of the programs' `Form`.
fn cpp_form(pieces: &[Snippet]) -> String {
    let escaped = |byte: u8| match byte {
        b'\n' => "\\n".into(),
        // Two question marks may start a trigraph.
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let piece = |piece: &Snippet| match piece {
        Snippet::Text(text) => format!(
            "{{TEXT, \"{}\"}}",
            String::from_iter(text.bytes().map(escaped))
        ),
        Snippet::Field(field) => format!("{{{}, \"\"}}", field.name().to_uppercase()),
    };
    let pieces: Vec<String> = pieces.iter().map(piece).collect();
    format!("{{{}}}", pieces.join(", "))
}

/// A template with its own text in typewriter type, and a name in italics for each field.
fn tex_form(language: Language, key: Key, pieces: &[Snippet]) -> String {
    let name = |field: &Placeholder| match (key, field) {
        (Key::Maze, Placeholder::Models) => "N",
        (Key::Maze, Placeholder::Count) => "R",
        (Key::Maze, Placeholder::Rooms) => language.pick("rooms", "salas"),
        (_, Placeholder::Rooms) => "L",
        (_, Placeholder::Count) => "K",
        (_, Placeholder::Models) => language.pick("models", "modelos"),
        (_, Placeholder::Id) => language.pick("number", "número"),
        (_, Placeholder::Model) => language.pick("model", "modelo"),
        (_, Placeholder::Type) => language.pick("type", "tipo"),
        (_, Placeholder::Left) => language.pick("left", "izquierda"),
        (_, Placeholder::Right) => language.pick("right", "derecha"),
        (_, Placeholder::States) => language.pick("states", "estados"),
    };
    let piece = |piece: &Snippet| match piece {
        Snippet::Field(field) => format!("\\textit{{{}}}", name(field)),
        Snippet::Text(text) => {
            let lines: Vec<String> = text.split('\n').map(typewritten).collect();
            lines.join("$\\hookleftarrow$")
        }
    };
    pieces.iter().map(piece).collect()
}

/// Someone's text, with nothing left that TeX or a judge's macros would obey or join.
fn typewritten(text: &str) -> String {
    let escaped = |c: char| match c {
        _ if c.is_whitespace() => "\\ ".into(),
        _ if c.is_ascii_alphanumeric() || "()[]*+./:;=".contains(c) => c.to_string(),
        '-' | ',' | '?' | '!' => format!("{c}{{}}"),
        _ if c.is_ascii() => format!("\\symbol{{{}}}{{}}", u32::from(c)),
        // TeX's own fonts have no more than Latin-1.
        '¡' | '¿' | 'ª' | 'º' | 'À'..='ÿ' if !"ÐÞðþ".contains(c) => c.to_string(),
        _ => format!("[U+{:04X}]", u32::from(c)),
    };
    match text {
        "" => String::new(),
        _ => format!(
            "\\texttt{{{}}}",
            String::from_iter(text.chars().map(escaped))
        ),
    }
}

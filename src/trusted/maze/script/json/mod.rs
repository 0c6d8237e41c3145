//! A maze with named rooms, its configuration and its tasks, as one JSON object.

mod outline;
mod rooms;
mod values;

use super::Command;
use crate::trusted::maze::Question;
use crate::trusted::text::json::{Document, Element};
use crate::trusted::text::{SyntaxError, counted};
use outline::Outline;
use values::{MazeFields, Models, fields, is_natural, missing};

/// The maze, its configuration, and then its tasks.
pub(super) fn read(bytes: Vec<u8>) -> Result<Vec<Command>, SyntaxError> {
    let document = Document::new(utf8(bytes)?);
    let root = document.root();
    let outline = Outline::read(root)?;
    let given = MazeFields::among(&outline.members)?;

    let models = Models::read(given.models.ok_or_else(|| missing(root, "models"))?)?;
    let maze = rooms::read(outline, given.entrance, models)?;
    let config = given.config.ok_or_else(|| missing(root, "config"))?;
    let config = states(config, maze.model_count())?;

    let mut commands = vec![Command::Maze(maze.into()), Command::Config(config.into())];
    match given.tasks {
        None => commands.extend([Question::Check, Question::HACK].map(Command::Ask)),
        Some(tasks) => {
            for task in tasks.items("a list of tasks")? {
                commands.push(Command::Ask(question(task)?));
            }
        }
    }
    Ok(commands)
}

fn utf8(bytes: Vec<u8>) -> Result<String, SyntaxError> {
    String::from_utf8(bytes).map_err(|error| {
        let at = error.utf8_error().valid_up_to();
        let message = "expected UTF-8 or UTF-16 text; save the file in one of them";
        SyntaxError::in_text(error.as_bytes(), at..at + 1, message.into())
    })
}

fn states(config: Element, models: u32) -> Result<Vec<bool>, SyntaxError> {
    let states = config.items("a list of states")?;
    if states.len() != models as usize {
        let wanted = counted(models, "state");
        let found = states.len();
        return Err(config.error(format!("expected {wanted}, one per model, found {found}")));
    }
    states.into_iter().map(state).collect()
}

fn state(element: Element) -> Result<bool, SyntaxError> {
    let word = element.string().unwrap_or(element.text.into());
    match word.to_ascii_lowercase().as_str() {
        "1" | "open" | "true" => Ok(true),
        "0" | "closed" | "false" => Ok(false),
        _ => Err(element.expected(r#"a state ("open", 1 or true; "closed", 0 or false)"#)),
    }
}

fn question(task: Element) -> Result<Question, SyntaxError> {
    if task.is("check") {
        return Ok(Question::Check);
    }
    if task.is("hack") {
        return Ok(Question::HACK);
    }
    let members = task.members(r#"a task ("check", "hack" or {"hack": LIMIT})"#)?;
    let [limit] = fields(&members, ["hack"])?;
    let limit = limit.ok_or_else(|| missing(task, "hack"))?;
    if limit.is("any") {
        return Ok(Question::Hack { limit: None });
    }
    if !is_natural(limit.text) {
        return Err(limit.expected(r#"a limit on flips (0 or more, or "any")"#));
    }
    // No maze has that many models, so a huge limit loses nothing by being clamped.
    let limit = Some(limit.text.parse().unwrap_or(u32::MAX));
    Ok(Question::Hack { limit })
}

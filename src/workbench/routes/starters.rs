//! Something to start from: the bundled examples and the generator.

use super::{JsonReply, seed};
use crate::maze::{self, Recipe, Shape};
use crate::workbench::folder::Folder;
use crate::workbench::refusal::Refusal;
use serde::Deserialize;
use serde_json::{Value, json};

const EXAMPLES: [(&str, &str); 3] = [
    ("vault.maze", include_str!("../../../examples/vault.maze")),
    ("tree.maze", include_str!("../../../examples/tree.maze")),
    ("manor.json", include_str!("../../../examples/manor.json")),
];
/// A script of this many rooms and models is still small enough to save.
const MOST_GENERATED: u32 = 100_000;

pub(super) fn about(folder: &Folder) -> Value {
    let examples = EXAMPLES.map(|(name, text)| json!({"name": name, "text": text}));
    json!({"folder": folder.name(), "examples": examples})
}

#[derive(Deserialize)]
pub(super) struct RecipeForm {
    shape: String,
    rooms: u32,
    models: u32,
    seed: String,
    outcome: String,
}

pub(super) fn generate(wish: RecipeForm) -> JsonReply {
    if wish.rooms.max(wish.models) > MOST_GENERATED {
        return Err(Refusal::invalid(format!(
            "the workbench generates at most {MOST_GENERATED} rooms and models"
        )));
    }
    let shape = match wish.shape.as_str() {
        "tree" => Shape::Tree,
        "dag" => Shape::Dag,
        "cyclic" => Shape::Cyclic,
        "corridor" => Shape::Corridor,
        _ => return Err(Refusal::invalid("there is no such shape")),
    };
    let recipe = Recipe::new(shape, wish.rooms, wish.models).seed(seed(&wish.seed)?);
    let recipe = match wish.outcome.as_str() {
        "any" => recipe,
        "tie" => recipe.outcome(maze::Outcome::Tie(2)),
        "impossible" => recipe.outcome(maze::Outcome::Impossible),
        flips => {
            let unknown = |_| Refusal::invalid("there is no such outcome");
            recipe.outcome(maze::Outcome::Flips(flips.parse().map_err(unknown)?))
        }
    };
    Ok(recipe.generate().map_err(Refusal::invalid)?.script().into())
}

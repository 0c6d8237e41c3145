//! What the pages can ask for. Each route takes JSON and gives JSON.
//!
//! A released route keeps its fields and their meaning.
//! `tests/cli/serve/released.rs` holds it to that.

mod analysis;
mod clients;
mod files;
mod history;
mod import;
mod maze;
mod mines;
mod queens;
mod scene;
mod source;
mod starters;

use super::folder::Folder;
use super::refusal::Refusal;
use crate::Cancel;
use crate::mines::simulator::Store;
use serde::de::DeserializeOwned;
use serde_json::Value;

type JsonReply = Result<Value, Refusal>;

/// What lasts from one request to the next.
pub(super) struct Bench {
    folder: Folder,
    store: Store,
    games: mines::Games,
}

impl Bench {
    pub fn new(folder: Folder, store: Store) -> Bench {
        Bench {
            folder,
            store,
            games: mines::Games::default(),
        }
    }
}

/// The reply's JSON.
pub(super) fn call(
    bench: &Bench,
    route: &str,
    body: &[u8],
    cancel: &Cancel,
) -> Result<String, Refusal> {
    let Bench {
        folder,
        store,
        games,
    } = bench;
    let outcome = match route {
        "about" => Ok(starters::about(folder)),
        "files/list" => files::list(folder, parse(body)?),
        "files/read" => files::read(folder, parse(body)?),
        "files/state" => files::state(folder, parse(body)?),
        "files/save" => files::save(folder, parse(body)?),
        "files/save-new" => files::save_new(folder, parse(body)?),
        "files/create" => files::create(folder, parse(body)?),
        "files/rename" => files::rename(folder, parse(body)?),
        "files/permit" => files::permit(folder, parse(body)?),
        "files/delete" => files::delete(folder, parse(body)?),
        "clients/open" => return clients::open(folder, parse(body)?),
        "clients/reread" => return clients::reread(parse(body)?),
        "clients/read" => clients::read(parse(body)?),
        "clients/write" => clients::write(parse(body)?),
        "maze/draw" => maze::draw(parse(body)?, cancel),
        "maze/solve" => maze::solve(parse(body)?, cancel),
        "maze/analyse" => analysis::analyse(parse(body)?, cancel),
        "maze/export" => maze::export(parse(body)?, cancel),
        "maze/judge" => maze::judge(parse(body)?, cancel),
        "maze/course" => source::rules(parse(body)?),
        "maze/generate" => starters::generate(parse(body)?),
        "maze/import" => import::import(parse(body)?),
        "queens/next" => queens::next(parse(body)?, cancel),
        "queens/count" => queens::count(parse(body)?, cancel),
        "mines/start" => games.start(store, parse(body)?),
        "mines/replay" => games.replay(store, parse(body)?),
        "mines/move" => games.make_moves(store, parse(body)?, cancel),
        "mines/history" => history::latest(store),
        "mines/runs" => history::page(store, parse(body)?),
        "mines/compare" => mines::compare(parse(body)?, cancel),
        _ => Err(Refusal::missing("there is no such route")),
    };
    Ok(outcome?.to_string())
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(Refusal::invalid)
}

/// Seeds travel as text, because a JavaScript number cannot hold every one.
fn seed(text: &str) -> Result<u64, Refusal> {
    let advice = || format!("a seed is a whole number from 0 to {}", u64::MAX);
    text.trim().parse().map_err(|_| Refusal::invalid(advice()))
}

//! Routes for the lines of a clients file.

use super::JsonReply;
use super::files::At;
use crate::workbench::clients::{self, Client, ClientsDialect, PackedLines};
use crate::workbench::folder::{FileState, Folder};
use crate::workbench::refusal::Refusal;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Each line of a table costs about a kilobyte to report, however short it is.
const MOST_LINES: usize = 100_000;

#[derive(Deserialize)]
pub(super) struct ClientsText {
    text: String,
}

#[derive(Serialize)]
struct ClientsTable<'a> {
    dialect: ClientsDialect,
    #[serde(flatten)]
    lines: PackedLines<'a>,
    #[serde(flatten)]
    file: Option<FileState>,
}

pub(super) fn open(folder: &Folder, At { path }: At) -> Result<String, Refusal> {
    let file = folder.read(&path)?;
    table(&file.text, Some(file.state))
}

/// A table that has been edited, as it would be opened.
pub(super) fn reread(ClientsText { text }: ClientsText) -> Result<String, Refusal> {
    table(&text, None)
}

/// The reply is written directly: a JSON value for every line would cost more than reading it.
fn table(text: &str, file: Option<FileState>) -> Result<String, Refusal> {
    check_length(text)?;
    let (dialect, lines) = clients::read(text);
    let table = ClientsTable {
        dialect,
        lines: PackedLines::of(&lines),
        file,
    };
    serde_json::to_string(&table).map_err(Refusal::bug)
}

/// One entry for each line, read by itself. The pages no longer ask this, but it is released.
pub(super) fn read(ClientsText { text }: ClientsText) -> JsonReply {
    check_length(&text)?;
    Ok(json!(Vec::from_iter(text.lines().map(clients::read_alone))))
}

fn check_length(text: &str) -> Result<(), Refusal> {
    if text.lines().count() > MOST_LINES {
        let limit = format!("a table has at most {MOST_LINES} lines");
        return Err(Refusal::too_large(limit));
    }
    Ok(())
}

#[derive(Deserialize)]
pub(super) struct NewClient {
    #[serde(flatten)]
    client: Client,
    #[serde(default)]
    dialect: ClientsDialect,
}

pub(super) fn write(NewClient { client, dialect }: NewClient) -> JsonReply {
    Ok(json!(dialect.write(client).map_err(Refusal::invalid)?))
}

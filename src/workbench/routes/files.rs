//! Routes for the user's files.

use super::JsonReply;
use crate::workbench::folder::{Folder, InnerPath, Spelling};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub(super) struct At {
    pub path: InnerPath,
}

pub(super) fn list(folder: &Folder, At { path }: At) -> JsonReply {
    Ok(json!(folder.list(&path)?))
}

pub(super) fn read(folder: &Folder, At { path }: At) -> JsonReply {
    Ok(json!(folder.read(&path)?))
}

/// What `read` gives but the text, for a page that watches whether its file is still the same.
pub(super) fn state(folder: &Folder, At { path }: At) -> JsonReply {
    Ok(json!(folder.read(&path)?.state))
}

pub(super) fn delete(folder: &Folder, At { path }: At) -> JsonReply {
    folder.delete(&path).map(|()| Value::Null)
}

#[derive(Deserialize)]
pub(super) struct Save {
    path: InnerPath,
    text: String,
    version: String,
    spelling: Option<Spelling>,
}

pub(super) fn save(folder: &Folder, save: Save) -> JsonReply {
    let saved = folder.save(&save.path, &save.text, &save.version, save.spelling)?;
    Ok(json!(saved))
}

#[derive(Deserialize)]
pub(super) struct SaveNew {
    parent: InnerPath,
    name: String,
    text: String,
    #[serde(default)]
    spelling: Spelling,
}

pub(super) fn save_new(folder: &Folder, new: SaveNew) -> JsonReply {
    let place = new.parent.child(&new.name)?;
    Ok(json!(folder.save_new(&place, &new.text, new.spelling)?))
}

#[derive(Deserialize)]
pub(super) struct Create {
    parent: InnerPath,
    name: String,
    folder: bool,
}

pub(super) fn create(folder: &Folder, new: Create) -> JsonReply {
    let place = new.parent.child(&new.name)?;
    Ok(json!(folder.create(&place, new.folder)?))
}

#[derive(Deserialize)]
pub(super) struct Rename {
    path: InnerPath,
    name: String,
}

pub(super) fn rename(folder: &Folder, Rename { path, name }: Rename) -> JsonReply {
    Ok(json!(folder.rename(&path, &name)?))
}

#[derive(Deserialize)]
pub(super) struct Permit {
    path: InnerPath,
    mode: u32,
}

pub(super) fn permit(folder: &Folder, Permit { path, mode }: Permit) -> JsonReply {
    Ok(json!(folder.set_mode(&path, mode)?))
}

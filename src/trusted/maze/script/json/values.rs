//! The small parts of a JSON maze: keys, models and room ids.

use crate::trusted::maze::model::{MAX_MODELS, NameList};
use crate::trusted::text::SyntaxError;
use crate::trusted::text::json::{Element, Member};
use std::borrow::Cow;
use std::collections::HashMap;

/// The values of the root's keys.
pub(super) struct MazeFields<'a> {
    pub models: Option<Element<'a>>,
    pub config: Option<Element<'a>>,
    pub entrance: Option<Element<'a>>,
    pub rooms: Option<Element<'a>>,
    pub tasks: Option<Element<'a>>,
}

impl<'a> MazeFields<'a> {
    pub fn among(members: &[Member<'a>]) -> Result<Self, SyntaxError> {
        // First, because a later version may have keys that this one lacks.
        if let Some((_, version)) = members.iter().find(|(key, _)| key.is("version"))
            && version.text != "1"
        {
            return Err(version.expected(match is_natural(version.text) {
                true => "format version 1; a later one needs a later promet",
                false => "the format's version, as the number 1",
            }));
        }
        let keys = [
            "models", "config", "entrance", "rooms", "tasks", "version", "$schema",
        ];
        let [models, config, entrance, rooms, tasks, ..] = fields(members, keys)?;
        Ok(MazeFields {
            models,
            config,
            entrance,
            rooms,
            tasks,
        })
    }
}

/// The values of an object's `keys`, in any letter case. Any other key is an error, so that a
/// misspelt one is never ignored, and so is a repeated one.
pub(super) fn fields<'a, const N: usize>(
    members: &[Member<'a>],
    keys: [&str; N],
) -> Result<[Option<Element<'a>>; N], SyntaxError> {
    let mut values = [None; N];
    for &(key, value) in members {
        let name = key.string().unwrap_or_default();
        let Some(index) = keys.iter().position(|key| key.eq_ignore_ascii_case(&name)) else {
            return Err(key.expected(&format!("one of the keys {}", keys.join(", "))));
        };
        if values[index].is_some() {
            return Err(key.error(format!("expected each key once, found {} again", key.text)));
        }
        values[index] = Some(value);
    }
    Ok(values)
}

/// The fault of an object that lacks `key`.
pub(super) fn missing(object: Element, key: &str) -> SyntaxError {
    object.error(format!("expected the key \"{key}\" in this object"))
}

/// The fault of a value that is not the number `what`.
pub(super) fn not_a_number(value: Element, what: &str) -> SyntaxError {
    match value.string() {
        Some(text) if !text.is_empty() && is_natural(&text) => {
            value.expected(&format!("{what} without quotes"))
        }
        _ => value.expected(what),
    }
}

pub(super) fn is_natural(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of `models`: a count, or a list of names that are numbered from 1.
#[derive(Default)]
pub(super) struct Models<'a> {
    pub count: u32,
    pub names: NameList,
    numbers: HashMap<Cow<'a, str>, u32>,
}

impl<'a> Models<'a> {
    pub fn read(element: Element<'a>) -> Result<Self, SyntaxError> {
        let mut models = Models::default();
        if let Ok(count @ 1..=MAX_MODELS) = element.text.parse() {
            models.count = count;
            return Ok(models);
        }
        let what = format!("the number of models (1 to {MAX_MODELS}), or a list of their names");
        let items = element.items(&what)?;
        if items.is_empty() || items.len() > MAX_MODELS as usize {
            return Err(element.expected(&format!("1 to {MAX_MODELS} names of models")));
        }
        for item in items {
            let Some(name) = item.string() else {
                return Err(item.expected("a model's name, as a string"));
            };
            models.count += 1;
            models.names.push(&name);
            if models.numbers.insert(name, models.count).is_some() {
                return Err(item.expected("a name that no earlier model has"));
            }
        }
        Ok(models)
    }

    /// The model that a room gives. A string is always a name, even one of digits.
    pub fn number(&self, model: Element) -> Result<u32, SyntaxError> {
        let number = match model.string() {
            Some(name) => self.numbers.get(&*name).copied(),
            None => model.text.parse().ok(),
        };
        match number {
            Some(number) if (1..=self.count).contains(&number) => Ok(number),
            _ if self.numbers.is_empty() => Err(not_a_number(
                model,
                &format!("a model (1 to {})", self.count),
            )),
            _ => Err(model.expected(&format!(
                "a model (1 to {}, or a name listed in \"models\")",
                self.count
            ))),
        }
    }
}

/// A room's id as text, so that `1` is `"1"`.
pub(super) fn id(element: Element<'_>) -> Result<Cow<'_, str>, SyntaxError> {
    if let Some(string) = element.string() {
        return Ok(string);
    }
    match element.text {
        "-0" => Ok("0".into()),
        text if is_natural(text.strip_prefix('-').unwrap_or(text)) => Ok(text.into()),
        text if text.starts_with('"') => Err(element.expected("escapes that spell characters")),
        _ => Err(element.expected("a room id (a string or an integer)")),
    }
}

/// The number of the room with each id.
pub(super) struct RoomIndex<'a> {
    /// Most large files count their rooms, and a table is much quicker than hashing. 0 is no room.
    by_count: Vec<u32>,
    by_name: HashMap<&'a str, u32>,
}

impl<'a> RoomIndex<'a> {
    pub fn for_rooms(rooms: usize) -> Self {
        RoomIndex {
            by_count: vec![0; 2 * rooms],
            by_name: HashMap::new(),
        }
    }

    /// An id's place in the table, if it is a small number in its one plain spelling.
    fn place(&self, id: &str) -> Option<usize> {
        if !matches!(id.as_bytes(), [b'0'] | [b'1'..=b'9', ..]) {
            return None;
        }
        id.parse().ok().filter(|&place| place < self.by_count.len())
    }

    /// Gives `id` to `room`. False if another room had it.
    pub fn insert(&mut self, id: &'a str, room: u32) -> bool {
        match self.place(id) {
            Some(place) => std::mem::replace(&mut self.by_count[place], room) == 0,
            None => {
                if self.by_name.is_empty() {
                    self.by_name.reserve(self.by_count.len() / 2);
                }
                self.by_name.insert(id, room).is_none()
            }
        }
    }

    pub fn get(&self, id: &str) -> Option<u32> {
        match self.place(id) {
            Some(place) => Some(self.by_count[place]).filter(|&room| room != 0),
            None => self.by_name.get(id).copied(),
        }
    }
}

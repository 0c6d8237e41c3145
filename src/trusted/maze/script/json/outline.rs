//! Finds where each value of a JSON maze stands.
//!
//! Taking nested values apart one level at a time reads the rooms three times over. So one pass
//! outlines the whole document, and only a fault is looked for level by level.

use super::values::{MazeFields, fields, missing};
use crate::trusted::text::SyntaxError;
use crate::trusted::text::json::{Element, Member};
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;
use std::mem::replace;
use std::ops::Range;

const A_MAZE: &str = "an object that describes a maze";
const ROOM_KEYS: [&str; 4] = ["id", "model", "type", "doors"];

pub(super) struct Outline<'a> {
    pub root: Element<'a>,
    /// The members of the root, but for `rooms`.
    pub members: Vec<Member<'a>>,
    pub rooms: Vec<ListedRoom<'a>>,
    /// The doors of all rooms, in one list.
    pub doors: Vec<&'a RawValue>,
}

pub(super) struct ListedRoom<'a> {
    pub id: &'a RawValue,
    pub model: Option<&'a RawValue>,
    pub room_type: &'a RawValue,
    pub doors: Range<usize>,
}

impl<'a> Outline<'a> {
    /// It has at least one room, and each room has the keys that every room needs.
    pub fn read(root: Element<'a>) -> Result<Self, SyntaxError> {
        let mut outline = Outline {
            root,
            members: Vec::new(),
            rooms: Vec::new(),
            doors: Vec::new(),
        };
        let is_whole = root.object(Pass(Level::Maze, &mut outline)).is_some();
        if is_whole && !outline.rooms.is_empty() {
            return Ok(outline);
        }
        let objects = outline.room_objects()?;
        if objects.is_empty() {
            return Err(outline.room_list()?.expected("at least one room"));
        }
        for object in objects {
            let members = object.members("a room, as an object")?;
            let [id, _, room_type, doors] = fields(&members, ROOM_KEYS)?;
            id.ok_or_else(|| missing(object, "id"))?;
            room_type.ok_or_else(|| missing(object, "type"))?;
            let doors = doors.ok_or_else(|| missing(object, "doors"))?;
            doors.items("a list of doors")?;
        }
        Err(root.expected(A_MAZE))
    }

    /// The value of `rooms`, for a fault to point at. It reads the document again.
    pub fn room_list(&self) -> Result<Element<'a>, SyntaxError> {
        let rooms = MazeFields::among(&self.root.members(A_MAZE)?)?.rooms;
        rooms.ok_or_else(|| missing(self.root, "rooms"))
    }

    /// Likewise its items.
    pub fn room_objects(&self) -> Result<Vec<Element<'a>>, SyntaxError> {
        self.room_list()?.items("a list of rooms")
    }
}

/// Stops the pass. [`Outline::read`] then finds the words and the place.
fn misshapen<E: Error>() -> E {
    E::custom("misshapen")
}

/// A level of the document. Reading it adds what it holds to the outline.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Maze,
    Rooms,
    Room,
    Doors,
}

struct Pass<'a, 'o>(Level, &'o mut Outline<'a>);

/// A key, copied only if it has escapes.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> DeserializeSeed<'a> for Pass<'a, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<(), D::Error> {
        match self.0 {
            Level::Maze | Level::Room => parser.deserialize_map(self),
            Level::Rooms | Level::Doors => parser.deserialize_seq(self),
        }
    }
}

impl<'a> Visitor<'a> for Pass<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(A_MAZE)
    }

    fn visit_map<A: MapAccess<'a>>(self, object: A) -> Result<(), A::Error> {
        let Pass(level, outline) = self;
        if level == Level::Maze {
            outline.add_members(object)
        } else {
            outline.add_room(object)
        }
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        let Pass(level, outline) = self;
        if level == Level::Rooms {
            while let Some(()) = list.next_element_seed(Pass(Level::Room, outline))? {}
        } else {
            while let Some(door) = list.next_element()? {
                outline.doors.push(door);
            }
        }
        Ok(())
    }
}

impl<'a> Outline<'a> {
    fn add_members<A: MapAccess<'a>>(&mut self, mut object: A) -> Result<(), A::Error> {
        let mut has_rooms = false;
        while let Some(key) = object.next_key()? {
            let key = self.root.part(key);
            if !key.is("rooms") {
                let value = self.root.part(object.next_value()?);
                self.members.push((key, value));
            } else if replace(&mut has_rooms, true) {
                return Err(misshapen());
            } else {
                object.next_value_seed(Pass(Level::Rooms, self))?;
            }
        }
        Ok(())
    }

    fn add_room<A: MapAccess<'a>>(&mut self, mut object: A) -> Result<(), A::Error> {
        let first_door = self.doors.len();
        let (mut id, mut model, mut room_type) = (None, None, None);
        let mut has_doors = false;
        while let Some(Key(key)) = object.next_key()? {
            let is = |known: &str| key.eq_ignore_ascii_case(known);
            let is_repeated = if is("id") {
                id.replace(object.next_value()?).is_some()
            } else if is("model") {
                model.replace(object.next_value()?).is_some()
            } else if is("type") {
                room_type.replace(object.next_value()?).is_some()
            } else if is("doors") {
                object.next_value_seed(Pass(Level::Doors, self))?;
                replace(&mut has_doors, true)
            } else {
                return Err(misshapen());
            };
            if is_repeated {
                return Err(misshapen());
            }
        }
        let (Some(id), Some(room_type), true) = (id, room_type, has_doors) else {
            return Err(misshapen());
        };
        self.rooms.push(ListedRoom {
            id,
            model,
            room_type,
            doors: first_door..self.doors.len(),
        });
        Ok(())
    }
}

//! The rooms of a JSON maze. The entrance becomes room 1, and the others follow as listed.

use super::outline::Outline;
use super::values::{Models, RoomIndex, id, missing, not_a_number};
use crate::trusted::maze::model::NameList;
use crate::trusted::maze::{EXIT, Maze, Room, RoomType};
use crate::trusted::text::SyntaxError;
use crate::trusted::text::json::Element;

pub(super) fn read(
    outline: Outline,
    entrance: Option<Element>,
    models: Models,
) -> Result<Maze, SyntaxError> {
    let root = outline.root;
    let first = entrance.map_or(Ok(0), |entrance| position_of(entrance, &outline))?;
    let others = (0..outline.rooms.len()).filter(|&position| position != first);
    let positions = std::iter::once(first).chain(others);
    let id_at = |position: usize| root.part(outline.rooms[position].id);

    let mut ids = NameList::default();
    for position in positions.clone() {
        ids.push(&id(id_at(position))?);
    }
    let mut index = RoomIndex::for_rooms(outline.rooms.len());
    for ((number, position), id) in (1..).zip(positions.clone()).zip(ids.iter()) {
        if id.eq_ignore_ascii_case("exit") {
            return Err(id_at(position).expected("a room id other than \"exit\""));
        }
        if !index.insert(id, number) {
            return Err(id_at(position).expected("an id that no earlier room has"));
        }
    }

    let mut maze = Maze::empty(models.count);
    let mut doors = Vec::new();
    for position in positions {
        let listed = &outline.rooms[position];
        let room_type = room_type(root.part(listed.room_type))?;
        let model = match listed.model {
            Some(model) => models.number(root.part(model))?,
            // A free room ignores its model, so any will do.
            None if room_type == RoomType::Free => 1,
            None => return Err(missing(outline.room_objects()?[position], "model")),
        };
        doors.clear();
        for &target in &outline.doors[listed.doors.clone()] {
            doors.push(door(root.part(target), &index)?);
        }
        let room = Room {
            model,
            room_type,
            doors: &doors,
        };
        if let Err(error) = maze.push_within_limits(room) {
            return Err(outline.room_list()?.error(error.to_string()));
        }
    }
    Ok(maze.with_names(ids, models.names))
}

/// Where the room that `entrance` names is listed.
fn position_of(entrance: Element, outline: &Outline) -> Result<usize, SyntaxError> {
    let wanted = id(entrance)?;
    for (position, room) in outline.rooms.iter().enumerate() {
        if id(outline.root.part(room.id))? == wanted {
            return Ok(position);
        }
    }
    Err(entrance.expected("the id of a listed room"))
}

fn room_type(element: Element) -> Result<RoomType, SyntaxError> {
    let room_type = element.text.parse().ok().and_then(RoomType::from_number);
    room_type.ok_or_else(|| not_a_number(element, "a room type (1, 2 or 3)"))
}

fn door(element: Element, index: &RoomIndex) -> Result<u32, SyntaxError> {
    let id = id(element)?;
    if id.eq_ignore_ascii_case("exit") {
        return Ok(EXIT);
    }
    index
        .get(&id)
        .ok_or_else(|| element.expected("the id of a listed room, or \"exit\""))
}

//! Reads a maze by a course's templates, as rows or as a tree.

use super::TemplateReader;
use crate::course::clash::{Pattern, second_door};
use crate::course::lexer::{Spot, Token};
use crate::course::syntax::{Key, Templates};
use crate::course::template::{Placeholder, TemplatePart};
use crate::trusted::maze::model::{MAX_MODELS, MAX_ROOMS};
use crate::trusted::maze::{ENTRANCE, EXIT, Maze, Room, RoomType};
use crate::trusted::text::{ReadError, SyntaxError, counted, quoted};
use std::collections::HashSet;
use std::io::Read;

#[derive(Clone, Copy, Default)]
struct ReadRoom {
    id: u32,
    model: u32,
    room_type: u32,
    doors: [u32; 2],
}

/// A maze as far as it has been read. Its template may put the counts before or after the rooms.
#[derive(Default)]
struct ReadMaze {
    models: Option<u32>,
    count: Option<u32>,
    rooms: Vec<ReadRoom>,
    ids: HashSet<u32>,
}

impl<R: Read> TemplateReader<R> {
    pub(super) fn maze(&mut self, templates: &Templates) -> Result<Maze, ReadError> {
        let mut maze = ReadMaze::default();
        for part in &templates[Key::Maze].parts {
            match self.field(part)? {
                None => {}
                Some(Placeholder::Models) => {
                    let least = maze.rooms.iter().map(|room| room.model).fold(1, u32::max);
                    maze.models = Some(self.number("the number of models", least, MAX_MODELS)?);
                }
                Some(Placeholder::Count) => {
                    let (low, high) = match maze.rooms.len() as u32 {
                        0 => (1, MAX_ROOMS),
                        known => (known, known),
                    };
                    maze.count = Some(self.number("the number of rooms", low, high)?);
                }
                Some(_) if templates.has_rows() => self.rows(templates, &mut maze)?,
                Some(_) if templates.is_postorder() => self.postorder(templates, &mut maze)?,
                Some(_) => self.tree(templates, &mut maze)?,
            }
        }
        let rooms = maze.rooms.iter().map(|room| Room {
            model: room.model,
            room_type: RoomType::from_number(room.room_type).expect("it was read as 1 to 3"),
            doors: &room.doors,
        });
        Maze::new(maze.models.unwrap_or(0), rooms)
            .map_err(|error| self.lexer.previous.error(error.to_string()).into())
    }

    /// A row that lacks a value borrows from the next, and the error surfaces later. The first row
    /// that ran on into the middle of another line is then blamed.
    fn rows(&mut self, templates: &Templates, maze: &mut ReadMaze) -> Result<(), ReadError> {
        let line_breaks = templates[Key::Room].text.matches('\n').count() as u64;
        let mut overran: Option<Spot> = None;
        let mut suspect: Option<SyntaxError> = None;
        for _ in 0..maze.count.unwrap_or(0) {
            let start = self.lexer.peek(0)?.1.clone();
            if let Some(row) = overran.filter(|_| start.line() == self.lexer.previous.line()) {
                let shape = quoted(&templates[Key::Room].text);
                suspect.get_or_insert(row.error(format!("expected a whole row: {shape}")));
            }
            match (self.row(templates, maze), &suspect) {
                (Err(ReadError::Syntax(_)), Some(cause)) => return Err(cause.clone().into()),
                (read, _) => read?,
            }
            overran = (self.lexer.previous.line() > start.line() + line_breaks).then_some(start);
        }
        maze.rooms.sort_by_key(|room| room.id);
        Ok(())
    }

    fn row(&mut self, templates: &Templates, maze: &mut ReadMaze) -> Result<(), ReadError> {
        let count = maze.count.unwrap_or(0);
        let exit = &templates[Key::ExitDoor];
        let mut room = ReadRoom::default();
        for part in &templates[Key::Room].parts {
            match self.field(part)? {
                None => {}
                Some(Placeholder::Id) => {
                    room.id = self.number("a room's id", 1, count)?;
                    if !maze.ids.insert(room.id) {
                        let message = format!("room {} already has a row", room.id);
                        return Err(self.lexer.previous.error(message).into());
                    }
                }
                Some(door) if let Some(side) = door.side() => {
                    room.doors[side] = match self.lexer.take_all(exit.tokens())? {
                        true => EXIT,
                        false => self.number("an exit or a room's id", 1, count)?,
                    };
                }
                Some(label) => self.label(label, maze.models, &mut room)?,
            }
        }
        maze.rooms.push(room);
        Ok(())
    }

    fn tree(&mut self, templates: &Templates, maze: &mut ReadMaze) -> Result<(), ReadError> {
        let parts = &templates[Key::Room].parts;
        let most = maze.count.unwrap_or(MAX_ROOMS) as usize;
        let mut rooms = vec![ReadRoom::default()];
        // The unfinished rooms, each with what is left of its template.
        let mut unfinished = vec![(0, parts.iter())];
        while let Some((index, rest)) = unfinished.last_mut() {
            let index = *index;
            let Some(part) = rest.next() else {
                unfinished.pop();
                continue;
            };
            let Some(field) = self.field(part)? else {
                continue;
            };
            let Some(side) = field.side() else {
                self.label(field, maze.models, &mut rooms[index])?;
                continue;
            };
            if self.lexer.take_all(templates[Key::ExitDoor].tokens())? {
                continue;
            }
            if rooms.len() == most {
                let most = counted(most, "room");
                return Err(self.expected(&format!("an exit, as there are at most {most}")));
            }
            if !self.can_begin(&parts[0])? {
                let exit = quoted(&templates[Key::ExitDoor].text);
                return Err(self.expected(&format!("a room or {exit}")));
            }
            unfinished.push((rooms.len(), parts.iter()));
            rooms.push(ReadRoom::default());
            rooms[index].doors[side] = rooms.len() as u32;
        }
        self.finish_tree(maze, &rooms, ENTRANCE)
    }

    fn postorder(&mut self, templates: &Templates, maze: &mut ReadMaze) -> Result<(), ReadError> {
        let second_door = second_door(templates);
        let most = maze.count.unwrap_or(MAX_ROOMS) as usize;
        let mut rooms = Vec::new();
        // The rooms that await their second door, each with what is left of its template.
        let mut unfinished = Vec::new();
        self.literal(templates, Key::ExitDoor)?;
        let mut door = EXIT;
        loop {
            let is_first = rooms.len() < most && self.comes(&second_door)?;
            if is_first {
                unfinished.push((rooms.len(), &templates[Key::Room].parts[..]));
                rooms.push(ReadRoom::default());
            }
            let Some((index, parts)) = unfinished.pop() else {
                break;
            };
            let side = parts[0].side().expect("it stopped at a door");
            rooms[index].doors[side] = door;
            let mut rest = &parts[1..];
            while let Some(part) = rest.first().filter(|part| part.side().is_none()) {
                if let Some(field) = self.field(part)? {
                    self.label(field, maze.models, &mut rooms[index])?;
                }
                rest = &rest[1..];
            }
            door = index as u32 + 1;
            if is_first {
                unfinished.push((index, rest));
                self.literal(templates, Key::ExitDoor)?;
                door = EXIT;
            }
        }
        if door == EXIT {
            let shape = quoted(&templates[Key::Room].text);
            return Err(self.expected(&format!("the rest of a room ({shape})")));
        }
        self.finish_tree(maze, &rooms, door)
    }

    fn finish_tree(
        &self,
        maze: &mut ReadMaze,
        rooms: &[ReadRoom],
        entrance: u32,
    ) -> Result<(), ReadError> {
        if let Some(count) = maze.count.filter(|&count| rooms.len() < count as usize) {
            let message = format!("expected {count} rooms, but the tree has {}", rooms.len());
            return Err(self.lexer.previous.after().error(message).into());
        }
        maze.rooms = in_preorder(rooms, entrance);
        Ok(())
    }

    fn comes(&mut self, patterns: &[Pattern]) -> Result<bool, ReadError> {
        for (place, pattern) in patterns.iter().enumerate() {
            if !pattern.admits(&self.lexer.peek(place)?.0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn can_begin(&mut self, part: &TemplatePart) -> Result<bool, ReadError> {
        Ok(match (part, &self.lexer.peek(0)?.0) {
            (TemplatePart::Fixed(fixed, _), next) => fixed == next,
            (TemplatePart::Field(_), next) => matches!(next, Token::Number(_)),
        })
    }

    /// Reads a room's model or its type.
    fn label(
        &mut self,
        field: Placeholder,
        models: Option<u32>,
        room: &mut ReadRoom,
    ) -> Result<(), ReadError> {
        match field {
            Placeholder::Model => {
                room.model = self.number("a model", 1, models.unwrap_or(MAX_MODELS))?
            }
            _ => room.room_type = self.number("a room type", 1, 3)?,
        }
        Ok(())
    }
}

/// Numbers a tree's rooms as a plain script does, whichever door the template puts first.
fn in_preorder(rooms: &[ReadRoom], entrance: u32) -> Vec<ReadRoom> {
    let mut numbers = vec![EXIT; rooms.len() + 1];
    let mut ordered = Vec::with_capacity(rooms.len());
    let mut pending = vec![entrance];
    while let Some(old) = pending.pop() {
        if old != EXIT {
            let room = rooms[old as usize - 1];
            ordered.push(room);
            numbers[old as usize] = ordered.len() as u32;
            pending.extend([room.doors[1], room.doors[0]]);
        }
    }
    for room in &mut ordered {
        room.doors = room.doors.map(|door| numbers[door as usize]);
    }
    ordered
}

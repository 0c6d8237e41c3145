//! Finds two templates that could not be told apart, or read back, once written.
//!
//! Scripts are read from left to right with no going back. So wherever two things may come next,
//! they must differ within their openings, which end at the first door or after the first state.
//! Only a room and an exit are compared through the room's doors.

use super::lexer::{Token, run_together};
use super::syntax::{Key, Templates};
use super::template::{Placeholder, TemplatePart};
use super::writer::Writer;
use crate::trusted::maze::{Answer, EXIT, Maze, Room, RoomType};
use crate::trusted::text::printable;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub(super) struct Clash {
    pub keys: [Key; 2],
    reason: &'static str,
}

impl Clash {
    fn between<T>(first: Key, second: Key, reason: &'static str) -> Result<T, Clash> {
        let keys = [first, second];
        Err(Clash { keys, reason })
    }

    pub fn message(&self, templates: &Templates) -> String {
        let [first, second] = self.keys.map(|key| {
            let text = templates[key].text.replace('\n', "\\n");
            format!("{key} = \"{}\"", printable(&text))
        });
        if first == second {
            format!("{first} clashes with itself: {}", self.reason)
        } else {
            format!("{first} and {second} clash: {}", self.reason)
        }
    }
}

/// The tokens that can stand in one place.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    Is(Token),
    Number(RangeInclusive<u64>),
}

const POSITIVE: Pattern = Pattern::Number(1..=u64::MAX);

impl Pattern {
    pub fn admits(&self, token: &Token) -> bool {
        match (self, token) {
            (Pattern::Is(own), _) => own == token,
            (Pattern::Number(range), Token::Number(number)) => range.contains(number),
            _ => false,
        }
    }

    fn overlaps(&self, other: &Pattern) -> bool {
        match (self, other) {
            (Pattern::Is(token), pattern) | (pattern, Pattern::Is(token)) => pattern.admits(token),
            // Every range holds 1.
            _ => true,
        }
    }
}

/// Whether some text fits both lists as far as the shorter one goes.
fn begin_alike(first: &[Pattern], second: &[Pattern]) -> bool {
    first.iter().zip(second).all(|(a, b)| a.overlaps(b))
}

/// The token that `part` of an input template stands for, unless it is a door.
fn pattern(part: &TemplatePart) -> Option<Pattern> {
    match part {
        TemplatePart::Fixed(token, _) => Some(Pattern::Is(token.clone())),
        TemplatePart::Field(Placeholder::Left | Placeholder::Right) => None,
        TemplatePart::Field(Placeholder::Type) => Some(Pattern::Number(1..=3)),
        TemplatePart::Field(_) => Some(POSITIVE),
    }
}

/// How an input template begins. A configuration is taken to begin with `first_state`.
fn opening(templates: &Templates, key: Key, first_state: Key) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for part in &templates[key].parts {
        let inner = match (part, pattern(part)) {
            (TemplatePart::Field(Placeholder::Rooms), _) => Key::Room,
            (TemplatePart::Field(Placeholder::States), _) => first_state,
            (_, None) if templates.is_postorder() => Key::ExitDoor,
            (_, None) => break,
            (_, Some(pattern)) => {
                patterns.push(pattern);
                continue;
            }
        };
        patterns.extend(opening(templates, inner, first_state));
        break;
    }
    patterns
}

/// The ways in which a command can begin.
pub(super) fn command_openings(templates: &Templates) -> Vec<(Key, Vec<Pattern>)> {
    let commands = [Key::Maze, Key::Config, Key::Check, Key::Hack, Key::End];
    let mut openings = Vec::from(commands.map(|key| (key, opening(templates, key, Key::Open))));
    openings.push((Key::Config, opening(templates, Key::Config, Key::Closed)));
    // A course need not have an `end`.
    openings.retain(|(_, patterns)| !patterns.is_empty());
    openings
}

/// An answer's whole line, if it has `flips` models.
fn line(templates: &Templates, key: Key, flips: usize) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for part in &templates[key].parts {
        match part {
            TemplatePart::Fixed(token, _) => patterns.push(Pattern::Is(token.clone())),
            TemplatePart::Field(Placeholder::Count) => {
                patterns.push(Pattern::Is(Token::Number(flips as u64)))
            }
            TemplatePart::Field(Placeholder::Models) => {
                for index in 0..flips {
                    if index > 0 {
                        let separator = templates[Key::Separator].tokens();
                        patterns.extend(separator.cloned().map(Pattern::Is));
                    }
                    patterns.push(POSITIVE);
                }
            }
            TemplatePart::Field(_) => patterns.push(POSITIVE),
        }
    }
    patterns
}

pub(super) fn find(templates: &Templates) -> Result<(), Clash> {
    among_doors_and_states(templates)?;
    among_commands(templates)?;
    among_answers(templates)?;
    among_neighbours(templates)
}

fn among_doors_and_states(templates: &Templates) -> Result<(), Clash> {
    let opening = |key| opening(templates, key, Key::Open);
    if begin_alike(&opening(Key::Open), &opening(Key::Closed)) {
        let reason = "one begins like the other, and letter case does not count";
        return Clash::between(Key::Open, Key::Closed, reason);
    }
    let maze = &templates[Key::Maze];
    let counts_first = maze.position(Placeholder::Count).unwrap_or(usize::MAX)
        < maze.position(Placeholder::Rooms).unwrap_or(0);
    let exit = opening(Key::ExitDoor);
    let (other, reason) = match templates.has_rows() {
        true if !counts_first => (Key::Maze, "rooms with {id} need {count} before {rooms}"),
        true if begin_alike(&exit, &[POSITIVE]) => (Key::ExitDoor, "an exit reads as an id"),
        false if templates.is_postorder() => return in_postorder(templates),
        false if opening(Key::Room).is_empty() => {
            (Key::Room, "it has a space before its first door")
        }
        false if can_begin_like_exit(templates) => (Key::ExitDoor, "an exit begins like a room"),
        _ => return Ok(()),
    };
    Clash::between(Key::Room, other, reason)
}

/// In postorder, what shows that the door just read is the first of a new room: what stands between
/// a room's doors, and the exit that every door begins with.
pub(super) fn second_door(templates: &Templates) -> Vec<Pattern> {
    let between = templates[Key::Room].parts[1..].iter().map_while(pattern);
    let exit = opening(templates, Key::ExitDoor, Key::Open);
    between.chain(exit).collect()
}

/// After a door comes a second one, or the rest of its room, or whatever follows the tree.
fn in_postorder(templates: &Templates) -> Result<(), Clash> {
    let after_last = |key: Key, is_last: fn(&TemplatePart) -> bool| -> Vec<Pattern> {
        let rest = templates[key]
            .parts
            .rsplit(is_last)
            .next()
            .unwrap_or_default();
        rest.iter().filter_map(pattern).collect()
    };
    let is_rooms = |part: &TemplatePart| matches!(part, TemplatePart::Field(Placeholder::Rooms));
    let mut followers = vec![(
        Key::Room,
        after_last(Key::Room, |part| part.side().is_some()),
    )];
    match after_last(Key::Maze, is_rooms) {
        nothing if nothing.is_empty() => followers.extend(command_openings(templates)),
        rest => followers.push((Key::Maze, rest)),
    }
    let second_door = second_door(templates);
    match followers
        .iter()
        .find(|(_, next)| begin_alike(next, &second_door))
    {
        None => Ok(()),
        Some(&(key, _)) => {
            let reason =
                "nothing shows where a room that opens with a door ends; put it in brackets";
            Clash::between(
                Key::Room,
                if key == Key::Room { Key::ExitDoor } else { key },
                reason,
            )
        }
    }
}

/// Whether some nested room, with whatever its doors hold, and an exit are alike as far as the
/// shorter goes. `({left} {model} {type} {right})` and `()` are not, since no door begins with `)`.
/// The room must not open with a door.
fn can_begin_like_exit(templates: &Templates) -> bool {
    let exit: Vec<&Token> = templates[Key::ExitDoor].tokens().collect();
    let last = exit.len();
    // For a room that starts at each place in the exit, the places where it can end. What runs past
    // the exit ends with it.
    let mut ends = vec![BTreeSet::from([last]); last + 1];
    for start in (0..last).rev() {
        let mut places = BTreeSet::from([start]);
        for part in &templates[Key::Room].parts {
            let after = |&place: &usize| match pattern(part) {
                _ if place == last => vec![last],
                Some(pattern) => Vec::from_iter(pattern.admits(exit[place]).then_some(place + 1)),
                None => {
                    let is_exit = exit.starts_with(&exit[place..]);
                    let after_room = ends[place].iter().copied();
                    after_room.chain(is_exit.then_some(last)).collect()
                }
            };
            places = places.iter().flat_map(after).collect();
        }
        ends[start] = places;
    }
    !ends[0].is_empty()
}

fn among_commands(templates: &Templates) -> Result<(), Clash> {
    let openings = command_openings(templates);
    for (index, (second, later)) in openings.iter().enumerate() {
        for (first, earlier) in &openings[..index] {
            if first != second && begin_alike(earlier, later) {
                let reason = "one command begins like the other, and letter case does not count";
                return Clash::between(*first, *second, reason);
            }
        }
    }
    Ok(())
}

/// A check and a hack may share a phrase, since the script says which was asked.
fn among_answers(templates: &Templates) -> Result<(), Clash> {
    let checks = [(Key::Exit, 0), (Key::Trapped, 0)];
    let mut hacks = vec![(Key::Impossible, 0), (Key::NoFlips, 0), (Key::OneFlip, 1)];
    // With more flips than this, a line is longer than any other.
    let lengths = hacks.iter().map(|(key, _)| templates[*key].parts.len());
    let most_flips = lengths.fold(2, usize::max);
    hacks.extend((2..=most_flips).map(|flips| (Key::Flips, flips)));
    for answers in [&checks[..], &hacks] {
        let lines: Vec<(Key, Vec<Pattern>)> = answers
            .iter()
            .map(|&(key, flips)| (key, line(templates, key, flips)))
            .collect();
        for (index, (second, later)) in lines.iter().enumerate() {
            for (first, earlier) in &lines[..index] {
                if earlier.len() == later.len() && begin_alike(earlier, later) {
                    return Clash::between(*first, *second, "two answers can have the same line");
                }
            }
        }
    }
    Ok(())
}

/// Writes everything that can stand side by side, and looks for words or numbers that merge.
fn among_neighbours(templates: &Templates) -> Result<(), Clash> {
    let mut written: Vec<(Key, String)> = Vec::new();
    let mut writer = Writer::new(templates, |key, text: &str| {
        written.push((key, text.into()))
    });
    // Rooms and exits in each order, as the first and as the second door.
    let doors = [[2, 3], [4, EXIT], [EXIT, 5], [EXIT; 2], [EXIT; 2]];
    let rooms = doors.iter().map(|doors| Room {
        model: 1,
        room_type: RoomType::Free,
        doors,
    });
    let maze = Maze::new(1, rooms).expect("it is a maze");
    writer.maze(&maze).expect("it is a tree");
    writer.config(&[true]);
    writer.config(&[false]);
    let flips = [0, 1, 2].map(|count| Answer::Flip(vec![1; count]));
    for answer in flips.iter().chain([&Answer::Exit(1)]) {
        writer.answer(answer);
    }
    written.retain(|(_, text)| !text.is_empty());
    for [(first, left), (second, right)] in written.array_windows() {
        let seam = left.chars().next_back().zip(right.chars().next());
        if seam.is_some_and(|(left, right)| run_together(left, right)) {
            let reason = "two words or numbers run together; put a space or a sign between them";
            return Clash::between(*first, *second, reason);
        }
    }
    Ok(())
}

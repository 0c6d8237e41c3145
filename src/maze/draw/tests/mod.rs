mod captions;
mod excerpts;
mod picture;

use super::*;
use crate::maze::{Answer, EXIT, Maze, Question, Room, RoomType};
use crate::random::Random;
use picture::Picture;
use std::collections::BTreeSet;

/// A room's model, type and doors.
type Row = (u32, RoomType, Vec<u32>);

const MODELS: u32 = 4;

/// Odd models are open.
fn task(rows: &[Row]) -> Task {
    let rooms = rows.iter().map(|(model, room_type, doors)| Room {
        model: *model,
        room_type: *room_type,
        doors,
    });
    Task::new(
        Maze::new(MODELS, rooms).unwrap(),
        [true, false, true, false],
        Question::Check,
    )
    .unwrap()
}

fn free(rooms: u32, doors: impl Fn(u32) -> Vec<u32>) -> Vec<Row> {
    let or_exit = |door| if door > rooms { EXIT } else { door };
    (1..=rooms)
        .map(|room| {
            (
                1,
                RoomType::Free,
                doors(room).into_iter().map(or_exit).collect(),
            )
        })
        .collect()
}

fn random_rows(random: &mut Random, rooms: u32, is_tree: bool, back_percent: usize) -> Vec<Row> {
    let mut rows = free(rooms, |_| Vec::new());
    for room in 1..=rooms {
        if is_tree && room > 1 {
            rows[random.below(room as usize - 1)].2.push(room);
        }
        let row = &mut rows[room as usize - 1];
        (row.0, row.1) = (
            random.between(1, MODELS),
            RoomType::from_number(random.between(1, 3)).unwrap(),
        );
        for _ in 0..if is_tree {
            random.below(2)
        } else {
            random.below(5)
        } {
            let door = if random.chance(back_percent) {
                random.between(1, rooms)
            } else {
                room + random.between(1, 6)
            };
            row.2
                .push(if is_tree || door > rooms { EXIT } else { door });
        }
    }
    rows
}

/// Also checks what holds of every picture: boxes stand apart, and no line passes through one.
fn drawn(rows: &[Row], view: View) -> Picture {
    let picture = Picture::read(&Drawing::new(&task(rows), view).unwrap().svg());
    for (index, shape) in picture.boxes.iter().enumerate() {
        let [left, top, right, bottom] = shape.area;
        for [l, t, r, b] in picture.boxes[..index].iter().map(|other| other.area) {
            assert!(
                r + 10.0 < left || right + 10.0 < l || b + 10.0 < top || bottom + 10.0 < t,
                "{:?}",
                shape.text
            );
        }
        let mut points = picture.lines.iter().flat_map(|line| &line.samples);
        assert!(
            !points.any(|&point| shape.holds(point, -0.1)),
            "a line passes through {:?}",
            shape.text
        );
    }
    picture
}

#[test]
fn a_whole_picture_shows_every_room_and_door_as_it_is() {
    let mut routes = 0;
    for seed in 0..240 {
        let mut random = Random::new(seed);
        let (rooms, back_percent) = (random.between(1, 30), [0, 0, 30, 100][seed as usize % 4]);
        let rows = random_rows(&mut random, rooms, seed % 4 == 0, back_percent);
        let flips: Vec<u32> = (0..random.below(4))
            .map(|_| random.between(1, MODELS))
            .collect();
        let picture = drawn(
            &rows,
            View {
                flips: &flips,
                ..View::default()
            },
        );

        assert_eq!(picture.rooms("pm-room"), Vec::from_iter(1..=rooms));
        for (shape, (model, room_type, _)) in picture.having("pm-room").zip(&rows) {
            let open = (model % 2 == 1) != flips.contains(model);
            let passable = *room_type == RoomType::Free || open == (*room_type == RoomType::Direct);
            let changed = *room_type != RoomType::Free && flips.contains(model);
            assert_eq!(shape.room.unwrap().1, *model);
            assert_eq!(shape.text[1], format!("type {}", *room_type as u8));
            assert_eq!(
                shape.text[2],
                format!("model {model} {}", if open { "open" } else { "closed" })
            );
            assert_eq!(
                (shape.is("pm-passable"), shape.is("pm-blocked")),
                (passable, !passable)
            );
            let tag = changed.then_some(if passable { "opened" } else { "closed" });
            assert_eq!(shape.text.get(3).map(String::as_str), tag);
        }

        let room = |shape: usize| picture.boxes[shape].room.map_or(EXIT, |room| room.0);
        let mut doors = BTreeSet::from([(EXIT, 1, false)]);
        for (from, (_, _, targets)) in (1..).zip(&rows) {
            doors.extend(targets.iter().map(|to| {
                (
                    from,
                    *to,
                    targets.iter().filter(|door| *door == to).count() > 1,
                )
            }));
        }
        assert_eq!(
            doors,
            picture
                .lines
                .iter()
                .map(|line| (room(line.from), room(line.to), line.is_double))
                .collect()
        );
        assert_eq!(doors.len(), picture.lines.len());

        let route = Walker::new(&task(&rows)).shortest_route(&flips);
        routes += usize::from(route.is_some());
        let stops = route.map_or(Vec::new(), |route| [&[EXIT], &route[..], &[EXIT]].concat());
        let thick = picture
            .lines
            .iter()
            .filter(|line| line.on_route)
            .map(|line| (room(line.from), room(line.to)));
        assert_eq!(
            BTreeSet::from_iter(thick),
            stops.windows(2).map(|step| (step[0], step[1])).collect()
        );
        for line in picture
            .lines
            .iter()
            .filter(|line| line.on_route || back_percent == 0)
        {
            assert!(
                picture.boxes[line.from].area[1] < picture.boxes[line.to].area[1],
                "seed {seed}: it leads upwards"
            );
        }
    }
    assert!((30..210).contains(&routes), "{routes}");
}

#[test]
fn a_tree_has_its_children_in_door_order_and_each_parent_centred() {
    for seed in 0..40 {
        let rows = random_rows(&mut Random::new(seed), 40, true, 0);
        let picture = drawn(&rows, View::default());
        for (room, (_, _, doors)) in (1..).zip(&rows).filter(|(_, row)| !row.2.is_empty()) {
            let below = picture
                .lines
                .iter()
                .filter(|line| line.from == room)
                .map(|line| &picture.boxes[line.to]);
            let mut children: Vec<_> = below.collect();
            children.sort_by(|a, b| a.centre().total_cmp(&b.centre()));
            assert_eq!(
                *doors,
                Vec::from_iter(
                    children
                        .iter()
                        .map(|child| child.room.map_or(EXIT, |room| room.0))
                )
            );
            let middle = (children[0].centre() + children[children.len() - 1].centre()) / 2.0;
            assert!((picture.boxes[room].centre() - middle).abs() <= 1.0);
        }
    }
}

#[test]
fn crossings_that_door_order_would_cause_are_undone() {
    let doors = [vec![2, 3, 4], vec![5], vec![6], vec![5], vec![], vec![]];
    let picture = drawn(
        &free(6, |room| doors[room as usize - 1].clone()),
        View::default(),
    );
    let [a, b, c, d, e] = [2, 3, 4, 5, 6].map(|room| picture.boxes[room].centre());
    assert!((a < b) == (d < e) && (c < b) == (d < e));
}

#[test]
fn an_unreachable_room_stands_just_above_where_it_leads() {
    let doors = [vec![2], vec![3], vec![4], vec![EXIT], vec![4, EXIT]];
    let picture = drawn(
        &free(5, |room| doors[room as usize - 1].clone()),
        View::default(),
    );
    assert_eq!(picture.boxes[5].area[1], picture.boxes[3].area[1]);
}

#[test]
fn a_given_route_is_shown_and_a_view_that_does_not_fit_is_refused() {
    let rows = free(3, |room| vec![room + 1, 3]);
    assert_eq!(drawn(&rows, View::default()).rooms("pm-on-route"), [1, 3]);
    assert_eq!(
        drawn(
            &rows,
            View {
                route: Some(&[1, 2, 3]),
                ..View::default()
            }
        )
        .rooms("pm-on-route"),
        [1, 2, 3]
    );
    let refusal = |flips, route| {
        Drawing::new(
            &task(&rows),
            View {
                flips,
                route,
                ..View::default()
            },
        )
        .err()
        .unwrap()
        .to_string()
    };
    assert_eq!(refusal(&[1, 5], None), "the maze has no model 5");
    assert_eq!(refusal(&[0], None), "the maze has no model 0");
    assert_eq!(refusal(&[], Some(&[1, 2])), "room 2 has no exit");
    assert_eq!(refusal(&[], Some(&[1, 9])), "room 1 has no door to room 9");
    assert_eq!(refusal(&[], Some(&[1, 3, 0])), "the maze has no room 0");
}

#[test]
fn a_flip_moves_no_room_of_a_steady_picture() {
    // The route passes from room 4 to room 5, and after the flip from room 5 to room 4.
    let doors = [
        vec![2, 3],
        vec![4],
        vec![5],
        vec![5, 6],
        vec![4, 7],
        vec![EXIT],
        vec![EXIT],
    ];
    let rows = [1, 2, 3, 1, 1, 3, 2]
        .map(|number| RoomType::from_number(number).unwrap())
        .into_iter()
        .zip(doors);
    let task = task(
        &rows
            .map(|(room_type, doors)| (1, room_type, doors))
            .collect::<Vec<_>>(),
    );
    let places = |flips, svg: fn(&Drawing) -> String| {
        let picture = Picture::read(&svg(&Drawing::new(
            &task,
            View {
                flips,
                ..View::default()
            },
        )
        .unwrap()));
        // The caption above the maze grows with the flips.
        let top = picture.boxes[0].area[1];
        picture
            .boxes
            .iter()
            .map(|shape| (shape.room, shape.area[0], shape.area[1] - top))
            .collect::<Vec<_>>()
    };
    assert_ne!(places(&[], Drawing::svg), places(&[1], Drawing::svg));
    assert_eq!(
        places(&[], Drawing::steady_svg),
        places(&[1], Drawing::steady_svg)
    );
}

//! Mazes that are too large to draw whole.

use super::*;

#[test]
fn an_excerpt_accounts_for_every_door_of_the_rooms_it_shows() {
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let mut rows = random_rows(
            &mut random,
            300,
            seed % 3 == 0,
            [0, 0, 10][seed as usize % 3],
        );
        rows.iter_mut()
            .filter(|_| random.chance(85))
            .for_each(|row| row.1 = RoomType::Free);
        let limit = random.between(FEWEST_ROOMS, USUAL_ROOMS);
        let picture = drawn(
            &rows,
            View {
                flips: &[2],
                rooms: limit,
                ..View::default()
            },
        );
        let shown = picture.rooms("pm-room");
        assert!(
            shown.len() <= picture.rooms("pm-on-route").len().max(limit as usize)
                && picture
                    .text
                    .contains(&format!("showing {} of 300 rooms", shown.len()))
        );
        for (index, room) in (1..).zip(&shown) {
            let ends = || {
                picture
                    .lines
                    .iter()
                    .filter(|line| line.from == index)
                    .map(|line| &picture.boxes[line.to])
            };
            let is_drawn = |door: &u32| {
                ends().any(|end| {
                    end.room
                        .map_or(end.is("pm-exit") && *door == EXIT, |end| end.0 == *door)
                })
            };
            let is_marked = ends().any(|end| end.is("pm-hidden") || end.is("pm-gap"));
            assert_eq!(
                rows[*room as usize - 1].2.iter().all(is_drawn),
                !is_marked,
                "seed {seed}, room {room}"
            );
            assert!(
                picture
                    .lines
                    .iter()
                    .any(|line| line.to == index && line.from != index),
                "seed {seed}, room {room}"
            );
        }
        if let Some(route) = Walker::new(&task(&rows)).shortest_route(&[2]) {
            assert_eq!(picture.rooms("pm-on-route").len(), route.len());
        }
    }
}

#[test]
fn an_excerpt_keeps_every_room_of_a_route_that_a_picture_can_hold() {
    for length in [4, 21, 22, 65, MOST_ROOMS, MOST_ROOMS + 1] {
        // A corridor with an exit part of the way along.
        let rows = free(1200, |room| {
            vec![if room == length { EXIT } else { room + 1 }]
        });
        let view = View {
            rooms: FEWEST_ROOMS,
            ..View::default()
        };
        let picture = Picture::read(&Drawing::new(&task(&rows), view).unwrap().svg());
        let is_whole = picture.rooms("pm-on-route") == Vec::from_iter(1..=length);
        assert_eq!(is_whole, length <= MOST_ROOMS, "{length}");
        assert_eq!(picture.text.contains("with the whole route"), is_whole);
    }
}

#[test]
fn a_million_room_corridor_keeps_its_ends_and_the_room_that_a_flip_opens() {
    let mut rows = free(1_000_000, |room| vec![room + 1]);
    rows[499_999] = (2, RoomType::Direct, vec![500_001]);
    let picture = drawn(
        &rows,
        View {
            flips: &[2],
            ..View::default()
        },
    );
    assert_eq!(picture.rooms("pm-opened"), [500_000]);
    assert_eq!(
        (picture.rooms("pm-on-route").len(), picture.counts("pm-gap")),
        (12, vec![499_993, 499_995])
    );
    assert!(
        picture
            .text
            .contains("showing 12 of 1,000,000 rooms, with only parts of the route"),
        "{}",
        picture.text
    );

    let trapped = drawn(&rows, View::default());
    assert_eq!(trapped.rooms("pm-blocking"), [500_000]);
    assert!(
        trapped.text.contains("every way ends at room 500000")
            && trapped.text.contains("rooms that block")
    );
}

#[test]
fn the_marks_in_a_large_tree_count_every_hidden_room() {
    let picture = drawn(
        &free(100_000, |room| vec![2 * room, 2 * room + 1]),
        View::default(),
    );
    assert_eq!(
        picture.rooms("pm-room").len() + picture.counts("pm-hidden").into_iter().sum::<usize>(),
        100_000
    );
}

#[test]
fn a_thicket_of_doors_is_thinned_and_says_so() {
    let picture = drawn(
        &free(12, |_| (1..=12).collect()),
        View {
            rooms: 12,
            ..View::default()
        },
    );
    assert_eq!(
        picture.counts("pm-hidden").into_iter().sum::<usize>(),
        144 - 36
    );
    assert!(
        picture.text.contains("leaving out 108 doors")
            && picture.text.contains("never lead to an exit")
    );
}

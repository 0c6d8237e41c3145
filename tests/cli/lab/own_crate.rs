//! The tests that docs/laboratory.md shows, as a user's own crate would have them.

use promet::maze::{self, EXIT, Exactness, Recipe, RoomType, Script, Shape, Task};

/// The encoder under test, for `hack any`. Variable `models + r` puts room `r` on the route.
fn my_encoder(task: &Task) -> String {
    let models = task.maze().model_count();
    let mut clauses = vec![format!("{} 0", models + 1)];
    for (number, room) in task.maze().rooms() {
        let here = models + number;
        if room.room_type != RoomType::Free {
            let is_open = task.config()[room.model as usize - 1];
            let is_passable = is_open == (room.room_type == RoomType::Direct);
            let sign = if is_passable { "-" } else { "" };
            clauses.push(format!("-{here} {sign}{} 0", room.model));
        }
        if !room.doors.contains(&EXIT) {
            let [left, right] = [0, 1].map(|side| models + room.doors[side]);
            clauses.push(format!("-{here} {left} {right} 0"));
        }
    }
    let variables = models + task.maze().room_count();
    let header = format!("p cnf {variables} {}", clauses.len());
    format!("{header}\n{}\n", clauses.join("\n"))
}

#[test]
fn my_encoder_on_a_loop() {
    let script = "maze 3 1  1 1 1 2 2  2 1 1 1 3  3 1 2 exit exit  config closed  hack any";
    let task = Script::new(script.as_bytes()).next().unwrap().unwrap();
    let report = maze::check_encoding(&task, my_encoder(&task).as_bytes()).unwrap();
    insta::assert_snapshot!(report, @r"
    verdict: unsound
    task: hack any, on 3 rooms and 1 model
    formula: 4 variables and 4 clauses
    counterexample: flip 0
    reason: the formula accepts these flips, but every way is blocked at room 3
    ");
}

#[test]
fn my_encoder_is_exact_without_loops() {
    for seed in 0..100 {
        let recipe = Recipe::new(Shape::Dag, 30, 8).limit(None).seed(seed);
        let [_check, hack] = recipe.generate().unwrap().tasks();
        let report = maze::check_encoding(&hack, my_encoder(&hack).as_bytes()).unwrap();
        assert_eq!(report.verdict(), Exactness::Exact, "seed {seed}\n{report}");
    }
}

/// The solver under test: the fewest rooms from `number` to an exit, in a tree.
fn my_check(task: &Task, number: u32) -> Option<u32> {
    if number == EXIT {
        return Some(0);
    }
    let room = task.maze().room(number);
    let is_open = task.config()[room.model as usize - 1];
    if room.room_type != RoomType::Free && is_open != (room.room_type == RoomType::Direct) {
        return None;
    }
    let onward = room.doors.iter().filter_map(|&door| my_check(task, door));
    Some(1 + onward.min()?)
}

#[test]
fn my_check_agrees_with_promet() {
    for seed in 0..100 {
        let recipe = Recipe::new(Shape::Tree, 20, 4).seed(seed);
        let [check, _hack] = recipe.generate().unwrap().tasks();
        let mine = my_check(&check, 1).map_or(maze::Answer::Trapped, maze::Answer::Exit);
        assert_eq!(mine, maze::solve(&check).unwrap().answer, "seed {seed}");
    }
}

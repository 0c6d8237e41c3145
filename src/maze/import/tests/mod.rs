mod graphviz;

use super::{ImportError, Journey, cnf, dot, edges, hitting_set, orlib};
use crate::maze::convert::{Form, convert};
use crate::maze::testing::truth::Dice;
use crate::maze::{Command, EXIT, RoomType, Task, solve};
use std::collections::HashSet;
use std::io::Write;

type Imported = Result<Task, ImportError>;
/// From, to, and a bit for each label.
type PlainArc = (usize, usize, u32);

fn has(set: u32, model: u32) -> bool {
    set >> model & 1 == 1
}

/// Every set of models from 1 to `models`, with a bit for each.
fn sets(models: u32) -> impl Iterator<Item = u32> {
    (0..1 << models).map(|set| set << 1)
}

fn opens(task: &Task, flips: u32) -> bool {
    assert!(task.config().iter().all(|&open| !open));
    let mut seen = HashSet::new();
    let mut pending = vec![1];
    while let Some(number) = pending.pop() {
        if number == EXIT {
            return true;
        }
        let room = task.maze().room(number);
        let passable = match room.room_type {
            RoomType::Free => true,
            RoomType::Direct => has(flips, room.model),
            RoomType::Inverted => !has(flips, room.model),
        };
        if passable && seen.insert(number) {
            pending.extend(room.doors);
        }
    }
    false
}

fn reaches(arcs: &[PlainArc], source: usize, target: usize, flips: u32) -> bool {
    let mut reached = HashSet::from([source]);
    for _ in arcs {
        for &(from, to, labels) in arcs {
            if reached.contains(&from) && labels & !flips == 0 {
                reached.insert(to);
            }
        }
    }
    reached.contains(&target)
}

fn with_reverse(arcs: &[PlainArc]) -> Vec<PlainArc> {
    let reverse = arcs.iter().map(|&(from, to, labels)| (to, from, labels));
    arcs.iter().copied().chain(reverse).collect()
}

/// The task, once it has been shown to survive both written forms.
fn written(imported: Imported) -> Task {
    let task = imported.unwrap();
    for form in [Form::Script, Form::Json] {
        let text = convert(&Command::asking(&task), form).unwrap();
        assert_eq!(crate::maze::testing::task(&text), task, "{text}");
    }
    task
}

fn spaced<T: ToString>(items: &[T]) -> String {
    let items: Vec<String> = items.iter().map(T::to_string).collect();
    items.join(" ")
}

fn from_s_to_t() -> Journey {
    Journey::new("s", "t")
}

/// The labels of the best path.
fn best(imported: Imported) -> Vec<String> {
    let task = written(imported);
    let answer = solve(&task).unwrap().answer;
    assert_ne!(answer.to_string(), "impossible");
    let name = |&model: &u32| match task.maze().model_name(model) {
        Some(name) => name.into(),
        None => format!("#{model}"),
    };
    answer.flips().iter().map(name).collect()
}

#[track_caller]
fn assert_faults(read: impl Fn(&[u8]) -> Imported, cases: &[(&[u8], &str)]) {
    for (text, fault) in cases {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "wanted {fault}\nfound {error}");
    }
}

#[test]
fn the_flips_that_work_are_exactly_a_list_of_clauses_solutions() {
    for seed in 0..200 {
        let mut dice = Dice(seed);
        let models = 1 + dice.below(5);
        let count = dice.below(6);
        let mut clauses: Vec<Vec<i32>> = vec![Vec::new(); count];
        for clause in &mut clauses {
            for _ in 0..dice.below(12).div_ceil(3) {
                clause.push((1 + dice.below(models) as i32) * [1, 1, -1][dice.below(3)]);
            }
        }
        let mut dimacs = format!("p cnf {models} {count}\n");
        let mut pace = format!("p hs {models} {count}\n");
        let mut cover = format!("{count} {models}\n{}", "7 ".repeat(models));
        for clause in &clauses {
            let members: Vec<i32> = clause.iter().map(|literal| literal.abs()).collect();
            dimacs += &format!("{} 0\n", spaced(clause));
            pace += &format!("{}\nc 1 2\n\n", spaced(&members));
            cover += &format!("{}\n{}\n", members.len(), spaced(&members));
        }
        let formula = written(cnf(dimacs.as_bytes()));
        let cover = written(orlib(cover.as_bytes()));
        // An empty set would be an empty line, which PACE does not count.
        if clauses.iter().all(|clause| !clause.is_empty()) {
            assert_eq!(written(hitting_set(pace.as_bytes())), cover);
        }
        for flips in sets(models as u32) {
            let is_flipped = |literal: &i32| has(flips, literal.unsigned_abs());
            let holds = |literal: &i32| is_flipped(literal) == (*literal > 0);
            let satisfied = clauses.iter().all(|clause| clause.iter().any(holds));
            let covered = clauses.iter().all(|clause| clause.iter().any(is_flipped));
            assert_eq!(opens(&formula, flips), satisfied, "{dimacs}");
            assert_eq!(opens(&cover, flips), covered, "{pace}");
        }
    }
}

#[test]
fn the_flips_that_work_are_exactly_those_that_label_a_path() {
    for seed in 0..300 {
        let mut dice = Dice(seed);
        let mut list = String::from("0 0\n1 1\n");
        let mut arcs = Vec::new();
        for _ in 0..dice.below(12) {
            let (from, to) = (dice.below(5), dice.below(5));
            let labels: Vec<usize> = (0..dice.below(4)).map(|_| 1 + dice.below(4)).collect();
            list += &format!("{from} {to} {}\n", spaced(&labels));
            arcs.push((
                from,
                to,
                labels.iter().fold(0, |set, label| set | 1 << label),
            ));
        }
        let target = usize::from(seed % 10 > 0);
        let journey = Journey::new("0", target.to_string());
        let one_way = written(edges(list.as_bytes(), &journey));
        let two_way = written(edges(list.as_bytes(), &journey.undirected()));
        for flips in sets(4) {
            let directed = reaches(&arcs, 0, target, flips);
            let undirected = reaches(&with_reverse(&arcs), 0, target, flips);
            assert_eq!(opens(&one_way, flips), directed, "{list}");
            assert_eq!(opens(&two_way, flips), undirected, "{list}");
        }
    }
}

#[test]
fn a_problem_with_nothing_in_it_needs_no_flip() {
    let nothing = [
        cnf(&b"p cnf 0 0"[..]),
        hitting_set(&b"p hs 0 0"[..]),
        orlib(&b"0 0"[..]),
        edges(&b"s t"[..], &from_s_to_t()),
    ];
    for imported in nothing {
        assert!(best(imported).is_empty());
    }
}

#[test]
fn faults_in_covers_are_located() {
    assert_faults(
        |text| cnf(text),
        &[(b"p cnf 10000001 0", "1:7: expected the number of variables")],
    );
    assert_faults(
        |text| hitting_set(text),
        &[
            (b"p ds 2 1\n1 2", "1:3: expected `hs` after `p`"),
            (b"p hs 2 1 1\n2", "1:10: expected the end of the header's"),
            (b"p hs 2 1\n1 2 0", "2:5: expected an element (1 to 2)"),
            (b"p hs 2 1\n1\n2", "3:1: expected the 1 set that the header"),
            (b"p hs 2 2\n1 2\n\n", "2:4: expected the 2 sets that the"),
        ],
    );
    assert_faults(
        |text| orlib(text),
        &[
            (b"1 2\n1 5\n2 1 2", "2:3: expected equal costs"),
            (b"1 2\n10 1\n2 1 2", "2:4: expected equal costs"),
            (b"1 2\n1 1.00000000000000001", "2:3: expected equal costs"),
            (b"1 2\n-1 -1", "2:1: expected the cost of column 1 of 2"),
            (b"1 2\n1 1\n2 1 3", "3:5: expected a column (1 to 2)"),
            (b"1 2\n1 1\n4000000000 1", "3:13: expected a column"),
            (b"2 2\n1 1\n1 1", "3:4: expected the number of columns that"),
            (b"1 2\n1 1\n1 1 2", "3:5: expected the end of the input"),
        ],
    );
    assert_eq!(best(orlib(&b"1 3  10 010 10.0  1 3"[..])), ["#3"]);
}

#[test]
fn labels_keep_their_numbers_only_if_all_are_positive_integers() {
    let read = |text: &str| edges(text.as_bytes(), &from_s_to_t());
    assert_eq!(best(read("s a 7\na t 007 3")), ["#3", "#7"]);
    assert_eq!(best(read("s a 7\na t 0 3")), ["7", "0", "3"]);
    assert_eq!(best(read("x y b\ns t 99999999999 b")), ["b", "99999999999"]);
}

#[test]
fn edge_lists_as_they_are_saved_read_as_clean_ones() {
    let clean = edges(&b"1 2 5\n2 3\n"[..], &Journey::new("1", "3")).unwrap();
    for text in [
        &b"\xef\xbb\xbf1,2,5\r\n2,3,\r\n,,\r\n"[..],
        b"Source;Target;Label\n\"1\";\"2\";\"5\"\n2;3",
        b"% a b c\n# pr\xe1ctica\n\n01\t02\t05 # x\r2 3",
    ] {
        assert_eq!(edges(text, &Journey::new("01", "3")).unwrap(), clean);
    }
    assert_eq!(best(edges(&b"s t a,b"[..], &from_s_to_t())), ["a", "b"]);
    assert_eq!(best(edges(&b"s, t, 1 2"[..], &from_s_to_t())), ["#1", "#2"]);
    assert_eq!(
        best(edges(&b"u,v,label\ns,t,5"[..], &from_s_to_t())),
        ["#5"]
    );
    let arc = edges(&b"from to red"[..], &Journey::new("from", "to"));
    assert_eq!(best(arc), ["red"]);
}

#[test]
fn rooms_have_ids_of_their_own_whatever_the_nodes_are_called() {
    let text = r#"digraph { s -> EXIT; s -> "s -> EXIT (2)"; EXIT -> t [label="a\"
        b"] }"#;
    let task = written(dot(text.as_bytes(), &from_s_to_t()));
    let route = [1, 2, 4].map(|room| task.maze().room_name(room).unwrap());
    assert_eq!(route, ["s", "s -> EXIT (2)'", "EXIT (4)"]);
}

#[test]
fn faults_in_edge_lists_are_located() {
    let long = format!("s t {}", "x".repeat(2000));
    assert_faults(
        |text| edges(text, &from_s_to_t()),
        &[
            (b"s t\na\nb c", "2:2: expected the node that this arc leads"),
            (b"s t 1\ns t 10000001", "2:5: expected a label from 1 to"),
            (b"s t \"dark red\"", "1:5: expected a name of one word"),
            (b"s t {'weight': 2}", "1:5: expected a label, found a table"),
            (b"s,t,dark red", "1:5: expected a name of one word"),
            (b"s t\nNew York; t", "2:1: expected a name of one word"),
            (b"My trips\nfrom,to,label", "2:1: expected headings on the"),
            (b"from,to,label,note", "1:15: expected only columns of"),
            (
                b",source,target,label\n0,s,t,7",
                "1:2: expected FROM as the",
            ),
            (b"s,t,#ff0000", "1:4: expected a name without `#`"),
            (b"s,t,\"#ff0000\"", "1:6: expected a name without `#`"),
            (b"s a C#\na t C", "1:6: expected a name without `#`"),
            (b"s\tt\tRed Line", "1:5: expected a name of one word"),
            (
                b"s,,t",
                "1:2: expected the node that this arc leads to, found",
            ),
            (b"s -> t", "1:3: expected `FROM TO LABEL...` with no arrow"),
            (b"s t caf\xe9", "1:5: expected a name in UTF-8 or UTF-16"),
            (b"from,to,weight\ns,t,2", "1:9: expected only columns of"),
            (
                b"from to x\ns from\nto t",
                "1:1: this line reads as headings",
            ),
            (long.as_bytes(), "1:5: expected a name of at most 1000"),
            (b"s T", "the graph has no node `t`"),
        ],
    );
}

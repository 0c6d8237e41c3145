//! Cases about which models to flip, and which of several hacks wins.

use super::book::{Book, Tree, Tree::Exit, lists, room, row};
use crate::maze::generate::Gate::{self, Clear, Free, Shut};

/// No route needs more flips than this, since a plain solver tries every subset of them.
pub(crate) const MOST_FLIPS: u32 = 10;
/// No small case needs one model for more rooms of a route than this.
pub(crate) const MOST_REPEATS: u32 = 100;

/// A branch that exactly the flips `hack` open, met in that order, and perhaps longer than needed.
fn opened_by(book: &mut Book, hack: &[u32], models: u32) -> Tree {
    let mut gates: Vec<Gate> = hack.iter().copied().map(Shut).collect();
    if gates.is_empty() {
        return Exit;
    }
    for _ in 0..book.pick(&[0, 0, 1, 2]) {
        let free = Free(book.random.between(1, models));
        let again = book.pick(&gates);
        let extra = book.pick(&[free, free, again]);
        gates.insert(book.random.below(gates.len() + 1), extra);
    }
    if gates.len() <= 3 {
        row(&gates, Exit)
    } else {
        book.route(&gates, models)
    }
}

/// A tree with a branch for each hack, from left to right.
pub(super) fn rivals(book: &mut Book, hacks: &[Vec<u32>], models: u32) -> Tree {
    if let [hack] = hacks {
        let mut hack = hack.clone();
        book.random.shuffle(&mut hack);
        return opened_by(book, &hack, models);
    }
    let (left, right) = hacks.split_at(1 + book.random.below(hacks.len() - 1));
    room(
        Free(book.random.between(1, models)),
        rivals(book, left, models),
        rivals(book, right, models),
    )
}

pub(super) fn add_rivals(book: &mut Book, hacks: &[Vec<u32>], models: u32) {
    let tree = rivals(book, hacks, models);
    book.tree(models, &tree);
}

/// Every hack of one or two of `models`.
fn hacks_of(models: &[u32]) -> Vec<Vec<u32>> {
    let mut pairs = lists(models, 2);
    pairs.retain(|pair| pair[0] < pair[1]);
    [lists(models, 1), pairs].concat()
}

pub(super) fn each_hack(book: &mut Book) {
    for models in [2, 3, 4, 7] {
        for mut hack in lists(&Vec::from_iter(1..=models), 2) {
            hack.dedup();
            // With few models, the flipped ones start in every combination of states.
            let fixed = if models < 7 { hack.len() } else { 0 };
            for states in lists(&[false, true], fixed) {
                let tree = opened_by(book, &hack, models);
                let mut config = book.config(models);
                for (&model, open) in hack.iter().zip(states) {
                    config[model as usize - 1] = open;
                }
                book.tree_under(config, &tree);
            }
        }
    }
    for size in 3..=book.limit().min(MOST_FLIPS) {
        for _ in 0..12 {
            let hack = book.some_models(size, size + 2);
            add_rivals(book, &[hack], size + 2);
        }
    }
}

pub(super) fn over_the_limit(book: &mut Book) {
    let size = book.limit().min(MOST_FLIPS - 1) + 1;
    let spare = size + 2;
    for _ in 0..24 {
        let long = book.some_models(size, size + 1);
        add_rivals(book, std::slice::from_ref(&long), size + 1);
        for way_out in [[&long[2..], &[spare]].concat(), vec![spare]] {
            add_rivals(book, &[long.clone(), way_out.clone()], spare);
            add_rivals(book, &[way_out, long.clone()], spare);
        }
    }
    add_rivals(book, &[(1..=size + 1).collect()], size + 1);
    add_rivals(book, &[(1..=spare).collect(), (3..=spare).collect()], spare);
}

pub(super) fn repeated_models(book: &mut Book) {
    let guards = [Shut(1), Clear(1), Shut(2), Clear(2)];
    let gates = [&guards[..], &[Free(1)]].concat();
    for gates in [lists(&gates, 2), lists(&gates, 3), lists(&guards, 4)].concat() {
        let route = book.route(&gates, 2);
        book.tree(2, &route);
    }
    let mostly_one_model = [Shut(3), Shut(3), Shut(2), Free(3), Clear(1)];
    for length in [4, 5, 6, 9].repeat(10) {
        let gates: Vec<Gate> = (0..length).map(|_| book.pick(&mostly_one_model)).collect();
        let route = book.route(&gates, 3);
        book.tree(3, &route);
    }
    // Under a high limit, only a longer route has more rooms of one model than there are flips.
    if (6..MOST_REPEATS).contains(&book.limit()) {
        let route = book.route(&vec![Shut(3); book.limit() as usize + 1], 3);
        book.tree(3, &route);
    }
}

/// What one branch learns of a model must not leak into the next, nor undo what their stem needs.
pub(super) fn shared_models(book: &mut Book) {
    let guards = [Shut(1), Clear(1), Shut(2), Clear(2)];
    let stems = [&guards[..], &[Free(3), Free(1), Shut(3)]].concat();
    for gates in lists(&guards, 4) {
        let stem = book.pick(&stems);
        let names = book.some_models(3, 3);
        let rename = |gate: &Gate| match *gate {
            Free(model) => Free(names[model as usize - 1]),
            Clear(model) => Clear(names[model as usize - 1]),
            Shut(model) => Shut(names[model as usize - 1]),
        };
        let gates: Vec<Gate> = gates.iter().map(rename).collect();
        let (first, second) = gates.split_at(2);
        book.tree(3, &room(rename(&stem), row(first, Exit), row(second, Exit)));
    }
}

pub(super) fn two_rivals(book: &mut Book) {
    for hacks in lists(&hacks_of(&[1, 2, 3, 4, 5]), 2) {
        add_rivals(book, &hacks, 5);
    }
    // Here the shared model is met once, before the routes part.
    for models in lists(&[1, 2, 3, 4], 3) {
        let [first, second] = [1, 2].map(|index| row(&[Shut(models[index])], Exit));
        book.tree(4, &room(Shut(models[0]), first, second));
    }
}

pub(super) fn many_way_ties(book: &mut Book) {
    let all = hacks_of(&[1, 2, 3, 4, 5, 6]);
    let (singles, pairs) = all.split_at(6);
    let mut orders = lists(&[0, 1, 2], 3);
    orders.retain(|order| (0..3).all(|index| order.contains(&index)));
    for pool in [singles, pairs, pairs, &all].repeat(6) {
        let mut pool = pool.to_vec();
        book.random.shuffle(&mut pool);
        for order in &orders {
            let hacks = Vec::from_iter(order.iter().map(|&index| pool[index].clone()));
            add_rivals(book, &hacks, 6);
        }
        add_rivals(book, &pool[..6], 6);
    }
    for size in 3..=book.limit().min(6) {
        for _ in 0..30 {
            let hacks = [(); 3].map(|()| book.some_models(size, size + 3));
            add_rivals(book, &hacks, size + 3);
        }
    }
}

/// Successive `turn`s go round the sizes of a hack, and then between few and many models.
pub(super) fn random_ties(book: &mut Book, turn: usize) {
    let sizes = book.limit().min(4) as usize;
    let size = (turn % sizes) as u32 + 1;
    let models = [size + 3, 12][turn / sizes % 2];
    for count in [2, 2, 3].repeat(8) {
        let hacks = Vec::from_iter((0..count).map(|_| book.some_models(size, models)));
        add_rivals(book, &hacks, models);
    }
}

pub(super) fn two_digit_ties(book: &mut Book) {
    for hacks in lists(&hacks_of(&[1, 2, 9, 10, 12]), 2) {
        add_rivals(book, &hacks, 12);
    }
    add_rivals(book, &[vec![2, 3], vec![1, 21]], 21);
}

/// Models on both sides of `edge`, where a bit set or a narrow integer wraps around. Trying every
/// set in order soon finds each of these hacks.
pub(super) fn around(book: &mut Book, edge: u32) {
    let models = edge + 2;
    for hack in [vec![edge - 1], vec![edge], vec![1, edge + 1]] {
        add_rivals(book, &[hack], models);
    }
    book.tree(models, &row(&[Clear(1), Shut(edge + 1)], Exit));
}

pub(super) fn word_edges(book: &mut Book) {
    for edge in [16, 32, 64, 128, 256] {
        let models = edge + 2;
        around(book, edge);
        add_rivals(book, &[vec![2, 3], vec![1, models]], models);
        add_rivals(book, &[vec![edge + 1], vec![2]], models);
        if edge <= 64 {
            add_rivals(book, &[vec![edge, models]], models);
            let gates = [Clear(1), Clear(2), Shut(edge + 1), Shut(models)];
            book.tree(models, &row(&gates, Exit));
        }
    }
}

//! Routes for the minefield view. Games are played here, and a page is sent only what the player
//! has seen.

use super::{JsonReply, seed};
use crate::mines::simulator::{
    self, Explosion, Filter, Play, PlayError, Player, Run, Setup, Store, StoreError,
};
use crate::mines::{Cell, Direction, Level};
use crate::progress::Progress;
use crate::workbench::refusal::Refusal;
use crate::{Cancel, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Past this many, the game that was started first is forgotten.
const MOST_GAMES: usize = 64;
const FIRST_COMPARED_SEED: u64 = 1;

#[derive(Default)]
pub(super) struct Games(Mutex<BTreeMap<u64, Arc<Mutex<HostedGame>>>>);

struct HostedGame {
    play: Play,
    /// Its number in the store: from the start for a replay, and otherwise once it is over.
    run: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct FieldChoice {
    size: u8,
    mines: usize,
    level: String,
}

impl FieldChoice {
    fn setup(&self, seed: u64) -> Result<Setup, Refusal> {
        let level =
            Level::named(&self.level).ok_or_else(|| Refusal::invalid("there is no such level"))?;
        Ok(Setup {
            size: self.size,
            mines: self.mines,
            seed,
            level,
        })
    }
}

#[derive(Deserialize)]
pub(super) struct Start {
    field: FieldChoice,
    player: String,
    seed: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Replay {
    run: i64,
}

#[derive(Deserialize)]
pub(super) struct Moves {
    game: u64,
    order: Order,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    Up,
    Down,
    Left,
    Right,
    /// A robot or a recording makes one move, or all that are left.
    Step,
    Finish,
}

impl Games {
    pub fn start(&self, store: &Store, start: Start) -> JsonReply {
        let player = Player::named(&start.player)
            .ok_or_else(|| Refusal::invalid("there is no such robot"))?;
        let seed = match start.seed {
            Some(text) => seed(&text)?,
            None => Setup::unpredictable_seed().map_err(Refusal::invalid)?,
        };
        let setup = start.field.setup(seed)?;
        setup.field().map_err(Refusal::invalid)?;
        store.prepare().map_err(|error| unusable(store, error))?;
        let play = Play::new(setup, player, Engine::Auto)?;
        Ok(self.add(store, HostedGame { play, run: None }))
    }

    pub fn replay(&self, store: &Store, Replay { run: id }: Replay) -> JsonReply {
        let filter = Filter {
            id: Some(id),
            ..Filter::default()
        };
        let mut runs = store
            .runs(&filter)
            .map_err(|error| unusable(store, error))?;
        let Some(run) = runs.pop() else {
            return Err(Refusal::missing(format!("there is no run {id}")));
        };
        let play = Play::replay(run.map_err(Refusal::invalid)?)?;
        let run = Some(id);
        Ok(self.add(store, HostedGame { play, run }))
    }

    pub fn make_moves(&self, store: &Store, moves: Moves, cancel: &Cancel) -> JsonReply {
        let Some(game) = lock(&self.0).get(&moves.game).cloned() else {
            return Err(Refusal::missing(
                "that game has been forgotten; start another",
            ));
        };
        let mut game = lock(&game);
        // A page that missed the last move, or its storing, can ask again.
        let moved = match moves.order {
            _ if game.play.view().is_over() => Ok(()),
            Order::Up => game.play.steer(Direction::Up),
            Order::Down => game.play.steer(Direction::Down),
            Order::Left => game.play.steer(Direction::Left),
            Order::Right => game.play.steer(Direction::Right),
            Order::Step => game.play.advance(cancel),
            Order::Finish => game.play.complete(cancel).map(drop),
        };
        moved?;
        Ok(game.report(store, moves.game))
    }

    fn add(&self, store: &Store, game: HostedGame) -> Value {
        let game = Arc::new(Mutex::new(game));
        let mut games = lock(&self.0);
        let number = games.last_key_value().map_or(1, |(last, _)| last + 1);
        games.insert(number, Arc::clone(&game));
        if games.len() > MOST_GAMES {
            games.pop_first();
        }
        drop(games);
        lock(&game).report(store, number)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl HostedGame {
    /// Stores the game if it has just ended, and says what the player sees.
    fn report(&mut self, store: &Store, number: u64) -> Value {
        let end = self.play.finished().map(|run| self.end(store, run));
        let play = &self.play;
        let view = play.view();
        let explosion = |mine: &Explosion| {
            let cell = [mine.cell.row, mine.cell.column];
            json!({"cell": cell, "moves": mine.moves, "seconds": mine.time.as_secs_f64()})
        };
        json!({
            "game": number,
            "player": play.player().name(),
            "level": view.level().name(),
            "size": view.size(),
            "mines": view.mine_count(),
            "score": view.score(),
            "seconds": play.elapsed().as_secs_f64(),
            "cells": Cell::all(view.size()).map(|cell| self.symbol(cell)).collect::<String>(),
            "route": Value::from_iter(view.route().iter().map(|cell| [cell.row, cell.column])),
            "explosions": Value::from_iter(play.explosions().iter().map(explosion)),
            "end": end,
        })
    }

    fn end(&mut self, store: &Store, mut run: Run) -> Value {
        let mut unsaved = None;
        if self.run.is_none() {
            match store.add(&mut run) {
                Ok(()) => self.run = run.id,
                Err(error) => unsaved = Some(unusable(store, error).message),
            }
        }
        let seed = run.seed.to_string();
        json!({"run": self.run, "seed": seed, "bound": run.lower_bound, "unsaved": unsaved})
    }

    /// `0` to `8` is a reading, and `A` to `I` the same where a mine exploded. A covered cell is
    /// `!` if it is deduced to be mined, `-` if clear, and otherwise `.`.
    fn symbol(&self, cell: Cell) -> char {
        let view = self.play.view();
        let deductions = self.play.deductions();
        let is_mined = deductions.and_then(|deduced| deduced.known(view, cell));
        match (view.reading(cell), is_mined) {
            (Some(reading), _) if reading.mined => char::from(b'A' + reading.nearby),
            (Some(reading), _) => char::from(b'0' + reading.nearby),
            (None, Some(true)) => '!',
            (None, Some(false)) => '-',
            (None, None) => '.',
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Contest {
    field: FieldChoice,
    fields: usize,
}

pub(super) fn compare(Contest { field, fields }: Contest, cancel: &Cancel) -> JsonReply {
    let setup = field.setup(FIRST_COMPARED_SEED)?;
    Ok(simulator::compare(setup, fields, Engine::Auto, cancel, &Progress::default())?.to_json())
}

pub(super) fn unusable(store: &Store, error: StoreError) -> Refusal {
    Refusal::invalid(format!("cannot use {}: {error}", store.path().display()))
}

impl From<PlayError> for Refusal {
    fn from(error: PlayError) -> Refusal {
        match error {
            PlayError::Stopped => Refusal::out_of_time(),
            PlayError::Disagreement { .. } | PlayError::Unproved(_) | PlayError::Rejected(_) => {
                Refusal::bug(error)
            }
            _ => Refusal::invalid(error),
        }
    }
}

//! A run as rows of `schema.sql`, and back.

use super::{Damaged, Filter};
use crate::mines::simulator::{Explosion, Player, Robot, Run, tour};
use crate::mines::{Cell, Direction, Field, Game, Level, View};
use jiff::Timestamp;
use rusqlite::{Row, Statement, Transaction, params};
use std::error::Error;
use std::time::Duration;

/// Why a run is damaged.
type Damage = Box<dyn Error>;

fn letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Right => 'R',
    }
}

pub(super) fn insert(transaction: &Transaction, run: &Run) -> rusqlite::Result<i64> {
    let view = &run.view;
    let route: String = view
        .route()
        .windows(2)
        .filter_map(|pair| pair[0].direction_to(pair[1]))
        .map(letter)
        .collect();
    transaction.execute(
        "INSERT INTO runs (started_ms, player, level, size, mines, seed, route, moves, score,
                           microseconds, lower_bound)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            run.started.as_millisecond(),
            run.player.name(),
            view.level().name(),
            view.size(),
            view.mine_count() as i64,
            run.seed.to_string(),
            route,
            view.moves() as i64,
            view.score() as i64,
            run.time.as_micros() as i64,
            run.lower_bound.map(|bound| bound as i64),
        ],
    )?;
    let id = transaction.last_insert_rowid();
    let mut insert = transaction.prepare(
        "INSERT INTO explosions (run, number, mine_row, mine_column, moves, microseconds)
         VALUES (?, ?, ?, ?, ?, ?)",
    )?;
    for (number, Explosion { cell, moves, time }) in (1..).zip(&run.explosions) {
        insert.execute(params![
            id,
            number,
            cell.row,
            cell.column,
            *moves as i64,
            time.as_micros() as i64
        ])?;
    }
    Ok(id)
}

/// The runs that `filter` allows, the newest first. Their lower bounds are not yet confirmed.
pub(super) fn select(
    transaction: &Transaction,
    filter: &Filter,
) -> rusqlite::Result<Vec<Result<Run, Damaged>>> {
    // A plain range of numbers lets SQLite seek, where `?1 IS NULL OR` would make it scan.
    let mut runs = transaction.prepare(
        "SELECT * FROM runs
         WHERE id BETWEEN ?1 AND ?2
           AND (?3 IS NULL OR player = ?3) AND (?4 IS NULL OR level = ?4)
           AND (?5 IS NULL OR size = ?5) AND (?6 IS NULL OR mines = ?6)
           AND (?7 IS NULL OR seed = ?7)
           AND (?8 IS NULL OR started_ms >= ?8) AND (?9 IS NULL OR started_ms < ?9)
         ORDER BY id DESC LIMIT ?10",
    )?;
    let mut explosions = transaction.prepare(
        "SELECT mine_row, mine_column, moves, microseconds FROM explosions
         WHERE run = ? ORDER BY number",
    )?;
    let newest = filter.before_id.map_or(i64::MAX, |id| id.saturating_sub(1));
    let mut rows = runs.query(params![
        filter.id.unwrap_or(i64::MIN),
        filter.id.unwrap_or(i64::MAX).min(newest),
        filter.player.map(Player::name),
        filter.level.map(Level::name),
        filter.size,
        filter.mines,
        filter.seed.map(|seed| seed.to_string()),
        filter.since.map(Timestamp::as_millisecond),
        filter.before.map(Timestamp::as_millisecond),
        filter.last.map_or(-1, i64::from),
    ])?;
    let mut found = Vec::new();
    while let Some(row) = rows.next()? {
        let id = row.get("id")?;
        let run = restore(id, row, &mut explosions).map_err(|reason| Damaged {
            id,
            reason: reason.to_string(),
        });
        found.push(run);
    }
    Ok(found)
}

/// A finished run has exploded every mine, so its explosions give the field.
fn restore(id: i64, row: &Row, explosions: &mut Statement) -> Result<Run, Damage> {
    let text = |name: &str| row.get::<_, String>(name);
    let count = |name: &str| row.get::<_, u32>(name).map(|count| count as usize);
    let explosions: Vec<Explosion> = explosions
        .query_and_then([id], explosion)?
        .collect::<Result<_, _>>()?;
    let field = Field::new(row.get("size")?, explosions.iter().map(|mine| mine.cell))?;
    let level = Level::named(&text("level")?).ok_or("its level is unknown")?;
    let view = drive(&field, level, &text("route")?)?;

    let recorded = [count("mines")?, count("moves")?, count("score")?];
    let driven = [view.mine_count(), view.moves(), view.score()];
    if !view.is_over() || !explodes_as(&view, &explosions) || recorded != driven {
        return Err("its route does not give the recorded result".into());
    }
    let lower_bound: Option<u32> = row.get("lower_bound")?;
    let lower_bound = lower_bound.map(|bound| bound as usize);
    if lower_bound > Some(view.moves()) {
        return Err("its route is shorter than its lower bound".into());
    }
    let player = Player::named(&text("player")?).ok_or("its player is unknown")?;
    if lower_bound.is_some() != (player == Player::Robot(Robot::Optimal)) {
        return Err("a run has a lower bound exactly if its player is `optimal`".into());
    }
    let seed = text("seed")?.parse().or(Err("its seed is not a number"))?;
    if Field::seeded(field.size(), field.mines().len(), seed)? != field {
        return Err("its seed does not lay its mines".into());
    }
    Ok(Run {
        id: Some(id),
        started: Timestamp::from_millisecond(row.get("started_ms")?)?,
        player,
        seed,
        field,
        view,
        explosions,
        time: duration(row.get("microseconds")?)?,
        lower_bound,
    })
}

fn explosion(row: &Row) -> Result<Explosion, Damage> {
    Ok(Explosion {
        cell: Cell::new(row.get(0)?, row.get(1)?),
        moves: row.get::<_, u32>(2)? as usize,
        time: duration(row.get(3)?)?,
    })
}

fn duration(microseconds: i64) -> Result<Duration, Damage> {
    let microseconds = u64::try_from(microseconds).or(Err("a time is negative"))?;
    Ok(Duration::from_micros(microseconds))
}

/// The game after the moves that `route` spells.
fn drive(field: &Field, level: Level, route: &str) -> Result<View, Damage> {
    let mut game = Game::new(field.clone(), level);
    for step in route.chars() {
        let direction = Direction::ALL.into_iter().find(|&way| letter(way) == step);
        game.step(direction.ok_or("a move is unknown")?)
            .map_err(|why| format!("a move cannot be made: {why}"))?;
    }
    Ok(game.view().clone())
}

/// Whether each of `explosions` happened in `view` at the move recorded.
fn explodes_as(view: &View, explosions: &[Explosion]) -> bool {
    let mut at_move = 0;
    for explosion in explosions {
        at_move += explosion.moves;
        if view.reading(explosion.cell).map(|mine| mine.at_move) != Some(at_move) {
            return false;
        }
    }
    true
}

/// Confirms the lower bound, which the route cannot. It can be slow, so hold no lock.
pub(super) fn recheck_bound(mut run: Run) -> Result<Run, Damaged> {
    let Some(claimed) = run.lower_bound else {
        return Ok(run);
    };
    // Another release may have had a sharper bound, so one that is merely unconfirmed is lowered.
    let confirmed = tour::recheck(&run.field, run.view.level(), claimed);
    let confirmed = confirmed.map_err(|found| Damaged {
        id: run.id.unwrap_or_default(),
        reason: format!("a route of {found} beats its lower bound"),
    })?;
    run.lower_bound = Some(confirmed);
    Ok(run)
}

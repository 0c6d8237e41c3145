//! The three robots on the same fields.

use super::{CrossChecks, Play, PlayError, Player, Robot, Setup};
use crate::progress::Progress;
use crate::{Cancel, Engine};
use rayon::prelude::*;
use serde_json::{Value, json};

pub(crate) const MOST_FIELDS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    /// The first field. The others have the seeds that follow.
    pub setup: Setup,
    pub fields: usize,
    /// On how many fields the optimal robot's route is known to be the shortest.
    pub exact_fields: usize,
    /// The mean of the lower bounds; if every field is exact, that of the shortest routes.
    pub lower_bound: f64,
    pub robots: [RobotRecord; 3],
    pub checks: CrossChecks,
}

/// One robot's moves over all fields.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RobotRecord {
    pub robot: Robot,
    pub mean: f64,
    /// The sample standard deviation; 0 for a single field.
    pub deviation: f64,
    pub fewest: usize,
    pub most: usize,
    pub mean_to_last_mine: f64,
    /// The mean over the mean lower bound; 1 if no move is needed.
    pub ratio: f64,
}

/// What the robots did on one field, in the order of [`Robot::ALL`].
#[derive(Default)]
struct FieldResult {
    moves: [usize; 3],
    to_last_mine: [usize; 3],
    lower_bound: usize,
    is_exact: bool,
    checks: CrossChecks,
}

/// Plays at least one field, on all cores. `done` counts the fields as they are finished.
pub(crate) fn compare(
    setup: Setup,
    fields: usize,
    engine: Engine,
    cancel: &Cancel,
    done: &Progress<usize>,
) -> Result<Comparison, PlayError> {
    let fields = fields.clamp(1, MOST_FIELDS);
    let play_field = |number: usize| {
        let seed = setup.seed.wrapping_add(number as u64);
        let result = play(Setup { seed, ..setup }, engine, cancel)?;
        done.update(|done| *done += 1);
        Ok(result)
    };
    let results: Vec<FieldResult> = (0..fields)
        .into_par_iter()
        .map(play_field)
        .collect::<Result<_, PlayError>>()?;
    let bounds = results.iter().map(|result| result.lower_bound).sum();
    Ok(Comparison {
        setup,
        fields,
        exact_fields: results.iter().filter(|result| result.is_exact).count(),
        lower_bound: bounds as f64 / fields as f64,
        robots: std::array::from_fn(|place| summarise(place, &results, bounds)),
        checks: CrossChecks {
            rounds: results.iter().map(|result| result.checks.rounds).sum(),
            compared: results.iter().map(|result| result.checks.compared).sum(),
        },
    })
}

fn play(setup: Setup, engine: Engine, cancel: &Cancel) -> Result<FieldResult, PlayError> {
    // A game with nothing to do never looks at the signal.
    if cancel.is_cancelled() {
        return Err(PlayError::Stopped);
    }
    let mut result = FieldResult::default();
    for (place, robot) in Robot::ALL.into_iter().enumerate() {
        let mut game = Play::new(setup, Player::Robot(robot), engine)?;
        let run = game.complete(cancel)?;
        result.moves[place] = run.view.moves();
        result.to_last_mine[place] = run.moves_to_last_mine();
        if let Some(shortest) = run.shortest() {
            result.lower_bound = shortest.lower_bound;
            result.is_exact = shortest.is_exact();
        }
        if robot == Robot::Sensor {
            result.checks = game.cross_checks();
        }
    }
    Ok(result)
}

/// The sample standard deviation. Sums are taken in integers, so that no digit is lost to rounding
/// on the way.
fn deviation(values: impl Iterator<Item = usize>) -> f64 {
    let (mut count, mut sum, mut squares) = (0u128, 0, 0);
    for value in values.map(|value| value as u128) {
        count += 1;
        sum += value;
        squares += value * value;
    }
    let spread = count * squares - sum * sum;
    let pairs = (count * (count - 1)).max(1);
    (spread as f64 / pairs as f64).sqrt()
}

fn summarise(place: usize, results: &[FieldResult], bounds: usize) -> RobotRecord {
    let moves = || results.iter().map(|result| result.moves[place]);
    let count = results.len();
    let sum: usize = moves().sum();
    let to_last_mine = results.iter().map(|result| result.to_last_mine[place]);
    RobotRecord {
        robot: Robot::ALL[place],
        mean: sum as f64 / count as f64,
        deviation: deviation(moves()),
        fewest: moves().min().unwrap_or(0),
        most: moves().max().unwrap_or(0),
        mean_to_last_mine: to_last_mine.sum::<usize>() as f64 / count as f64,
        ratio: if bounds == 0 {
            1.0
        } else {
            sum as f64 / bounds as f64
        },
    }
}

impl Comparison {
    /// The form that `docs/mines.md` describes.
    pub fn to_json(&self) -> Value {
        let robot = |summary: &RobotRecord| {
            json!({
                "robot": summary.robot.name(),
                "mean": summary.mean,
                "deviation": summary.deviation,
                "fewest": summary.fewest,
                "most": summary.most,
                "mean_to_last_mine": summary.mean_to_last_mine,
                "ratio": summary.ratio,
            })
        };
        json!({
            "size": self.setup.size,
            "mine_count": self.setup.mines,
            "level": self.setup.level.name(),
            "seed": self.setup.seed,
            "fields": self.fields,
            "exact_fields": self.exact_fields,
            "lower_bound": self.lower_bound,
            "robots": self.robots.iter().map(robot).collect::<Vec<_>>(),
        })
    }
}

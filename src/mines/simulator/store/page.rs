//! The stored runs a page at a time, for the workbench.

use super::{Damaged, Filter, Store, StoreError, rows};
use crate::mines::Level;
use crate::mines::simulator::{Player, Run};
use jiff::Timestamp;
use rusqlite::Transaction;
use std::time::Duration;

/// Some of the stored runs, the newest first.
#[derive(Debug, Default)]
pub(crate) struct HistoryPage {
    pub rows: Vec<Result<Listed, Damaged>>,
    /// How many runs the store holds.
    pub total: u64,
    /// If there are older runs, the `before_id` of their page.
    pub older: Option<i64>,
}

/// What a list shows of a run. Its route has been driven and gives these totals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listed {
    pub id: i64,
    pub started: Timestamp,
    pub player: Player,
    pub level: Level,
    pub size: u8,
    pub mines: usize,
    pub score: usize,
    pub moves: usize,
    pub time: Duration,
}

impl Store {
    /// Up to `count` runs that were stored before run `before_id`, or else the newest. Lower
    /// bounds, which take long to confirm, are left out.
    pub fn page(&self, before_id: Option<i64>, count: u32) -> Result<HistoryPage, StoreError> {
        let filter = Filter {
            before_id,
            last: Some(count),
            ..Filter::default()
        };
        self.read(|transaction| {
            let runs = rows::select(transaction, &filter)?;
            let rows: Vec<Result<_, Damaged>> =
                runs.into_iter().map(|run| Ok(Listed::of(&run?))).collect();
            let (total, oldest) = extent(transaction)?;
            let last = rows.last().map(|row| match row {
                Ok(run) => run.id,
                Err(damaged) => damaged.id,
            });
            let older = last.filter(|&id| Some(id) != oldest);
            Ok(HistoryPage { rows, total, older })
        })
    }
}

impl Listed {
    pub fn of(run: &Run) -> Listed {
        Listed {
            id: run.id.unwrap_or_default(),
            started: run.started,
            player: run.player,
            level: run.view.level(),
            size: run.view.size(),
            mines: run.view.mine_count(),
            score: run.view.score(),
            moves: run.view.moves(),
            time: run.time,
        }
    }
}

/// How many runs there are, and the number of the oldest.
fn extent(transaction: &Transaction) -> rusqlite::Result<(u64, Option<i64>)> {
    // Apart, each has a quick plan of its own.
    let query = "SELECT (SELECT count(*) FROM runs), (SELECT min(id) FROM runs)";
    transaction.query_row(query, [], |row| {
        Ok((row.get::<_, i64>(0)? as u64, row.get(1)?))
    })
}

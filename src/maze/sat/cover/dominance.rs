//! Drops the rows and models of a cover that cannot matter to its best hack.
//!
//! A row that holds another is met whenever that one is. A model is never flipped if a smaller one
//! is in all its rows: swapping them gives a hack that comes earlier. No certificate has a rule for
//! the second argument, so a proof does without this.

use crate::effort::{Meter, Stopped};
use crate::maze::Task;
use crate::maze::sat::rows::Rows;
use crate::trusted::logic::{Cnf, Lit};

/// The steps that this may take for each guard of the rows.
const STEPS_PER_GUARD: u64 = 40;

/// Reduces exact `rows` as far as its allowance goes, if all their guards are positive.
pub(super) fn reduce(task: &Task, rows: &mut Rows, meter: &Meter) -> Result<(), Stopped> {
    if !rows.is_positive() {
        return Ok(());
    }
    let models_of = |row: &[Lit]| row.iter().map(|guard| guard.variable()).collect();
    let mut sets: Vec<Vec<u32>> = rows.list.clauses().map(models_of).collect();
    let size: usize = sets.iter().map(Vec::len).sum();
    let models = task.maze().model_count() as usize + 1;
    meter.attempt(STEPS_PER_GUARD * size as u64, || {
        loop {
            let lost_rows = drop_rows(&mut sets, models, meter)?;
            let lost_models = drop_models(&mut sets, models, meter)?;
            if !lost_rows && !lost_models {
                return Ok::<(), Stopped>(());
            }
        }
    })?;
    rows.list = Cnf::default();
    for set in sets {
        rows.list
            .add(set.into_iter().map(|model| Lit::new(model, true)));
    }
    Ok(())
}

fn drop_rows(rows: &mut Vec<Vec<u32>>, models: usize, meter: &Meter) -> Result<bool, Stopped> {
    let columns = transposed(rows, models, meter)?;
    let mut is_needed = vec![true; rows.len()];
    for index in 0..rows.len() {
        if is_needed[index] {
            for wider in holders(index, rows, &columns, meter)? {
                is_needed[wider as usize] = false;
            }
        }
    }
    let before = rows.len();
    let mut is_needed = is_needed.into_iter();
    rows.retain(|_| is_needed.next() == Some(true));
    Ok(rows.len() < before)
}

fn drop_models(rows: &mut [Vec<u32>], models: usize, meter: &Meter) -> Result<bool, Stopped> {
    let columns = transposed(rows, models, meter)?;
    let mut is_outdone = vec![false; models];
    for (model, is_outdone) in is_outdone.iter_mut().enumerate() {
        let rivals = holders(model, &columns, rows, meter)?;
        *is_outdone = rivals.iter().any(|&rival| (rival as usize) < model);
    }
    for row in rows {
        row.retain(|&model| !is_outdone[model as usize]);
    }
    Ok(is_outdone.contains(&true))
}

/// The other sets that hold all of `sets[index]`, unless that is empty. `places` lists, for each
/// member, the sets that hold it.
fn holders(
    index: usize,
    sets: &[Vec<u32>],
    places: &[Vec<u32>],
    meter: &Meter,
) -> Result<Vec<u32>, Stopped> {
    let places_of = |&member: &u32| &places[member as usize];
    let Some(rarest) = sets[index]
        .iter()
        .map(places_of)
        .min_by_key(|places| places.len())
    else {
        return Ok(Vec::new());
    };
    let mut holders = rarest.clone();
    holders.retain(|&other| other as usize != index);
    for places in sets[index].iter().map(places_of) {
        meter.spend(1 + 2 * holders.len())?;
        holders.retain(|other| places.binary_search(other).is_ok());
    }
    Ok(holders)
}

fn transposed(rows: &[Vec<u32>], models: usize, meter: &Meter) -> Result<Vec<Vec<u32>>, Stopped> {
    meter.spend(models)?;
    let mut columns = vec![Vec::new(); models];
    for (index, row) in (0..).zip(rows) {
        meter.spend(row.len())?;
        for &model in row {
            columns[model as usize].push(index);
        }
    }
    Ok(columns)
}

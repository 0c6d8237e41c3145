//! The fewest flips that shut some routes, if a model may be flipped in part: a dual simplex.
//!
//! Its point lies on as many *tight* routes as it has *loose* models, and every other model is at 0
//! or 1. Only the inverse of that square is kept, which is small however many routes there are.
//! Nothing rests on its arithmetic: it suggests weights, which `node` adds up in integers.

use super::routes::Route;
use crate::trusted::logic::Lit;
use crate::trusted::maze::certificate::case::Case;
use std::rc::Rc;

/// A smaller shortfall, or a smaller pivot, is taken for a rounding error.
const TOLERANCE: f64 = 1e-6;
/// A route that falls short by less than this is not worth a pivot.
pub(super) const SLIGHT: f64 = 0.05;
/// How many of the routes that fall shortest are compared by their steepness.
const COMPARED: usize = 4;
/// Costs differ by up to this much, as ties would let the pivots go round in a circle.
const JITTER: f64 = 1e-5;
const NOT_LOOSE: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Simplex {
    /// By `Lit::index`: how far the point meets the guard.
    values: Vec<f64>,
    /// By model: the cost of a flip, less what the weights of the tight routes pay for it.
    costs: Vec<f64>,
    /// By model: its place in `loose`.
    places: Vec<u32>,
    loose: Vec<u32>,
    tight: Vec<Rc<Route>>,
    weights: Vec<f64>,
    /// For each loose model, how it moves as each tight route alone is given more.
    inverse: Vec<Vec<f64>>,
}

/// What the point falls short of.
pub(super) enum Demand {
    Route(Rc<Route>),
    /// A guard of a loose model, which is met by less than 0, or by less than 1 though it holds.
    Unmet(Lit),
}

/// What gives way to a demand.
#[derive(Clone, Copy)]
enum Release {
    Route(usize),
    Model(u32),
}

/// How the weights change for each unit that a demand gets, and how far that can go.
pub(super) struct Pivot {
    demand: Demand,
    shortfall: f64,
    by_route: Vec<f64>,
    by_model: Vec<f64>,
    /// `None` if it can go on for ever, so that no point meets the demand.
    end: Option<(f64, Release)>,
}

impl Pivot {
    pub fn into_route(self) -> Option<Rc<Route>> {
        match self.demand {
            Demand::Route(route) => Some(route),
            Demand::Unmet(_) => None,
        }
    }

    /// How far the bound would rise.
    pub fn gain(&self) -> f64 {
        let weight = self.end.map_or(f64::INFINITY, |(weight, _)| weight);
        weight * self.shortfall
    }
}

impl Simplex {
    pub fn new(models: u32) -> Simplex {
        let jitter = |model: u32| f64::from(model.wrapping_mul(0x9e37_79b9)) / f64::from(u32::MAX);
        let cost = |model| 1.0 + JITTER * jitter(model);
        Simplex {
            values: [0.0, 1.0].repeat(models as usize + 1),
            costs: (0..=models).map(cost).collect(),
            places: vec![NOT_LOOSE; models as usize + 1],
            loose: Vec::new(),
            tight: Vec::new(),
            weights: Vec::new(),
            inverse: Vec::new(),
        }
    }

    #[inline]
    pub fn value(&self, guard: Lit) -> f64 {
        self.values[guard.index()]
    }

    /// The flips of the point in all. No point of the case that shuts the tight routes has fewer.
    pub fn bound(&self) -> f64 {
        self.values.iter().step_by(2).sum()
    }

    /// The numbers that a pivot, or a copy, goes through.
    pub fn size(&self) -> usize {
        self.loose.len().pow(2) + 4 * self.costs.len()
    }

    pub fn loose(&self) -> &[u32] {
        &self.loose
    }

    #[inline]
    pub fn shortfall(&self, route: &Route) -> f64 {
        let met: f64 = route.shutters.iter().map(|&guard| self.value(guard)).sum();
        1.0 - met
    }

    /// The demand that falls shortest for how much it would move the weights, and its shortfall.
    /// A route is taken out of `spare`.
    pub fn steepest(&self, spare: &mut Vec<Rc<Route>>, case: &Case) -> Option<(f64, Demand)> {
        let score = |shortfall: f64, rates: &[f64]| shortfall * shortfall / (1.0 + norm(rates));
        let mut best = (0.0, None);
        for (&model, line) in self.loose.iter().zip(&self.inverse) {
            for guard in [Lit::new(model, true), Lit::new(model, false)] {
                let shortfall = f64::from(case.holds(guard)) - self.value(guard);
                if shortfall > TOLERANCE && score(shortfall, line) > best.0 {
                    best = (
                        score(shortfall, line),
                        Some((shortfall, Demand::Unmet(guard))),
                    );
                }
            }
        }
        let shortfalls = spare.iter().map(|route| self.shortfall(route));
        let mut open: Vec<(f64, usize)> =
            shortfalls.zip(0..).filter(|open| open.0 > SLIGHT).collect();
        if open.len() > COMPARED {
            open.select_nth_unstable_by(COMPARED, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            open.truncate(COMPARED);
        }
        let mut chosen = None;
        for (shortfall, place) in open {
            let score = score(shortfall, &self.rates(&spare[place].shutters));
            if score > best.0 {
                (best.0, chosen) = (score, Some((shortfall, place)));
            }
        }
        let route = |(shortfall, place)| (shortfall, Demand::Route(spare.swap_remove(place)));
        chosen.map(route).or(best.1)
    }

    /// How much weight each tight route gives up for a unit on `guards`.
    fn rates(&self, guards: &[Lit]) -> Vec<f64> {
        let mut rates = vec![0.0; self.tight.len()];
        for &guard in guards {
            let place = self.places[guard.variable() as usize];
            if let Some(line) = self.inverse.get(place as usize) {
                add(&mut rates, sign(guard), line);
            }
        }
        rates
    }

    /// Follows the case, in which `guard` now holds. A loose model is left to a pivot.
    pub fn fix(&mut self, guard: Lit) {
        let model = guard.variable();
        if self.places[model as usize] != NOT_LOOSE || self.value(guard) > 0.5 {
            return;
        }
        let step = sign(guard);
        for (place, rate) in self.response(model).into_iter().enumerate() {
            self.shift(self.loose[place], step * rate);
        }
        self.shift(model, step);
    }

    /// The weights of the tight routes.
    pub fn weights(&self) -> impl Iterator<Item = (&Rc<Route>, f64)> {
        self.tight.iter().zip(self.weights.iter().copied())
    }

    /// The weights once `pivot` has gone far enough to raise the bound by `gain`.
    pub fn weights_along<'a>(
        &'a self,
        pivot: &'a Pivot,
        gain: f64,
    ) -> impl Iterator<Item = (&'a Rc<Route>, f64)> {
        let added = gain / pivot.shortfall;
        let moved = move |((route, weight), rate)| (route, weight - added * rate);
        let entering = match &pivot.demand {
            Demand::Route(route) => Some((route, added)),
            Demand::Unmet(_) => None,
        };
        let rates = pivot.by_route.iter().copied();
        self.weights().zip(rates).map(moved).chain(entering)
    }

    pub fn plan(&self, demand: Demand, shortfall: f64, case: &Case) -> Pivot {
        let mut by_model = vec![0.0; self.costs.len()];
        let guards = match &demand {
            Demand::Route(route) => &route.shutters[..],
            Demand::Unmet(guard) => std::slice::from_ref(guard),
        };
        for &guard in guards {
            by_model[guard.variable() as usize] += sign(guard);
        }
        let by_route = self.rates(guards);
        let mut end = None;
        let mut consider = |room: f64, rate: f64, release| {
            let weight = room.max(0.0) / rate;
            if rate > TOLERANCE && end.is_none_or(|(least, _)| weight < least) {
                end = Some((weight, release));
            }
        };
        for (slot, (route, &rate)) in self.tight.iter().zip(&by_route).enumerate() {
            consider(self.weights[slot], rate, Release::Route(slot));
            for &guard in &route.shutters {
                by_model[guard.variable() as usize] -= rate * sign(guard);
            }
        }
        for (model, &rate) in (0..).zip(&by_model) {
            let is_set = self.places[model as usize] == NOT_LOOSE;
            if rate.abs() > TOLERANCE && is_set && case.guard_of(model).is_none() {
                let way = 1.0 - 2.0 * self.value(Lit::new(model, true));
                let cost = self.costs[model as usize];
                consider(way * cost, way * rate, Release::Model(model));
            }
        }
        Pivot {
            demand,
            shortfall,
            by_route,
            by_model,
            end,
        }
    }

    /// Meets the demand, if that can be done. Returns the route that is no longer tight, if any.
    pub fn turn(&mut self, mut pivot: Pivot) -> Option<Rc<Route>> {
        let (weight, release) = pivot.end?;
        add(&mut self.weights, -weight, &pivot.by_route);
        add(&mut self.costs, -weight, &pivot.by_model);
        let slot = match release {
            Release::Route(slot) => slot,
            Release::Model(model) => {
                pivot.by_route.push(pivot.by_model[model as usize]);
                self.loosen(model)
            }
        };
        for place in 0..self.loose.len() {
            let line = &mut self.inverse[place];
            let rate = line[slot] / pivot.by_route[slot];
            if rate != 0.0 {
                add(line, -rate, &pivot.by_route);
                line[slot] = rate;
                self.shift(self.loose[place], pivot.shortfall * rate);
            }
        }
        match pivot.demand {
            Demand::Route(route) => {
                self.tight.push(route);
                self.weights.push(weight);
            }
            Demand::Unmet(guard) => self.set(guard, weight, slot),
        }
        matches!(release, Release::Route(_)).then(|| {
            self.weights.swap_remove(slot);
            self.tight.swap_remove(slot)
        })
    }

    /// Makes `model` loose, in a slot of its own after those of the tight routes.
    fn loosen(&mut self, model: u32) -> usize {
        let slot = self.loose.len();
        let response = self.response(model);
        for (line, rate) in self.inverse.iter_mut().zip(response) {
            line.push(rate);
        }
        let mut line = vec![0.0; slot];
        line.push(1.0);
        self.inverse.push(line);
        self.places[model as usize] = slot as u32;
        self.loose.push(model);
        slot
    }

    /// Takes the model of `guard`, which has reached its end, and `slot` out of the square.
    fn set(&mut self, guard: Lit, weight: f64, slot: usize) {
        let model = guard.variable();
        let place = self.places[model as usize] as usize;
        self.places[self.loose[self.loose.len() - 1] as usize] = place as u32;
        self.places[model as usize] = NOT_LOOSE;
        self.loose.swap_remove(place);
        self.inverse.swap_remove(place);
        for line in &mut self.inverse {
            line.swap_remove(slot);
        }
        self.costs[model as usize] = weight * sign(guard);
        let flipped = self.value(Lit::new(model, true));
        self.shift(model, flipped.round() - flipped);
    }

    /// How each loose model must move, as `model` is flipped, for the tight routes to stay so.
    fn response(&self, model: u32) -> Vec<f64> {
        let mut rates = vec![0.0; self.loose.len()];
        for (slot, route) in self.tight.iter().enumerate() {
            let mut guards = route.shutters.iter();
            if let Some(&guard) = guards.find(|guard| guard.variable() == model) {
                for (rate, line) in rates.iter_mut().zip(&self.inverse) {
                    *rate -= sign(guard) * line[slot];
                }
            }
        }
        rates
    }

    #[inline]
    fn shift(&mut self, model: u32, step: f64) {
        let flip = Lit::new(model, true);
        self.values[flip.index()] += step;
        self.values[(!flip).index()] = 1.0 - self.values[flip.index()];
    }
}

#[inline]
fn sign(guard: Lit) -> f64 {
    if guard.is_positive() { 1.0 } else { -1.0 }
}

#[inline]
fn add(sums: &mut [f64], factor: f64, terms: &[f64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// The sum of the squares, in four parts so that the processor can add them side by side.
fn norm(terms: &[f64]) -> f64 {
    let mut sums = [0.0; 4];
    for four in terms.chunks(4) {
        for (sum, term) in sums.iter_mut().zip(four) {
            *sum += term * term;
        }
    }
    sums.iter().sum()
}

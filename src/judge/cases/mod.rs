//! Test cases that are built to tell right programs from wrong ones.
//!
//! Random mazes rarely need two flips and almost never hold a telling tie, so most cases run
//! through a small structure exhaustively and leave only its decoration to the seed.

mod book;
mod chain;
mod focus;
mod graphs;
mod hacks;
mod mixed;
mod plan;
mod rooms;
mod scale;
mod sessions;
#[cfg(test)]
mod tests;

pub(crate) use hacks::{MOST_FLIPS, MOST_REPEATS};
pub(crate) use plan::{DEFAULT_SIZE, Plan, Profile, SIZES};

use super::checksum::checksum;
use super::steps::{Step, TestInput};
use crate::course::Group;
use crate::random::Random;
use book::Book;
use std::sync::Arc;

/// What a case is like, in running order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// It is the same for every seed, and meant to be published.
    Sample,
    /// It aims at particular mistakes.
    Telling,
    /// It is part of the proof that the set is complete.
    Chain,
    /// It has thousands of tiny tasks.
    Exhaustive,
    Scale,
    Random,
}

/// A case, not yet built.
#[derive(Clone)]
pub(crate) struct PlannedCase {
    pub name: String,
    pub group: Group,
    pub tier: Tier,
    pub about: &'static str,
    build: Arc<dyn Fn(&mut Book) + Send + Sync>,
}

type Build = fn(&mut Book);

const SAMPLES: [(Group, Build, &str); 4] = [
    (
        Group::Check,
        rooms::sample_check,
        "one tree under two configurations",
    ),
    (
        Group::Hack,
        rooms::sample_hack,
        "each kind of answer to a hack",
    ),
    (Group::Ties, rooms::sample_ties, "two ties"),
    (
        Group::State,
        sessions::sample,
        "tasks after a hack and after a new maze",
    ),
];

/// Each entry makes a case for each of its groups, from the tasks that suit that group.
type CaseEntry = (&'static str, &'static [Group], Build, &'static str);

const CHECK: &[Group] = &[Group::Check];
const HACK: &[Group] = &[Group::Hack];
const TIES: &[Group] = &[Group::Ties];
const STATE: &[Group] = &[Group::State];
const CHECK_AND_HACK: &[Group] = &[Group::Check, Group::Hack];
const HACK_AND_TIES: &[Group] = &[Group::Hack, Group::Ties];
const SINGLE_TASKS: &[Group] = &[Group::Check, Group::Hack, Group::Ties];

#[rustfmt::skip]
const TREES: &[CaseEntry] = &[
    ("rooms", CHECK_AND_HACK, rooms::one_or_two, "every tree of one or two rooms over 3 models"),
    ("positions", CHECK_AND_HACK, rooms::each_position, "each type and state at each place"),
    ("distances", CHECK, rooms::distances, "short and long routes on either side"),
    ("each", HACK, hacks::each_hack, "each set of a few models as the only hack"),
    ("over-limit", HACK, hacks::over_the_limit, "routes that need too many flips"),
    ("repeated", HACK, hacks::repeated_models, "one model several times on a route"),
    ("shared", HACK_AND_TIES, hacks::shared_models, "two branches that share models"),
    ("two", HACK_AND_TIES, hacks::two_rivals, "every ordered pair of hacks over 5 models"),
    ("many", TIES, hacks::many_way_ties, "three working hacks in every order, and six at once"),
    ("two-digits", TIES, hacks::two_digit_ties, "ties between models of one and two digits"),
    ("forks", TIES, rooms::forks, "every tie in a tree of three rooms over 3 models"),
    ("mixed", SINGLE_TASKS, mixed::trees, "random trees, made hard"),
    // These come late, since a failure that needs their size shrinks less.
    ("long-routes", CHECK, scale::byte_routes, "routes of around 128 and 256 rooms"),
    ("high-models", HACK_AND_TIES, hacks::word_edges, "models around 16, 32, 64, 128 and 256"),
    ("checks", STATE, sessions::checks, "checks after new mazes and new configurations"),
    ("after-hacks", STATE, sessions::after_hacks, "each command after a hack that flips"),
    ("sequences", STATE, sessions::sequences, "every run of three commands"),
];

#[rustfmt::skip]
const GRAPHS: &[CaseEntry] = &[
    ("graphs-tiny", CHECK_AND_HACK, graphs::tiny, "the patterns of doors among three rooms"),
    ("graphs-mixed", SINGLE_TASKS, graphs::mixed, "merges, cycles, loops, rooms out of reach"),
    ("limits", HACK_AND_TIES, graphs::limits, "up to six flips under every kind of limit"),
];

/// Each with the least size that it needs.
#[rustfmt::skip]
const SCALE: &[(&str, u32, Build, &str)] = &[
    ("tree", 1, scale::large_tree, "a large, shallow tree with few models"),
    ("routes", 1 << 16, scale::word_routes, "routes of around 2^15 and 2^16 rooms"),
    ("high-models", (1 << 15) + 2, scale::word_models, "models around 2^15 and 2^16"),
    ("corridor", 1, scale::corridor, "a very long route with few models"),
    ("spine", 1, scale::spine, "the deepest tree that the size allows"),
    ("models", 1, scale::many_models, "many models, of which the hack flips the last two"),
];

/// The trees of three rooms fill this many cases of a group, so that Python is quick on each.
const EXHAUSTIVE_PARTS: usize = 5;

impl PlannedCase {
    fn new(
        name: &str,
        group: Group,
        tier: Tier,
        about: &'static str,
        build: impl Fn(&mut Book) + Send + Sync + 'static,
    ) -> PlannedCase {
        let prefix = match tier {
            Tier::Sample => "sample",
            Tier::Random => "random",
            _ => group.name(),
        };
        PlannedCase {
            name: format!("{prefix}-{name}"),
            group,
            tier,
            about,
            build: Arc::new(build),
        }
    }
}

impl Plan {
    /// In running order.
    pub fn cases(&self) -> Vec<PlannedCase> {
        let mut cases = self.samples();
        let is_general = self.profile == Profile::General;
        let graphs = if is_general { GRAPHS } else { &[] };
        for &(name, groups, build, about) in TREES.iter().chain(graphs) {
            let case = |&group: &Group| PlannedCase::new(name, group, Tier::Telling, about, build);
            cases.extend(groups.iter().map(case));
        }
        let chain = Vec::from_iter(self.complete.iter().flat_map(|&models| self.chain(models)));
        // A long chain needs many cases, which also ask for speed and for the most flips. They are
        // never to decide more than half of the group's mark.
        let ties = cases
            .iter()
            .filter(|case| case.group == Group::Ties)
            .count();
        cases.extend((1..=chain.len().saturating_sub(ties)).map(|number| {
            let name = format!("rivals-{number:02}");
            let about = "random ties between hacks of one size";
            let build = move |book: &mut Book| hacks::random_ties(book, number);
            PlannedCase::new(&name, Group::Ties, Tier::Telling, about, build)
        }));
        cases.extend(chain);
        for part in 0..EXHAUSTIVE_PARTS {
            let name = format!("three-rooms-{}", part + 1);
            let about = "a share of all trees of three rooms over 3 models";
            let build = move |book: &mut Book| rooms::three(book, part, EXHAUSTIVE_PARTS);
            let case =
                |&group: &Group| PlannedCase::new(&name, group, Tier::Exhaustive, about, build);
            cases.extend(CHECK_AND_HACK.iter().map(case));
        }
        let about = "large mazes with countless routes";
        let graphs = is_general.then_some(("graphs", 1, scale::large_graphs as Build, about));
        for &(name, least_size, build, about) in SCALE.iter().chain(&graphs) {
            if self.size >= least_size {
                cases.push(PlannedCase::new(
                    name,
                    Group::Scale,
                    Tier::Scale,
                    about,
                    build,
                ));
            }
        }
        cases.sort_by_key(|case| (case.tier, case.group));
        cases
    }

    fn samples(&self) -> Vec<PlannedCase> {
        let mut samples = Vec::from(SAMPLES);
        if self.profile == Profile::General {
            samples.push((Group::Hack, graphs::sample, "a cycle, and other limits"));
        }
        let sample = |(number, (group, build, about)): (u32, _)| {
            PlannedCase::new(&number.to_string(), group, Tier::Sample, about, build)
        };
        (1..).zip(samples).map(sample).collect()
    }

    /// The cases that make the set complete for this many `models`.
    fn chain(&self, models: u32) -> Vec<PlannedCase> {
        let stretches = chain::stretches(models, self.course().limit);
        let is_whole = stretches.len() == 1;
        let case = |(number, stretch): (u32, chain::ChainStretch)| {
            let name = match is_whole {
                true => format!("complete-{models}"),
                false => format!("complete-{models}-{number:02}"),
            };
            let about = "each set of flips against the next in hack order";
            let build = move |book: &mut Book| stretch.build(book);
            PlannedCase::new(&name, Group::Ties, Tier::Chain, about, build)
        };
        (1..).zip(stretches).map(case).collect()
    }

    /// One of an endless supply of small random cases. They go round the groups.
    pub fn random_case(&self, number: u64) -> PlannedCase {
        let groups = [Group::State, Group::Check, Group::Hack, Group::Ties];
        let group = groups[number as usize % groups.len()];
        let build = move |book: &mut Book| {
            mixed::few_trees(book);
            sessions::random_moves(book, 60);
            if book.plan.profile == Profile::General {
                graphs::few(book);
            }
        };
        let about = "small random mazes and commands";
        PlannedCase::new(&format!("{number:04}"), group, Tier::Random, about, build)
    }

    /// A case depends on the plan and its own name, never on which others are built.
    pub fn steps(&self, case: &PlannedCase) -> Vec<Step> {
        let seed = match case.tier {
            Tier::Sample => 0,
            _ => self.seed,
        };
        let mut book = Book {
            plan: self.clone(),
            random: Random::new(checksum([&seed.to_le_bytes(), case.name.as_bytes()])),
            steps: Vec::new(),
        };
        (case.build)(&mut book);
        match case.tier {
            // Each link is needed, and some join hacks of two sizes.
            Tier::Chain => book.steps,
            _ => focus::on(case.group, self.course(), book.steps),
        }
    }

    pub fn text(&self, case: &PlannedCase) -> Vec<u8> {
        let text = self.style.text(&self.steps(case));
        text.expect("a case suits its plan's style").into_bytes()
    }

    pub fn input(&self, case: &PlannedCase) -> TestInput {
        TestInput::write(&self.steps(case), &self.style).expect("a case is a valid script")
    }
}

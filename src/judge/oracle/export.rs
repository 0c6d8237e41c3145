//! Where each judge wants its cases, and the other files that it wants beside them.

use super::documents::Documents;
use crate::course::{Course, Group, Language};
use crate::judge::cases::{Plan, PlannedCase, Tier};
use crate::judge::checksum::checksum;
use crate::judge::test_set::manifest::COURSE;

/// What a Kattis problem is worth.
const POINTS: u32 = 100;

/// The judge that a folder is laid out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Package {
    Plain,
    /// BAPCtools refuses a scoring problem, so this one has its groups but no points.
    Kattis,
    KattisScoring,
    KattisLegacy,
    Jutge,
}

/// Texts by their paths.
type PackageFiles = Vec<(String, String)>;

impl Package {
    pub fn name(self) -> &'static str {
        match self {
            Package::Plain => "plain",
            Package::Kattis => "kattis",
            Package::KattisScoring => "kattis-scoring",
            Package::KattisLegacy => "kattis-legacy",
            Package::Jutge => "jutge",
        }
    }

    /// What the judge would object to in a folder called `name`, or in the cases of `course`.
    pub fn objections(self, name: Option<&str>, course: &Course) -> Vec<&'static str> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        let mut objections = Vec::new();
        match (self, name) {
            (Package::Kattis | Package::KattisScoring | Package::KattisLegacy, Some(name))
                if !name.chars().all(is_plain) =>
            {
                objections.push("Kattis wants a folder name of only a-z and 0-9");
            }
            (Package::Jutge, Some(name)) if !name.ends_with(".pbm") => {
                objections.push("Jutge wants a folder name that ends in .pbm");
            }
            _ => {}
        }
        if self == Package::Jutge && !course.is_ascii() {
            objections.push("Jutge wants cases in ASCII, and the course's templates are not");
        }
        objections
    }

    /// The input, answer and certificate of the case at `index`.
    pub(super) fn paths(self, index: usize, case: &PlannedCase) -> [String; 3] {
        let name = &case.name;
        let beside = |endings: [&str; 3]| endings.map(|ending| format!("{name}.{ending}"));
        let stem = match (self, case.tier) {
            (Package::Plain, _) => return beside(["in", "ans", "cert"]),
            (Package::Jutge, _) => return beside(["inp", "cor", "cert"]),
            (_, Tier::Sample) => format!("data/sample/{name}"),
            // Kattis runs cases in order of name, and the small ones should come first.
            _ => format!(
                "data/secret/{}/{:03}-{name}",
                case.group.name(),
                index.min(999)
            ),
        };
        [
            format!("{stem}.in"),
            format!("{stem}.ans"),
            format!("certificates/{name}.cert"),
        ]
    }

    /// The files that are not cases.
    pub(super) fn files(self, plan: &Plan, cases: &[PlannedCase]) -> PackageFiles {
        let mut files = match self {
            Package::Plain => Vec::new(),
            Package::Jutge => jutge(plan),
            Package::Kattis => kattis(plan, &[]),
            Package::KattisScoring => kattis(plan, &points(plan.course(), cases)),
            Package::KattisLegacy => kattis_legacy(plan, &points(plan.course(), cases)),
        };
        if let Some(source) = &plan.course().source {
            files.insert(0, (COURSE.into(), source.to_string()));
        }
        files
    }
}

fn title(language: Language) -> &'static str {
    language.pick("PROMET Maze", "Laberinto PROMET")
}

fn code(language: Language) -> &'static str {
    language.pick("en", "es")
}

fn jutge(plan: &Plan) -> PackageFiles {
    let documents = Documents::new(plan);
    let language = plan.course().language;
    let title = title(language);
    let code = code(language);
    let statement = documents.statement(["\\Input", "\\Output"]);
    vec![
        ("handler.yml".into(), "handler: std\nsolution: C++\n".into()),
        (
            format!("problem.{code}.yml"),
            format!("title: {title}\nauthor: promet\nemail: instructor@example.org\n"),
        ),
        (
            format!("problem.{code}.tex"),
            format!("\\Problem{{{title}}}\n\n\\Statement\n\n{statement}\n\\Sample\n"),
        ),
        ("solution.cc".into(), documents.solution()),
    ]
}

/// Whole points for each group that has a secret case, in proportion to its weight.
fn points(course: &Course, cases: &[PlannedCase]) -> Vec<(Group, u32)> {
    let secret = cases.iter().filter(|case| case.tier != Tier::Sample);
    let weights = course.weights_among(secret.map(|case| case.group));
    let mut weight_so_far = 0.0;
    let mut points_so_far = 0;
    let mut points = Vec::new();
    // Rounding the running total keeps the sum exact.
    for (group, weight) in weights {
        weight_so_far += weight;
        let total = (f64::from(POINTS) * weight_so_far / course.full_marks()).round() as u32;
        points.push((group, total - points_so_far));
        points_so_far = total;
    }
    points
}

/// What both versions of the format have. The faulty submission passes some groups.
fn kattis_common(plan: &Plan, statements: &str, faulty: &str) -> PackageFiles {
    let documents = Documents::new(plan);
    let language = plan.course().language;
    let headings = language.pick(
        ["\\section*{Input}", "\\section*{Output}"],
        ["\\section*{Entrada}", "\\section*{Salida}"],
    );
    let title = title(language);
    vec![
        (
            format!("{statements}/problem.{}.tex", code(language)),
            format!(
                "\\problemname{{{title}}}\n\n{}",
                documents.statement(headings)
            ),
        ),
        (
            "input_validators/validator.cpp".into(),
            documents.validator(),
        ),
        (
            "submissions/accepted/solution.cpp".into(),
            documents.solution(),
        ),
        (
            format!("submissions/{faulty}/first_tie.cpp"),
            documents.faulty_solution(),
        ),
    ]
}

fn identity(plan: &Plan, kind: &str) -> String {
    let uuid = uuid(plan);
    format!("type: {kind}\nuuid: {uuid}\nlicense: educational\nrights_owner: The promet project\n")
}

/// With no `points`, the problem is pass-fail.
fn kattis(plan: &Plan, points: &[(Group, u32)]) -> PackageFiles {
    let language = plan.course().language;
    let problem = format!(
        "problem_format_version: 2025-09\nname:\n  {}: {}\n{}limits:\n  time_limit: 5.0\n",
        code(language),
        title(language),
        identity(
            plan,
            if points.is_empty() {
                "pass-fail"
            } else {
                "scoring"
            }
        )
    );
    let mut files = vec![("problem.yaml".into(), problem)];
    files.extend(kattis_common(plan, "statement", "wrong_answer"));
    for (group, points) in points {
        files.push((
            format!("data/secret/{}/test_group.yaml", group.name()),
            format!("max_score: {points}\nscore_aggregation: sum\n"),
        ));
    }
    files
}

fn kattis_legacy(plan: &Plan, points: &[(Group, u32)]) -> PackageFiles {
    let title = title(plan.course().language);
    let mut files = vec![(
        "problem.yaml".into(),
        format!("name: {title}\n{}", identity(plan, "scoring")),
    )];
    files.extend(kattis_common(
        plan,
        "problem_statement",
        "partially_accepted",
    ));
    let mut add = |folder: &str, each: u32, most: u32, flags: &str| {
        let settings = format!(
            "on_reject: continue\naccept_score: {each}\nrange: 0 {most}\ngrader_flags: {flags}\n"
        );
        files.push((format!("{folder}/testdata.yaml"), settings));
    };
    add("data", 0, POINTS, "ignore_sample");
    add("data/sample", 0, 0, "first_error");
    add("data/secret", 0, POINTS, "accept_if_any_accepted");
    for &(group, points) in points {
        let folder = format!("data/secret/{}", group.name());
        add(&folder, points, points, "avg accept_if_any_accepted");
    }
    files
}

/// A version 8 UUID, which is the same for the same plan.
fn uuid(plan: &Plan) -> String {
    let course = plan.course().source.as_deref().unwrap_or_default();
    let options = (
        plan.seed,
        plan.profile,
        plan.style.syntax,
        plan.size,
        &plan.complete,
    );
    let options = format!("{options:?}");
    let half = |salt: &str| checksum([salt, &options, course]);
    let hex = format!("{:016x}{:016x}", half("high"), half("low"));
    format!(
        "{}-{}-8{}-a{}-{}",
        &hex[..8],
        &hex[8..12],
        &hex[13..16],
        &hex[17..20],
        &hex[20..]
    )
}

//! The DOT reader, against Graphviz.

use super::*;

#[test]
fn dot_means_what_it_does_to_graphviz() {
    let cases: [(&str, &[&str]); 14] = [
        (
            "DiGraph G { s:p:n -> a -> t [x=1; label=r][y=.5,] }",
            &["r"],
        ),
        ("graph { t -- s [label=2] }", &["#2"]),
        (
            "digraph { label=g; s [label=n]; node [label=m]; s->t }",
            &[],
        ),
        ("digraph { s->a; edge [label=r]; a->t [label=b] }", &["b"]),
        ("digraph { edge [label=r] s->t [label=\"\"] }", &[]),
        ("digraph { {edge [label=r] s->a} a->t }", &["r"]),
        ("digraph { edge [label=r] {{s->t}} }", &["r"]),
        ("digraph { s -> {a {t}} [label=r] }", &["r"]),
        ("digraph { subgraph c {t} a,s -> subgraph c {} }", &[]),
        ("strict digraph { s->t; s->t [label=r] }", &["r"]),
        ("graph { s--t [key=1] t--s [key=1 label=r] }", &["r"]),
        (
            "# 1\ndigraph { /* s->t */ s->t [label=<<b>r</b>>] // x\n}",
            &["<b>r</b>"],
        ),
        (
            "digraph { \"s\"->t [label=\" a\\\r\n\" + \"\\\"b\\n \"] }",
            &["a\"b\\n"],
        ),
        ("\u{feff}digraph\u{a0}{s->-1.5->é->t[label=ñ]}", &["ñ"]),
    ];
    for (text, labels) in cases {
        assert_eq!(best(dot(text.as_bytes(), &from_s_to_t())), labels, "{text}");
    }
}

#[test]
fn faults_in_dot_are_located() {
    let deep = format!("digraph {}", "{".repeat(100_000));
    let many: Vec<usize> = (0..4000).collect();
    let product = format!("digraph {{ {{{0}}} -> {{{0}}}\n}}", spaced(&many));
    assert_faults(
        |text| dot(text, &from_s_to_t()),
        &[
            (b"s t", "1:1: expected `graph` or `digraph`"),
            (b"digraph {\ns -- t }", "2:3: expected `->` in a `digraph`"),
            (b"graph { s -- }", "1:14: expected a node or a subgraph"),
            (b"graph { s -- t\n", "1:15: expected a statement or `}`"),
            (b"graph { s [a] }", "1:13: expected `=`, found `]`"),
            (b"graph { edge }", "1:14: expected `[`"),
            (
                b"graph { 1a }",
                "1:9: expected a word, a number or a string",
            ),
            (b"graph { @ }", "1:9: expected a word, a number or a string"),
            (b"graph { \"s }", "1:9: expected a closing `\"`"),
            (b"graph { \"s\" + t }", "1:13: expected a string in quotes"),
            (b"graph { <<s> }", "1:9: expected a closing `>`"),
            (b"graph { /* }", "1:9: expected `*/`"),
            (b"graph { \xe9 }", "1:9: expected a name in UTF-8"),
            (
                b"graph {} graph {}",
                "1:10: expected nothing after the graph",
            ),
            (b"graph { s--t [label=10000001] }", "1:21: expected a label"),
            (
                deep.as_bytes(),
                "1:110: expected subgraphs at most 100 deep",
            ),
            (product.as_bytes(), "2:1: expected at most 10000000 edges"),
        ],
    );
}

const NODES: usize = 6;

/// Statements over the nodes `0..NODES` and the labels 1 to 3.
fn statements(dice: &mut Dice, arrow: &str, depth: usize) -> String {
    let mut text = String::new();
    for _ in 0..dice.below(5 - depth) {
        let label = ["1", "\"2\"", "3", "\"\""][dice.below(4)];
        if dice.below(3) == 0 {
            text += &format!("edge [label={label}]; ");
            continue;
        }
        let mut endpoints = Vec::new();
        for _ in 0..1 + dice.below(4).div_ceil(2) {
            endpoints.push(match dice.below(8) {
                kind @ 0..3 if depth < 2 => {
                    let opening = ["", "subgraph a", "subgraph b"][kind];
                    format!("{opening} {{ {} }}", statements(dice, arrow, depth + 1))
                }
                3 => format!("{}, {}", dice.below(NODES), dice.below(NODES)),
                _ => dice.below(NODES).to_string(),
            });
        }
        text += &endpoints.join(arrow);
        if dice.below(2) == 0 {
            text += &format!(" [label={label}]");
        }
        text += "; ";
    }
    text
}

/// The edges that Graphviz finds.
fn graphviz_edges(text: &str) -> Vec<PlainArc> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let program = r#"E { printf("%s %s 0%s\n", $.tail.name, $.head.name, aget($, "label")) }"#;
    let mut gvpr = std::process::Command::new("gvpr");
    let output = gvpr.arg(program).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let mut arcs = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let numbers: Vec<usize> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        arcs.push((numbers[0], numbers[1], 1 << numbers[2] & !1));
    }
    arcs
}

#[test]
#[ignore = "needs Graphviz; run by .ci/run"]
fn graphviz_finds_the_same_paths_in_random_dot() {
    let mut edge_count = 0;
    for seed in 0..400 {
        let strict = ["", "strict"][seed / 2 % 2];
        let (kind, arrow) = [("digraph", " -> "), ("graph", " -- ")][seed % 2];
        let body = statements(&mut Dice(seed as u64), arrow, 0);
        let text = format!("{strict} {kind} {{ 0 1 2 3 4 5 {body} }}");
        let mut arcs = graphviz_edges(&text);
        edge_count += arcs.len();
        if kind == "graph" {
            arcs = with_reverse(&arcs);
        }
        for pair in 0..NODES * NODES {
            let (source, target) = (pair / NODES, pair % NODES);
            let journey = Journey::new(source.to_string(), target.to_string());
            let task = dot(text.as_bytes(), &journey).unwrap();
            for flips in sets(3) {
                let expected = reaches(&arcs, source, target, flips);
                assert_eq!(opens(&task, flips), expected, "{source} {target}: {text}");
            }
        }
    }
    assert!(edge_count > 1000, "{edge_count}");
}

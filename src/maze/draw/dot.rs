//! The picture in Graphviz's language, which lays it out.

use super::caption::{Caption, TYPES};
use super::palette::*;
use super::scene::{Card, Figure, FigureKind, Scene};
use super::words;

const KEY: &str = "A thick arrow is the route, and ×2 is two doors. A blocked room is square and \
                   dashed, or thick if a way ends there. A dotted box stands for what is not \
                   drawn.";
/// The width of the caption, in ems.
const CAPTION_WIDTH: f64 = 46.0;

pub(super) fn write(scene: &Scene, caption: &Caption) -> String {
    let mut dot = String::from("digraph maze {\n") + &defaults(caption);
    let ids: Vec<String> = scene.nodes.iter().enumerate().map(id).collect();
    for (node, id) in scene.nodes.iter().zip(&ids) {
        dot += &statement(id, node_attributes(node, caption));
    }
    for arrow in &scene.arrows {
        let mut attributes = Vec::new();
        if arrow.doors > 1 {
            attributes.push(format!(r#"label=" ×{}""#, arrow.doors));
        }
        if arrow.on_route {
            attributes.push(thick(ROUTE) + ", weight=4");
        }
        dot += &statement(
            &format!("{} -> {}", ids[arrow.from], ids[arrow.to]),
            attributes,
        );
    }
    dot + "}\n"
}

/// The attributes of the graph, with its caption, and those that nodes and edges start with.
fn defaults(caption: &Caption) -> String {
    let told = caption
        .title
        .iter()
        .chain(&caption.lines)
        .chain(&caption.notice);
    let mut label = String::new();
    for paragraph in told.map(String::as_str).chain(["", TYPES, KEY, ""]) {
        for line in words::wrap(paragraph, 1.0, CAPTION_WIDTH) {
            label += &(escape(&line) + "\\l");
        }
    }
    let font = |size| {
        format!(
            r#"fontname=Helvetica, fontsize={size}, fontcolor="{}""#,
            INK.value
        )
    };
    let outline = format!(r#"color="{}""#, DOOR.value);
    let graph = vec![
        format!(r#"label="{label}", labelloc=t, labeljust=l"#),
        font(12),
        format!(r#"bgcolor="{}", pad=0.3"#, PAPER.value),
    ];
    let node = format!(
        "shape=box, style=rounded, {}, {outline}, height=0.3",
        font(11)
    );
    statement("graph", graph)
        + &statement("node", vec![node])
        + &statement("edge", vec![font(10), outline])
}

fn statement(subject: &str, attributes: Vec<String>) -> String {
    if attributes.is_empty() {
        format!("  {subject};\n")
    } else {
        format!("  {subject} [{}];\n", attributes.join(", "))
    }
}

fn id((index, node): (usize, &Figure)) -> String {
    match &node.kind {
        FigureKind::Entrance => "entrance".into(),
        FigureKind::Room(card) => format!("room{}", card.room),
        FigureKind::Exit => format!("exit{index}"),
        FigureKind::Gap | FigureKind::Hidden => format!("hidden{index}"),
    }
}

fn node_attributes(node: &Figure, caption: &Caption) -> Vec<String> {
    let label = format!(r#"label="{}""#, escape(&node.label));
    let mut attributes = match &node.kind {
        FigureKind::Room(card) => room_attributes(node, card, caption),
        FigureKind::Entrance | FigureKind::Exit => vec![label, "shape=oval".into()],
        FigureKind::Gap | FigureKind::Hidden => vec![label, "style=dotted".into()],
    };
    attributes.extend(node.on_route.then(|| thick(ROUTE)));
    attributes
}

fn room_attributes(node: &Figure, card: &Card, caption: &Caption) -> Vec<String> {
    let flipped = if card.is_flipped { " (flipped)" } else { "" };
    let name = escape(&node.label);
    let device = format!("{}, {}{flipped}", card.type_text(), card.model_text());
    let mut status = card.status_text();
    if card.is_why {
        status += &format!(r"\n◆ {}", caption.why);
    }
    let label = format!(r#"label="{name}\n{device}\n{status}""#);
    let filled = |style, fill: Colour| format!(r#"style="{style}", fillcolor="{}""#, fill.value);
    if card.is_passable {
        let fill = if node.on_route { ROUTE_ROOM } else { ROOM };
        vec![label, filled("rounded,filled", fill)]
    } else if card.is_blocking {
        vec![label, filled("filled", BLOCKED_ROOM), thick(BLOCKED)]
    } else {
        let outline = format!(r#"color="{}""#, BLOCKED.value);
        vec![label, filled("dashed,filled", BLOCKED_ROOM), outline]
    }
}

fn thick(colour: Colour) -> String {
    format!(r#"color="{}", penwidth=3"#, colour.value)
}

/// Graphviz reads backslash escapes and HTML entities in a label.
fn escape(text: &str) -> String {
    text.replace('\\', r"\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}

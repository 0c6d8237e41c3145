//! The SVG: a caption, the maze and a legend, on a sheet of their own.

mod canvas;
mod legend;
mod shapes;

use super::caption::Caption;
use super::layout::{Floorplan, Link, Point, Size};
use super::palette::{BLOCKED, INK, MUTED, PAPER, RULE};
use super::scene::{Arrow, Figure, FigureKind, Scene};
use super::words;
use canvas::{Canvas, Font, Paint, escape};
use shapes::Stroke;

const MARGIN: f64 = 28.0;
const NARROWEST: f64 = 560.0;
/// Lines of text are no longer than this, however wide the maze.
const WIDEST_TEXT: f64 = 1100.0;
const FONTS: &str = r#"font-family="Helvetica, Arial, 'Liberation Sans', sans-serif""#;
const ORIGIN: Point = Point { x: 0.0, y: 0.0 };

pub(super) fn write(scene: &Scene, caption: &Caption, route_leads: bool) -> String {
    let layout = lay_out(scene, route_leads);
    let inner = layout.width.max(NARROWEST);
    let mut body = Canvas::default();
    let mut y = MARGIN - 8.0;
    body.group(r#"class="pm-caption""#, Point { x: MARGIN, y }, |canvas| {
        y += heading(canvas, caption, inner) + MARGIN
    });
    let x = MARGIN + ((inner - layout.width) / 2.0).round();
    body.group(r#"class="pm-maze""#, Point { x, y }, |canvas| {
        maze(canvas, scene, &layout)
    });
    y += layout.height + MARGIN;
    body.path(&format!("M{MARGIN} {y}h{inner}"), Paint::line(RULE, 1.0));
    y += 16.0;
    body.group(r#"class="pm-legend""#, Point { x: MARGIN, y }, |canvas| {
        y += legend::draw(canvas, scene, caption, inner)
    });

    let width = inner + 2.0 * MARGIN;
    let height = y + MARGIN - 4.0;
    let extent = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let mut sheet = Canvas::default();
    sheet.line(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="pm-drawing" {extent} {FONTS}>"#
    ));
    sheet.tooltip(caption.title.as_deref().unwrap_or("A maze"));
    sheet.line(&format!(
        "<desc>{}</desc>",
        escape(&caption.lines.join(" "))
    ));
    sheet.rect(
        [0.5, 0.5, width - 1.0, height - 1.0],
        10.0,
        Paint::line(RULE, 1.0).on(PAPER),
    );
    sheet.0 + &body.0 + "</svg>\n"
}

/// Its wires are those of the arrows that are not self-loops, in order.
fn lay_out(scene: &Scene, route_leads: bool) -> Floorplan {
    let size = |node| {
        let (width, height) = shapes::size(node);
        Size {
            width,
            height,
            margin: 0.0,
        }
    };
    let mut sizes: Vec<Size> = scene.nodes.iter().map(size).collect();
    let mut links = Vec::new();
    for arrow in &scene.arrows {
        let Arrow { from, to, .. } = *arrow;
        if from == to {
            sizes[from].margin = shapes::LOOP_WIDTH;
        } else {
            links.push(Link {
                from,
                to,
                leading: route_leads && arrow.on_route,
            });
        }
    }
    Floorplan::of(&sizes, &links)
}

/// Returns its height.
fn heading(canvas: &mut Canvas, caption: &Caption, width: f64) -> f64 {
    let title = caption
        .title
        .iter()
        .map(|title| (title, Font::new(20.0, INK).bold()));
    let lines = caption
        .lines
        .iter()
        .map(|line| (line, Font::new(13.0, MUTED)));
    let notice = caption
        .notice
        .iter()
        .map(|notice| (notice, Font::new(13.0, BLOCKED).bold()));
    let mut y = 0.0;
    for (text, font) in title.chain(lines).chain(notice) {
        for line in words::wrap(text, font.measure(), width.min(WIDEST_TEXT)) {
            y += font.size + 5.0;
            canvas.text(0.0, y, font, &line);
        }
        y += (font.size / 5.0).floor();
    }
    y
}

fn maze(canvas: &mut Canvas, scene: &Scene, layout: &Floorplan) {
    let mut wires = layout.wires.iter();
    let mut arrows = Vec::new();
    for arrow in &scene.arrows {
        let is_loop = arrow.from == arrow.to;
        arrows.push((arrow, if is_loop { None } else { wires.next() }));
    }
    // The route lies on top.
    arrows.sort_by_key(|(arrow, _)| arrow.on_route);
    for (arrow, wire) in arrows {
        let stroke = Stroke {
            on_route: arrow.on_route,
            is_double: arrow.doors > 1,
        };
        let classes = classes(&[(true, "door"), (arrow.on_route, "on-route")]);
        canvas.group(&classes, ORIGIN, |canvas| {
            if stroke.is_double {
                canvas.tooltip(&words::count(arrow.doors, "door"));
            }
            if let Some(points) = wire {
                stroke.wire(canvas, points);
            } else {
                let (width, _) = shapes::size(&scene.nodes[arrow.from]);
                let mut top_right = layout.corners[arrow.from];
                top_right.x += width;
                stroke.self_loop(canvas, top_right);
            }
        });
    }
    for (node, &corner) in scene.nodes.iter().zip(&layout.corners) {
        canvas.group(&attributes(node), corner, |canvas| {
            shapes::node(canvas, node)
        });
    }
}

/// What a page finds a node by.
fn attributes(node: &Figure) -> String {
    let mark = |class| classes(&[(true, class), (node.on_route, "on-route")]);
    let card = match &node.kind {
        FigureKind::Entrance => return mark("entrance"),
        FigureKind::Exit => return mark("exit"),
        FigureKind::Gap => return mark("gap"),
        FigureKind::Hidden => return mark("hidden"),
        FigureKind::Room(card) => card,
    };
    let classes = classes(&[
        (true, "room"),
        (true, card.status()),
        (node.on_route, "on-route"),
        (card.is_flipped, "flipped"),
        (card.is_changed, card.change().unwrap_or_default()),
        (card.is_blocking, "blocking"),
        (card.is_why, "why"),
    ]);
    format!(
        r#"{classes} data-room="{}" data-model="{}""#,
        card.room, card.model
    )
}

fn classes(classes: &[(bool, &str)]) -> String {
    let names: Vec<String> = classes
        .iter()
        .filter(|class| class.0)
        .map(|class| format!("pm-{}", class.1))
        .collect();
    format!(r#"class="{}""#, names.join(" "))
}

//! The key under a picture. It explains only what the picture has.

use super::canvas::{Canvas, Font};
use super::shapes::{self, Stroke, TAG_WIDTH};
use crate::maze::draw::caption::{Caption, TYPES};
use crate::maze::draw::layout::Point;
use crate::maze::draw::palette::{DOOR, MUTED};
use crate::maze::draw::scene::Scene;
use crate::maze::draw::words;

const FONT: Font = Font::new(12.0, MUTED);
const ROW: f64 = 26.0;
const SAMPLE: [f64; 4] = [0.0, 0.0, 30.0, 18.0];

#[derive(Clone, Copy)]
enum Swatch {
    Room {
        is_passable: bool,
        is_blocking: bool,
    },
    Arrow {
        on_route: bool,
        is_double: bool,
    },
    Tag(&'static str),
    Diamond,
    LeftOut,
}

/// Draws the legend from the origin, within `width`, and returns its height.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, caption: &Caption, width: f64) -> f64 {
    let room = |is_passable, is_blocking| Swatch::Room {
        is_passable,
        is_blocking,
    };
    let arrow = |on_route, is_double| Swatch::Arrow {
        on_route,
        is_double,
    };
    let has_change = |change| scene.cards().any(|card| card.change() == Some(change));
    let is_trapped = scene.cards().any(|card| card.is_blocking);
    let has_why = scene.cards().any(|card| card.is_why);
    let has_double = scene.arrows.iter().any(|arrow| arrow.doors > 1);
    let has_route = scene.arrows.iter().any(|arrow| arrow.on_route);
    let entries = [
        (true, room(true, false), "passable"),
        (true, room(false, false), "blocked"),
        (
            is_trapped,
            room(false, true),
            "blocked, and a way ends here",
        ),
        (true, arrow(false, false), "one-way door"),
        (has_double, arrow(false, true), "two or more doors"),
        (has_route, arrow(true, false), "route"),
        (has_change("opened"), Swatch::Tag("opened"), "by a flip"),
        (has_change("closed"), Swatch::Tag("closed"), "by a flip"),
        (has_why, Swatch::Diamond, caption.why),
        (scene.is_partial(), Swatch::LeftOut, "not drawn"),
    ];
    let mut at = Point { x: 0.0, y: 0.0 };
    for (_, sample, text) in entries.into_iter().filter(|entry| entry.0) {
        let indent = match sample {
            Swatch::Tag(_) => TAG_WIDTH + 7.0,
            _ => SAMPLE[2] + 7.0,
        };
        if at.x + indent + FONT.width(text) > width {
            at.x = 0.0;
            at.y += ROW;
        }
        canvas.group(r#"class="pm-key""#, at, |canvas| {
            sample.draw(canvas);
            canvas.text(indent, 13.0, FONT, text);
        });
        at.x += indent + FONT.width(text) + 16.0;
    }
    let mut lines = words::wrap(TYPES, FONT.measure(), width);
    if scene.cards().any(|card| card.is_flipped) {
        lines.push("A model in bold is flipped.".into());
    }
    let mut y = at.y + ROW - 4.0;
    for line in lines {
        y += 17.0;
        canvas.text(0.0, y, FONT, &line);
    }
    y
}

impl Swatch {
    fn draw(self, canvas: &mut Canvas) {
        match self {
            Swatch::Room {
                is_passable,
                is_blocking,
            } => {
                shapes::frame(canvas, SAMPLE, is_passable, false, is_blocking);
                shapes::status(canvas, 15.0, 9.0, is_passable);
            }
            Swatch::Arrow {
                on_route,
                is_double,
            } => {
                let tip = Point {
                    x: SAMPLE[2],
                    y: 9.0,
                };
                Stroke {
                    on_route,
                    is_double,
                }
                .arrow(canvas, tip, (1.0, 0.0), |base| format!("M0 9H{}", base.x));
            }
            Swatch::Tag(text) => shapes::tag(canvas, 0.0, 2.0, text),
            Swatch::Diamond => shapes::diamond(canvas, 15.0, 9.0),
            Swatch::LeftOut => canvas.rect(SAMPLE, 4.0, shapes::left_out(DOOR)),
        }
    }
}

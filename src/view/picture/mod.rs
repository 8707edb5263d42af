//! Pictures, each as SVG and as text.
//!
//! A notebook shows SVG as an image that knows nothing of the page's theme, so each picture is dark
//! ink on a white card of its own. Colour is always doubled by a shape, a word or a number.

mod bar;
pub(crate) mod grid;
pub(crate) mod machine;
pub(crate) mod plot;
mod squares;
mod stones;
pub(crate) mod tree;

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::html::escape;
use super::phrases::excerpt;
use super::{Lang, Show, View, text};
use crate::game::{Context, Look, Position, Rules};

const INK: &str = "#1f2328";
const FAINT: &str = "#656d76";
const RULE: &str = "#d0d7de";
const ACCENT: &str = "#1f5fa8";
const MARGIN: f64 = 12.0;
const FONT: f64 = 13.0;

/// The most heaps that a picture of a position shows.
const MAX_HEAPS: usize = 26;

/// A position, as its rules say that it looks.
pub(crate) struct Drawing {
    position: Position,
    has_a_bitter_piece: bool,
}

impl Drawing {
    pub(crate) fn new(position: Position, context: &dyn Context) -> Self {
        Self { has_a_bitter_piece: position.has_a_bitter_piece(context), position }
    }
}

impl Show for Drawing {
    fn view(&self, lang: Lang) -> View {
        let (position, mut canvas) = (&self.position, Canvas::default());
        let (heaps, others) = position.heaps().split_at(position.heaps().len().min(MAX_HEAPS));
        let mut lines = match position.look() {
            Look::Stones => stones::draw(heaps, &mut canvas),
            Look::Bar => bar::draw(heaps, self.has_a_bitter_piece, &mut canvas),
            Look::Strip => squares::strip(heaps, &mut canvas),
            Look::Board => squares::board([heaps[0], heaps[1]], &mut canvas),
        };
        if let more @ 1.. = others.len() {
            let note = text!("… and {more} more", "…ほかに山が{more}個");
            canvas.note(note.get(lang));
            lines.push(format!("  {}", note.get(lang)));
        }
        lines.extend(canvas.name_rules(position.rules(), lang));
        canvas.finish(&excerpt(&position.to_string()), lines.join("\n"))
    }
}

/// A picture's title and the names of its axes. Any may be empty.
#[derive(Clone, Default)]
pub(crate) struct Labels {
    pub(crate) title: String,
    pub(crate) x: String,
    pub(crate) y: String,
}

#[derive(Clone, Copy)]
enum Anchor {
    Start,
    Middle,
    End,
}

/// Grows to hold whatever is drawn on it.
#[derive(Default)]
struct Canvas {
    body: String,
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

fn text_width(text: &str, size: f64) -> f64 {
    0.6 * size * text.width() as f64
}

impl Canvas {
    fn cover(&mut self, (left, top): (f64, f64), (right, bottom): (f64, f64)) {
        (self.left, self.top) = (self.left.min(left), self.top.min(top));
        (self.right, self.bottom) = (self.right.max(right), self.bottom.max(bottom));
    }

    /// `y` is the middle of the line.
    fn text(&mut self, (x, y): (f64, f64), text: &str, anchor: Anchor, size: f64, fill: &str) {
        if text.is_empty() {
            return;
        }
        let width = text_width(text, size);
        let (name, left) = match anchor {
            Anchor::Start => ("start", x),
            Anchor::Middle => ("middle", x - width / 2.0),
            Anchor::End => ("end", x - width),
        };
        self.cover((left, y - size / 2.0), (left + width, y + size / 2.0));
        let (y, text) = (y + 0.35 * size, escape(text));
        _ = write!(
            self.body,
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{name}" font-size="{size}" fill="{fill}">{text}</text>"#
        );
    }

    fn circle(&mut self, (x, y): (f64, f64), radius: f64, fill: &str) {
        self.cover((x - radius, y - radius), (x + radius, y + radius));
        _ = write!(self.body, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}"/>"#);
    }

    fn square(&mut self, (x, y): (f64, f64), side: f64, fill: &str) {
        self.cover((x, y), (x + side, y + side));
        _ = write!(
            self.body,
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}" stroke="{RULE}"/>"#
        );
    }

    fn line(&mut self, points: &[(f64, f64)], stroke: &str) {
        let points = self.covered(points);
        _ = write!(self.body, r#"<polyline points="{points}" fill="none" stroke="{stroke}"/>"#);
    }

    /// Lines one square wide, each path in its colour. The paths count in squares of this `side`.
    fn image<'a>(&mut self, side: f64, paths: impl Iterator<Item = (&'a str, &'a str)>) {
        _ = write!(self.body, r#"<g transform="scale({side})" shape-rendering="crispEdges">"#);
        for (colour, path) in paths {
            _ = write!(self.body, r#"<path stroke="{colour}" d="M0 .5{path}"/>"#);
        }
        self.body.push_str("</g>");
    }

    fn polygon(&mut self, points: &[(f64, f64)], fill: &str) {
        let points = self.covered(points);
        _ = write!(self.body, r#"<polygon points="{points}" fill="{fill}"/>"#);
    }

    /// Makes room for the points, and writes them as an attribute.
    fn covered(&mut self, points: &[(f64, f64)]) -> String {
        for &point in points {
            self.cover(point, point);
        }
        super::phrases::joined(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")), " ")
    }

    /// A line of text above everything so far.
    fn heading(&mut self, text: &str) {
        self.text((self.left, self.top - 14.0), text, Anchor::Start, 15.0, INK);
    }

    /// A line of small text below everything so far.
    fn note(&mut self, text: &str) {
        self.text((self.left, self.bottom + 14.0), text, Anchor::Start, 12.0, FAINT);
    }

    /// Notes rules that are not plain Nim, and gives the same words for the text form.
    fn name_rules(&mut self, rules: &Rules, lang: Lang) -> Option<String> {
        super::rules::note(rules)
            .map(|note| note.get(lang).to_owned())
            .inspect(|note| self.note(note))
    }

    /// `description` is what a screen reader says, and `text` what a terminal shows.
    fn finish(self, description: &str, text: String) -> View {
        let (x, y) = ((self.left - MARGIN).floor(), (self.top - MARGIN).floor());
        let (width, height) = ((self.right + MARGIN - x).ceil(), (self.bottom + MARGIN - y).ceil());
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{x} {y} {width} {height}" width="{width}" height="{height}" font-family="sans-serif"><title>{}</title><rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="#fff"/>{}</svg>"##,
            escape(description),
            self.body
        );
        View::new().picture(svg, text)
    }
}

//! Series of points on two axes, as dots or as lines.

use std::collections::{BTreeMap, BTreeSet};

use super::{ACCENT, Anchor, Canvas, FAINT, FONT, INK, Labels, RULE, text_width};
use crate::view::phrases::grouped;
use crate::view::{Lang, Show, View, text};

const SIZE: (f64, f64) = (480.0, 280.0);
const TEXT_SIZE: (usize, usize) = (56, 14);
/// With more points than this, those that would touch are drawn as one.
const MAX_DOTS: usize = 2_000;

/// Each series has a colour, a shape and, for a terminal, a character.
const STYLES: [(&str, Shape, char); 8] = [
    (ACCENT, Shape::Circle, '*'),
    ("#c2410c", Shape::Corners(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]), 'o'),
    ("#15803d", Shape::Corners(&[(0.0, -1.5), (1.4, 1.0), (-1.4, 1.0)]), '+'),
    ("#7e22ce", Shape::Corners(&[(0.0, -1.5), (1.5, 0.0), (0.0, 1.5), (-1.5, 0.0)]), 'x'),
    ("#be123c", Shape::Corners(&[(0.0, 1.5), (1.4, -1.0), (-1.4, -1.0)]), 'v'),
    ("#0e7490", Shape::Corners(&[(1.5, 0.0), (-1.0, 1.4), (-1.0, -1.4)]), '>'),
    ("#854d0e", Shape::Corners(&[(-1.5, 0.0), (1.0, 1.4), (1.0, -1.4)]), '<'),
    (INK, Shape::Corners(&[(-1.6, -0.6), (1.6, -0.6), (1.6, 0.6), (-1.6, 0.6)]), '='),
];
pub(crate) const MAX_SERIES: usize = STYLES.len();
/// Where two series meet, in a terminal.
const SHARED: char = '#';
/// A line through more points than this has its shape only on some of them.
const MAX_MARKS: usize = 50;

#[derive(Clone, Copy)]
enum Shape {
    Circle,
    /// Around the point, in radiuses.
    Corners(&'static [(f64, f64)]),
}

/// There is at least one point, and every number is finite.
pub(crate) struct Series {
    /// Empty for one that stands alone.
    pub(crate) name: String,
    pub(crate) points: Vec<(f64, f64)>,
}

pub(crate) struct Plot {
    pub(crate) series: Vec<Series>,
    /// Whether each point is joined to the next.
    pub(crate) has_lines: bool,
    pub(crate) labels: Labels,
}

/// An axis that runs between round numbers.
struct Axis {
    low: f64,
    step: f64,
    steps: u32,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (least, most) =
            (values.clone().fold(f64::MAX, f64::min), values.clone().fold(f64::MIN, f64::max));
        let shortest = if least == most || values.clone().all(|value| value.fract() == 0.0) {
            1.0
        } else {
            1e-9
        };
        let rough = (most / 6.0 - least / 6.0).max(shortest).max(most.abs() * 1e-12);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        let low = (least / step).floor() * step;
        Self { low, step, steps: ((most / step - low / step).ceil() as u32).clamp(1, 12) }
    }

    /// How far along the axis a value is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        ((value / self.step - self.low / self.step) / f64::from(self.steps)).clamp(0.0, 1.0)
    }

    fn label(&self, tick: u32) -> String {
        let (value, decimals) =
            (self.low + self.step * f64::from(tick), (-self.step.log10()).ceil().max(0.0) as usize);
        if value.abs() < 1e12 { format!("{value:.decimals$}") } else { format!("{value:.3e}") }
    }
}

impl Shape {
    fn draw(self, canvas: &mut Canvas, (x, y): (f64, f64), radius: f64, colour: &str) {
        let Self::Corners(corners) = self else { return canvas.circle((x, y), radius, colour) };
        let corner = |(right, down): &(f64, f64)| (x + radius * right, y + radius * down);
        canvas.polygon(&corners.iter().map(corner).collect::<Vec<_>>(), colour);
    }
}

impl Series {
    /// Where each point falls, in a field of this size. The top is 0.
    fn places(&self, [across, up]: &[Axis; 2], (width, height): (f64, f64)) -> Vec<(usize, usize)> {
        let place = |&(x, y): &(f64, f64)| {
            (
                (across.share(x) * width).round() as usize,
                ((1.0 - up.share(y)) * height).round() as usize,
            )
        };
        self.points.iter().map(place).collect()
    }

    /// The corners of its line. Of the points in one column, only the ends and the extremes show.
    fn corners(&self, axes: &[Axis; 2]) -> Vec<(f64, f64)> {
        let mut corners = Vec::new();
        for column in self.places(axes, SIZE).chunk_by(|a, b| a.0 == b.0) {
            let extremes = [column.iter().min(), column.iter().max()];
            let kept = [column.first()].into_iter().chain(extremes).chain([column.last()]);
            corners.extend(kept.flatten().map(|&(x, y)| (x as f64, y as f64)));
        }
        corners.dedup();
        corners
    }
}

impl Plot {
    fn points(&self) -> impl Iterator<Item = &(f64, f64)> + Clone {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn named(&self) -> impl Iterator<Item = (&str, (&str, Shape, char))> {
        let names = self.series.iter().map(|series| &*series.name);
        names.zip(STYLES).filter(|(name, _)| !name.is_empty())
    }

    fn draw_series(&self, canvas: &mut Canvas, axes: &[Axis; 2], is_crowded: bool) {
        let (gap, radius) = if is_crowded { (4.0, 2.0) } else { (1.0, 3.0) };
        for (series, (colour, shape, _)) in self.series.iter().zip(STYLES) {
            let mut places = series.places(axes, (SIZE.0 / gap, SIZE.1 / gap));
            if self.has_lines {
                canvas.line(&series.corners(axes), colour);
                let step = places.len().div_ceil(MAX_MARKS);
                places = places.into_iter().step_by(step).collect();
            }
            for (x, y) in BTreeSet::from_iter(places) {
                shape.draw(canvas, (gap * x as f64, gap * y as f64), radius, colour);
            }
        }
    }

    fn draw_key(&self, canvas: &mut Canvas) {
        let (mut x, mut y) = (0.0, canvas.bottom + 16.0);
        for (name, (colour, shape, _)) in self.named() {
            let width = 36.0 + text_width(name, FONT);
            if x > 0.0 && x + width > SIZE.0 {
                (x, y) = (0.0, y + 20.0);
            }
            shape.draw(canvas, (x + 5.0, y), 4.0, colour);
            canvas.text((x + 16.0, y), name, Anchor::Start, FONT, INK);
            x += width;
        }
    }

    fn lines(&self, axes: &[Axis; 2], lang: Lang) -> Vec<String> {
        let ((width, height), [across, up]) = (TEXT_SIZE, axes);
        let mut dots = BTreeMap::new();
        for (series, (_, _, mark)) in self.series.iter().zip(STYLES) {
            for place in series.places(axes, (width as f64, height as f64)) {
                let there = dots.entry(place).or_insert(mark);
                if *there != mark {
                    *there = SHARED;
                }
            }
        }
        let (top, bottom) = (up.label(up.steps), up.label(0));
        let margin = top.len().max(bottom.len());
        let Labels { title, x, y } = &self.labels;
        let mut lines: Vec<String> =
            [title, y].into_iter().filter(|line| !line.is_empty()).cloned().collect();
        for row in 0..=height {
            let label = if row == 0 {
                &top
            } else if row == height {
                &bottom
            } else {
                ""
            };
            let marks: String =
                (0..=width).map(|column| dots.get(&(column, row)).unwrap_or(&' ')).collect();
            lines.push(format!("{label:>margin$} |{}", marks.trim_end()));
        }
        let (left, right) = (across.label(0), across.label(across.steps));
        lines.push(format!("{:margin$} +{}", "", "-".repeat(width + 1)));
        lines.push(
            format!(
                "{:margin$}  {left}{right:>gap$}  {x}",
                "",
                gap = (width + 1).saturating_sub(left.len())
            )
            .trim_end()
            .to_owned(),
        );
        lines.extend(self.named().map(|(name, (_, _, mark))| format!("{mark} {name}")));
        if dots.values().any(|&mark| mark == SHARED) {
            lines.push(format!("{SHARED} {}", lang.pick("more than one", "重なった点")));
        }
        lines
    }
}

impl Show for Plot {
    fn view(&self, lang: Lang) -> View {
        let axes = [
            Axis::around(self.points().map(|point| point.0)),
            Axis::around(self.points().map(|point| point.1)),
        ];
        let ((width, height), [across, up]) = (SIZE, &axes);
        let mut canvas = Canvas::default();
        for tick in 0..=across.steps {
            let x = width * f64::from(tick) / f64::from(across.steps);
            canvas.line(&[(x, 0.0), (x, height)], RULE);
            canvas.text((x, height + 14.0), &across.label(tick), Anchor::Middle, 11.0, FAINT);
        }
        for tick in 0..=up.steps {
            let y = height - height * f64::from(tick) / f64::from(up.steps);
            canvas.line(&[(0.0, y), (width, y)], RULE);
            canvas.text((-8.0, y), &up.label(tick), Anchor::End, 11.0, FAINT);
        }
        canvas.line(&[(0.0, 0.0), (0.0, height), (width, height)], INK);

        let is_crowded = self.points().count() > MAX_DOTS;
        self.draw_series(&mut canvas, &axes, is_crowded);
        let Labels { title, x, y } = &self.labels;
        canvas.text((width / 2.0, height + 34.0), x, Anchor::Middle, FONT, INK);
        canvas.text((canvas.left, -20.0), y, Anchor::Start, FONT, INK);
        canvas.heading(title);
        self.draw_key(&mut canvas);
        let count = grouped(self.points().count() as u64);
        if is_crowded {
            canvas.note(
                text!(
                    "{count} points; those close together are drawn as one.",
                    "点は{count}個あります。近くの点は、まとめてかきました。"
                )
                .get(lang),
            );
        }
        let description = text!("A chart. Points: {count}", "{count}個の点のグラフ");
        canvas.finish(
            if title.is_empty() { description.get(lang) } else { title },
            self.lines(&axes, lang).join("\n"),
        )
    }
}

//! Points on two axes.

use std::collections::BTreeSet;

use super::{ACCENT, Anchor, Canvas, FAINT, FONT, INK, Labels, RULE};
use crate::view::phrases::grouped;
use crate::view::{Lang, Show, View, text};

const SIZE: (f64, f64) = (480.0, 280.0);
const TEXT_SIZE: (usize, usize) = (56, 14);
/// With more points than this, those that would touch are drawn as one.
const MAX_DOTS: usize = 2_000;

/// There is at least one point, and every number is finite.
pub(crate) struct Plot {
    pub(crate) points: Vec<(f64, f64)>,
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

impl Plot {
    /// The different places that the points fall on, in a field of this size. The top is 0.
    fn dots(
        &self,
        [across, up]: &[Axis; 2],
        (width, height): (f64, f64),
    ) -> BTreeSet<(usize, usize)> {
        let dot = |&(x, y): &(f64, f64)| {
            (
                (across.share(x) * width).round() as usize,
                ((1.0 - up.share(y)) * height).round() as usize,
            )
        };
        self.points.iter().map(dot).collect()
    }

    fn lines(&self, axes: &[Axis; 2]) -> Vec<String> {
        let ((width, height), [across, up]) = (TEXT_SIZE, axes);
        let dots = self.dots(axes, (width as f64, height as f64));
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
            let marks: String = (0..=width)
                .map(|column| if dots.contains(&(column, row)) { '*' } else { ' ' })
                .collect();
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
        lines
    }
}

impl Show for Plot {
    fn view(&self, lang: Lang) -> View {
        let axes = [
            Axis::around(self.points.iter().map(|point| point.0)),
            Axis::around(self.points.iter().map(|point| point.1)),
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

        let is_crowded = self.points.len() > MAX_DOTS;
        let (gap, radius) = if is_crowded { (4.0, 2.0) } else { (1.0, 3.0) };
        for (x, y) in self.dots(&axes, (width / gap, height / gap)) {
            canvas.circle((gap * x as f64, gap * y as f64), radius, ACCENT);
        }
        let Labels { title, x, y } = &self.labels;
        canvas.text((width / 2.0, height + 34.0), x, Anchor::Middle, FONT, INK);
        canvas.text((canvas.left, -20.0), y, Anchor::Start, FONT, INK);
        canvas.heading(title);
        let count = grouped(self.points.len() as u64);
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
            self.lines(&axes).join("\n"),
        )
    }
}

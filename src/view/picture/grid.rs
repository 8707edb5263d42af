//! A value for each pair of numbers, as a coloured grid.

use std::collections::BTreeMap;
use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{ACCENT, Anchor, Canvas, FAINT, FONT, INK, Labels, text_width};
use crate::view::{Entry, Lang, Show, Table, Text, View, text};

/// The most rows and columns that are drawn.
pub(crate) const MAX_SIDE: usize = 256;
/// The most that have their values written. A larger grid is an image, with a key to its colours.
const MAX_WRITTEN: usize = 64;
/// About how large such an image is, and how many shades of number it tells apart.
const IMAGE_SIZE: usize = 560;
const SHADES: u64 = 32;
const MAX_KEYS: usize = 8;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Square {
    Truth(bool),
    Number(i64),
    /// A few characters at most.
    Text(String),
    /// The position does not exist.
    Absent,
}

/// The first number goes across, and the second down. There is at least one square.
pub(crate) struct Grid {
    /// The first and last numbers that were asked for. The last may be beyond the rows.
    pub(crate) across: (i64, i64),
    pub(crate) down: (i64, i64),
    pub(crate) rows: Vec<Vec<Square>>,
    pub(crate) labels: Labels,
}

impl Square {
    fn text(&self) -> String {
        match self {
            Self::Truth(is_true) => if *is_true { "#" } else { "." }.to_owned(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Absent => String::new(),
        }
    }

    fn entry(&self) -> Entry {
        match self {
            Self::Truth(is_true) => Entry::text(is_true),
            Self::Number(number) => Entry::number(number),
            Self::Text(text) => Entry::text(text),
            Self::Absent => Entry::text(""),
        }
    }

    fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Larger numbers are darker, and equal texts are alike. All are light enough to write on.
    fn fill(&self, extremes: (i64, i64)) -> String {
        match self {
            Self::Truth(true) => ACCENT.to_owned(),
            Self::Number(number) => shade(share(*number, extremes), [90.0, 165.0, 230.0]),
            Self::Text(text) if !text.is_empty() => {
                const PALE: [&str; 6] =
                    ["#ffe0b2", "#c8e6c9", "#bbdefb", "#f8bbd0", "#e1bee7", "#fff9c4"];
                PALE[text.bytes().map(usize::from).sum::<usize>() % PALE.len()].to_owned()
            }
            Self::Truth(false) | Self::Text(_) => "#fff".to_owned(),
            // Only an image fills it, as it has no outlines to leave out.
            Self::Absent => "#e4e7eb".to_owned(),
        }
    }

    /// Nothing is written on an image, so its shades go darker.
    fn pixel(&self, extremes: (i64, i64)) -> String {
        let Self::Number(number) = self else { return self.fill(extremes) };
        let share = (share(*number, extremes) * SHADES as f64).round() / SHADES as f64;
        shade(share, [10.0, 50.0, 120.0])
    }
}

fn share(number: i64, (least, most): (i64, i64)) -> f64 {
    number.abs_diff(least) as f64 / most.abs_diff(least).max(1) as f64
}

fn shade(share: f64, [red, green, blue]: [f64; 3]) -> String {
    let mix = |light: f64, dark: f64| (light + share * (dark - light)) as u8;
    format!("#{:02x}{:02x}{:02x}", mix(255.0, red), mix(250.0, green), mix(225.0, blue))
}

fn numbers((low, high): (i64, i64), count: usize) -> impl Iterator<Item = String> {
    (low..=high).take(count).map(|number| number.to_string())
}

impl Grid {
    fn extremes(&self) -> (i64, i64) {
        let values = || self.rows.iter().flatten().filter_map(Square::number);
        (values().min().unwrap_or(0), values().max().unwrap_or(0))
    }

    /// The corner of the grid that is small enough to write out.
    fn written(&self) -> impl Iterator<Item = &[Square]> {
        self.rows.iter().take(MAX_WRITTEN).map(|row| &row[..row.len().min(MAX_WRITTEN)])
    }

    fn widest(&self) -> String {
        let axes = numbers(self.across, MAX_WRITTEN).chain(numbers(self.down, MAX_WRITTEN));
        let texts = self.written().flatten().map(Square::text).chain(axes);
        texts.max_by_key(|text| text.width()).unwrap_or_default()
    }

    /// What is left out when only `side` numbers are shown each way.
    fn left_out(&self, side: usize) -> Vec<Text> {
        let cut = |(low, high): (i64, i64)| {
            let last = low.saturating_add(side as i64 - 1);
            (last < high).then(|| {
                text!(
                    "Drawn up to {last}, of {high}.",
                    "{high} までのうち、{last} までをかきました。"
                )
            })
        };
        if self.across == self.down {
            return cut(self.across).into_iter().collect();
        }
        let named = |(name, range): (&String, (i64, i64))| {
            cut(range).map(|note| text!("{name}: {note}", "{name}：{note}"; note))
        };
        let axes = [(&self.labels.x, self.across), (&self.labels.y, self.down)];
        axes.into_iter().filter_map(named).collect()
    }

    fn lines(&self) -> Vec<String> {
        let columns = self.widest().width();
        let padded = |text: String| format!("{}{text}", " ".repeat(1 + columns - text.width()));
        let top: String = numbers(self.across, MAX_WRITTEN).map(padded).collect();
        let mut lines = vec![format!("{} |{top}", padded(String::new()))];
        for (row, number) in self.written().zip(numbers(self.down, MAX_WRITTEN)) {
            let squares: String = row.iter().map(Square::text).map(padded).collect();
            lines.push(format!("{} |{squares}", padded(number)));
        }
        lines
    }

    /// Returns the side of a square.
    fn draw_squares(&self, canvas: &mut Canvas) -> f64 {
        let side = (text_width(&self.widest(), 11.0) + 7.0).ceil().max(18.0);
        let extremes = self.extremes();
        for (down, row) in self.rows.iter().enumerate() {
            for (across, square) in row.iter().enumerate() {
                if *square == Square::Absent {
                    continue;
                }
                let (x, y) = (side * across as f64, side * down as f64);
                let middle = (x + side / 2.0, y + side / 2.0);
                canvas.square((x, y), side, &square.fill(extremes));
                match square {
                    Square::Truth(true) => canvas.circle(middle, 3.0, "#fff"),
                    Square::Truth(false) => {}
                    _ => canvas.text(middle, &square.text(), Anchor::Middle, 11.0, INK),
                }
            }
        }
        self.draw_numbers(canvas, side, 1);
        side
    }

    /// One path for each colour, made of the runs along each row. Returns the side of a square.
    fn draw_image(&self, canvas: &mut Canvas) -> f64 {
        let (columns, extremes) = (self.rows[0].len(), self.extremes());
        let side = (IMAGE_SIZE / columns.max(self.rows.len())) as f64;
        let mut paths: BTreeMap<String, (String, (usize, usize))> = BTreeMap::new();
        for (y, row) in self.rows.iter().enumerate() {
            let colours: Vec<String> = row.iter().map(|square| square.pixel(extremes)).collect();
            let mut x = 0_usize;
            for run in colours.chunk_by(|a, b| a == b) {
                let (path, pen) = paths.entry(run[0].clone()).or_default();
                let right = x.cast_signed() - pen.0.cast_signed();
                _ = write!(path, "m{right} {}h{}", y - pen.1, run.len());
                x += run.len();
                *pen = (x, y);
            }
        }
        paths.remove("#fff");
        canvas.image(side, paths.iter().map(|(colour, (path, _))| (&**colour, &**path)));
        let (width, height) = (side * columns as f64, side * self.rows.len() as f64);
        canvas.line(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)], FAINT);

        let ends = [self.across.0, self.across.0.saturating_add(MAX_SIDE as i64)];
        let room = ends.map(|end| text_width(&end.to_string(), 10.0) + 12.0);
        let fits = |&step: &usize| side * step as f64 >= room[0].max(room[1]);
        self.draw_numbers(canvas, side, [5, 10, 20, 50].into_iter().find(fits).unwrap_or(100));
        self.draw_key(canvas, height + 14.0);
        side
    }

    fn draw_numbers(&self, canvas: &mut Canvas, side: f64, step: usize) {
        let middle = |index: usize| side * (index as f64 + 0.5);
        for (index, number) in numbers(self.across, MAX_SIDE).enumerate().step_by(step) {
            canvas.text((middle(index), -9.0), &number, Anchor::Middle, 10.0, FAINT);
        }
        for (index, number) in numbers(self.down, MAX_SIDE).enumerate().step_by(step) {
            canvas.text((-5.0, middle(index)), &number, Anchor::End, 10.0, FAINT);
        }
    }

    /// Of many values it shows a spread, with the first and the last.
    fn draw_key(&self, canvas: &mut Canvas, y: f64) {
        let mut values: Vec<&Square> = self.rows.iter().flatten().collect();
        values.retain(|square| **square != Square::Absent);
        values.sort_unstable();
        values.dedup();
        let (count, extremes, mut x) = (values.len().min(MAX_KEYS), self.extremes(), 0.0);
        for index in 0..count {
            let square = values[index * (values.len() - 1) / (count - 1).max(1)];
            let entry = square.entry();
            canvas.square((x, y), 12.0, &square.pixel(extremes));
            canvas.text((x + 17.0, y + 6.0), entry.as_str(), Anchor::Start, 12.0, INK);
            x += 32.0 + text_width(entry.as_str(), 12.0);
        }
    }
}

impl Show for Grid {
    fn view(&self, lang: Lang) -> View {
        let (columns, rows) = (self.rows[0].len(), self.rows.len());
        let mut canvas = Canvas::default();
        let side = if columns.max(rows) > MAX_WRITTEN {
            self.draw_image(&mut canvas)
        } else {
            self.draw_squares(&mut canvas)
        };
        let Labels { title, x, y } = &self.labels;
        canvas.text((side * columns as f64 / 2.0, -26.0), x, Anchor::Middle, FONT, INK);
        canvas.text((canvas.left - 8.0, side * rows as f64 / 2.0), y, Anchor::End, FONT, INK);
        canvas.heading(title);
        for note in self.left_out(MAX_SIDE) {
            canvas.note(note.get(lang));
        }

        let axes = text!("{x} across, {y} down", "横が {x}、たてが {y}").closed_up();
        let mut lines = vec![title.clone(), axes.get(lang).to_owned()];
        lines.retain(|line| !line.is_empty());
        lines.extend(self.lines());
        lines.extend(self.left_out(MAX_WRITTEN).iter().map(|note| note.get(lang).to_owned()));
        canvas.finish(if title.is_empty() { axes.get(lang) } else { title }, lines.join("\n"))
    }

    fn table(&self, _: Lang) -> Option<Table> {
        let corner = format!("{}\\{}", self.labels.y, self.labels.x);
        let row = |(row, number): (&Vec<Square>, String)| {
            std::iter::once(Entry::Number(number)).chain(row.iter().map(Square::entry)).collect()
        };
        Some(Table {
            headers: std::iter::once(corner).chain(numbers(self.across, MAX_SIDE)).collect(),
            rows: self.rows.iter().zip(numbers(self.down, MAX_SIDE)).map(row).collect(),
        })
    }
}

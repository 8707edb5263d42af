//! A value for each pair of numbers, as a coloured grid.

use unicode_width::UnicodeWidthStr;

use super::{ACCENT, Anchor, Canvas, FAINT, FONT, INK, Labels, text_width};
use crate::view::{Entry, Lang, Show, Table, View, text};

/// The most rows and columns that are drawn.
pub(crate) const MAX_SIDE: usize = 64;

pub(crate) enum Square {
    Truth(bool),
    Number(i64),
    /// A few characters at most.
    Text(String),
}

/// The first number goes across, and the second down.
pub(crate) struct Grid {
    pub(crate) low: i64,
    /// The last number that was asked for, which may be beyond the rows.
    pub(crate) high: i64,
    pub(crate) rows: Vec<Vec<Square>>,
    pub(crate) labels: Labels,
}

impl Square {
    fn text(&self) -> String {
        match self {
            Self::Truth(is_true) => if *is_true { "#" } else { "." }.to_owned(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Grid {
    fn numbers(&self) -> impl Iterator<Item = String> {
        (0..self.rows.len()).map(|step| (self.low + step as i64).to_string())
    }

    /// Larger numbers are darker, and equal texts are alike. All are light enough to write on.
    fn fill(&self, square: &Square, (least, most): (i64, i64)) -> String {
        match square {
            Square::Truth(true) => ACCENT.to_owned(),
            Square::Number(number) => {
                let share = (number.abs_diff(least) as f64) / (most.abs_diff(least).max(1) as f64);
                let mix = |light: f64, dark: f64| (light + share * (dark - light)) as u8;
                format!(
                    "#{:02x}{:02x}{:02x}",
                    mix(255.0, 90.0),
                    mix(250.0, 165.0),
                    mix(225.0, 230.0)
                )
            }
            Square::Text(text) if !text.is_empty() => {
                const PALE: [&str; 6] =
                    ["#ffe0b2", "#c8e6c9", "#bbdefb", "#f8bbd0", "#e1bee7", "#fff9c4"];
                PALE[text.bytes().map(usize::from).sum::<usize>() % PALE.len()].to_owned()
            }
            _ => "#fff".to_owned(),
        }
    }
}

impl Show for Grid {
    fn view(&self, lang: Lang) -> View {
        let squares = || self.rows.iter().flatten();
        let values = || {
            squares().filter_map(|square| {
                if let Square::Number(number) = square { Some(*number) } else { None }
            })
        };
        let extremes = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        let widest = squares()
            .map(Square::text)
            .chain(self.numbers())
            .max_by_key(|text| text.width())
            .unwrap_or_default();
        let (side, columns) = ((text_width(&widest, 11.0) + 7.0).ceil().max(18.0), widest.width());
        let padded = |text: String| format!("{}{text}", " ".repeat(1 + columns - text.width()));
        let middle = |index: usize| side * (index as f64 + 0.5);

        let Labels { title, x, y } = &self.labels;
        let axes = text!("{x} across, {y} down", "横が {x}、たてが {y}");
        let mut lines: Vec<String> = [title, axes.get(lang)]
            .into_iter()
            .filter(|line| !line.is_empty())
            .map(String::from)
            .collect();
        lines.push(format!(
            "{} |{}",
            padded(String::new()),
            self.numbers().map(padded).collect::<String>()
        ));
        let mut canvas = Canvas::default();
        for (down, (row, number)) in self.rows.iter().zip(self.numbers()).enumerate() {
            canvas.text((middle(down), -9.0), &number, Anchor::Middle, 10.0, FAINT);
            canvas.text((-5.0, middle(down)), &number, Anchor::End, 10.0, FAINT);
            for (across, square) in row.iter().enumerate() {
                canvas.square(
                    (side * across as f64, side * down as f64),
                    side,
                    &self.fill(square, extremes),
                );
                match square {
                    Square::Truth(true) => {
                        canvas.circle((middle(across), middle(down)), 3.0, "#fff")
                    }
                    Square::Truth(false) => {}
                    _ => canvas.text(
                        (middle(across), middle(down)),
                        &square.text(),
                        Anchor::Middle,
                        11.0,
                        INK,
                    ),
                }
            }
            lines.push(format!(
                "{} |{}",
                padded(number),
                row.iter().map(Square::text).map(padded).collect::<String>()
            ));
        }
        let centre = side * self.rows.len() as f64 / 2.0;
        canvas.text((centre, -26.0), x, Anchor::Middle, FONT, INK);
        canvas.text((canvas.left - 8.0, centre), y, Anchor::End, FONT, INK);
        canvas.heading(title);
        let (last, high) = (self.low + (self.rows.len() as i64 - 1), self.high);
        if last < high {
            let note = text!(
                "Drawn up to {last}, of {high}.",
                "{high} までのうち、{last} までをかきました。"
            );
            canvas.note(note.get(lang));
            lines.push(note.get(lang).to_owned());
        }
        canvas.finish(if title.is_empty() { axes.get(lang) } else { title }, lines.join("\n"))
    }

    fn table(&self, _: Lang) -> Option<Table> {
        let corner = format!("{}\\{}", self.labels.y, self.labels.x);
        let entry = |square: &Square| match square {
            Square::Truth(is_true) => Entry::text(is_true),
            Square::Number(number) => Entry::number(number),
            Square::Text(text) => Entry::text(text),
        };
        let row = |(row, number): (&Vec<Square>, String)| {
            std::iter::once(Entry::Number(number)).chain(row.iter().map(entry)).collect()
        };
        Some(Table {
            headers: std::iter::once(corner).chain(self.numbers()).collect(),
            rows: self.rows.iter().zip(self.numbers()).map(row).collect(),
        })
    }
}

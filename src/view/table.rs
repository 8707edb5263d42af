//! Rows and columns, and their form as CSV.

use super::{Lang, Show, Text, View};

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) headers: Vec<String>,
    pub(crate) rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Number(String),
    Text(String),
}

impl Entry {
    pub(crate) fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn as_str(&self) -> &str {
        let (Self::Number(text) | Self::Text(text)) = self;
        text
    }
}

impl Table {
    pub(crate) fn with_headers(lang: Lang, headers: &[Text]) -> Self {
        let headers = headers.iter().map(|header| header.get(lang).to_owned()).collect();
        Self { headers, rows: Vec::new() }
    }

    pub(crate) fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).fold(self.headers.len(), usize::max)
    }

    /// Whether a column holds only numbers, and so is aligned to the right.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        let mut entries = self.rows.iter().filter_map(|row| row.get(column));
        entries.all(|entry| matches!(entry, Entry::Number(_)) || entry.as_str().is_empty())
    }

    /// About how many lines and bytes it has once every column is padded to its widest entry.
    pub(crate) fn size(&self) -> (usize, usize) {
        let mut widths: Vec<usize> = self.headers.iter().map(String::len).collect();
        widths.resize(self.columns(), 0);
        let mut lines = 1 + self.headers.iter().map(|h| h.lines().count()).max().unwrap_or(0);
        for row in &self.rows {
            lines += row.iter().map(|entry| entry.as_str().lines().count()).fold(1, usize::max);
            for (width, entry) in widths.iter_mut().zip(row) {
                *width = entry.as_str().lines().map(str::len).fold(*width, usize::max);
            }
        }
        (lines, lines.saturating_mul(widths.iter().map(|width| width + 2).sum()))
    }

    pub(crate) fn to_csv(&self) -> String {
        let columns = self.columns();
        let headers: Vec<Entry> = self.headers.iter().map(Entry::text).collect();
        let headers = Some(&headers).filter(|headers| !headers.is_empty());
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in headers.into_iter().chain(&self.rows) {
            let fields = row.iter().map(csv_field).chain(std::iter::repeat(String::new()));
            writer.write_record(fields.take(columns)).expect("rows of one length fit in memory");
        }
        let bytes = writer.into_inner().expect("flushing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// A leading apostrophe keeps text from being taken for something else by a spreadsheet.
fn csv_field(entry: &Entry) -> String {
    match entry {
        Entry::Text(text) if is_formula(text) || is_a_debt(text) => format!("'{text}"),
        _ => entry.as_str().to_owned(),
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(|c| "=+-@＝＋－＠".contains(c))
}

/// Excel reads `(7)` as −7 and `(1,200)` as −1200, as an accountant would. It leaves `(1,2)` alone.
fn is_a_debt(text: &str) -> bool {
    let inside = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.is_some_and(|inside| {
        let are_thousands = inside.split(',').skip(1).all(|group| group.len() >= 3);
        are_thousands && inside.replace(',', "").parse::<f64>().is_ok()
    })
}

impl Show for Table {
    fn view(&self, _: Lang) -> View {
        View::new().table(self.clone())
    }

    fn table(&self, _: Lang) -> Option<Table> {
        Some(self.clone())
    }
}

//! A class's marks: pupil by exercise, and the mistakes that are made most.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Entry, Lang, Table, Text, text};

const MOST_MISTAKES: usize = 5;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Sheet {
    /// What stands at the top of each exercise's column.
    pub(crate) labels: Vec<String>,
    pub(crate) rows: Vec<SheetRow>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SheetRow {
    pub(crate) name: String,
    /// The pupil's nickname, or else what their work came in.
    pub(crate) from: Option<String>,
    pub(crate) grades: Vec<Grade>,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Grade {
    Passed,
    Failing {
        message: String,
        hint: Option<String>,
    },
    /// Nothing wrong was found, but the check asks for a proof.
    NotProved,
    NotStarted,
    Missing,
}

/// One error in one exercise, and the rows that have it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CommonMistake {
    pub(crate) column: usize,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    pub(crate) rows: Vec<usize>,
}

impl Grade {
    pub(crate) fn sign(&self) -> &'static str {
        match self {
            Self::Passed => "✓",
            Self::Failing { .. } => "✗",
            Self::NotProved => "△",
            Self::NotStarted => "-",
            Self::Missing => "?",
        }
    }
}

impl SheetRow {
    pub(crate) fn passed(&self) -> usize {
        self.grades.iter().filter(|grade| **grade == Grade::Passed).count()
    }
}

impl Sheet {
    pub(crate) fn legend() -> Text {
        text!(
            "✓ passes   ✗ tried, not passing yet   △ not proved   - not started   ? no file",
            "✓ できた　✗ とちゅう　△ 証明がまだ　- まだ　? ファイルがない"
        )
    }

    pub(crate) fn table(&self, lang: Lang) -> Table {
        let headers = [text!("Name", "名前"), text!("Passed", "できた数")];
        let mut table = Table::with_headers(lang, &headers);
        table.headers.extend(self.labels.iter().cloned());
        if self.rows.iter().any(|row| row.from.is_some()) {
            table.headers.push(lang.pick("Handed in as", "提出されたもの").to_owned());
        }
        for row in &self.rows {
            let mut entries = vec![Entry::text(&row.name), Entry::number(row.passed())];
            // As numbers, so that a spreadsheet is not guarded against the `-`.
            entries.extend(row.grades.iter().map(|grade| Entry::number(grade.sign())));
            entries.extend(row.from.iter().map(Entry::text));
            table.rows.push(entries);
        }
        table
    }

    /// The commonest first.
    pub(crate) fn mistakes(&self) -> Vec<CommonMistake> {
        let mut all: Vec<CommonMistake> = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            for (column, grade) in row.grades.iter().enumerate() {
                let Grade::Failing { message, hint } = grade.clone() else { continue };
                let is_same = |one: &&mut CommonMistake| {
                    (one.column, &one.message, &one.hint) == (column, &message, &hint)
                };
                match all.iter_mut().find(is_same) {
                    Some(known) => known.rows.push(index),
                    None => all.push(CommonMistake { column, message, hint, rows: vec![index] }),
                }
            }
        }
        all.sort_by_key(|mistake| (Reverse(mistake.rows.len()), mistake.column));
        all.truncate(MOST_MISTAKES);
        all
    }
}

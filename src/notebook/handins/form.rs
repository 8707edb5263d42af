//! The table that an online form gives: who sent each row.

use super::files::tidy_name;
use crate::notebook::link;

const NAME_HEADINGS: [&str; 4] = ["name", "名前", "氏名", "なまえ"];
/// These tell two pupils of one name apart.
const DETAIL_HEADINGS: [&str; 7] = ["mail", "メール", "class", "クラス", "組", "number", "番号"];
/// These name something other than the pupil.
const OTHER_HEADINGS: [&str; 6] = ["nick", "ニックネーム", "file", "ファイル", "strategy", "作戦"];

pub(super) struct Row {
    pub(super) sender: Option<Sender>,
    pub(super) text: String,
}

pub(super) struct Sender {
    /// The same for two rows just when one pupil sent them.
    pub(super) key: String,
    pub(super) name: String,
}

/// Text that is no table with a column of names is one row, from nobody.
pub(super) fn rows(text: &str) -> Vec<Row> {
    let first_line = text.lines().next().unwrap_or_default();
    let delimiter = [b'\t', b',', b';'].into_iter().find(|&one| first_line.contains(one as char));
    let whole = || vec![Row { sender: None, text: text.to_owned() }];
    let Some(delimiter) = delimiter.filter(|_| link::find(first_line).is_empty()) else {
        return whole();
    };
    let mut table =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.as_bytes());
    let headings: Vec<String> =
        table.headers().into_iter().flatten().map(str::to_lowercase).collect();
    let row = |record: csv::StringRecord| {
        let under = |words: &[&str]| -> Vec<&str> {
            let has = |heading: &str, words: &[&str]| words.iter().any(|one| heading.contains(one));
            let cells = headings.iter().zip(&record).filter(|(heading, cell)| {
                has(heading, words) && !has(heading, &OTHER_HEADINGS) && !cell.contains("://")
            });
            cells.map(|(_, cell)| cell).collect()
        };
        let sender = sender(under(&NAME_HEADINGS), &under(&DETAIL_HEADINGS));
        Row { sender, text: record.iter().collect::<Vec<_>>().join(" ") }
    };
    // A letter may begin "Dear class, my name is…", but its lines have no columns.
    let records = table.records().flatten().collect::<Vec<_>>();
    let is_table = records.iter().any(|record| record.len() == headings.len());
    let rows: Vec<Row> = records.into_iter().map(row).collect();
    if is_table && rows.iter().any(|row| row.sender.is_some()) { rows } else { whole() }
}

fn sender(mut names: Vec<&str>, details: &[&str]) -> Option<Sender> {
    let address = names.iter().chain(details).find(|cell| cell.contains('@')).copied();
    names.retain(|cell| !cell.contains('@'));
    let name = tidy_name(&names.join(" ")).or_else(|| tidy_name(address?))?;
    // A child types 山田 葵 one day and 山田葵 the next.
    let key = address.map_or_else(|| [&names[..], details].concat().join(","), String::from);
    Some(Sender { key: key.to_lowercase().replace(char::is_whitespace, ""), name })
}

//! Notebooks as the page holds them, to and from lessons and files.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::notebook::lessons::{self, Lesson};
use crate::notebook::{Notebook, Part, Shown, file, ipynb, page, percent};
use crate::script::Cell;
use crate::view::{Lang, Problem};

/// A cell as the page stores it, so this form must stay readable.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Piece {
    kind: Kind,
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lang: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hint: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Code,
    Markdown,
    Raw,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Format {
    Rhai,
    Ipynb,
    Html,
}

impl From<Part> for Piece {
    fn from(part: Part) -> Self {
        let plain = |kind, text| Self { kind, text, lang: None, hint: false };
        match part {
            Part::Code(cell) => plain(Kind::Code, cell.code),
            Part::Raw(text) => plain(Kind::Raw, text),
            Part::Prose { lang, text, is_hint } => {
                Self { kind: Kind::Markdown, text, lang, hint: is_hint }
            }
        }
    }
}

impl From<Piece> for Part {
    fn from(Piece { kind, text, lang, hint }: Piece) -> Self {
        match kind {
            Kind::Code => Self::Code(Cell::new(&text)),
            Kind::Raw => Self::Raw(text),
            Kind::Markdown => Self::Prose { lang, text, is_hint: hint },
        }
    }
}

fn notebook(pieces: Vec<Piece>) -> Notebook {
    Notebook { parts: pieces.into_iter().map(Part::from).collect() }
}

fn pieces(notebook: Notebook) -> Value {
    json!(notebook.parts.into_iter().map(Piece::from).collect::<Vec<_>>())
}

/// The code to run. Lines count from the top of each cell, as they do on the page.
pub(super) fn cells(pieces: Vec<Piece>, file: Option<&str>) -> Vec<Cell> {
    let named = |cell: Cell| file.into_iter().fold(cell, |cell, file| cell.in_file(file, 1));
    notebook(pieces).into_cells().into_iter().map(named).collect()
}

fn heading(lesson: &Lesson) -> Value {
    let notebook = lesson.notebook();
    let [en, ja] = [Lang::En, Lang::Ja].map(|lang| notebook.title(lang).unwrap_or(lesson.name));
    json!({ "path": format!("{}/{}", lesson.folder, lesson.name), "title": { "en": en, "ja": ja } })
}

pub(super) fn lessons() -> Value {
    lessons::all().iter().map(heading).collect()
}

pub(super) fn find(path: &str) -> Option<Lesson> {
    path.split_once('/').and_then(|(folder, name)| lessons::find(folder, name))
}

pub(super) fn lesson(path: &str) -> Value {
    find(path).map_or(Value::Null, |lesson| {
        let mut found = heading(&lesson);
        found["cells"] = pieces(lesson.notebook());
        found
    })
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Value, Problem> {
    file::parse(name, file::decode(bytes)).map(pieces)
}

pub(super) fn write(
    format: Format,
    name: &str,
    pieces: Vec<Piece>,
    outputs: &[Option<Vec<Shown>>],
    lang: Lang,
) -> String {
    let notebook = notebook(pieces);
    match format {
        Format::Rhai => percent::write(&notebook),
        Format::Ipynb => ipynb::write(&notebook, outputs, lang),
        Format::Html => page::write(&notebook, outputs, name, lang),
    }
}

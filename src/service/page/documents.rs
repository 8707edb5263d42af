//! Notebooks as the page holds them, to and from lessons and files.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::notebook::file::{self, Format};
use crate::notebook::lessons::{self, Lesson};
use crate::notebook::photos::Attachments;
use crate::notebook::{Body, Notebook, Part, Purpose, Results, Role, Stamp, imports};
use crate::script::Cell;
use crate::view::{Diagnostic, Lang, Text, markdown};

/// A cell as the page stores it, so this form must stay readable.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[expect(clippy::struct_excessive_bools, reason = "each setting is stored by its own name")]
pub(super) struct Piece {
    kind: Kind,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// Prose that is only for readers of this language.
    #[serde(skip_serializing_if = "Option::is_none")]
    lang: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    hint: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    answer: bool,
    /// Prose that is shown only with the code below it.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    about_code: bool,
    /// Code that is folded away.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    hide: bool,
    /// Code with a mistake that is kept on purpose.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    error: bool,
    /// An exercise's check.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    check: bool,
    /// The teacher's own answer, which is not given out.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    model: bool,
    /// For each name, its data by MIME type.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "Record<string, Record<string, unknown>>", optional))]
    attachments: Option<Attachments>,
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Results>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "object", optional))]
    jupyter: Option<Map<String, Value>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Kind {
    Code,
    Markdown,
    Raw,
}

/// What a file holds.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Book {
    cells: Vec<Piece>,
    /// The name that its author gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nickname: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stamp: Option<Stamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "unknown", optional))]
    backup: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "object", optional))]
    jupyter: Option<Map<String, Value>>,
}

/// The text of a file, or the HTML of a note, and what could not go into it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Made {
    text: String,
    warnings: Vec<Bilingual>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Heading {
    /// Such as `report/01_first_tries`.
    path: String,
    title: Bilingual,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Bilingual {
    en: String,
    ja: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LessonCells {
    heading: Heading,
    cells: Vec<Piece>,
}

impl From<Text> for Bilingual {
    fn from(Text { en, ja }: Text) -> Self {
        Self { en, ja }
    }
}

impl From<Bilingual> for Text {
    fn from(Bilingual { en, ja }: Bilingual) -> Self {
        Self { en, ja }
    }
}

impl Made {
    fn new(text: String, warnings: Vec<Text>) -> Self {
        let warnings = warnings.into_iter().map(Bilingual::from).collect();
        Self { text, warnings }
    }
}

impl Piece {
    fn purpose(&self) -> Purpose {
        match self {
            Self { model: true, .. } => Purpose::Model,
            Self { check: true, .. } => Purpose::Check,
            Self { .. } => Purpose::Plain,
        }
    }

    fn role(&self) -> Role {
        match self {
            Self { hint: true, .. } => Role::Hint,
            Self { answer: true, .. } => Role::Answer,
            Self { about_code: true, .. } => Role::AboutCode,
            Self { .. } => Role::Plain,
        }
    }
}

impl From<Part> for Piece {
    fn from(Part { body, id, attachments, results, jupyter }: Part) -> Self {
        let plain = |kind, text| Self {
            kind,
            text,
            id,
            lang: None,
            hint: false,
            answer: false,
            about_code: false,
            hide: false,
            error: false,
            check: false,
            model: false,
            attachments: (!attachments.is_empty()).then_some(attachments),
            results,
            jupyter: (!jupyter.is_empty()).then_some(jupyter),
        };
        match body {
            Body::Code { cell, is_hidden, may_fail, purpose } => Self {
                hide: is_hidden,
                error: may_fail,
                check: purpose == Purpose::Check,
                model: purpose == Purpose::Model,
                ..plain(Kind::Code, cell.code)
            },
            Body::Raw(text) => plain(Kind::Raw, text),
            Body::Prose { lang, text, role } => Self {
                lang,
                hint: role == Role::Hint,
                answer: role == Role::Answer,
                about_code: role == Role::AboutCode,
                ..plain(Kind::Markdown, text)
            },
        }
    }
}

impl From<Piece> for Part {
    fn from(piece: Piece) -> Self {
        let (role, purpose) = (piece.role(), piece.purpose());
        let Piece { kind, text, id, lang, hide, error, attachments, results, jupyter, .. } = piece;
        let body = match kind {
            Kind::Code => {
                Body::Code { cell: Cell::new(&text), is_hidden: hide, may_fail: error, purpose }
            }
            Kind::Raw => Body::Raw(text),
            Kind::Markdown => Body::Prose { lang, text, role },
        };
        let (attachments, jupyter) = (attachments.unwrap_or_default(), jupyter.unwrap_or_default());
        Self { body, id, attachments, results, jupyter }
    }
}

fn parts(pieces: Vec<Piece>) -> Vec<Part> {
    pieces.into_iter().map(Part::from).collect()
}

fn pieces(parts: Vec<Part>) -> Vec<Piece> {
    parts.into_iter().map(Piece::from).collect()
}

pub(super) fn notebook(pieces: Vec<Piece>) -> Notebook {
    Notebook { parts: parts(pieces), ..Notebook::default() }
}

/// The code to run. Lines count from the top of each cell, as they do on the page.
pub(super) fn cells(pieces: Vec<Piece>, file: Option<&str>) -> Vec<Cell> {
    let cells = notebook(pieces).into_cells();
    match file {
        Some(file) => cells.into_iter().map(|cell| cell.in_file(file, 1)).collect(),
        None => cells,
    }
}

fn heading(lesson: &Lesson) -> Heading {
    let notebook = lesson.notebook();
    let [en, ja] =
        [Lang::En, Lang::Ja].map(|lang| notebook.heading(lang).unwrap_or(lesson.name).to_owned());
    Heading { path: format!("{}/{}", lesson.folder, lesson.name), title: Bilingual { en, ja } }
}

pub(super) fn lessons() -> Vec<Heading> {
    lessons::all().iter().map(heading).collect()
}

fn find(path: &str) -> Option<Lesson> {
    path.split_once('/').and_then(|(folder, name)| lessons::find(folder, name))
}

pub(super) fn lesson(path: &str) -> Option<LessonCells> {
    let lesson = find(path)?;
    Some(LessonCells { heading: heading(&lesson), cells: pieces(lesson.notebook().parts) })
}

pub(super) fn read(name: &str, text: Result<String, Text>) -> Result<Book, Diagnostic> {
    let Notebook { parts, title, nickname, stamp, backup, jupyter } = file::parse(name, text)?;
    Ok(Book {
        cells: pieces(parts),
        title,
        nickname,
        stamp: (stamp != Stamp::default()).then_some(stamp),
        backup,
        jupyter: (!jupyter.is_empty()).then_some(jupyter),
    })
}

pub(super) fn write(format: Format, name: &str, book: Book, lang: Lang, with_code: bool) -> Made {
    let Book { cells, title, nickname, stamp, backup, jupyter } = book;
    let notebook = Notebook {
        parts: parts(cells),
        title,
        nickname,
        stamp: stamp.unwrap_or_default(),
        backup,
        jupyter: jupyter.unwrap_or_default(),
    };
    let mut written = format.write(&notebook, name, lang, with_code);
    // On the command line, a script's imports are files that lie beside it already.
    if format == Format::Rhai {
        written.warnings.extend(imports::left_out(&notebook));
    }
    Made::new(written.text, written.warnings)
}

pub(super) fn note(piece: Piece) -> Made {
    let part = Part::from(piece);
    let prose = markdown::to_html(part.text(), &|address| part.photo(address));
    Made::new(prose.html, prose.warnings)
}

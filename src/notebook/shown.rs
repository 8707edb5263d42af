//! What a cell showed, as plain data that outlives its session. The page stores it in this form.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::script::Error;
use crate::view::{Diagnostic, Lang, Text, View, html, text};

/// All that a cell showed when it last ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Results {
    pub(crate) outputs: Vec<Shown>,
    pub(crate) state: ResultState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ResultState {
    /// What a fresh run of the notebook, as it stands, gives.
    Current,
    OutOfDate,
    /// Nothing shows that this code made it.
    FromFile,
}

impl Results {
    /// As a paper shows them, with or without the code that they quote.
    pub(super) fn for_a_paper(&self, with_code: bool) -> Self {
        let mut results = self.clone();
        for shown in results.outputs.iter_mut().filter(|_| !with_code) {
            match shown {
                Shown::Print { .. } => {}
                Shown::View(view) | Shown::Value(view) => {
                    view.html = html::without_code(&view.html)
                }
                Shown::Error(error) => error.text = error.message.clone(),
            }
        }
        results
    }

    /// What must stand above them in a file.
    pub(super) fn warning(&self) -> Option<Text> {
        match self.state {
            _ if self.outputs.is_empty() => None,
            ResultState::Current => None,
            ResultState::OutOfDate => Some(text!(
                "Out of date: running the notebook from the top may not give this result.",
                "古い結果です。ノートをはじめから実行すると、ちがう結果になるかもしれません。"
            )),
            ResultState::FromFile => Some(text!(
                "Not yet run here: this result came in a file.",
                "ファイルに入っていた結果です。ここでは、まだ実行していません。"
            )),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Shown {
    /// Whole lines.
    Print {
        text: String,
    },
    View(Rendered),
    /// The cell's last value.
    Value(Rendered),
    Error(ShownError),
}

/// A view in every form that it has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Rendered {
    pub(crate) text: String,
    pub(crate) html: String,
    pub(crate) svg: Option<String>,
    /// Whether the HTML adds nothing to the text.
    pub(crate) plain: bool,
    /// Its table, for a reader of the page to download.
    pub(crate) csv: Option<String>,
}

impl From<&View> for Rendered {
    fn from(view: &View) -> Self {
        Self {
            text: view.to_string(),
            html: view.to_html(),
            svg: view.svg().map(String::from),
            plain: view.is_plain(),
            csv: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ShownError {
    /// The name of its `ErrorKind`.
    pub(crate) cause: String,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    /// With the marked line and the advice.
    pub(crate) text: String,
    pub(crate) warning: bool,
    /// Where it went wrong, then the call that led there.
    pub(crate) marks: Vec<Mark>,
    /// For a reader who changes language. An error that came in a file has only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) translated: Option<Box<Translated>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Translated {
    en: Wording,
    ja: Wording,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Wording {
    message: String,
    hint: Option<String>,
}

/// A stretch of one line, in UTF-16 units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mark {
    /// The line's number, from 1.
    number: usize,
    line: String,
    from: usize,
    to: usize,
}

impl From<&Error> for ShownError {
    fn from(error: &Error) -> Self {
        let mark = |(number, line, span): (usize, &str, Range<usize>)| {
            let units = |offset| {
                let before = line.char_indices().take_while(|&(at, _)| at < offset);
                before.map(|(_, c)| c.len_utf16()).sum()
            };
            Mark { number, line: line.to_owned(), from: units(span.start), to: units(span.end) }
        };
        let Diagnostic { message, hint } = error.diagnostic();
        let [en, ja] = [Lang::En, Lang::Ja].map(|lang| Wording {
            message: message.get(lang).to_owned(),
            hint: hint.as_ref().map(|hint| hint.get(lang).to_owned()),
        });
        Self {
            translated: Some(Box::new(Translated { en, ja })),
            cause: format!("{:?}", error.kind()),
            message: error.message().to_owned(),
            hint: error.hint().map(String::from),
            text: error.to_string(),
            warning: error.is_warning(),
            marks: error.marks().map(mark).collect(),
        }
    }
}

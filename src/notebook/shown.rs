//! What a cell showed, as plain data that outlives its session.

use crate::script::Error;
use crate::view::View;

#[cfg_attr(
    feature = "web",
    derive(serde::Serialize, serde::Deserialize),
    serde(tag = "kind", rename_all = "snake_case")
)]
pub(crate) enum Shown {
    /// Whole lines.
    Print {
        text: String,
    },
    View(Rendered),
    /// The cell's last value.
    Value(Rendered),
    Error(Mistake),
}

/// A view in every form that it has.
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rendered {
    pub(crate) text: String,
    pub(crate) html: String,
    pub(crate) svg: Option<String>,
    /// Whether the HTML adds nothing to the text.
    pub(crate) plain: bool,
}

impl From<&View> for Rendered {
    fn from(view: &View) -> Self {
        Self {
            text: view.to_string(),
            html: view.to_html(),
            svg: view.svg().map(String::from),
            plain: view.is_plain(),
        }
    }
}

#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mistake {
    /// The name of its `ErrorKind`.
    pub(crate) cause: String,
    pub(crate) message: String,
    /// With the marked line and the advice.
    pub(crate) text: String,
}

impl From<&Error> for Mistake {
    fn from(error: &Error) -> Self {
        Self {
            cause: format!("{:?}", error.kind()),
            message: error.message().to_owned(),
            text: error.to_string(),
        }
    }
}

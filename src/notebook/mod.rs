//! Notebooks: prose and code in cells, and the files that hold them.

pub(crate) mod archive;
#[cfg(test)]
mod both_ways;
mod encoding;
pub(crate) mod exercise;
pub(crate) mod file;
pub(crate) mod handins;
pub(crate) mod imports;
pub(crate) mod ipynb;
pub(crate) mod lessons;
pub(crate) mod link;
pub(crate) mod pack;
pub(crate) mod page;
pub(crate) mod percent;
pub(crate) mod photos;
mod shown;
mod stamp;

use serde_json::{Map, Value};

use self::photos::Attachments;
pub(crate) use self::shown::{Rendered, ResultState, Results, Shown, ShownError};
pub(crate) use self::stamp::Stamp;
use crate::script::Cell;
use crate::view::{Lang, Text};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notebook {
    pub(crate) parts: Vec<Part>,
    /// The name that its author gave it, which a file's name may not be able to hold.
    pub(crate) title: Option<String>,
    /// Its author's, by which a teacher's sheet and a contest know it.
    pub(crate) nickname: Option<String>,
    pub(crate) stamp: Stamp,
    /// What the page needs to tell this from other versions of it. Only a script carries this.
    pub(crate) backup: Option<Value>,
    /// The rest of the `.ipynb` that it came from, to be written back.
    pub(crate) jupyter: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) body: Body,
    pub(crate) id: Option<String>,
    pub(crate) attachments: Attachments,
    /// None until it has run.
    pub(crate) results: Option<Results>,
    /// The rest of the cell of an `.ipynb` that it came from, to be written back.
    pub(crate) jupyter: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    /// Markdown for readers of the language with this tag, or for everyone.
    Prose { lang: Option<String>, text: String, role: Role },
    Code {
        cell: Cell,
        /// Its code is folded away, and its results are shown.
        is_hidden: bool,
        /// Its mistake is kept on purpose, so the cells after it still run.
        may_fail: bool,
        purpose: Purpose,
    },
    /// Text that Jupyter neither runs nor formats.
    Raw(String),
}

/// What prose is for, which decides when it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// Shown only when it is asked for.
    Hint,
    /// The answer to a "try it", shown only when it is asked for.
    Answer,
    /// How to read the code below it. It is left out wherever the code is.
    AboutCode,
}

impl Role {
    /// The setting that is `true` for it in a file.
    pub(crate) fn setting(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Hint => Some("hint"),
            Self::Answer => Some("answer"),
            Self::AboutCode => Some("about_code"),
        }
    }

    pub(crate) fn from_settings(is_set: impl Fn(&str) -> bool) -> Self {
        let mut roles = [Self::Hint, Self::Answer, Self::AboutCode].into_iter();
        roles.find(|role| role.setting().is_some_and(&is_set)).unwrap_or(Self::Plain)
    }

    /// The label that it is folded under, if it is folded.
    pub(crate) fn fold(self, lang: Lang) -> Option<&'static str> {
        match self {
            Self::Plain | Self::AboutCode => None,
            Self::Hint => Some(lang.pick("Hint", "ヒント")),
            Self::Answer => Some(lang.pick("Answer", "答え")),
        }
    }
}

/// What code is for in an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Plain,
    Check,
    /// The teacher's own answer, which is not given out.
    Model,
}

impl Purpose {
    /// The setting that is `true` for it in a file.
    pub(crate) fn setting(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Check => Some("check"),
            Self::Model => Some("model"),
        }
    }

    pub(crate) fn from_settings(is_set: impl Fn(&str) -> bool) -> Self {
        let mut all = [Self::Model, Self::Check].into_iter();
        all.find(|purpose| purpose.setting().is_some_and(&is_set)).unwrap_or(Self::Plain)
    }
}

impl Body {
    pub(crate) fn code(cell: Cell) -> Self {
        Self::Code { cell, is_hidden: false, may_fail: false, purpose: Purpose::Plain }
    }
}

/// A notebook as a file's text, and what the file could not hold.
pub(crate) struct Written {
    pub(crate) text: String,
    pub(crate) warnings: Vec<Text>,
}

/// Whether a cell is a command such as `:play`, which only a front end can run.
pub(crate) fn is_command(code: &str) -> bool {
    code.trim_start().starts_with([':', '：'])
}

impl From<Body> for Part {
    fn from(body: Body) -> Self {
        Self { body, id: None, attachments: Attachments::new(), results: None, jupyter: Map::new() }
    }
}

impl Part {
    pub(crate) fn is_for(&self, lang: Lang) -> bool {
        !matches!(&self.body, Body::Prose { lang: Some(tag), .. } if Lang::from_tag(tag) != Some(lang))
    }

    /// Whether a reader of `lang` sees it without asking.
    pub(crate) fn is_shown(&self, lang: Lang) -> bool {
        self.is_for(lang) && self.role().fold(lang).is_none()
    }

    pub(crate) fn role(&self) -> Role {
        if let Body::Prose { role, .. } = self.body { role } else { Role::Plain }
    }

    pub(crate) fn runnable(&self) -> Option<&Cell> {
        match &self.body {
            Body::Code { cell, .. } if !is_command(&cell.code) && !cell.code.trim().is_empty() => {
                Some(cell)
            }
            _ => None,
        }
    }

    pub(crate) fn purpose(&self) -> Purpose {
        if let Body::Code { purpose, .. } = self.body { purpose } else { Purpose::Plain }
    }

    pub(crate) fn may_fail(&self) -> bool {
        matches!(self.body, Body::Code { may_fail: true, .. })
    }

    pub(crate) fn prose(&self) -> Option<&str> {
        if let Body::Prose { text, .. } = &self.body { Some(text) } else { None }
    }

    pub(crate) fn text(&self) -> &str {
        match &self.body {
            Body::Prose { text, .. } | Body::Raw(text) => text,
            Body::Code { cell, .. } => &cell.code,
        }
    }
}

impl Notebook {
    /// The parts that a reader of `lang` sees.
    pub(crate) fn parts_in(&self, lang: Lang) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.is_shown(lang))
    }

    /// The hints, gentlest first.
    pub(crate) fn hints(&self, lang: Lang) -> Vec<&str> {
        self.parts
            .iter()
            .filter(|part| part.is_for(lang) && part.role() == Role::Hint)
            .filter_map(Part::prose)
            .collect()
    }

    /// The code, for another script or the lab to use. Mistakes that are kept on purpose stay out.
    pub(crate) fn into_cells(self) -> Vec<Cell> {
        self.parts
            .iter()
            .filter(|part| !part.may_fail())
            .filter_map(Part::runnable)
            .cloned()
            .collect()
    }

    /// The first heading of the top level.
    pub(crate) fn heading(&self, lang: Lang) -> Option<&str> {
        self.parts_in(lang)
            .filter_map(Part::prose)
            .flat_map(str::lines)
            .find_map(|line| line.strip_prefix("# "))
    }
}

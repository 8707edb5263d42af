//! Notebooks: prose and code in cells, and the files that hold them.

pub(crate) mod command;
pub(crate) mod encoding;
pub(crate) mod exercise;
pub(crate) mod file;
pub(crate) mod ipynb;
pub(crate) mod lessons;
pub(crate) mod page;
pub(crate) mod percent;
mod shown;

pub(crate) use self::command::is_command;
pub(crate) use self::shown::{Mistake, Rendered, Shown};
use crate::script::Cell;
use crate::view::Lang;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notebook {
    pub(crate) parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Markdown for readers of the language with this tag, or for everyone.
    Prose {
        lang: Option<String>,
        text: String,
        /// An exercise's hint is shown only when it is asked for.
        is_hint: bool,
    },
    Code(Cell),
    /// Text that Jupyter neither runs nor formats.
    Raw(String),
}

impl Part {
    pub(crate) fn is_for(&self, lang: Lang) -> bool {
        !matches!(self, Self::Prose { lang: Some(tag), .. } if Lang::from_tag(tag) != Some(lang))
    }

    /// Whether a reader of `lang` sees it without asking.
    pub(crate) fn is_shown(&self, lang: Lang) -> bool {
        self.is_for(lang) && !matches!(self, Self::Prose { is_hint: true, .. })
    }

    pub(crate) fn runnable(&self) -> Option<&Cell> {
        match self {
            Self::Code(cell) if !is_command(&cell.code) && !cell.code.trim().is_empty() => {
                Some(cell)
            }
            _ => None,
        }
    }

    pub(crate) fn prose(&self) -> Option<&str> {
        if let Self::Prose { text, .. } = self { Some(text) } else { None }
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
            .filter(|part| part.is_for(lang) && !part.is_shown(lang))
            .filter_map(Part::prose)
            .collect()
    }

    pub(crate) fn into_cells(self) -> Vec<Cell> {
        self.parts.iter().filter_map(Part::runnable).cloned().collect()
    }

    /// The first heading.
    pub(crate) fn title(&self, lang: Lang) -> Option<&str> {
        self.parts_in(lang)
            .filter_map(Part::prose)
            .flat_map(str::lines)
            .find_map(|line| line.strip_prefix("# "))
    }
}

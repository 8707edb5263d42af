//! Notebooks: prose and code in cells, and the files that hold them.

pub(crate) mod encoding;
pub(crate) mod lessons;
pub(crate) mod percent;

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
    },
    Code(Cell),
}

impl Notebook {
    /// The parts that a reader of `lang` sees.
    pub(crate) fn parts_in(&self, lang: Lang) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| match part {
            Part::Prose { lang: Some(tag), .. } => Lang::from_tag(tag) == Some(lang),
            _ => true,
        })
    }

    pub(crate) fn into_cells(self) -> Vec<Cell> {
        let cell = |part| if let Part::Code(cell) = part { Some(cell) } else { None };
        self.parts.into_iter().filter_map(cell).collect()
    }

    /// The first heading.
    pub(crate) fn title(&self, lang: Lang) -> Option<&str> {
        self.parts_in(lang).find_map(|part| match part {
            Part::Prose { text, .. } => text.lines().find_map(|line| line.strip_prefix("# ")),
            Part::Code(_) => None,
        })
    }
}

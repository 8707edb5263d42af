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
        /// An exercise's hint is shown only when it is asked for.
        is_hint: bool,
    },
    Code(Cell),
}

fn is_for(tag: Option<&str>, lang: Lang) -> bool {
    tag.is_none_or(|tag| Lang::from_tag(tag) == Some(lang))
}

impl Notebook {
    /// The parts that a reader of `lang` sees.
    pub(crate) fn parts_in(&self, lang: Lang) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| match part {
            Part::Prose { lang: tag, is_hint, .. } => !is_hint && is_for(tag.as_deref(), lang),
            Part::Code(_) => true,
        })
    }

    /// The hints, gentlest first.
    pub(crate) fn hints(&self, lang: Lang) -> Vec<&str> {
        let hints = self.parts.iter().filter_map(|part| match part {
            Part::Prose { lang: tag, text, is_hint: true } if is_for(tag.as_deref(), lang) => {
                Some(&**text)
            }
            _ => None,
        });
        hints.collect()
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

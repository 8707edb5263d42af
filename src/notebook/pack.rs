//! A set of lessons to give out: ours, or a teacher's own.

use std::path::Path;

use super::exercise::{self, Exercise};
use super::file::{self, Format, has_extension};
use super::{Notebook, Purpose, Stamp, lessons};
use crate::view::{Diagnostic, Lang};

/// Whether a file of a pack is in the folder that is not given out.
pub(crate) fn is_solution(path: &str) -> bool {
    path.split('/').any(|folder| folder.eq_ignore_ascii_case("solutions"))
}

pub(crate) struct Pack {
    /// Ours has none.
    name: Option<String>,
    pub(crate) scripts: Vec<PackScript>,
}

pub(crate) struct PackScript {
    /// From the top of the pack, such as `exercises/01_first_position.rhai`.
    pub(crate) path: String,
    text: String,
    pub(crate) notebook: Notebook,
}

impl Pack {
    pub(crate) fn built_in() -> Self {
        let script = |lesson: lessons::Lesson| PackScript {
            path: lesson.path(),
            text: lesson.text.to_owned(),
            notebook: lesson.notebook(),
        };
        Self { name: None, scripts: lessons::all().into_iter().map(script).collect() }
    }

    /// Its name is that of its `label`, or else the one that its exercises were given out under,
    /// or else that of its `file`.
    pub(crate) fn new(scripts: Vec<PackScript>, label: Option<String>, file: &str) -> Self {
        let stamped = scripts.iter().find_map(|script| {
            let (pack, _) = exercise::split(script.notebook.stamp.exercise.as_ref()?)?;
            Some(pack.map(String::from))
        });
        Self { name: label.map(Some).or(stamped).unwrap_or_else(|| Some(file.to_owned())), scripts }
    }

    /// Each script's path and text as it is given out. As a notebook for Jupyter, it has only that
    /// `language`.
    pub(crate) fn copies(&self, with_model: bool, language: Option<Lang>) -> Vec<(String, String)> {
        let copy = |script: &PackScript| {
            let exercise = self.exercise(script).map(|exercise| exercise.path);
            script.copy(Stamp { exercise, ..Stamp::default() }, with_model, language)
        };
        self.scripts.iter().map(copy).collect()
    }

    fn exercise(&self, script: &PackScript) -> Option<Exercise> {
        let (None, name) = exercise::split(script.name())? else { return None };
        let path = exercise::path(self.name.as_deref(), name);
        Some(Exercise { path, name: name.to_owned(), notebook: script.notebook.clone() })
    }

    /// In the order of the numbers that their titles begin with, and then of title.
    pub(crate) fn exercises(&self) -> Vec<Exercise> {
        let mut exercises: Vec<_> =
            self.scripts.iter().filter_map(|one| self.exercise(one)).collect();
        exercises.sort_by_key(|one| (one.number().unwrap_or(u32::MAX), one.title().to_owned()));
        exercises.dedup_by(|a, b| a.name == b.name);
        exercises
    }
}

impl PackScript {
    /// `name` is what its errors call it.
    pub(crate) fn read(path: &str, name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = file::decode(bytes);
        let notebook = file::parse(name, text.clone())?;
        Ok(Self { path: path.to_owned(), text: text.unwrap_or_default(), notebook })
    }

    /// Its path without the extension.
    pub(crate) fn name(&self) -> &str {
        self.path.rsplit_once('.').map_or(&self.path, |(name, _)| name)
    }

    fn copy(&self, stamp: Stamp, with_model: bool, language: Option<Lang>) -> (String, String) {
        let mut notebook = Notebook { stamp, ..self.notebook.clone() };
        notebook.parts.retain(|part| with_model || part.purpose() != Purpose::Model);
        if let Some(lang) = language {
            notebook.parts.retain(|part| part.is_for(lang));
            return (
                format!("{}.ipynb", self.name()),
                Format::Ipynb.write(&notebook, "", lang, true).text,
            );
        }
        if notebook == self.notebook {
            return (self.path.clone(), self.text.clone());
        }
        let is_ipynb = has_extension(Path::new(&self.path), "ipynb");
        let format = if is_ipynb { Format::Ipynb } else { Format::Rhai };
        (self.path.clone(), format.write(&notebook, "", Lang::default(), true).text)
    }
}

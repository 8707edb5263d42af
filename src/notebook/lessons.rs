//! The scripts that come with Miyama, embedded in the binary.

use include_dir::{Dir, include_dir};

use super::{Notebook, percent};
use crate::game::parse::ascii_twin;

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lesson {
    pub(crate) folder: &'static str,
    /// The file's name without `.rhai`.
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
}

impl Lesson {
    pub(crate) fn path(&self) -> String {
        format!("{}/{}.rhai", self.folder, self.name)
    }

    pub(crate) fn notebook(&self) -> Notebook {
        percent::parse(self.text, Some(&self.path()))
    }

    /// The number that its name begins with.
    pub(crate) fn number(&self) -> Option<u32> {
        self.name.split('_').next()?.parse().ok()
    }
}

/// Every script, in order of folder and name.
pub(crate) fn all() -> Vec<Lesson> {
    let lesson = |file: &'static include_dir::File<'_>| {
        let (folder, name) = file.path().to_str()?.strip_suffix(".rhai")?.split_once('/')?;
        Some(Lesson { folder, name, text: file.contents_utf8()? })
    };
    let mut lessons: Vec<Lesson> = SCRIPTS.dirs().flat_map(Dir::files).filter_map(lesson).collect();
    lessons.sort_unstable();
    lessons
}

pub(crate) fn in_folder(folder: &str) -> Vec<Lesson> {
    all().into_iter().filter(|lesson| lesson.folder == folder).collect()
}

/// The script that `8`, `08`, `08_1_8_9_induction` or `1_8_9_induction` names.
pub(crate) fn find(folder: &str, wanted: &str) -> Option<Lesson> {
    let wanted: String = wanted.trim().chars().map(ascii_twin).collect();
    let wanted = wanted.strip_suffix(".rhai").unwrap_or(&wanted);
    in_folder(folder).into_iter().find(|lesson| {
        let without_number = lesson.number().and(lesson.name.split_once('_')).map(|(_, rest)| rest);
        lesson.name == wanted
            || without_number == Some(wanted)
            || wanted.parse().is_ok_and(|number| lesson.number() == Some(number))
    })
}

//! What a class hands in, however the school delivers it: whose each script is, and what is left out.
//!
//! A front end lists the files, taking a zip for a folder. `files` makes hand-ins of them, `folders`
//! and `form` say where the school put each, and `pupils` joins those that are certainly one
//! pupil's. `answers` and `strategies` then pick what counts.

mod answers;
mod files;
mod folders;
mod form;
mod pupils;
mod strategies;

use serde::Serialize;

pub(crate) use self::answers::{Answer, Row, answers};
pub(crate) use self::files::File;
#[cfg(any(test, feature = "web"))]
pub(crate) use self::pupils::Identity;
pub(crate) use self::pupils::{Correction, Doubt};
pub(crate) use self::strategies::{Strategy, strategies};
use super::Notebook;
use crate::view::{Diagnostic, Text};

/// One row for each pupil, and what the teacher should know about the rest.
pub(crate) struct Class<T> {
    pub(crate) rows: Vec<T>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) left_out: Vec<LeftOut>,
}

/// A file, a folder or a link that is not used.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LeftOut {
    pub(crate) what: String,
    pub(crate) why: Text,
}

/// What is certainly from one pupil: a file, a link, a backup, or a folder that `miyama init` made.
#[derive(Clone, Default)]
struct HandIn {
    path: String,
    /// What the teacher gave, and the folders that lead from there to it.
    folders: Vec<String>,
    /// Whether the teacher chose it by itself, so that its folder may hold anything else.
    is_picked: bool,
    place: Option<Place>,
    /// The school's count of the times that this pupil has handed in.
    revision: u32,
    nickname: Option<String>,
    author: Option<String>,
    /// A backup from the page has no file for an exercise that has not been started.
    is_backup: bool,
    scripts: Vec<Script>,
}

/// The folder or the row of a form that the school keeps for one pupil.
#[derive(Clone)]
struct Place {
    path: String,
    name: String,
}

#[derive(Clone)]
struct Script {
    path: String,
    /// The folders of our own that it is in, such as `exercises`.
    shelf: String,
    /// Its file's name without the extension. A link has none.
    stem: String,
    notebook: Result<Notebook, Diagnostic>,
    /// What it is to the job in hand, if anything.
    work: Option<Work>,
}

#[derive(Clone)]
struct Work {
    /// The exercise that it answers. A contest has only item 0.
    item: usize,
    /// What its file's name says besides that, which may be whose it is.
    label: String,
}

//! What a class hands in, however the school delivers it: whose each script is, and what is left out.
//!
//! A front end lists the files, taking a zip for a folder. Everything else is decided here, so that
//! the terminal and the page agree.

mod answers;
mod files;
mod folders;
mod strategies;
#[cfg(test)]
mod tests;

pub(crate) use self::answers::{Answer, Pupil, answers};
pub(crate) use self::files::File;
pub(crate) use self::strategies::{Strategy, strategies};
use crate::view::Text;

/// A file, a folder or a link that is not used.
pub(crate) struct LeftOut {
    pub(crate) what: String,
    pub(crate) why: Text,
}

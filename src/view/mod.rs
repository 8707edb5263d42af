//! How a result looks, in either language.

mod argument;
pub(crate) mod check;
mod document;
pub(crate) mod duel;
pub(crate) mod figures;
pub(crate) mod findings;
mod forms;
mod formula;
mod game_error;
mod grundy;
pub(crate) mod html;
pub(crate) mod induction;
mod language;
pub(crate) mod markdown;
pub(crate) mod period;
pub(crate) mod phrases;
pub(crate) mod picture;
pub(crate) mod record;
mod replies;
pub(crate) mod rules;
pub(crate) mod sheet;
pub(crate) mod solution;
pub(crate) mod standings;
pub(crate) mod sums;
mod table;
mod terminal;
pub(crate) mod verdict;

pub use document::View;
pub(crate) use document::{Show, Tone};
pub(crate) use game_error::Diagnostic;
pub use language::Lang;
pub(crate) use language::{Text, text};
pub(crate) use table::{Entry, Table};
pub use terminal::TextStyle;

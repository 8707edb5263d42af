//! From what a student types to what rhai parses, with a way back for error messages.
//!
//! `lexer` and `parse` make a `Tree`, `names` says what each name in it means, and `rewrite` reads both.

mod chains;
mod changes;
mod definitions;
mod editor;
mod helpers;
mod keys;
mod lexer;
mod marks;
mod metering;
mod names;
#[cfg(any(test, feature = "web"))]
mod needed;
mod parse;
mod rewrite;
mod structure;
mod tree;
#[cfg(any(test, feature = "web"))]
mod usage;

pub(crate) use changes::{LostChange, changes_receiver, gives_nothing, lost_change};
pub(crate) use definitions::{
    Definition, arguments, definitions, destructured_parameter, free_names, typed_argument,
};
pub(crate) use editor::Spot;
pub(crate) use helpers::{
    CALLEE, CAUGHT, COPIED, COPY, KEY, OPERAND, PARTS, REDEFINED, SWITCH, TUPLE, WATCH, WRITABLE,
};
pub(crate) use keys::{Key, key_identity, key_label};
pub(crate) use lexer::{KEYWORDS, Kind, Token, lex};
pub(crate) use marks::{function_after_dot, is_made_up, marked, unmarked, unmarked_path};
pub(crate) use names::{Environment, Names, NoEnvironment, Variable};
#[cfg(any(test, feature = "web"))]
pub(crate) use needed::only_what_is_needed;
pub(crate) use parse::{parse, precedence};
pub(crate) use rewrite::rewrite;
pub(crate) use structure::{
    Balance, balance, closers, code_tokens, open_brackets, outermost, split_at_failure, statements,
    written_position,
};
pub(crate) use tree::{NodeId, Origin, Syntax, Tree};
#[cfg(any(test, feature = "web"))]
pub(crate) use usage::{NameUsage, usage};

/// Evens out what editors and web pages leave in text: line endings, no-break spaces and
/// characters without width. The joiners stay, as emoji need them.
pub(crate) fn tidy(text: &str) -> String {
    let tidy_char = |c| match c {
        '\r' | '\u{2028}' | '\u{2029}' | '\u{85}' => Some('\n'),
        '\u{a0}' | '\u{202f}' | '\u{2007}' => Some(' '),
        '\u{200c}' | '\u{200d}' => Some(c),
        _ if crate::game::parse::is_invisible(c) => None,
        _ => Some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(tidy_char).collect()
}

//! From what a student types to what rhai parses, with a way back for error messages.

mod calls;
mod definitions;
mod keys;
mod lexer;
mod loops;
mod marks;
mod metering;
#[cfg(any(test, feature = "web"))]
mod needed;
mod parse;
mod parts;
mod rereading;
mod rewrite;
mod structure;
mod tree;
#[cfg(any(test, feature = "web"))]
mod usage;

pub(crate) use calls::Names;
pub(crate) use definitions::{Definition, arguments, definitions, free_names};
pub(crate) use lexer::{KEYWORDS, Kind, Token, lex};
pub(crate) use marks::{Marks, function_after_dot, is_made_up, unmarked, unmarked_path};
#[cfg(any(test, feature = "web"))]
pub(crate) use needed::only_what_is_needed;
pub(crate) use rewrite::{
    CALLEE, CAUGHT, COPIED, COPY, KEY, OPERAND, PARTS, SWITCH, Spot, TUPLE, WATCH, rewrite,
};
pub(crate) use structure::{
    Balance, balance, closers, code_tokens, last_argument, open_brackets, outermost,
    split_at_failure, statements, written_position,
};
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

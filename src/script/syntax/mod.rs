//! From what a student types to what rhai parses, with a way back for error messages.

mod calls;
mod lexer;
mod metering;
mod rewrite;
mod structure;

pub(crate) use calls::Names;
pub(crate) use lexer::{KEYWORDS, Kind, Token, lex};
pub(crate) use rewrite::{CALLEE, COPIED, COPY, POWER, SWITCH, Spot, TRY, TUPLE, WATCH, rewrite};
pub(crate) use structure::{
    Balance, balance, code_tokens, open_brackets, split_at_failure, statements,
};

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

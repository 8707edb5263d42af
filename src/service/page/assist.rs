//! What the editor asks as a pupil types. Its offsets count UTF-16 units.

use serde_json::{Value, json};

use crate::script::syntax::{self, Kind};
use crate::script::{Session, builtins};

pub(super) fn utf16_len(text: &str) -> usize {
    text.encode_utf16().count()
}

fn byte_offset(code: &str, cursor: usize) -> usize {
    let mut units = 0;
    let mut characters = code.char_indices();
    let at_cursor = characters.find(|(_, c)| {
        units += c.len_utf16();
        units > cursor
    });
    at_cursor.map_or(code.len(), |(offset, _)| offset)
}

/// `[from, to, kind]` for each word, number, text and comment.
pub(super) fn tokens(code: &str) -> Value {
    let (mut end, mut units) = (0, 0);
    let mut tokens = Vec::new();
    for token in syntax::lex(code) {
        let from = units + utf16_len(&code[end..token.span.start]);
        (end, units) = (token.span.end, from + utf16_len(&code[token.span]));
        let kind = match token.kind {
            Kind::Comment => "comment",
            Kind::Text => "text",
            Kind::Number => "number",
            Kind::Keyword => "keyword",
            Kind::Name if builtins::function(&token.code).is_some() => "builtin",
            Kind::Name => "name",
            Kind::Open | Kind::Close | Kind::Symbol => continue,
        };
        tokens.push(json!([from, units, kind]));
    }
    tokens.into()
}

pub(super) fn complete(session: &Session, code: &str, cursor: usize) -> Value {
    let completion = session.complete(code, byte_offset(code, cursor));
    json!({ "from": utf16_len(&code[..completion.start]), "names": completion.candidates })
}

pub(super) fn help_at(session: &Session, code: &str, cursor: usize) -> Value {
    session.help_at(code, byte_offset(code, cursor)).map(|view| view.to_html()).into()
}

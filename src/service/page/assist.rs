//! What the editor asks as a pupil types. Its offsets count UTF-16 units.

use serde::Serialize;

use crate::script::builtins::basics::{BASICS, Basic};
use crate::script::syntax::{self, Kind};
use crate::script::{Session, builtins};
use crate::view::{Lang, Show};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum TokenKind {
    Comment,
    Text,
    Number,
    Keyword,
    Builtin,
    Name,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Completions {
    /// Where the word that they would replace begins.
    from: usize,
    names: Vec<String>,
}

/// One entry in the page's reference.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Topic {
    section: &'static str,
    title: String,
    summary: String,
    html: String,
    example: &'static str,
}

/// The built-ins and basics that fit these words, likeliest first. With no words, all of them in order.
pub(super) fn reference(words: &str, lang: Lang) -> Vec<Topic> {
    let topic = |builtin: &builtins::Builtin| Topic {
        section: builtin.section(lang),
        title: builtin.title(),
        summary: builtin.summary().get(lang).to_owned(),
        html: builtin.view(lang).to_html(),
        example: builtin.example,
    };
    let basic_topic = |basic: &Basic| Topic {
        section: lang.pick("The basics", "書き方の基本"),
        title: basic.title.to_owned(),
        summary: basic.summary(lang).to_owned(),
        html: basic.view(lang).to_html(),
        example: basic.example,
    };
    if words.trim().is_empty() {
        return builtins::all().map(topic).chain(BASICS.iter().map(basic_topic)).collect();
    }
    let found = builtins::words::search(words).into_iter().map(topic);
    Basic::called(words).map(basic_topic).into_iter().chain(found).collect()
}

fn utf16_len(text: &str) -> usize {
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

pub(super) fn tokens(code: &str) -> Vec<(usize, usize, TokenKind)> {
    let (mut end, mut units) = (0, 0);
    let mut tokens = Vec::new();
    for token in syntax::lex(code) {
        let from = units + utf16_len(&code[end..token.span.start]);
        (end, units) = (token.span.end, from + utf16_len(&code[token.span]));
        let kind = match token.kind {
            Kind::Comment => TokenKind::Comment,
            Kind::Text => TokenKind::Text,
            Kind::Number => TokenKind::Number,
            Kind::Keyword => TokenKind::Keyword,
            Kind::Name if builtins::function(&token.code).is_some() => TokenKind::Builtin,
            Kind::Name => TokenKind::Name,
            Kind::Open | Kind::Close | Kind::Symbol => continue,
        };
        tokens.push((from, units, kind));
    }
    tokens
}

pub(super) fn complete(session: &Session, code: &str, cursor: usize) -> Completions {
    let completion = session.complete(code, byte_offset(code, cursor));
    Completions { from: utf16_len(&code[..completion.start]), names: completion.candidates }
}

pub(super) fn help_at(session: &Session, code: &str, cursor: usize) -> Option<String> {
    session.help_at(code, byte_offset(code, cursor)).map(|view| view.to_html())
}

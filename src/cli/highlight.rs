//! Code in colour.

use anstyle::{AnsiColor, Style};

use crate::script::builtins;
use crate::script::syntax::{self, Kind};
use crate::view::TextStyle;

pub(super) fn code(code: &str, style: TextStyle) -> String {
    let mut painted = String::new();
    let mut end = 0;
    for token in syntax::lex(code) {
        let color = match token.kind {
            Kind::Comment => Style::new().dimmed(),
            Kind::Text => AnsiColor::Green.on_default(),
            Kind::Number => AnsiColor::Blue.on_default(),
            Kind::Keyword => AnsiColor::Magenta.on_default(),
            Kind::Name if builtins::function(&token.code).is_some() => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        painted.push_str(&code[end..token.span.start]);
        end = token.span.end;
        painted.push_str(&style.paint(color, &code[token.span]));
    }
    painted + &code[end..]
}

/// Code set apart from the prose and results around it.
pub(super) fn listing(text: &str, style: TextStyle) -> String {
    let gutter = style.paint(Style::new().dimmed(), "  |");
    let lines = code(text, style);
    let line = |line: &str| format!("{gutter} {line}").trim_end().to_owned();
    lines.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

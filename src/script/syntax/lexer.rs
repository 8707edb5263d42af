//! Splits typed text into tokens, reading full-width characters as their ASCII twins.
//!
//! Rhai's own tokeniser stops at the first `１`, and cannot say where a token ends. This one never
//! fails: it passes on what it does not understand, for rhai to refuse.

use std::borrow::Cow;
use std::ops::Range;

use crate::game::parse::{ascii_twin, is_invisible};

pub(crate) const KEYWORDS: [&str; 25] = [
    "as", "break", "catch", "const", "continue", "do", "else", "export", "false", "fn", "for",
    "if", "import", "in", "let", "loop", "private", "return", "switch", "this", "throw", "true",
    "try", "until", "while",
];

/// Longest first. Some are other languages' operators, kept whole so that a hint can name them.
const OPERATORS: [&str; 32] = [
    "===", "!==", "**=", "<<=", ">>=", "..=", "==", "!=", "<=", ">=", "&&", "||", "**", "<<", ">>",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "=>", "->", "::", "..", "??", "?.", "++", "--",
    "<>",
];

fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Comment,
    /// A string, a character, or the part of a template between two `${…}`.
    Text,
    Number,
    Name,
    Keyword,
    Open,
    Close,
    Symbol,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    /// Where it was typed.
    pub(crate) span: Range<usize>,
    /// How rhai spells it.
    pub(crate) code: Cow<'a, str>,
    /// A string or comment that has no end.
    pub(crate) cut_off: bool,
}

impl Token<'_> {
    pub(crate) fn is(&self, code: &str) -> bool {
        self.kind != Kind::Text && self.code == code
    }

    pub(crate) fn is_any(&self, codes: &[&str]) -> bool {
        codes.iter().any(|code| self.is(code))
    }

    /// Whether `next` was typed straight after it.
    pub(crate) fn touches(&self, next: &Token<'_>) -> bool {
        self.span.end == next.span.start
    }

    /// Whether a value ends here, so that an operator may follow.
    pub(crate) fn ends_value(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Number | Kind::Name | Kind::Close)
            || self.is_any(&["this", "true", "false"])
    }
}

pub(crate) fn lex(text: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer { text, at: 0, tokens: Vec::new(), braces: Vec::new() };
    while let Some(c) = lexer.rest().chars().next() {
        if c.is_whitespace() || is_invisible(c) {
            lexer.at += c.len_utf8();
        } else {
            lexer.token(c);
        }
    }
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token<'a>>,
    /// For each open brace, whether it is a template's `${`.
    braces: Vec<bool>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn token(&mut self, c: char) {
        let rest = self.rest();
        if starts(rest, "//").is_some() || (self.at == 0 && rest.starts_with("#!")) {
            return self.push(Kind::Comment, rest.find('\n').unwrap_or(rest.len()), "");
        }
        if starts(rest, "/*").is_some() {
            return self.block_comment();
        }
        if let Some(len) = starts(rest, "#{") {
            self.braces.push(false);
            return self.push(Kind::Open, len, "#{");
        }
        match ascii_twin(c) {
            '#' if rest.trim_start_matches('#').starts_with('"') => self.raw_string(),
            quote @ ('"' | '\'') => self.quoted(c, quote),
            '`' => self.template(c.len_utf8(), "`", c != '`'),
            '「' if self.corner_bracket_is_square() => self.push(Kind::Open, c.len_utf8(), "["),
            '「' | '『' => self.quoted(c, '"'),
            '」' => self.push(Kind::Close, c.len_utf8(), "]"),
            '0'..='9' => self.number(),
            twin if twin == '_' || unicode_ident::is_xid_start(twin) => self.name(),
            twin @ ('(' | '[' | '{' | ')' | ']' | '}') => self.bracket(c, twin),
            twin => self.symbol(c, twin),
        }
    }

    fn push(&mut self, kind: Kind, len: usize, code: impl Into<Cow<'a, str>>) {
        let span = self.at..self.at + len;
        self.at = span.end;
        self.tokens.push(Token { kind, span, code: code.into(), cut_off: false });
    }

    /// Like `push`, for a token that ends after `len` bytes if it ends at all.
    fn push_until(&mut self, kind: Kind, len: Result<usize, usize>, code: impl Into<Cow<'a, str>>) {
        self.push(kind, len.unwrap_or_else(|len| len), code);
        if let Some(token) = self.tokens.last_mut() {
            token.cut_off = len.is_err();
        }
    }

    fn block_comment(&mut self) {
        let rest = self.rest();
        let (mut len, mut depth) = (0, 0);
        while let Some(c) = rest[len..].chars().next() {
            let step = |mark, change| starts(&rest[len..], mark).map(|len| (len, change));
            let (step, change) = step("/*", 1).or(step("*/", -1)).unwrap_or((c.len_utf8(), 0));
            (len, depth) = (len + step, depth + change);
            if depth == 0 {
                return self.push(Kind::Comment, len, "");
            }
        }
        self.push_until(Kind::Comment, Err(len), "");
    }

    fn raw_string(&mut self) {
        let rest = self.rest();
        let hashes = rest.len() - rest.trim_start_matches('#').len();
        let end = rest[hashes + 1..].find(&format!("\"{}", &rest[..hashes]));
        let len = end.map(|end| end + 2 * (hashes + 1)).ok_or(rest.len());
        self.push_until(Kind::Text, len, &rest[..len.unwrap_or(rest.len())]);
    }

    /// A string ends at a quote of the style that opened it, or failing that at one of any style.
    fn quoted(&mut self, opening: char, quote: char) {
        let body = &self.rest()[opening.len_utf8()..];
        let same_style = |c: char| match ascii_twin(opening) {
            '「' => ascii_twin(c) == '」',
            '『' => c == '』',
            _ => ascii_twin(c) == quote && (c == quote) == (opening == quote),
        };
        let end =
            string_end(body, same_style).or_else(|_| string_end(body, |c| ascii_twin(c) == quote));
        let (content, closing) = end.unwrap_or_else(|content| (content, 0));

        let mut code = String::from(quote);
        let mut escaped = false;
        for c in body[..content].chars() {
            if c == quote && !escaped {
                code.push('\\');
            }
            escaped = c == '\\' && !escaped;
            code.push(c);
        }
        code.push(if end.is_ok() { quote } else { '\n' });
        let len = opening.len_utf8() + content + closing;
        self.push_until(Kind::Text, if end.is_ok() { Ok(len) } else { Err(len) }, code);
    }

    /// The text of a template, from `skip` bytes on, up to its end or its next `${`.
    fn template(&mut self, skip: usize, opening: &str, full_width: bool) {
        let body = &self.rest()[skip..];
        let mut chars = body.char_indices();
        while let Some((at, c)) = chars.next() {
            let rest = &body[at..];
            let hole =
                if full_width { starts(rest, "${") } else { rest.starts_with("${").then_some(2) };
            if rest.starts_with("``") || rest.starts_with("\\$") {
                chars.next();
            } else if c == '`' || (full_width && c == '｀') {
                let code = format!("{opening}{}`", &body[..at]);
                return self.push(Kind::Text, skip + at + c.len_utf8(), code);
            } else if let Some(len) = hole {
                self.push(Kind::Text, skip + at, format!("{opening}{}", &body[..at]));
                self.braces.push(true);
                return self.push(Kind::Open, len, "${");
            }
        }
        self.push_until(Kind::Text, Err(skip + body.len()), format!("{opening}{body}"));
    }

    /// The `[` key types `「` in Japanese mode, where it is also the usual quotation mark.
    fn corner_bracket_is_square(&self) -> bool {
        let follows_value = self.tokens.last().is_some_and(Token::ends_value);
        let inside = self.rest().chars().skip(1).map(ascii_twin).take_while(|&c| c != '」');
        follows_value || inside.take(200).all(|c| c.is_ascii_digit() || " ,-()「".contains(c))
    }

    fn number(&mut self) {
        let rest = self.rest();
        let mut len = word_len(rest);
        for joint in [".", "-", "+"] {
            let in_exponent = rest[..len].ends_with(['e', 'E']) && starts(rest, "0x").is_none();
            if let Some(joint_len) = starts(&rest[len..], joint)
                && (joint == "." || in_exponent)
                && rest[len + joint_len..].starts_with(|c| ascii_twin(c).is_ascii_digit())
            {
                len += joint_len + word_len(&rest[len + joint_len..]);
            }
        }
        self.push(Kind::Number, len, respell(&rest[..len], ascii_twin));
    }

    fn name(&mut self) {
        let len = word_len(self.rest());
        let narrow = |c| if is_long_vowel(c) { c } else { ascii_twin(c) };
        let name = respell(&self.rest()[..len], narrow);
        self.push(if is_keyword(&name) { Kind::Keyword } else { Kind::Name }, len, name);
    }

    fn bracket(&mut self, c: char, twin: char) {
        let kind = if "([{".contains(twin) { Kind::Open } else { Kind::Close };
        self.push(kind, c.len_utf8(), respell(&self.rest()[..c.len_utf8()], ascii_twin));
        if twin == '{' {
            self.braces.push(false);
        } else if twin == '}' && self.braces.pop() == Some(true) {
            self.template(0, "", c != twin);
        }
    }

    fn symbol(&mut self, c: char, twin: char) {
        let rest = self.rest();
        let mut operators = OPERATORS.iter().filter(|op| op.starts_with(twin));
        if let Some((len, code)) = operators.find_map(|&op| Some((starts(rest, op)?, op))) {
            return self.push(Kind::Symbol, len, code);
        }
        let code = match twin {
            '×' => "*".into(),
            '÷' => "/".into(),
            '≠' => "!=".into(),
            '≦' | '≤' => "<=".into(),
            '≧' | '≥' => ">=".into(),
            _ => respell(&rest[..c.len_utf8()], ascii_twin),
        };
        self.push(Kind::Symbol, c.len_utf8(), code);
    }
}

/// The length of the start of `text`, if it spells `ascii` at either width.
fn starts(text: &str, ascii: &str) -> Option<usize> {
    let mut chars = text.chars();
    let matches = ascii.chars().all(|expected| chars.next().map(ascii_twin) == Some(expected));
    matches.then(|| text.len() - chars.as_str().len())
}

/// The lengths of a string's content and of its closing quote, or of all that is left of the line.
fn string_end(body: &str, closes: impl Fn(char) -> bool) -> Result<(usize, usize), usize> {
    let mut chars = body.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '\n' => return Err(at),
            _ if closes(c) => return Ok((at, c.len_utf8())),
            _ => {}
        }
    }
    Err(body.len())
}

fn is_long_vowel(c: char) -> bool {
    matches!(c, 'ー' | 'ｰ')
}

/// `ー` is a letter after kana, as in `ルール`, and a minus sign anywhere else.
fn word_len(text: &str) -> usize {
    let mut after_kana = false;
    let mut continues = |c: char| {
        let is_letter = if is_long_vowel(c) {
            after_kana
        } else {
            is_invisible(c)
                || (unicode_ident::is_xid_continue(ascii_twin(c)) && !"・･·".contains(c))
        };
        after_kana = matches!(c, 'ぁ'..='ヺ' | 'ｦ'..='ﾟ');
        is_letter
    };
    text.find(|c| !continues(c)).unwrap_or(text.len())
}

fn respell(typed: &str, spelling: impl Fn(char) -> char) -> Cow<'_, str> {
    if typed.is_ascii() {
        typed.into()
    } else {
        typed.chars().filter(|&c| !is_invisible(c)).map(spelling).collect()
    }
}

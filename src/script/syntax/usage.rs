//! The names that code gives, uses and changes, which tell what a result rests on.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Kind, Token, code_tokens, free_names, statements, tidy};

const ASSIGNMENTS: [&str; 12] =
    ["=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "**=", "<<=", ">>="];
/// The methods that change what they are called on.
const CHANGING: [&str; 30] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "set_bit",
    "set_bits",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "trim",
    "truncate",
];

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NameUsage {
    /// The variables, constants, functions and modules that it leaves for later cells.
    pub(crate) declares: BTreeSet<String>,
    /// Those of them that are functions, which look other names up only when they are called.
    functions: BTreeSet<String>,
    /// What it takes from earlier cells, or from the built-ins.
    pub(crate) reads: BTreeSet<String>,
    /// The variables that it assigns to or changes in place, its own too.
    pub(crate) changes: BTreeSet<String>,
}

pub(crate) fn usage(code: &str) -> NameUsage {
    let code = tidy(code);
    let tokens = code_tokens(&code);
    let mut usage = NameUsage::default();
    for statement in statements(&tokens) {
        usage.add(&tokens[statement]);
    }
    usage
}

impl NameUsage {
    fn add(&mut self, statement: &[Token<'_>]) {
        let (mut declared, free) = (Vec::new(), free_names(statement));
        // The token that began the list of new names that is being read.
        let mut binder: Option<usize> = None;
        for (index, token) in statement.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| &statement[index]);
            if token.kind != Kind::Name {
                let opens_closure =
                    token.is("|") && binder.is_none() && !before.is_some_and(Token::ends_value);
                if opens_closure || token.is_any(&["let", "const", "fn", "for", "as", "catch"]) {
                    binder = Some(index);
                } else if !token.is_any(&["(", ",", ")"]) {
                    binder = None;
                }
                continue;
            }
            let (name, rest) = (token.code.to_string(), &statement[index + 1..]);
            match binder {
                Some(at) if is_top_level(statement, at, index) => declared.push(name),
                Some(_) => {}
                None if free.binary_search(&index).is_err() || is_field(before, rest) => {}
                None => {
                    let is_first_argument = index >= 2
                        && statement[index - 1].is("(")
                        && statement[index - 2].is_any(&CHANGING)
                        && !(index >= 3 && statement[index - 3].is("."));
                    if is_first_argument || is_changed(rest) {
                        self.changes.insert(name.clone());
                    }
                    if !self.declares.contains(&name) {
                        self.reads.insert(name);
                    }
                }
            }
        }
        // A function that calls itself takes nothing from an earlier one of its name.
        if statement.iter().take(2).any(|token| token.is("fn")) {
            self.reads.retain(|name| !declared.contains(name));
            self.functions.extend(declared.iter().cloned());
        }
        self.declares.extend(declared);
    }
}

/// Whether the name at `index`, in the list that the token at `binder` began, outlives its statement.
fn is_top_level(statement: &[Token<'_>], binder: usize, index: usize) -> bool {
    let is_first = binder == usize::from(statement[0].is_any(&["export", "private"]));
    match &*statement[binder].code {
        "let" | "const" => is_first,
        "fn" => index == binder + 1,
        "as" => statement[0].is("import"),
        _ => false,
    }
}

fn is_field(before: Option<&Token<'_>>, rest: &[Token<'_>]) -> bool {
    let is_next = |code| rest.first().is_some_and(|next| next.is(code));
    is_next(":")
        || before.is_some_and(|before| before.is("::") || (before.is(".") && !is_next("(")))
}

/// Whether these tokens, which follow a name, change it or a part of it.
fn is_changed(rest: &[Token<'_>]) -> bool {
    let mut depth = 0_usize;
    for (index, token) in rest.iter().enumerate() {
        let follows_dot = index > 0 && rest[index - 1].is_any(&[".", "?."]);
        match token.kind {
            Kind::Open if depth > 0 || token.is("[") => depth += 1,
            Kind::Close if depth > 0 => depth -= 1,
            _ if depth > 0 || token.is_any(&[".", "?."]) => {}
            Kind::Name if follows_dot && !token.is_any(&CHANGING) => {}
            _ => return follows_dot || token.is_any(&ASSIGNMENTS),
        }
    }
    false
}

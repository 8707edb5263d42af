//! Gives the names that an imported file defines a mark of their own: `strategy` becomes `strategy·2`.
//!
//! Rhai looks a name up among the definitions of whoever is calling. With the mark, a module's
//! function means the same wherever it is called back, and hides none of its importer's.
//!
//! In `x.score()`, only the value of `x` says whether a map's own `score` is meant. So the name becomes
//! `score·2·`, which nothing defines, and the engine's last resort for a call decides.

use std::collections::HashSet;

use super::{Kind, Token, code_tokens, statements};

const SIGN: char = '·';

/// The names that one module marks.
#[derive(Default)]
pub(crate) struct Marks {
    number: usize,
    /// Its functions, constants and the names of its imports.
    defined: HashSet<String>,
    functions: HashSet<String>,
}

impl Marks {
    pub(crate) fn new<'a>(number: usize, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut marks = Self { number, ..Self::default() };
        for tokens in cells.map(code_tokens) {
            for statement in statements(&tokens) {
                marks.add_definition(&tokens[statement]);
            }
        }
        marks
    }

    fn add_definition(&mut self, statement: &[Token<'_>]) {
        let name = match statement {
            [first, rest @ ..] if first.is_any(&["private", "export"]) => {
                return self.add_definition(&rest[..rest.len().min(3)]);
            }
            [first, name, bracket, ..] if first.is("fn") && bracket.is("(") => {
                self.functions.insert(name.code.to_string());
                Some(name)
            }
            [first, name, ..] if first.is("const") => Some(name),
            [first, rest @ ..] if first.is("import") => {
                rest.iter().skip_while(|token| !token.is("as")).nth(1)
            }
            _ => None,
        };
        self.defined.extend(name.map(|name| name.code.to_string()));
    }

    /// A variable of the same name is marked too, so it still hides the definition.
    pub(crate) fn apply(&self, tokens: &mut [Token<'_>]) {
        for index in 0..tokens.len() {
            let is = |offset, codes: &[&str]| {
                tokens.get(index.wrapping_add_signed(offset)).is_some_and(|t| t.is_any(codes))
            };
            let (token, number) = (&tokens[index], self.number);
            let name = token.code.trim_matches('"');
            let marked = || format!("{name}{SIGN}{number}");
            let is_function = self.functions.contains(name);
            let code = match token.kind {
                Kind::Text if is(1, &[")", ","]) => {
                    let is_a_name = (is(-2, &["Fn", "is_def_fn"]) && is_function)
                        || (is(-2, &["is_def_var"]) && self.defined.contains(name));
                    is_a_name.then(|| format!("\"{}\"", marked()))
                }
                Kind::Name if is(-1, &["."]) && is(-3, &["fn"]) => is_function.then(marked),
                Kind::Name if is(-1, &[".", "?."]) => {
                    (is_function && is(1, &["("])).then(|| format!("{}{SIGN}", marked()))
                }
                Kind::Name if is(1, &[":"]) || (is(-1, &["::"]) && !is(-2, &["global"])) => None,
                Kind::Name => self.defined.contains(name).then(marked),
                _ => None,
            };
            if let Some(code) = code {
                tokens[index].code = code.into();
            }
        }
    }
}

/// The function `score·2` of a module, if `name` is the `score·2·` that the module writes after a dot.
pub(crate) fn function_after_dot(name: &str) -> Option<&str> {
    name.strip_suffix(SIGN).filter(|function| function.contains(SIGN))
}

/// Whether a script cannot have typed this name of a function: it is a closure's, or has a mark.
pub(crate) fn is_made_up(name: &str) -> bool {
    name.contains(['$', SIGN])
}

/// A name as it was typed.
pub(crate) fn unmarked(name: &str) -> &str {
    match name.split_once(SIGN) {
        Some((typed, number)) if !number.is_empty() => typed,
        _ => name,
    }
}

/// A path such as `base·2::step` as it was typed.
pub(crate) fn unmarked_path(path: &str) -> String {
    path.split("::").map(unmarked).collect::<Vec<_>>().join("::")
}

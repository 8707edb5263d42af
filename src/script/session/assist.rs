//! What a session offers while the student types: completion, help, and whether input is complete.

use std::collections::BTreeSet;

use super::Session;
use super::compile::{Part, compile};
use crate::script::builtins::{self, Overview, Usage};
use crate::script::sandbox::format;
use crate::script::sandbox::source::Cell;
use crate::script::syntax::{self, Balance, Kind, Token};
use crate::view::phrases::joined;
use crate::view::{Entry, Show, Table, Tone, View, text};

/// Whether input is ready to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completeness {
    /// It parses.
    Complete,
    /// More lines may finish it.
    Incomplete,
    /// It has a mistake that no further line would mend. Running it explains the mistake.
    Invalid,
}

/// The names that could stand at the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The byte offset where the text to replace begins. It ends at the cursor.
    pub start: usize,
    /// In alphabetical order.
    pub candidates: Vec<String>,
}

impl Session {
    /// Whether `code` can run as it is, or more should be read first.
    #[must_use]
    pub fn is_complete(&self, code: &str) -> Completeness {
        let cell = Cell::new(code);
        match syntax::balance(&syntax::code_tokens(&cell.code)) {
            Balance::Open => return Completeness::Incomplete,
            Balance::Broken => return Completeness::Invalid,
            Balance::Closed => {}
        }
        match compile(&self.namespace(), &cell, Part::Whole) {
            Ok(compiled) => {
                self.runtime.sources.borrow_mut().forget(&compiled.source);
                Completeness::Complete
            }
            Err(error) if error.is_at_end => Completeness::Incomplete,
            Err(_) => Completeness::Invalid,
        }
    }

    /// Why `cell` cannot run at all, if that is so.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn syntax_error(&self, cell: &Cell) -> Option<crate::script::explain::Error> {
        match compile(&self.namespace(), cell, Part::Whole) {
            Ok(compiled) => {
                self.runtime.sources.borrow_mut().forget(&compiled.source);
                None
            }
            Err(error) => Some(crate::script::explain::syntax_error(&error, self.lang())),
        }
    }

    /// Completes the name that ends at the byte offset `cursor`. Where no name begins like that, an
    /// everyday word such as `必勝型` gives the built-ins that it stands for.
    #[must_use]
    pub fn complete(&self, code: &str, cursor: usize) -> Completion {
        let before = code.get(..cursor).unwrap_or(code);
        let mut tokens = syntax::lex(before);
        let word = tokens.pop_if(|last| last.span.end == before.len() && !is_punctuation(last));
        let start = word.as_ref().map_or(before.len(), |word| word.span.start);
        let prefix = match &word {
            Some(word) if matches!(word.kind, Kind::Name | Kind::Keyword) => &*word.code,
            Some(_) => return Completion { start: before.len(), candidates: Vec::new() },
            None => "",
        };
        let namespace = self.namespace();
        let names = match &tokens[..] {
            [.., module, colons] if colons.is("::") => namespace.names_in_module(&module.code),
            [.., dot] if dot.is_any(&[".", "?."]) => namespace.method_names(),
            _ => namespace.names().into_iter().chain(syntax::KEYWORDS.map(String::from)).collect(),
        };
        let mut matching: BTreeSet<String> =
            names.iter().filter(|name| name.starts_with(prefix)).cloned().collect();
        if matching.is_empty() {
            let meant = builtins::words::with_word_starting(prefix).map(|builtin| builtin.name);
            matching.extend(meant.filter(|name| names.contains(*name)).map(String::from));
        }
        Completion { start, candidates: matching.into_iter().collect() }
    }

    /// Help on a built-in, by its name or in everyday words, or on the student's own variable or
    /// function. An empty name gives the list of built-ins.
    #[must_use]
    pub fn help(&self, name: &str) -> Option<View> {
        let tokens = syntax::code_tokens(name);
        let mut words = tokens.iter().filter(|token| !is_punctuation(token));
        let Some(first) = words.next() else {
            return Some(Overview.view(self.lang()));
        };
        let by_name = || self.help_on_name(first.code.trim_matches('"'));
        let by_words = || builtins::help_on(name, self.lang());
        let is_phrase = words.next().is_some() && !tokens.iter().any(is_punctuation);
        if is_phrase { by_words().or_else(by_name) } else { by_name().or_else(by_words) }
    }

    fn help_on_name(&self, name: &str) -> Option<View> {
        let own = match self.scope.get(name) {
            Some(value) => vec![format!("{name} = {}", self.brief(value))],
            None => {
                self.namespace().signatures(name).iter().map(|form| format!("fn {form}")).collect()
            }
        };
        let builtin = builtins::find(name).map(|builtin| builtin.view(self.lang()));
        match builtin {
            _ if own.is_empty() => builtin,
            Some(view) => Some(view.blank_line().verbatim(Tone::Strong, own.join("\n"))),
            None => Some(View::new().verbatim(Tone::Strong, own.join("\n"))),
        }
    }

    /// Help on the name at the byte offset `cursor`, or else on the call around it.
    #[must_use]
    pub fn help_at(&self, code: &str, cursor: usize) -> Option<View> {
        let tokens = syntax::code_tokens(code);
        let touches = |token: &&Token<'_>| (token.span.start..=token.span.end).contains(&cursor);
        let name = tokens.iter().filter(touches).find(|token| token.kind == Kind::Name);
        name.and_then(|name| self.help_on_name(&name.code)).or_else(|| {
            let before = tokens.partition_point(|token| token.span.end <= cursor);
            self.help_on_name(&open_call(&tokens[..before])?.code)
        })
    }

    /// The ways to write the call that is still open at the end of `code`.
    pub(crate) fn signature_hint(&self, code: &str) -> Option<String> {
        let tokens = syntax::code_tokens(code);
        let name = &open_call(&tokens)?.code;
        let own = self.namespace().signatures(name);
        if own.is_empty() {
            let builtin =
                builtins::find(name).filter(|builtin| builtin.usage != Usage::Property)?;
            return Some(joined(builtin.forms, "  "));
        }
        Some(own.join("  "))
    }

    /// The student's variables, constants and functions, with a glimpse of each.
    #[must_use]
    pub fn variables(&self) -> View {
        let lang = self.lang();
        let mut table = Table::with_headers(lang, &[text!("Name", "名前"), text!("Value", "中身")]);
        for (name, is_constant, value) in self.scope.iter_raw() {
            let name = format!("{} {name}", if is_constant { "const" } else { "let" });
            table.rows.insert(0, vec![Entry::Text(name), Entry::Text(self.brief(value))]);
        }
        let namespace = self.namespace();
        let functions =
            namespace.own_functions().into_iter().flat_map(|name| namespace.signatures(&name));
        table.rows.extend(functions.map(|form| vec![Entry::Text(format!("fn {form}"))]));
        if table.rows.is_empty() {
            let none = text!(
                "There are no variables yet. Make one like this: let p = (3,5,7);",
                "変数はまだありません。let p = (3,5,7); のようにして作れます。"
            );
            return View::new().paragraph(Tone::Plain, none.get(lang));
        }
        View::new().table(table)
    }

    fn brief(&self, value: &rhai::Dynamic) -> String {
        self.runtime.guard.start_cell();
        format::brief(value, &self.runtime)
    }
}

fn is_punctuation(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Symbol | Kind::Open | Kind::Close)
}

/// The name before the innermost `(` that has one and is not closed yet.
fn open_call<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let open = syntax::open_brackets(tokens).into_iter().rev();
    open.take_while(|&index| !tokens[index].is("{")).find_map(|index| match &tokens[..=index] {
        [.., keyword, _, _] if keyword.is("fn") => None,
        [.., name, bracket] if name.kind == Kind::Name && bracket.is("(") => Some(name),
        _ => None,
    })
}

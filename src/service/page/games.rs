//! The games that a notebook's code makes, found without running it.
//!
//! A game is played in a session of its own, from just the statements that it rests on. So it needs
//! no cell to have run, and a later cell that uses the same name does not disturb it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::names::{self, Usage};
use crate::script::syntax::{self, Kind, Token};
use crate::script::{Cell, Error, Host, Options, Session};

/// The built-ins that give rules.
const MAKERS: [&str; 9] = [
    "game",
    "heap_game",
    "misere",
    "moore",
    "nim",
    "octal",
    "subtraction",
    "take_at_most",
    "wythoff",
];

/// For each cell, code for each game that it makes: a name that it gives, or its last value.
pub(super) fn in_cells(cells: &[String]) -> Vec<Vec<String>> {
    let mut known = Known { makers: MAKERS.map(String::from).into(), variables: BTreeSet::new() };
    cells.iter().map(|code| known.read(&syntax::tidy(code))).collect()
}

/// The functions that give rules, and the variables that hold them.
struct Known {
    makers: BTreeSet<String>,
    variables: BTreeSet<String>,
}

impl Known {
    fn read(&mut self, code: &str) -> Vec<String> {
        let (tokens, mut games) = (syntax::code_tokens(code), Vec::new());
        for statement in syntax::statements(&tokens) {
            match without_decoration(&tokens[statement.clone()]) {
                [word, name, equals, value @ ..]
                    if word.is_any(&["let", "const"]) && equals.is("=") =>
                {
                    let name = name.code.to_string();
                    games.retain(|game| *game != name);
                    if self.gives_rules(value) {
                        games.push(name.clone());
                        self.variables.insert(name);
                    } else {
                        self.variables.remove(&name);
                    }
                }
                [word, name, rest @ ..]
                    if word.is("fn") && self.gives_rules(last_statement_of_body(rest)) =>
                {
                    self.makers.insert(name.code.to_string());
                }
                value @ [first, ..] if statement.end == tokens.len() && self.gives_rules(value) => {
                    let written = &code[first.span.start..value[value.len() - 1].span.end];
                    games.retain(|game| game != written);
                    games.push(written.to_owned());
                }
                _ => {}
            }
        }
        games
    }

    fn gives_rules(&self, value: &[Token<'_>]) -> bool {
        match value {
            [name] => self.variables.contains(&*name.code),
            [.., colons, name] if colons.is("::") => name.is("RULES"),
            [inner @ .., close] if close.is(")") => match syntax::open_brackets(inner)[..] {
                [open] if open > 0 => {
                    let is_whole_call = open == 1 || inner[open - 2].is(".");
                    is_whole_call && self.makers.contains(&*inner[open - 1].code)
                }
                _ => false,
            },
            _ => false,
        }
    }
}

/// A statement less any `export`, `private` or `return` before it, and the `;` after it.
fn without_decoration<'t, 'c>(statement: &'t [Token<'c>]) -> &'t [Token<'c>] {
    let statement = match statement {
        [first, rest @ ..] if first.is_any(&["export", "private", "return"]) => rest,
        whole => whole,
    };
    match statement {
        [rest @ .., last] if last.is(";") => rest,
        whole => whole,
    }
}

/// `function` is what follows a function's name.
fn last_statement_of_body<'t, 'c>(function: &'t [Token<'c>]) -> &'t [Token<'c>] {
    let opening = function.iter().position(|token| token.kind == Kind::Open && token.is("{"));
    let body = opening.and_then(|at| function.get(at + 1..function.len() - 1)).unwrap_or_default();
    syntax::statements(body).pop().map_or(&[], |last| without_decoration(&body[last]))
}

/// A session that has run all of `cells` that any of the `expressions` rests on.
pub(super) fn session_for(
    expressions: &[&str],
    cells: &[String],
    host: Rc<dyn Host>,
    options: &Options,
) -> Result<Session, Error> {
    let mut session = Session::new(host, options);
    for code in only_what_is_needed(expressions, cells) {
        session.silently(|session| session.run(&Cell::new(&code)))?;
    }
    Ok(session)
}

struct Statement {
    cell: usize,
    span: Range<usize>,
    usage: Usage,
}

/// The cells with every other statement blanked out, so that an error keeps its line.
fn only_what_is_needed(expressions: &[&str], cells: &[String]) -> Vec<String> {
    let mut cells: Vec<String> = cells.iter().map(|code| syntax::tidy(code)).collect();
    let mut spare = Vec::new();
    for (cell, code) in cells.iter().enumerate() {
        let tokens = syntax::code_tokens(code);
        for statement in syntax::statements(&tokens) {
            let span = tokens[statement.start].span.start..tokens[statement.end - 1].span.end;
            // What an import brings, and what a seed decides, cannot be told from names.
            if !tokens[statement.start].is_any(&["import", "seed"]) {
                spare.push(Statement { cell, usage: names::usage(&code[span.clone()]), span });
            }
        }
    }

    let mut wanted: Vec<String> =
        expressions.iter().flat_map(|code| names::usage(code).reads).collect();
    while let Some(name) = wanted.pop() {
        let gives_it = |Statement { usage, .. }: &mut Statement| {
            usage.declares.contains(&name) || usage.changes.contains(&name)
        };
        wanted.extend(spare.extract_if(.., gives_it).flat_map(|needed| needed.usage.reads));
    }

    for Statement { cell, span, .. } in spare.into_iter().rev() {
        let line_breaks = "\n".repeat(cells[cell][span.clone()].matches('\n').count());
        cells[cell].replace_range(span, &line_breaks);
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::{in_cells, only_what_is_needed};

    #[test]
    fn games_are_found_by_their_names_or_as_a_cells_value() {
        let cells = [
            "let g = game(|p| moves(p), #{name: \"A\"}); let n = grundy(g.position(1));",
            "fn limited(k) { let all = 1; return take_at_most(k); } const H = limited(3).misere();",
            "g.position(3); let g = 4; g",
            "misere(H)",
            "let cut = game(|p| ",
            "import \"r\" as r; let theirs = r::RULES; theirs",
        ];
        let found = in_cells(&cells.map(String::from));
        assert_eq!(
            found,
            [vec!["g"], vec!["H"], vec![], vec!["misere(H)"], vec![], vec!["theirs"]]
        );
    }

    #[test]
    fn only_the_statements_that_a_game_rests_on_are_kept() {
        let cells = [
            "let takes = [1]; takes.push(3);\nloop {\n}\nlet other = 1 / 0;",
            "let g = make(takes); solve(g, 3); fn make(t) { subtraction(t) }",
        ];
        assert_eq!(
            only_what_is_needed(&["g"], &cells.map(String::from)),
            [
                "let takes = [1]; takes.push(3);\n\n\n",
                "let g = make(takes);  fn make(t) { subtraction(t) }"
            ]
        );
    }
}

//! The games that a notebook's code makes, found without running it.
//!
//! A game is played in a session of its own, from just the statements that it rests on. So it needs
//! no cell to have run, and a later cell that uses the same name does not disturb it.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::lab::MAKERS;
use crate::script::syntax::{self, Kind, Token};
use crate::script::{Cell, Error, Host, Options, Session};

/// For each cell, code for each game that it makes: a name that it gives, its last value, or rules that
/// it writes out inside `solve`.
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
            let plain = without_decoration(&tokens[statement.clone()]);
            let solved =
                solved_in(plain).filter(|rules| rules.len() > 1 && self.gives_rules(rules));
            if let Some([first, .., last]) = solved {
                games.push(code[first.span.start..last.span.end].to_owned());
            }
            match plain {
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

/// The first argument of the `solve` that a statement is, or gives a name to.
fn solved_in<'t, 'c>(statement: &'t [Token<'c>]) -> Option<&'t [Token<'c>]> {
    let value = match statement {
        [word, _, equals, value @ ..] if word.is_any(&["let", "const"]) && equals.is("=") => value,
        value => value,
    };
    let [name, open, rest @ ..] = value else { return None };
    if !name.is("solve") || !open.is("(") {
        return None;
    }
    let ends_it =
        |&at: &usize| rest[at].is_any(&[",", ")"]) && syntax::open_brackets(&rest[..at]).is_empty();
    (0..rest.len()).find(ends_it).map(|end| &rest[..end])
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
    for code in syntax::only_what_is_needed(expressions, cells) {
        session.silently(|session| session.run(&Cell::new(&code)))?;
    }
    Ok(session)
}

#[cfg(test)]
mod tests {
    use super::in_cells;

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
    fn rules_that_are_written_inside_solve_are_found() {
        let cells = [
            "solve(heap_game(|n| [n - 1, n / 2]), 1)",
            "let v = solve(wythoff()); v",
            "let g = nim();",
            "solve(g, 2)",
            "solve(",
        ];
        let inline = "heap_game(|n| [n - 1, n / 2])";
        assert_eq!(
            in_cells(&cells.map(String::from)),
            [vec![inline], vec!["wythoff()"], vec!["g"], vec![], vec![]]
        );
    }
}

//! The statements of a notebook that an expression rests on. A game under a cell has a session of its
//! own, which is made from just these.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{NameUsage, Syntax, code_tokens, parse, statements, tidy, usage};

/// The built-ins that use up random numbers, and so change what later ones give.
const DRAWING: [&str; 5] = ["pick", "play", "random", "random_move", "tournament"];

type Names = BTreeSet<String>;

struct Statement {
    cell: usize,
    span: Range<usize>,
    usage: NameUsage,
    has_function: bool,
    has_this: bool,
    is_needed: bool,
}

/// The cells with every other statement blanked out, so that an error keeps its line.
pub(crate) fn only_what_is_needed(expressions: &[&str], cells: &[String]) -> Vec<String> {
    let mut cells: Vec<String> = cells.iter().map(|code| tidy(code)).collect();
    let mut all: Vec<Statement> =
        cells.iter().enumerate().flat_map(|(cell, code)| read(cell, code)).collect();
    let wanted = expressions.iter().flat_map(|code| usage(code).reads).collect();
    mark_needed(&mut all, wanted);
    for Statement { cell, span, .. } in all.into_iter().rev().filter(|one| !one.is_needed) {
        let line_breaks = "\n".repeat(cells[cell][span.clone()].matches('\n').count());
        cells[cell].replace_range(span, &line_breaks);
    }
    cells
}

fn read(cell: usize, code: &str) -> Vec<Statement> {
    let tokens = code_tokens(code);
    let statement = |range: Range<usize>| {
        let tokens = &tokens[range];
        let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
        let tree = parse(tokens);
        let has = |kind: fn(&Syntax) -> bool| tree.ids().any(|id| kind(&tree[id].syntax));
        Statement {
            cell,
            usage: usage(&code[span.clone()]),
            span,
            has_function: has(|syntax| {
                matches!(syntax, Syntax::Function { .. } | Syntax::Closure { .. })
            }),
            has_this: has(|syntax| matches!(syntax, Syntax::This)),
            // What an import brings, what a seed decides and what is remembered cannot be told from names.
            is_needed: tokens[0].is_any(&["import", "seed", "remember"]),
        }
    };
    statements(&tokens).into_iter().map(statement).collect()
}

/// Marks whatever gives or may change a name that is `wanted`, and all that those rest on in turn.
/// Any use of a name that changes one counts too, as that of `add` does after `let add = |k| t.push(k)`.
fn mark_needed(all: &mut [Statement], mut wanted: Names) {
    let mut changers = Names::new();
    let methods: Names =
        all.iter().filter(|one| one.has_this).flat_map(|one| one.usage.declares.clone()).collect();
    loop {
        let known = wanted.len() + changers.len();
        for statement in all.iter_mut().rev() {
            let NameUsage { declares, reads, changes, .. } = &statement.usage;
            let (changes_it, uses_a_changer) =
                (!changes.is_disjoint(&wanted), !reads.is_disjoint(&changers));
            let may_be_its_method =
                (statement.has_this || !reads.is_disjoint(&methods)) && !reads.is_disjoint(&wanted);
            statement.is_needed |=
                !declares.is_disjoint(&wanted) || changes_it || uses_a_changer || may_be_its_method;
            if statement.is_needed {
                wanted.extend(reads.iter().cloned());
            }
            if uses_a_changer || (changes_it && statement.has_function) {
                // The function is now in what it declares, or else in something that it changes.
                changers.extend(if declares.is_empty() { changes } else { declares }.clone());
            }
        }
        if DRAWING.iter().any(|&name| wanted.contains(name)) {
            changers.extend(DRAWING.map(String::from));
        }
        if wanted.len() + changers.len() == known {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::only_what_is_needed;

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

    #[test]
    fn a_change_is_followed_through_closures_methods_and_chance() {
        for (code, spare) in [
            ("let t = [1]; for k in 2..4 { t.push(k); } print(t);", "print(t);"),
            ("let t = [1]; let add = |k| t.push(k); let more = add; more(2); t.len();", "t.len();"),
            ("fn grow() { this.push(2); } let t = [1]; t.grow(); t.len();", "t.len();"),
            ("let t = [1]; fn add() { t.push(2); } add!(); t.len();", "t.len();"),
            ("let t = [1]; t.map(|| this += 1); t.map(|k| k);", "t.map(|k| k);"),
            ("seed(1); fn die() { random(1, 6) } die(); let t = [die()]; 1 / 0;", "1 / 0;"),
            ("let k = 2; let t = [1].map(|k| k) + [k]; k / 0;", "k / 0;"),
            ("let k = 2; let t = []; for k in 1..=k { t?.push(k); } k / 0;", "k / 0;"),
            ("seed(1); let t = [1]; random(1, 6);", "random(1, 6);"),
        ] {
            let needed = only_what_is_needed(&["t"], &[code.to_owned()]);
            assert_eq!(needed, [code.replace(spare, "")]);
        }
    }
}

//! The statements of a notebook that an expression rests on.

use std::ops::Range;

use super::{NameUsage, code_tokens, statements, tidy, usage};

struct Statement {
    cell: usize,
    span: Range<usize>,
    usage: NameUsage,
}

/// The cells with every other statement blanked out, so that an error keeps its line.
pub(crate) fn only_what_is_needed(expressions: &[&str], cells: &[String]) -> Vec<String> {
    let mut cells: Vec<String> = cells.iter().map(|code| tidy(code)).collect();
    let mut spare = Vec::new();
    for (cell, code) in cells.iter().enumerate() {
        let tokens = code_tokens(code);
        for statement in statements(&tokens) {
            let span = tokens[statement.start].span.start..tokens[statement.end - 1].span.end;
            // What an import brings, and what a seed decides, cannot be told from names.
            if !tokens[statement.start].is_any(&["import", "seed"]) {
                spare.push(Statement { cell, usage: usage(&code[span.clone()]), span });
            }
        }
    }

    let mut wanted: Vec<String> = expressions.iter().flat_map(|code| usage(code).reads).collect();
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
}

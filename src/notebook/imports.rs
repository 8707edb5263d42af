//! The files that a cell names after `import`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Notebook, Part};
use crate::script::syntax::{Kind, code_tokens};
use crate::view::phrases::{excerpt, joined};
use crate::view::{Text, text};

/// Each name that is written out as text, and where that text stands with its quotes.
pub(crate) fn find(code: &str) -> Vec<(String, Range<usize>)> {
    let mut found = Vec::new();
    for pair in code_tokens(code).windows(2) {
        let text = &pair[1];
        if pair[0].is("import") && text.kind == Kind::Text {
            // Rhai's usual escapes are JSON's.
            let in_backticks = || Some(text.code.strip_prefix('`')?.strip_suffix('`')?.to_owned());
            let name = serde_json::from_str(&text.code).ok().or_else(in_backticks);
            found.extend(name.map(|name| (name, text.span.clone())));
        }
    }
    found
}

/// The code with each of those names replaced by what `new_name` gives for it.
pub(crate) fn rename(code: &str, mut new_name: impl FnMut(&str) -> String) -> String {
    let mut renamed = code.to_owned();
    for (name, span) in find(code).into_iter().rev() {
        let new = new_name(&name);
        if new != name {
            renamed.replace_range(span, &serde_json::Value::from(new).to_string());
        }
    }
    renamed
}

/// Names what a notebook imports, which a file of it does not hold.
pub(crate) fn left_out(notebook: &Notebook) -> Option<Text> {
    let cells = notebook.parts.iter().filter_map(Part::runnable);
    let names: BTreeSet<String> =
        cells.flat_map(|cell| find(&cell.code)).map(|(name, _)| excerpt(&name)).collect();
    let list = joined(&names, ", ");
    (!names.is_empty()).then(|| {
        text!(
            "The file leaves out what it imports: {list}. Whoever runs it needs that too, as a script beside it.",
            "読みこんでいる {list} は、このファイルに入りません。実行する人には、そのスクリプトもいっしょに渡してください。"
        )
    })
}

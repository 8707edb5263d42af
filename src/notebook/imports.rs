//! The files that a cell names after `import`.

use std::ops::Range;

use crate::script::syntax::{Kind, code_tokens};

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

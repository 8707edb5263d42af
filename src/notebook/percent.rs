//! Scripts in the percent format: `// %%` begins a cell, and `// %% [markdown]` begins prose.

use super::{Notebook, Part};
use crate::game::parse::ascii_twin;
use crate::script::Cell;
use crate::script::syntax::tidy;

pub(crate) const CODE_MARKER: &str = "// %%";

enum Marker {
    Code,
    Prose { lang: Option<String>, is_hint: bool },
}

/// Reads a script. Errors will name `file`, if there is one.
pub(crate) fn parse(text: &str, file: Option<&str>) -> Notebook {
    let text = tidy(text);
    let lines: Vec<&str> = text.split('\n').collect();
    let mut notebook = Notebook::default();
    let (mut start, mut current) = (0, Marker::Code);
    for (index, line) in lines.iter().enumerate() {
        // Code under prose has lost its marker. It is still code.
        let is_stray_code = matches!(current, Marker::Prose { .. }) && prose(line).is_none();
        let next = marker(line).map(|marker| (index + 1, marker));
        if let Some(next) = next.or(is_stray_code.then_some((index, Marker::Code))) {
            notebook.parts.extend(part(current, &lines[start..index], file, start + 1));
            (start, current) = next;
        }
    }
    notebook.parts.extend(part(current, &lines[start..], file, start + 1));
    notebook
}

pub(crate) fn is_marker(line: &str) -> bool {
    marker(line).is_some()
}

fn marker(line: &str) -> Option<Marker> {
    let line: String = line.chars().take(200).map(ascii_twin).collect();
    let options = line.trim_start().strip_prefix("//")?.trim_start().strip_prefix("%%")?;
    if options.starts_with('%') {
        return None;
    }
    if !["[markdown]", "[md]"].iter().any(|kind| options.contains(kind)) {
        return Some(Marker::Code);
    }
    let lang = options.split_whitespace().find_map(|option| option.strip_prefix("lang="));
    Some(Marker::Prose {
        lang: lang.map(|tag| tag.trim_matches(['"', '\'']).to_owned()),
        is_hint: options.split_whitespace().any(|option| option == "hint=true"),
    })
}

/// A line of prose without its comment mark.
fn prose(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let text =
        line.strip_prefix("//").or(line.strip_prefix("／／")).or(line.is_empty().then_some(""))?;
    Some(text.strip_prefix(' ').unwrap_or(text))
}

fn part(marker: Marker, lines: &[&str], file: Option<&str>, first_line: usize) -> Option<Part> {
    let first = lines.iter().position(|line| !line.trim().is_empty())?;
    let last = lines.iter().rposition(|line| !line.trim().is_empty())?;
    let lines = &lines[first..=last];
    Some(match marker {
        Marker::Prose { lang, is_hint } => {
            let text = lines.iter().copied().filter_map(prose).collect::<Vec<_>>().join("\n");
            Part::Prose { lang, text, is_hint }
        }
        Marker::Code => {
            let cell = Cell::new(&lines.join("\n"));
            Part::Code(match file {
                Some(file) => cell.in_file(file, first_line + first),
                None => cell,
            })
        }
    })
}

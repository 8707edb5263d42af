//! Scripts in the percent format: `// %%` begins a cell, and `// %% [markdown]` begins prose.
//!
//! A line of a cell that would be read as a marker is written with a backslash: `// \%%`.

use super::{Notebook, Part};
use crate::game::parse::ascii_twin;
use crate::script::Cell;
use crate::script::syntax::tidy;

pub(crate) const CODE_MARKER: &str = "// %%";

enum Marker {
    /// The start of the file, which is code if it is anything.
    None,
    Code,
    Raw,
    Prose {
        lang: Option<String>,
        is_hint: bool,
    },
}

/// Reads a script. Errors will name `file`, if there is one.
pub(crate) fn parse(text: &str, file: Option<&str>) -> Notebook {
    let text = tidy(text);
    let lines: Vec<&str> = text.split('\n').collect();
    let mut notebook = Notebook::default();
    let (mut start, mut current) = (0, Marker::None);
    for (index, line) in lines.iter().enumerate() {
        // Code under prose has lost its marker. It is still code.
        let is_stray_code =
            matches!(current, Marker::Prose { .. } | Marker::Raw) && prose(line).is_none();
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
    if options.contains("[raw]") {
        return Some(Marker::Raw);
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
    let first = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(lines.len());
    let end = lines.iter().rposition(|line| !line.trim().is_empty()).map_or(first, |last| last + 1);
    let unescaped = |line: &&str| {
        if is_marker_in_disguise(line) { line.replacen('\\', "", 1) } else { (*line).to_owned() }
    };
    let lines: Vec<String> = lines[first..end].iter().map(unescaped).collect();
    let text = || lines.iter().filter_map(|line| prose(line)).collect::<Vec<_>>().join("\n");
    Some(match marker {
        Marker::None if lines.is_empty() => return None,
        Marker::Prose { lang, is_hint } => Part::Prose { lang, text: text(), is_hint },
        Marker::Raw => Part::Raw(text()),
        Marker::None | Marker::Code => {
            let cell = Cell::new(&lines.join("\n"));
            Part::Code(match file {
                Some(file) => cell.in_file(file, first_line + first),
                None => cell,
            })
        }
    })
}

/// Whether the line is a marker, or would be without the backslashes before its `%%`.
fn is_marker_in_disguise(line: &str) -> bool {
    let (start, rest) = line.split_at(line.find(['%', '％']).unwrap_or(0));
    is_marker(&format!("{}{rest}", start.trim_end_matches('\\')))
}

pub(crate) fn write(notebook: &Notebook) -> String {
    let commented = |text: &str| {
        text.lines()
            .map(|line| format!("//{}{line}", if line.is_empty() { "" } else { " " }))
            .collect()
    };
    let mut script = String::new();
    for part in &notebook.parts {
        let (options, lines): (String, Vec<String>) = match part {
            Part::Code(cell) => (String::new(), cell.code.lines().map(String::from).collect()),
            Part::Raw(text) => (" [raw]".to_owned(), commented(text)),
            Part::Prose { lang, text, is_hint } => {
                let lang = lang
                    .as_ref()
                    .map(|tag| format!(" lang=\"{}\"", tag.replace(char::is_whitespace, "-")))
                    .unwrap_or_default();
                (
                    format!(" [markdown]{lang}{}", if *is_hint { " hint=true" } else { "" }),
                    commented(text),
                )
            }
        };
        script.extend([CODE_MARKER, &options, "\n"]);
        for mut line in lines {
            if let Some(percent) = line.find(['%', '％']).filter(|_| is_marker_in_disguise(&line))
            {
                line.insert(percent, '\\');
            }
            script.extend([&*line, "\n"]);
        }
    }
    script
}

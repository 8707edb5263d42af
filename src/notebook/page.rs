//! A notebook as one page of HTML that needs no other file and prints whole.

use std::fmt::Write;

use super::{Body, Notebook, ResultState, Results, Role, Shown, Written};
use crate::view::html::escape;
use crate::view::{Lang, markdown};

const STYLE: &str = include_str!("page.css");

/// `name` is the title if the notebook has neither a title nor a heading. Prose for other languages
/// is left out, and hints and answers are folded away.
pub(crate) fn write(notebook: &Notebook, name: &str, lang: Lang, with_code: bool) -> Written {
    let heading = notebook.heading(lang).map(str::trim);
    let title = notebook.title.as_deref().or(heading).unwrap_or(name);
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n",
        lang.tag(),
        escape(title)
    );
    if heading != Some(title) {
        _ = writeln!(page, "<h1>{}</h1>", escape(title));
    }
    let mut warnings = Vec::new();
    for part in notebook.parts.iter().filter(|part| part.is_for(lang)) {
        match &part.body {
            Body::Prose { role: Role::AboutCode, .. } if !with_code => {}
            Body::Prose { text, role, .. } => {
                let prose = markdown::to_html(text, &|address| part.photo(address));
                warnings.extend(prose.warnings);
                page += &match role.fold(lang) {
                    Some(label) => folded(label, &prose.html),
                    None => prose.html,
                };
            }
            Body::Raw(text) => _ = writeln!(page, "<pre>{}</pre>", escape(text)),
            Body::Code { cell, is_hidden, .. } if with_code && !cell.code.trim().is_empty() => {
                let code = format!("<pre class=\"code\">{}</pre>\n", escape(&cell.code));
                page +=
                    &if *is_hidden { folded(lang.pick("Code", "コード"), &code) } else { code };
            }
            Body::Code { .. } => {}
        }
        if let Some(results) = &part.results {
            write_results(&mut page, &results.for_a_paper(with_code), lang);
        }
    }
    Written { text: page + "</main>\n</body>\n</html>\n", warnings }
}

fn folded(summary: &str, html: &str) -> String {
    format!("<details class=\"folded\"><summary>{summary}</summary>{html}</details>\n")
}

fn write_results(page: &mut String, results: &Results, lang: Lang) {
    if let Some(warning) = results.warning() {
        _ = writeln!(page, "<p class=\"warning\">{}</p>", warning.get(lang));
    }
    let class =
        if results.state == ResultState::OutOfDate { "output out-of-date" } else { "output" };
    for shown in &results.outputs {
        let html = match shown {
            Shown::Print { text } => format!("<pre>{}</pre>", escape(text)),
            // A page with no script cannot unfold a long proof for printing, so it begins unfolded.
            Shown::View(view) | Shown::Value(view) => {
                view.html.replace("<details>", "<details open>")
            }
            Shown::Error(error) => format!("<pre class=\"error\">{}</pre>", escape(&error.text)),
        };
        _ = writeln!(page, "<div class=\"{class}\">{html}</div>");
    }
}

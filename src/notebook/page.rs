//! A notebook as one page of HTML that needs no other file and prints well.

use std::fmt::Write;

use super::{Notebook, Part, Shown};
use crate::view::Lang;
use crate::view::html::{escape, from_markdown};

const STYLE: &str = "
:root { color-scheme: light dark; }
body { font: 16px/1.6 sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em; }
pre { font: 14px/1.45 monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
.code { background: #8881; border: 1px solid #8885; border-radius: 6px; padding: .6em .8em; }
.output { margin: .6em 0 .6em 1em; overflow-x: auto; }
.error { border-left: 4px solid #d9534f; padding-left: .6em; }
svg { max-width: 100%; height: auto; }
details { margin: .5em 0; }
@media print {
  body { font-size: 11pt; margin: 0; max-width: none; }
  .code, svg, tr { break-inside: avoid; }
  h1, h2, h3 { break-after: avoid; }
}
";

/// `name` is the title if the notebook has no heading. Prose for other languages is left out, and
/// hints are folded away.
pub(crate) fn write(
    notebook: &Notebook,
    outputs: &[Option<Vec<Shown>>],
    name: &str,
    lang: Lang,
) -> String {
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<main>\n",
        lang.tag(),
        escape(notebook.title(lang).unwrap_or(name))
    );
    for (index, part) in notebook.parts.iter().enumerate().filter(|(_, part)| part.is_for(lang)) {
        _ = match part {
            Part::Prose { text, is_hint: true, .. } => {
                writeln!(
                    page,
                    "<details><summary>{}</summary>{}</details>",
                    lang.pick("Hint", "ヒント"),
                    from_markdown(text)
                )
            }
            Part::Prose { text, .. } => write!(page, "{}", from_markdown(text)),
            Part::Raw(text) => writeln!(page, "<pre>{}</pre>", escape(text)),
            Part::Code(cell) => writeln!(page, "<pre class=\"code\">{}</pre>", escape(&cell.code)),
        };
        for shown in outputs.get(index).into_iter().flatten().flatten() {
            let html = match shown {
                Shown::Print { text } => format!("<pre>{}</pre>", escape(text)),
                Shown::View(view) | Shown::Value(view) => view.html.clone(),
                Shown::Error(error) => {
                    format!("<pre class=\"error\">{}</pre>", escape(&error.text))
                }
            };
            _ = writeln!(page, "<div class=\"output\">{html}</div>");
        }
    }
    page + "</main>\n</body>\n</html>\n"
}

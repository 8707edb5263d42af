//! A cell's outputs, as a notebook's file and Jupyter's protocol both have them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value, json};

use super::{KERNEL, joined, lines};
use crate::notebook::{Rendered, ResultState, Results, Shown, ShownError, photos};
use crate::view::html::escape;
use crate::view::{Lang, Tone, View};

/// A warning about the results is itself an output, so every viewer shows it, and it goes when the
/// cell is run again.
pub(super) fn write(results: &Results, count: u64, lang: Lang) -> Vec<Value> {
    let warning = results.warning().map(|warning| {
        let view = View::new().paragraph(Tone::Bad, warning.get(lang));
        let metadata = json!({KERNEL: {"state": results.state}});
        json!({"output_type": "display_data", "data": bundle(&(&view).into()), "metadata": metadata})
    });
    warning.into_iter().chain(results.outputs.iter().map(|shown| output(shown, count))).collect()
}

fn output(shown: &Shown, count: u64) -> Value {
    match shown {
        Shown::Print { text } => {
            json!({"output_type": "stream", "name": "stdout", "text": lines(text)})
        }
        Shown::View(view) => {
            json!({"output_type": "display_data", "data": bundle(view), "metadata": {}})
        }
        Shown::Value(view) => {
            json!({"output_type": "execute_result", "data": bundle(view), "metadata": {}, "execution_count": count})
        }
        Shown::Error(error) => {
            let mut output = failure(error);
            output["output_type"] = json!("error");
            output
        }
    }
}

/// A view by MIME type. A viewer shows just one of them, so each must hold all of it.
pub(crate) fn bundle(view: &Rendered) -> Map<String, Value> {
    let mut forms = Map::from_iter([("text/plain".to_owned(), json!(view.text))]);
    if let Some(svg) = &view.svg {
        let html = with_svgs_as_images(&view.html);
        if is_one_picture(&html) {
            forms.insert("image/svg+xml".to_owned(), json!(svg));
        }
        forms.insert("text/html".to_owned(), json!(html));
    } else if !view.plain {
        forms.insert("text/html".to_owned(), json!(view.html));
    }
    forms
}

/// In a notebook that it does not trust, JupyterLab shows no SVG but does show an `img`.
fn with_svgs_as_images(html: &str) -> String {
    const END: &str = "</svg>";
    let piece = |piece: &str| match piece.find("<svg") {
        // The page cleans a stored result as HTML, which has a name for this space that XML lacks.
        Some(at) => [&piece[..at], &svg_image(&piece[at..].replace("&nbsp;", "&#160;"))].concat(),
        None => piece.to_owned(),
    };
    html.split_inclusive(END).map(piece).collect()
}

fn is_one_picture(html: &str) -> bool {
    let mut texts = html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    html.matches("<img").count() == 1 && texts.all(|text| text.trim().is_empty())
}

fn svg_image(svg: &str) -> String {
    let title = svg.split_once("<title>").and_then(|(_, rest)| rest.split_once('<'));
    let description = title.map_or(String::new(), |(title, _)| title.replace('"', "&quot;"));
    format!(
        "<img src=\"data:image/svg+xml;base64,{}\" alt=\"{description}\">",
        STANDARD.encode(svg)
    )
}

/// An error as the protocol and the format both write one.
pub(crate) fn failure(error: &ShownError) -> Value {
    let traceback: Vec<&str> = error.text.lines().collect();
    json!({"ename": error.cause, "evalue": error.message, "traceback": traceback})
}

/// The results in a cell, if it has any. Their HTML is anybody's, and must be cleaned to be shown.
pub(super) fn read(outputs: &Value) -> Option<Results> {
    let mut results = Results { outputs: Vec::new(), state: ResultState::FromFile };
    for output in outputs.as_array().filter(|outputs| !outputs.is_empty())? {
        match output["metadata"][KERNEL]["state"].as_str() {
            Some("out_of_date") => results.state = ResultState::OutOfDate,
            Some(_) => {}
            None => results.outputs.push(shown(output)),
        }
    }
    Some(results)
}

fn shown(output: &Value) -> Shown {
    let text = |key: &str| joined(&output[key]).unwrap_or_default();
    match output["output_type"].as_str() {
        Some("stream") => Shown::Print { text: text("text") },
        Some("error") => {
            let traceback = output["traceback"].as_array().into_iter().flatten();
            let traceback: Vec<&str> = traceback.filter_map(Value::as_str).collect();
            let (cause, message) = (text("ename"), text("evalue"));
            let text = if traceback.is_empty() { message.clone() } else { traceback.join("\n") };
            Shown::Error(ShownError { cause, message, text, ..ShownError::default() })
        }
        Some("execute_result") => Shown::Value(rendered(&output["data"])),
        _ => Shown::View(rendered(&output["data"])),
    }
}

fn rendered(data: &Value) -> Rendered {
    let kinds = || {
        let kinds = data.as_object().into_iter().flat_map(Map::keys);
        format!("[{}]", crate::view::phrases::joined(kinds, ", "))
    };
    let text = joined(&data["text/plain"]).unwrap_or_else(kinds);
    let svg = joined(&data["image/svg+xml"]);
    let photo = || {
        let url = photos::data_url(|kind| data.get(kind))?;
        Some(format!("<img src=\"{url}\" alt=\"{}\">", escape(&text)))
    };
    let rich = joined(&data["text/html"]).or_else(|| svg.as_deref().map(svg_image)).or_else(photo);
    let plain = rich.is_none();
    let html = rich.unwrap_or_else(|| View::new().verbatim(Tone::Plain, &text).to_html());
    Rendered { text, html, svg, plain, csv: None }
}

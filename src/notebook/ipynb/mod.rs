//! Jupyter's notebook format, nbformat 4.

use serde_json::{Map, Value, json};

use super::{Mistake, Notebook, Part, Rendered, Shown};
use crate::script::Cell;
use crate::script::syntax::tidy;
use crate::view::phrases::excerpt;
use crate::view::{Lang, Text, text};

pub(crate) const KERNEL: &str = "miyama";

/// Reads a notebook. A cell's errors will name it as `file[3]`.
pub(crate) fn parse(json: &str, file: &str) -> Result<Notebook, Text> {
    let root: Value =
        serde_json::from_str(json).map_err(|error| match (error.is_eof(), error.line()) {
            (true, _) => text!(
                "The notebook is damaged: it stops before its end.",
                "ノートがこわれています。とちゅうで終わっています。"
            ),
            (false, line) => text!(
                "The notebook is damaged: line {line} is not valid JSON.",
                "ノートがこわれています。{line}行めが、JSON として読めません。"
            ),
        })?;
    if let Some(version) = root["nbformat"].as_u64().filter(|&version| version != 4) {
        return Err(text!(
            "It is in notebook format {version}, and only 4 can be read.",
            "ノートの形式がバージョン{version}です。読めるのはバージョン4だけです。"
        ));
    }
    let metadata = &root["metadata"];
    let names = [
        &metadata["kernelspec"]["name"],
        &metadata["kernelspec"]["language"],
        &metadata["language_info"]["name"],
    ];
    let names: Vec<&str> =
        names.into_iter().filter_map(Value::as_str).filter(|name| !name.is_empty()).collect();
    if let Some(other) = names
        .first()
        .filter(|_| !names.contains(&KERNEL) && !names.contains(&"rhai"))
        .map(|name| excerpt(name))
    {
        return Err(text!(
            "It is a notebook for the kernel {other}. In Jupyter, change its kernel to Miyama and save it.",
            "{other} 用のノートです。Jupyter でカーネルを Miyama に変えて、保存し直してください。"
        ));
    }
    let no_cells = || {
        text!(
            "It is JSON, but not a notebook: it has no list of cells.",
            "JSON ですが、セルの一覧がないので、ノートではありません。"
        )
    };
    let part = |(cell, number): (&Value, usize)| {
        part(cell, &format!("{file}[{number}]")).ok_or_else(|| {
            text!(
                "The notebook is damaged: cell {number} lacks its type or its text.",
                "ノートがこわれています。{number}番めのセルに、種類か本文がありません。"
            )
        })
    };
    Ok(Notebook {
        parts: root["cells"]
            .as_array()
            .ok_or_else(no_cells)?
            .iter()
            .zip(1..)
            .map(part)
            .collect::<Result<_, _>>()?,
    })
}

fn part(cell: &Value, name: &str) -> Option<Part> {
    let text = match &cell["source"] {
        Value::Array(lines) => lines.iter().map(Value::as_str).collect::<Option<String>>()?,
        source => source.as_str()?.to_owned(),
    };
    let ours = &cell["metadata"][KERNEL];
    Some(match cell["cell_type"].as_str()? {
        "code" => Part::Code(Cell::new(&text).in_file(name, 1)),
        "markdown" => Part::Prose {
            lang: ours["lang"].as_str().map(String::from),
            text: tidy(&text),
            is_hint: ours["hint"] == true,
        },
        _ => Part::Raw(tidy(&text)),
    })
}

/// Writes every part, each code cell with its `outputs`. Prose that is not for a reader of `lang` to
/// see at first is folded away.
pub(crate) fn write(notebook: &Notebook, outputs: &[Option<Vec<Shown>>], lang: Lang) -> String {
    let mut count = 0;
    let cell = |(index, part): (usize, &Part)| {
        let mut cell = match part {
            Part::Raw(text) => json!({"cell_type": "raw", "metadata": {}, "source": lines(text)}),
            Part::Prose { lang: tag, text, is_hint } => {
                let mut metadata = json!({});
                tag.iter().for_each(|tag| metadata[KERNEL]["lang"] = json!(tag));
                if *is_hint {
                    metadata[KERNEL]["hint"] = json!(true);
                }
                if !part.is_shown(lang) {
                    metadata["jupyter"]["source_hidden"] = json!(true);
                }
                json!({"cell_type": "markdown", "metadata": metadata, "source": lines(text)})
            }
            Part::Code(cell) => {
                let shown = outputs.get(index).and_then(Option::as_ref);
                count += u64::from(shown.is_some());
                let outputs: Vec<Value> =
                    shown.into_iter().flatten().map(|shown| output(shown, count)).collect();
                json!({"cell_type": "code", "metadata": {}, "source": lines(&cell.code), "outputs": outputs, "execution_count": shown.map(|_| count)})
            }
        };
        cell["id"] = json!(format!("cell-{}", index + 1));
        cell
    };
    let cells: Vec<Value> = notebook.parts.iter().enumerate().map(cell).collect();
    let kernel = json!({"name": KERNEL, "display_name": "Miyama", "language": "rhai"});
    let metadata = json!({"kernelspec": kernel, "language_info": language_info()});
    format!(
        "{:#}\n",
        json!({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})
    )
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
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

/// No editor knows rhai, and Rust's highlighting comes close.
pub(crate) fn language_info() -> Value {
    json!({
        "name": "rhai", "version": "1.27", "mimetype": "text/x-rhai", "file_extension": ".rhai",
        "codemirror_mode": "rust", "pygments_lexer": "rust",
    })
}

/// A view in every form that it has, by MIME type.
pub(crate) fn bundle(view: &Rendered) -> Map<String, Value> {
    let rich = match &view.svg {
        Some(svg) => Some(("image/svg+xml", svg)),
        None => (!view.plain).then_some(("text/html", &view.html)),
    };
    let forms = [("text/plain", &view.text)].into_iter().chain(rich);
    forms.map(|(kind, data)| (kind.to_owned(), json!(data))).collect()
}

/// An error as the protocol and the format both write one.
pub(crate) fn failure(error: &Mistake) -> Value {
    let traceback: Vec<&str> = error.text.lines().collect();
    json!({"ename": error.cause, "evalue": error.message, "traceback": traceback})
}

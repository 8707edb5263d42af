//! Jupyter's notebook format, nbformat 4.

mod cells;
mod outputs;

use std::collections::HashSet;

use serde_json::{Value, json};

pub(crate) use self::outputs::{bundle, failure};
use super::{Notebook, Stamp};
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
        cells::read(cell, &format!("{file}[{number}]")).ok_or_else(|| {
            text!(
                "The notebook is damaged: cell {number} lacks its type or its text.",
                "ノートがこわれています。{number}番めのセルに、種類か本文がありません。"
            )
        })
    };
    let cells = root["cells"].as_array().ok_or_else(no_cells)?;
    let parts = cells.iter().zip(1..).map(part).collect::<Result<_, _>>()?;
    let title =
        metadata["title"].as_str().filter(|title| !title.trim().is_empty()).map(String::from);
    let nickname = metadata["nickname"].as_str().map(String::from);
    let stamp = Stamp::read(metadata.get("stamp"));
    let Value::Object(mut jupyter) = root else { return Err(no_cells()) };
    jupyter.remove("cells");
    Ok(Notebook { parts, title, nickname, stamp, backup: None, jupyter })
}

/// Writes every part, with its results. What is not for a reader of `lang` to see at first is
/// folded away, and so is all the code unless it is `with_code`.
pub(crate) fn write(notebook: &Notebook, lang: Lang, with_code: bool) -> String {
    let (mut written, mut count) = (Vec::new(), 0);
    for (part, id) in notebook.parts.iter().zip(ids(notebook)) {
        count += u64::from(part.results.is_some());
        let mut cell = cells::write(part, count, lang, with_code);
        cell["id"] = json!(id);
        written.push(cell);
    }
    let mut root = Value::Object(notebook.jupyter.clone());
    let metadata = cells::object(&mut root["metadata"]);
    let kernel = cells::object(metadata.entry("kernelspec").or_insert(Value::Null));
    for (key, value) in [("name", KERNEL), ("display_name", "Miyama"), ("language", "rhai")] {
        kernel.entry(key).or_insert(json!(value));
    }
    metadata.entry("language_info").or_insert_with(language_info);
    if let Some(title) = &notebook.title {
        metadata.insert("title".to_owned(), json!(title));
    }
    if let Some(nickname) = &notebook.nickname {
        metadata.insert("nickname".to_owned(), json!(nickname));
    }
    metadata.extend(notebook.stamp.written().map(|stamp| ("stamp".to_owned(), stamp)));
    // Cells have had ids since 4.5.
    root["nbformat_minor"] = json!(root["nbformat_minor"].as_u64().unwrap_or(0).max(5));
    (root["nbformat"], root["cells"]) = (json!(4), Value::Array(written));
    format!("{root:#}\n")
}

/// Each cell's own id, or a new one if it has none that nbformat allows or another cell has it too.
fn ids(notebook: &Notebook) -> Vec<String> {
    let given: HashSet<&String> =
        notebook.parts.iter().filter_map(|part| part.id.as_ref()).collect();
    let mut free = (1..).map(|number| format!("cell-{number}")).filter(|id| !given.contains(id));
    let mut taken = HashSet::new();
    let is_allowed = |id: &String| {
        (1..=64).contains(&id.len())
            && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let allowed = notebook.parts.iter().map(|part| part.id.clone().filter(is_allowed));
    let own = allowed.map(|id| id.filter(|id| taken.insert(id.clone())));
    own.filter_map(|id| id.or_else(|| free.next())).collect()
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// Text that may be written as a list of its lines.
pub(super) fn joined(text: &Value) -> Option<String> {
    match text {
        Value::Array(lines) => lines.iter().map(Value::as_str).collect(),
        text => text.as_str().map(String::from),
    }
}

/// No editor knows rhai, and Rust's highlighting comes close.
pub(crate) fn language_info() -> Value {
    json!({
        "name": "rhai", "version": "1.27", "mimetype": "text/x-rhai", "file_extension": ".rhai",
        "codemirror_mode": "rust", "pygments_lexer": "rust",
    })
}

//! One cell of an `.ipynb`. Whatever Miyama has no use for is kept, and written back as it was.

use serde_json::{Map, Value, json};

use super::{KERNEL, joined, lines, outputs};
use crate::notebook::photos::{Attachments, with_svgs_by_name};
use crate::notebook::{Body, Part, Purpose, Role};
use crate::script::Cell;
use crate::script::syntax::tidy;
use crate::view::{Lang, markdown};

/// The tag that makes Jupyter go on after a cell's error.
const MAY_FAIL_TAG: &str = "raises-exception";
/// Around a hint or an answer. Unlike a cell's metadata, every viewer honours these.
const FOLD: (&str, &str, &str) = ("<details><summary>", "</summary>\n\n", "\n\n</details>");

/// None for a cell that lacks its type or its text.
pub(super) fn read(cell: &Value, name: &str) -> Option<Part> {
    let mut jupyter = cell.as_object()?.clone();
    let (ours, source) = (&cell["metadata"][KERNEL], joined(&cell["source"]));
    let attachments: Attachments =
        serde_json::from_value(cell["attachments"].clone()).unwrap_or_default();
    let body = match cell["cell_type"].as_str()? {
        "code" => Body::Code {
            cell: Cell::new(&source?).in_file(name, 1),
            is_hidden: ours["hide"] == true,
            may_fail: ours["error"] == true,
            purpose: Purpose::from_settings(|setting| ours[setting] == true),
        },
        "markdown" => prose(&with_svgs_by_name(tidy(&source?), &attachments), ours),
        "raw" => Body::Raw(tidy(&source?)),
        _ => {
            let id = cell["id"].as_str().map(String::from);
            return Some(Part { id, jupyter, ..Body::Raw(source.unwrap_or_default()).into() });
        }
    };
    for known in ["cell_type", "source", "id", "attachments", "outputs", "execution_count"] {
        jupyter.remove(known);
    }
    // What was written in Jupyter is as Jupyter wants it, and goes back so unless it is edited.
    if let Body::Prose { text, .. } = &body
        && ours["escaped"] != true
        && markdown::for_jupyter(text) != *text
    {
        jupyter.insert("source".to_owned(), json!(text));
    }
    let metadata = object(jupyter.entry("metadata").or_insert(Value::Null));
    // These are written afresh from our own settings.
    let role = Role::from_settings(|setting| ours[setting] == true);
    if ours["lang"].is_string() || role != Role::Plain || ours["hide"] == true {
        take_out(metadata, "jupyter", |jupyter| _ = object(jupyter).remove("source_hidden"));
    }
    if ours["error"] == true {
        take_out(metadata, "tags", |tags| array(tags).retain(|tag| tag != MAY_FAIL_TAG));
    }
    let settings =
        ["lang", "hint", "answer", "about_code", "hide", "error", "check", "model", "escaped"];
    take_out(metadata, KERNEL, |ours| object(ours).retain(|key, _| !settings.contains(&&**key)));
    Some(Part {
        body,
        id: cell["id"].as_str().map(String::from),
        attachments,
        results: outputs::read(&cell["outputs"]),
        jupyter,
    })
}

fn prose(source: &str, ours: &Value) -> Body {
    let role = Role::from_settings(|setting| ours[setting] == true);
    let unfolded =
        || Some(source.strip_prefix(FOLD.0)?.strip_suffix(FOLD.2)?.split_once(FOLD.1)?.1);
    let text = unfolded().filter(|_| matches!(role, Role::Hint | Role::Answer)).unwrap_or(source);
    let text = if ours["escaped"] == true { markdown::from_jupyter(text) } else { text.to_owned() };
    Body::Prose { lang: ours["lang"].as_str().map(String::from), text, role }
}

/// Takes something out of the value at `key`, and drops the key if that leaves nothing.
fn take_out(map: &mut Map<String, Value>, key: &str, take: impl FnOnce(&mut Value)) {
    let Some(value) = map.get_mut(key) else { return };
    take(value);
    if *value == json!({}) || *value == json!([]) {
        map.remove(key);
    }
}

/// The value as a map. Anything else is damage, and gives way to an empty one.
pub(super) fn object(value: &mut Value) -> &mut Map<String, Value> {
    if !value.is_object() {
        *value = json!({});
    }
    value.as_object_mut().expect("it has just been made one")
}

fn array(value: &mut Value) -> &mut Vec<Value> {
    if !value.is_array() {
        *value = json!([]);
    }
    value.as_array_mut().expect("it has just been made one")
}

fn set(metadata: &mut Map<String, Value>, section: &str, key: &str, value: impl Into<Value>) {
    object(metadata.entry(section).or_insert(Value::Null)).insert(key.to_owned(), value.into());
}

/// All but its id. `count` is the number of cells with results, up to and including this one.
pub(super) fn write(part: &Part, count: u64, lang: Lang, with_code: bool) -> Value {
    let mut cell = Value::Object(part.jupyter.clone());
    if part.jupyter.contains_key("cell_type") {
        if joined(&cell["source"]).unwrap_or_default() != part.text() {
            cell["source"] = json!(lines(part.text()));
        }
        return cell;
    }
    let (mut source, attachments) = part.with_photos_for_jupyter();
    let is_from_jupyter = cell["source"] == part.text();
    let metadata = object(&mut cell["metadata"]);
    let mut is_folded = !part.is_shown(lang);
    let kind = match &part.body {
        Body::Raw(_) => "raw",
        Body::Prose { lang: tag, role, .. } => {
            let escaped = markdown::for_jupyter(&source);
            if escaped != source && !is_from_jupyter {
                set(metadata, KERNEL, "escaped", true);
                source = escaped;
            }
            if let Some(tag) = tag {
                set(metadata, KERNEL, "lang", &**tag);
            }
            if let Some(setting) = role.setting() {
                set(metadata, KERNEL, setting, true);
            }
            if let Some(label) = role.fold(tag.as_deref().and_then(Lang::from_tag).unwrap_or(lang))
            {
                source = [FOLD.0, label, FOLD.1, &source, FOLD.2].concat();
            }
            is_folded |= *role == Role::AboutCode && !with_code;
            "markdown"
        }
        Body::Code { is_hidden, may_fail, purpose, .. } => {
            if let Some(setting) = purpose.setting() {
                set(metadata, KERNEL, setting, true);
            }
            is_folded = *is_hidden || !with_code;
            if is_folded {
                set(metadata, KERNEL, "hide", true);
            }
            if *may_fail {
                set(metadata, KERNEL, "error", true);
                let tags = array(metadata.entry("tags").or_insert(Value::Null));
                tags.retain(|tag| tag != MAY_FAIL_TAG);
                tags.push(json!(MAY_FAIL_TAG));
            }
            "code"
        }
    };
    if is_folded {
        set(metadata, "jupyter", "source_hidden", true);
    }
    (cell["cell_type"], cell["source"]) = (json!(kind), json!(lines(&source)));
    if kind == "code" {
        let results = part.results.as_ref();
        let outputs =
            results.map(|results| outputs::write(&results.for_a_paper(with_code), count, lang));
        cell["outputs"] = json!(outputs.unwrap_or_default());
        cell["execution_count"] = json!(results.map(|_| count));
    } else if !attachments.is_empty() {
        cell["attachments"] = json!(attachments);
    }
    cell
}

//! Scripts in the percent format: `// %%` begins a cell, and `// %% [markdown]` begins prose.
//!
//! A line of a cell that would be read as a marker is written with a backslash: `// \%%`.

use serde_json::{Map, Value};

use super::{Body, Notebook, Part, Purpose, Role, Stamp, Written, photos};
use crate::game::parse::ascii_twin;
use crate::script::Cell;
use crate::script::syntax::tidy;
use crate::view::phrases::{excerpt, joined};
use crate::view::{Text, text};

pub(crate) const CODE_MARKER: &str = "// %%";
/// On the first line, before JSON that says the notebook's name, author and version.
const HEADER: &str = "// miyama: ";
/// A photo is a line under its prose, in the form of a link's definition.
const PHOTO: (&str, &str) = ("[attachment:", "]: ");

enum Marker {
    /// The start of the file, or code under prose. It is code if it is anything.
    None,
    Code {
        is_hidden: bool,
        may_fail: bool,
        purpose: Purpose,
    },
    Raw,
    Prose {
        lang: Option<String>,
        role: Role,
    },
}

/// Reads a script. Errors will name `file`, if there is one.
pub(crate) fn parse(text: &str, file: Option<&str>) -> Notebook {
    let (header, text) = split_header(text);
    let text = tidy(text);
    let lines: Vec<&str> = text.split('\n').collect();
    let mut notebook = Notebook {
        title: header.get("title").and_then(Value::as_str).map(String::from),
        nickname: header.get("nickname").and_then(Value::as_str).map(String::from),
        stamp: Stamp::read(header.get("stamp")),
        backup: header.get("backup").cloned(),
        ..Notebook::default()
    };
    let (mut start, mut current) = (0, Marker::None);
    for (index, line) in lines.iter().enumerate() {
        // Code under prose has lost its marker. It is still code.
        let is_stray_code =
            matches!(current, Marker::Prose { .. } | Marker::Raw) && prose(line).is_none();
        let next = marker(line).map(|marker| (index + 1, marker));
        if let Some(next) = next.or(is_stray_code.then_some((index, Marker::None))) {
            notebook.parts.extend(part(current, &lines[start..index], file, start + 1));
            (start, current) = next;
        }
    }
    notebook.parts.extend(part(current, &lines[start..], file, start + 1));
    notebook
}

/// The header's line stays as an empty one, so that the others keep their numbers.
fn split_header(text: &str) -> (Map<String, Value>, &str) {
    let (first, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    match first.strip_prefix(HEADER).map(serde_json::from_str) {
        Some(Ok(header)) => (header, rest),
        _ => (Map::new(), text),
    }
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
    let has = |wanted: &str| options.split_whitespace().any(|option| option == wanted);
    if !["[markdown]", "[md]"].iter().any(|kind| options.contains(kind)) {
        let purpose = Purpose::from_settings(|setting| has(&format!("{setting}=true")));
        return Some(Marker::Code {
            is_hidden: has("hide=true"),
            may_fail: has("error=true"),
            purpose,
        });
    }
    let lang = options.split_whitespace().find_map(|option| option.strip_prefix("lang="));
    Some(Marker::Prose {
        lang: lang.map(|tag| tag.trim_matches(['"', '\'']).to_owned()),
        role: Role::from_settings(|setting| has(&format!("{setting}=true"))),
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
    let cell = || {
        let cell = Cell::new(&lines.join("\n"));
        if let Some(file) = file { cell.in_file(file, first_line + first) } else { cell }
    };
    let mut words: Vec<&str> = lines.iter().filter_map(|line| prose(line)).collect();
    Some(match marker {
        Marker::None if lines.is_empty() => return None,
        Marker::None => Body::code(cell()).into(),
        Marker::Code { is_hidden, may_fail, purpose } => {
            Body::Code { cell: cell(), is_hidden, may_fail, purpose }.into()
        }
        Marker::Raw => Body::Raw(words.join("\n")).into(),
        Marker::Prose { lang, role } => {
            let attachments = take_photos(&mut words);
            Part { attachments, ..Body::Prose { lang, text: words.join("\n"), role }.into() }
        }
    })
}

/// Takes the photos off the end of some prose, with the blank line before them.
fn take_photos(lines: &mut Vec<&str>) -> photos::Attachments {
    let mut attachments = photos::Attachments::new();
    while let Some(line) = lines.last()
        && let Some((name, url)) =
            line.strip_prefix(PHOTO.0).and_then(|rest| rest.rsplit_once(PHOTO.1))
        && let Some((kind, base64)) = photos::split_data_url(url.trim_end())
    {
        attachments.insert(name.to_owned(), [(kind.to_owned(), base64.into())].into());
        lines.pop();
    }
    if !attachments.is_empty() && lines.last() == Some(&"") {
        lines.pop();
    }
    attachments
}

/// Whether the line is a marker, or would be without the backslashes before its `%%`.
fn is_marker_in_disguise(line: &str) -> bool {
    let (start, rest) = line.split_at(line.find(['%', '％']).unwrap_or(0));
    is_marker(&format!("{}{rest}", start.trim_end_matches('\\')))
}

pub(crate) fn write(notebook: &Notebook) -> Written {
    let mut script = String::new();
    let header = [
        ("title", notebook.title.clone().map(Value::from)),
        ("nickname", notebook.nickname.clone().map(Value::from)),
        ("stamp", notebook.stamp.written()),
        ("backup", notebook.backup.clone()),
    ];
    let header: Map<_, _> =
        header.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    if !header.is_empty() {
        script = format!("{HEADER}{}\n", Value::Object(header));
    }
    for part in &notebook.parts {
        script.extend([CODE_MARKER, &options(&part.body), "\n"]);
        let mut lines: Vec<String> = part.text().lines().map(String::from).collect();
        let photos: Vec<String> =
            part.attachments.keys().filter_map(|name| photo_line(part, name)).collect();
        if !photos.is_empty() {
            lines.push(String::new());
            lines.extend(photos);
        }
        for mut line in lines {
            if !matches!(part.body, Body::Code { .. }) {
                line.insert_str(0, if line.is_empty() { "//" } else { "// " });
            }
            if let Some(percent) = line.find(['%', '％']).filter(|_| is_marker_in_disguise(&line))
            {
                line.insert(percent, '\\');
            }
            script.extend([&*line, "\n"]);
        }
    }
    Written { text: script, warnings: left_out(notebook).into_iter().collect() }
}

fn options(body: &Body) -> String {
    let flag = |is_set: &bool, option: &'static str| if *is_set { option } else { "" };
    match body {
        Body::Code { is_hidden, may_fail, purpose, .. } => {
            let purpose = purpose.setting().map(|setting| format!(" {setting}=true"));
            [
                &*purpose.unwrap_or_default(),
                flag(is_hidden, " hide=true"),
                flag(may_fail, " error=true"),
            ]
            .concat()
        }
        Body::Raw(_) => " [raw]".to_owned(),
        Body::Prose { lang, role, .. } => {
            let lang = lang
                .as_ref()
                .map(|tag| format!(" lang=\"{}\"", tag.replace(char::is_whitespace, "-")));
            let role = role.setting().map(|setting| format!(" {setting}=true"));
            format!(" [markdown]{}{}", lang.unwrap_or_default(), role.unwrap_or_default())
        }
    }
}

fn photo_line(part: &Part, name: &str) -> Option<String> {
    let url =
        part.photo(name).filter(|_| part.prose().is_some() && !name.contains(char::is_control))?;
    Some([PHOTO.0, name, PHOTO.1, &url].concat())
}

/// Names what a script has no place for.
fn left_out(notebook: &Notebook) -> Option<Text> {
    let keys = |rest: &Map<String, Value>, usual: &[&str]| {
        let keys = rest.get("metadata").and_then(Value::as_object).into_iter().flat_map(Map::keys);
        joined(keys.filter(|key| !usual.contains(&key.as_str())).map(|key| excerpt(key)), ", ")
    };
    let mut items = Vec::new();
    if notebook
        .parts
        .iter()
        .any(|part| part.results.as_ref().is_some_and(|results| !results.outputs.is_empty()))
    {
        items.push(text!("the outputs", "実行の結果"));
    }
    let metadata =
        keys(&notebook.jupyter, &["kernelspec", "language_info", "title", "nickname", "stamp"]);
    if !metadata.is_empty() {
        items.push(text!(
            "the notebook's metadata ({metadata})",
            "ノートのメタデータ（{metadata}）"
        ));
    }
    for (part, n) in notebook.parts.iter().zip(1..) {
        let metadata = keys(&part.jupyter, &[super::ipynb::KERNEL]);
        if let Some(kind) = part.jupyter.get("cell_type").and_then(Value::as_str).map(excerpt) {
            items.push(text!(
                "all but the text of cell {n}, of type {kind}",
                "{n}番めのセル（種類は {kind}）の、本文以外"
            ));
        } else if !metadata.is_empty() {
            items.push(text!(
                "the metadata of cell {n} ({metadata})",
                "{n}番めのセルのメタデータ（{metadata}）"
            ));
        }
        for name in part.attachments.keys().filter(|name| photo_line(part, name).is_none()) {
            let name = excerpt(name);
            items.push(text!(
                "the attachment {name} of cell {n}",
                "{n}番めのセルの添付ファイル {name}"
            ));
        }
    }
    let en = joined(items.iter().map(|item| &item.en), "; ");
    let ja = joined(items.iter().map(|item| &item.ja), "、");
    (!items.is_empty())
        .then(|| text!("A script leaves out {en}.", "スクリプトに入らないものがあります：{ja}。"))
}

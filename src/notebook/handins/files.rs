//! From files to the hand-ins in them.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{HandIn, LeftOut, Place, Script, folders, form};
use crate::notebook::{Notebook, Part, Stamp, file, link, percent};
use crate::view::{Diagnostic, Text, text};

/// The kinds of file that a school's system may put links in.
const TEXT_EXTENSIONS: [&str; 8] = ["csv", "htm", "html", "md", "tsv", "txt", "url", "webloc"];
const LONGEST_NAME: usize = 60;

pub(crate) struct File {
    /// The file, folder or zip that the teacher chose. It is empty for pasted text.
    given: String,
    /// Its path in there, with `/` after each folder and zip. It is empty if it was chosen itself.
    inside: String,
    content: Content,
}

enum Content {
    Script(Result<String, Text>),
    /// A backup's `miyama.json`.
    Manifest(String),
    Links(String),
    Unusable(Text),
    /// The `pack.json` that came with the exercises.
    PackLabel,
}

impl File {
    /// `read` is called only if the name says that it may be of use.
    pub(crate) fn new(
        given: &str,
        inside: &str,
        read: impl FnOnce() -> Result<String, Text>,
    ) -> Self {
        let name = last_part(if inside.is_empty() { given } else { inside }).to_lowercase();
        let content = match name.rsplit_once('.').unwrap_or_default() {
            (_, "rhai" | "ipynb") => Content::Script(read()),
            // Notepad adds `.txt` to a script's name.
            (stem, "txt") if stem.contains(".rhai") => Content::Script(read()),
            ("pack", "json") => Content::PackLabel,
            (stem, "json") if stem.starts_with("miyama") => {
                read().map_or_else(Content::Unusable, Content::Manifest)
            }
            (_, extension) if given.is_empty() || TEXT_EXTENSIONS.contains(&extension) => {
                read().map_or_else(Content::Unusable, Content::Links)
            }
            _ => Content::Unusable(not_a_script()),
        };
        Self { given: given.to_owned(), inside: inside.to_owned(), content }
    }

    /// A file that was asked for as a script, whatever its name.
    pub(crate) fn script(given: &str, text: Result<String, Text>) -> Self {
        Self { given: given.to_owned(), inside: String::new(), content: Content::Script(text) }
    }

    /// A zip or a folder that gave nothing.
    pub(crate) fn unusable(given: &str, inside: &str, why: Text) -> Self {
        Self { given: given.to_owned(), inside: inside.to_owned(), content: Content::Unusable(why) }
    }
}

impl Script {
    fn new(path: String, shelf: String, notebook: Result<Notebook, Diagnostic>) -> Self {
        let name = last_part(&path);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).replacen(".rhai", "", 1);
        Self { path, shelf, stem, notebook, work: None }
    }

    pub(super) fn stamp(&self) -> Stamp {
        self.notebook.as_ref().map(Notebook::known_stamp).unwrap_or_default()
    }

    /// The text of each cell that runs.
    pub(super) fn code(&self) -> Vec<&str> {
        let parts = self.notebook.iter().flat_map(|notebook| &notebook.parts);
        parts.filter_map(Part::runnable).map(|cell| &*cell.code).collect()
    }

    /// Its stem, less the number of a second download.
    pub(super) fn name(&self) -> &str {
        split_copy_number(&self.stem).0
    }

    /// The same code under another name is no mere repeat, as a classmate may have handed it in.
    pub(super) fn is_repeat_of(&self, other: &Self) -> bool {
        self.name() == other.name() && self.code() == other.code()
    }

    fn nickname(&self) -> Option<String> {
        tidy_name(self.notebook.as_ref().ok()?.nickname.as_deref()?)
    }

    pub(super) fn left_out(&self, why: Text) -> LeftOut {
        LeftOut { what: self.path.clone(), why }
    }
}

impl HandIn {
    fn holding(self, script: Script) -> Self {
        let (nickname, author) = (script.nickname(), script.stamp().author);
        Self { path: script.path.clone(), nickname, author, scripts: vec![script], ..self }
    }
}

/// A file that is of no use gives an empty hand-in, as its folder may be a pupil's.
pub(super) fn hand_ins(files: Vec<File>, left_out: &mut Vec<LeftOut>) -> Vec<HandIn> {
    let manifests = files.iter().filter(|file| matches!(file.content, Content::Manifest(_)));
    let backups: HashSet<String> =
        manifests.map(|file| folders::locate(&file.given, &file.inside).0.path).collect();
    let (mut all, mut bundles) = (Vec::new(), HashMap::new());
    let mut pasted = 0;
    for File { given, inside, content } in files {
        let path = if inside.is_empty() { given.clone() } else { format!("{given}/{inside}") };
        let (folder, shelf) = folders::locate(&given, &inside);
        let mut bundle = |all: &mut Vec<HandIn>| {
            *bundles.entry(folder.path.clone()).or_insert_with(|| {
                all.push(folder.clone());
                all.len() - 1
            })
        };
        match content {
            Content::Script(text) => {
                let script = Script::new(path.clone(), shelf, file::parse(&path, text));
                let is_unsigned = script.nickname().or(script.stamp().author).is_none();
                if !script.shelf.is_empty() && (is_unsigned || backups.contains(&folder.path)) {
                    let index = bundle(&mut all);
                    all[index].scripts.push(script);
                } else {
                    all.push(folder.holding(script));
                }
            }
            Content::Manifest(json) => {
                let index = bundle(&mut all);
                let manifest: Value = serde_json::from_str(&json).unwrap_or_default();
                all[index].nickname = manifest["nickname"].as_str().and_then(tidy_name);
                all[index].author = manifest["author"].as_str().map(String::from);
                folders::mark_as_backup(&mut all[index]);
            }
            Content::Links(text) => {
                let count = if path.is_empty() { &mut pasted } else { &mut 0 };
                all.extend(links(&HandIn { path, ..folder }, &text, count, left_out));
            }
            Content::Unusable(why) => {
                all.push(folder);
                left_out.push(LeftOut { what: path, why });
            }
            Content::PackLabel => {}
        }
    }
    all
}

/// The links in the text of `file`, which are numbered on from `count`.
fn links(file: &HandIn, text: &str, count: &mut usize, left_out: &mut Vec<LeftOut>) -> Vec<HandIn> {
    if link::find(text).is_empty() {
        let why = text!("There is no share link in it.", "共有リンクが見つかりません。");
        // The teacher's own table of results is often kept beside the hand-ins.
        let is_table = file.path.to_lowercase().ends_with(".csv") && !file.is_picked;
        left_out.extend((!is_table).then(|| LeftOut { what: file.path.clone(), why }));
        return vec![file.clone()];
    }
    let mut all = Vec::new();
    for form::Row { sender, text } in form::rows(text) {
        let place = sender.map(|form::Sender { key, name }| Place {
            path: folders::as_first_downloaded(&format!("{}/{key}", file.path)),
            name,
        });
        let path = place.as_ref().map_or(&file.path, |place| &place.path).clone();
        let row = HandIn { path, place, ..file.clone() };
        let mut links = link::find(&text);
        // A web page has each link twice, as its target and as its text.
        links.dedup_by_key(|link| link.address);
        for link in links {
            *count += 1;
            match link.work {
                Ok(shared) => {
                    let path = format!("{} #{count}", file.path).trim().to_owned();
                    let name = tidy_name(&shared.name).unwrap_or_default();
                    let notebook = percent::parse(&shared.text, Some(&format!("{name}.rhai")));
                    let path = format!("{path} {name}");
                    let notebook = Notebook { title: Some(name), ..notebook };
                    let script = Script::new(path, String::new(), Ok(notebook));
                    all.push(row.clone().holding(Script { stem: String::new(), ..script }));
                }
                Err(why) => {
                    let sender = row.place.as_ref().map_or(link.address, |place| &place.name);
                    let what = format!("{} {sender}", file.path).trim().to_owned();
                    left_out.push(LeftOut { what, why });
                }
            }
        }
        all.push(row);
    }
    all
}

fn not_a_script() -> Text {
    text!(
        "Work is a file whose name ends in .rhai or .ipynb, a zip, or a share link.",
        "受け取れるのは、名前が .rhai か .ipynb で終わるファイル、zip、共有リンクです。"
    )
}

/// Fit for one line of a table, unless nothing is left of it.
pub(super) fn tidy_name(name: &str) -> Option<String> {
    let name: String =
        name.replace(char::is_control, " ").trim().chars().take(LONGEST_NAME).collect();
    (!name.is_empty()).then_some(name)
}

pub(super) fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A browser saves a second `fox` as `fox (1)`. This gives back `fox` and 1.
pub(super) fn split_copy_number(stem: &str) -> (&str, u32) {
    let split = || {
        let (name, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
        Some((name.trim_end(), number.parse().ok()?))
    };
    split().unwrap_or((stem, 0))
}

//! From files to the scripts in them.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::LeftOut;
use crate::notebook::{Notebook, file, link, percent};
use crate::view::{Diagnostic, Lang, Text, text};

/// The folders that `miyama init` and a backup make. They say nothing of whose work is in them.
const OWN_FOLDERS: [&str; 7] =
    ["beyond", "exercises", "lessons", "notebooks", "report", "solutions", "strategies"];
/// A backup keeps a teacher's lessons in `packs/NAME/`.
const PACKS: &str = "packs";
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

/// Where one pupil may have worked: something that was given, and the folders that lead down from it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Folder {
    pub(super) given: String,
    pub(super) below: Vec<String>,
    /// Whether only some of its files were chosen, one by one.
    pub(super) is_picked_from: bool,
}

pub(super) struct Script {
    /// What to call it in a message.
    pub(super) path: String,
    pub(super) folder: Folder,
    /// The folders of our own that lead from there to it, such as `exercises`.
    pub(super) shelf: String,
    pub(super) stem: String,
    /// Whether the stem is a link's name, which is no file's.
    pub(super) is_named_by_link: bool,
    pub(super) notebook: Result<Notebook, Diagnostic>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub(super) scripts: Vec<Script>,
    /// The folders that are backups, each with its nickname.
    pub(super) backups: HashMap<Folder, Option<String>>,
    pub(super) left_out: Vec<LeftOut>,
}

impl File {
    /// `read` is called only if the name says that it may be of use.
    pub(crate) fn new(
        given: &str,
        inside: &str,
        read: impl FnOnce() -> Result<String, Text>,
    ) -> Self {
        let is_pasted = given.is_empty();
        let name = last_part(if inside.is_empty() { given } else { inside }).to_lowercase();
        let content = match name.rsplit_once('.').unwrap_or_default() {
            (_, "rhai" | "ipynb") => Content::Script(read()),
            ("pack", "json") => Content::PackLabel,
            (stem, "json") if stem.starts_with("miyama") => {
                read().map_or_else(Content::Unusable, Content::Manifest)
            }
            (_, extension) if is_pasted || TEXT_EXTENSIONS.contains(&extension) => {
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

    fn path(&self) -> String {
        join([&*self.given, &self.inside])
    }

    /// Its folder, and its shelf there.
    fn place(&self) -> (Folder, String) {
        let is_picked_from = self.inside.is_empty();
        let path = if is_picked_from { &self.given } else { &self.inside };
        let mut folders: Vec<String> = path.split('/').map(String::from).collect();
        folders.pop();
        let own = match &folders[..] {
            [.., packs, _, last] if packs == PACKS && OWN_FOLDERS.contains(&&**last) => 3,
            [.., last] if OWN_FOLDERS.contains(&&**last) => 1,
            _ => 0,
        };
        let shelf = folders.split_off(folders.len() - own).join("/");
        if is_picked_from {
            (Folder { given: folders.join("/"), below: Vec::new(), is_picked_from }, String::new())
        } else {
            (Folder { given: self.given.clone(), below: folders, is_picked_from }, shelf)
        }
    }
}

impl Folder {
    pub(super) fn path(&self) -> String {
        join(std::iter::once(&self.given).chain(&self.below).map(String::as_str))
    }
}

impl Script {
    pub(super) fn nickname(&self) -> Option<String> {
        tidy_name(self.notebook.as_ref().ok()?.nickname.as_deref()?)
    }

    pub(super) fn is_on(&self, shelf: &str) -> bool {
        last_part(&self.shelf) == shelf
    }

    pub(super) fn left_out(&self, why: Text) -> LeftOut {
        LeftOut { what: self.path.clone(), why }
    }
}

impl Contents {
    pub(super) fn of(files: Vec<File>) -> Self {
        let mut contents = Self::default();
        for file in files {
            contents.add(file);
        }
        contents
    }

    fn add(&mut self, file: File) {
        let (path, (folder, shelf)) = (file.path(), file.place());
        match file.content {
            Content::Script(text) => {
                let (stem, notebook) = (stem(&path), file::parse(&path, text));
                self.scripts.push(Script {
                    path,
                    folder,
                    shelf,
                    stem,
                    is_named_by_link: false,
                    notebook,
                });
            }
            Content::Manifest(json) => _ = self.backups.insert(folder, nickname_in(&json)),
            Content::Links(text) => self.add_links(&path, &folder, &text),
            Content::PackLabel => {}
            Content::Unusable(why) => self.left_out.push(LeftOut { what: path, why }),
        }
    }

    fn add_links(&mut self, path: &str, folder: &Folder, text: &str) {
        let mut links = link::find(text);
        // A web page has each link twice, as its target and as its text.
        links.dedup_by_key(|link| link.address);
        if links.is_empty() {
            self.left_out.extend(no_links(path, folder));
        }
        let names: Vec<String> =
            links.iter().filter_map(|link| Some(link.work.as_ref().ok()?.name.clone())).collect();
        let is_one_pupils =
            !path.is_empty() && names.iter().collect::<HashSet<_>>().len() == names.len();
        for link in links {
            let shared = match link.work {
                Ok(shared) => shared,
                Err(why) => {
                    let what = if path.is_empty() { link.address } else { path };
                    self.left_out.push(LeftOut { what: what.to_owned(), why });
                    continue;
                }
            };
            let name = tidy_name(&shared.name).unwrap_or_else(|| "?".to_owned());
            let notebook = percent::parse(&shared.text, Some(&format!("{name}.rhai")));
            // A lesson's link is named after the lesson, which says less than the file that it is in.
            let is_title =
                [Lang::En, Lang::Ja].map(|lang| notebook.heading(lang)).contains(&Some(&name));
            self.scripts.push(Script {
                path: join([path, &name]),
                folder: folder.clone(),
                shelf: String::new(),
                stem: if is_title && is_one_pupils { stem(path) } else { name },
                is_named_by_link: !(is_title && is_one_pupils),
                notebook: Ok(notebook),
            });
        }
    }
}

fn no_links(path: &str, folder: &Folder) -> Option<LeftOut> {
    let name = path.to_lowercase();
    // The teacher's own table of results is often kept beside the hand-ins.
    if name.ends_with(".csv") && folder.below.is_empty() && !folder.is_picked_from {
        return None;
    }
    let why = if path.is_empty() {
        text!("There is no share link in that text.", "共有リンクが見つかりません。")
    } else if name.ends_with(".rhai.txt") {
        text!(
            "An editor has added .txt to its name. Take that off.",
            "名前の最後に .txt がついています。.txt を消してください。"
        )
    } else {
        not_a_script()
    };
    Some(LeftOut { what: path.to_owned(), why })
}

fn not_a_script() -> Text {
    text!(
        "Work is a file whose name ends in .rhai or .ipynb, a zip, or a share link.",
        "受け取れるのは、名前が .rhai か .ipynb で終わるファイル、zip、共有リンクです。"
    )
}

fn nickname_in(manifest: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Manifest {
        nickname: Option<String>,
    }
    tidy_name(&serde_json::from_str::<Manifest>(manifest).ok()?.nickname?)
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

fn stem(path: &str) -> String {
    let name = last_part(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace(char::is_control, " ")
}

fn join<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
}

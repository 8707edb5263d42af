//! Which folder is whose.

use std::collections::BTreeSet;

use super::LeftOut;
use super::files::{Contents, File, Folder, Script, last_part, tidy_name};
use crate::view::{Text, text};

/// A folder with some of the work that is wanted.
pub(super) struct HandIn {
    pub(super) folder: Folder,
    /// That of the folder or zip which sets it apart from the others.
    pub(super) name: String,
    pub(super) is_backup: bool,
    /// A backup's.
    nickname: Option<String>,
    /// Whether it may be where the teacher has put several pupils' files side by side.
    is_shared: bool,
    pub(super) work: Vec<Script>,
    /// The other scripts in it and below it.
    pub(super) rest: Vec<Script>,
}

/// The folders with a script that `is_work`. Any other is left out, as it holds `no_work`.
pub(super) fn gather(
    files: Vec<File>,
    is_work: impl Fn(&Script) -> bool,
    no_work: impl Fn(&Script) -> Text,
) -> (Vec<HandIn>, Vec<LeftOut>) {
    let Contents { scripts, backups, mut left_out } = Contents::of(files);
    let (work, rest): (Vec<_>, Vec<_>) = scripts.into_iter().partition(is_work);
    let mut folders: Vec<Folder> = Vec::new();
    for script in &work {
        if !folders.contains(&script.folder) {
            folders.push(script.folder.clone());
        }
    }
    // A pupil with none of the work that is wanted still shows where the pupils' folders are.
    let mut known = folders.clone();
    known.extend(rest.iter().filter(|one| !one.shelf.is_empty()).map(|one| one.folder.clone()));
    known.extend(backups.keys().cloned());
    let hand_in = |folder: &Folder| {
        let (name, is_top) = name_among(folder, &known);
        HandIn {
            folder: folder.clone(),
            name,
            is_backup: backups.contains_key(folder),
            nickname: backups.get(folder).cloned().flatten(),
            is_shared: is_top && !backups.contains_key(folder),
            work: Vec::new(),
            rest: Vec::new(),
        }
    };
    let mut hand_ins: Vec<HandIn> = folders.iter().map(hand_in).collect();
    for script in work {
        if let Some(hand_in) = hand_ins.iter_mut().find(|one| one.folder == script.folder) {
            hand_in.work.push(script);
        }
    }

    let mut reported: BTreeSet<String> = BTreeSet::new();
    for script in rest {
        let holders = hand_ins.iter_mut().filter(|hand_in| hand_in.holds(&script));
        if let Some(hand_in) = holders.max_by_key(|hand_in| hand_in.folder.below.len()) {
            hand_in.rest.push(script);
            continue;
        }
        let what = if script.shelf.is_empty() { script.path.clone() } else { script.folder.path() };
        if reported.insert(what.clone()) {
            left_out.push(LeftOut { what, why: no_work(&script) });
        }
    }
    // A backup may be nothing but its manifest.
    let mut empty: Vec<String> =
        backups.keys().filter(|folder| !folders.contains(folder)).map(Folder::path).collect();
    empty.sort();
    for what in empty.into_iter().filter(|what| !reported.contains(what)) {
        let why = text!("No work is saved in it.", "書いたものが入っていません。");
        left_out.push(LeftOut { what, why });
    }
    (hand_ins, left_out)
}

/// The folders that lead from where the hand-ins part ways to the first that is this one's alone,
/// and whether all the others are below it.
fn name_among(folder: &Folder, all: &[Folder]) -> (String, bool) {
    let shared_depths = || {
        let others = all.iter().filter(|other| other.given == folder.given && *other != folder);
        others
            .map(|other| other.below.iter().zip(&folder.below).take_while(|(a, b)| a == b).count())
    };
    let depth = folder.below.len();
    let start = shared_depths().min().unwrap_or(depth);
    let end = shared_depths().max().map_or(depth, |shared| depth.min(shared + 1));
    let parts: Vec<&str> = folder.below[start..end].iter().map(|part| without_zip(part)).collect();
    let name =
        if parts.is_empty() { without_zip(last_part(&folder.given)) } else { &parts.join("/") };
    (tidy_name(name).unwrap_or_default(), parts.is_empty())
}

fn without_zip(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("zip") => stem,
        _ => name,
    }
}

impl HandIn {
    fn holds(&self, script: &Script) -> bool {
        let (own, other) = (&self.folder, &script.folder);
        let is_below = own.given == other.given && other.below.starts_with(&own.below);
        // Below a teacher's folder, one with shelves of its own is a pupil's.
        own == other || (is_below && script.shelf.is_empty())
    }

    /// Whether the script may have nothing to do with those beside it.
    pub(super) fn is_loose(&self, script: &Script) -> bool {
        self.is_shared && script.shelf.is_empty()
    }

    /// Whose a script is, if it has no name of its own: the one nickname here, or else the folder's.
    pub(super) fn owner(&self) -> String {
        let mut nicknames: BTreeSet<String> =
            self.work.iter().filter_map(Script::nickname).collect();
        let only = nicknames.pop_first().filter(|_| nicknames.is_empty());
        self.nickname.clone().or(only).unwrap_or_else(|| self.name.clone())
    }
}

/// The items of each name, with the names in the order that they first come in.
pub(super) fn by_name<T>(items: impl IntoIterator<Item = (String, T)>) -> Vec<(String, Vec<T>)> {
    let mut groups: Vec<(String, Vec<T>)> = Vec::new();
    for (name, item) in items {
        match groups.iter_mut().find(|(other, _)| *other == name) {
            Some((_, group)) => group.push(item),
            None => groups.push((name, vec![item])),
        }
    }
    groups
}

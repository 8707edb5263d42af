//! Which folder is one pupil's.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::files::{last_part, split_copy_number, tidy_name};
use super::{HandIn, Place};

/// The folders that `miyama init` and a backup make. They say nothing of whose work is in them.
const SHELVES: [&str; 7] =
    ["beyond", "exercises", "lessons", "notebooks", "report", "solutions", "strategies"];
/// Teams keeps `Submitted files/PUPIL/ASSIGNMENT/Version N`, and drafts in `Working files/PUPIL`.
const SUBMITTED: [&str; 3] = ["Submitted files", "提出済みファイル", "提出済みのファイル"];
const WORKING: [&str; 2] = ["Working files", "作業ファイル"];
const VERSION: [&str; 2] = ["Version", "バージョン"];

/// An empty hand-in for the folder that a file is in, and the file's shelf there.
pub(super) fn locate(given: &str, inside: &str) -> (HandIn, String) {
    let is_picked = inside.is_empty();
    let path = if is_picked { given } else { inside };
    let mut below: Vec<&str> = path.split('/').collect();
    below.pop();
    let own = match below[..] {
        [.., "packs", _, last] if SHELVES.contains(&last) => 3,
        [.., last] if SHELVES.contains(&last) => 1,
        _ => 0,
    };
    let shelf = below.split_off(below.len() - own).join("/");
    let mut folders: Vec<String> = if is_picked {
        Vec::from_iter((!below.is_empty()).then(|| below.join("/")))
    } else {
        std::iter::once(given).chain(below).map(String::from).collect()
    };
    let mut hand_in =
        HandIn { path: folders.join("/"), is_picked, revision: 1, ..HandIn::default() };

    let version = |folder: &str| -> Option<u32> {
        VERSION.iter().find_map(|word| folder.strip_prefix(word)?.trim().parse().ok())
    };
    if let Some(at) = folders.iter().rposition(|folder| version(folder).is_some()) {
        hand_in.revision = version(&folders[at]).unwrap_or(1);
        folders.truncate(at);
    }
    for (at, pair) in folders.windows(2).enumerate() {
        let is_draft = WORKING.contains(&last_part(&pair[0]));
        if is_draft || SUBMITTED.contains(&last_part(&pair[0])) {
            let path = as_first_downloaded(&[&folders[..at], &pair[1..]].concat().join("/"));
            hand_in.place = Some(Place { path, name: name_of(&pair[1]) });
            hand_in.revision *= u32::from(!is_draft);
        }
    }
    (HandIn { folders, ..hand_in }, if is_picked { String::new() } else { shelf })
}

/// A backup's zip, or the folder that it unpacks to, is a file to the school and not a pupil's folder.
pub(super) fn mark_as_backup(hand_in: &mut HandIn) {
    hand_in.is_backup = true;
    let name = last_part(&hand_in.path);
    let is_as_downloaded = name.to_lowercase().ends_with(".zip") || name.contains("miyama-");
    hand_in.folders.pop_if(|last| is_as_downloaded && last_part(last) == name);
}

/// A pupil's path without the number that a browser gives to a second download of `class.zip`. A
/// folder that has only a seat's number keeps it, as that zip may be another class's.
pub(super) fn as_first_downloaded(path: &str) -> String {
    let (given, rest) = path.split_at(path.find(['.', '/']).unwrap_or(path.len()));
    let is_named = name_of(path).contains(char::is_alphabetic);
    format!("{}{rest}", if is_named { split_copy_number(given).0 } else { given })
}

/// A folder's or a file's name, as a pupil's.
pub(super) fn name_of(path: &str) -> String {
    let name = last_part(path);
    let stem = [".zip", ".ZIP"].iter().find_map(|extension| name.strip_suffix(extension));
    tidy_name(stem.unwrap_or(name)).unwrap_or_else(|| "?".to_owned())
}

/// Gives a place to each hand-in that is in a pupil's own folder.
pub(super) fn assign(hand_ins: &mut [HandIn]) {
    let unplaced = hand_ins.iter_mut().filter(|one| one.place.is_none());
    let given = by_folder(unplaced.filter(|one| !one.is_picked || one.mark().is_none()), 0);
    let is_one_of_several = given.len() > 1;
    for mut all in given.into_values() {
        // A zip often has one folder around everything.
        let mut depth = 1;
        while !all.iter().any(|one| one.shows_a_pupil() && one.folders.len() == depth)
            && all.iter().filter_map(|one| one.folders.get(depth)).collect::<HashSet<_>>().len()
                == 1
        {
            all.retain(|one| one.folders.len() > depth);
            depth += 1;
        }
        // What the teacher gave may be a class's folder, however few files are in it.
        let work: Vec<_> = all.iter().filter(|one| one.shows_a_pupil()).collect();
        let marks: HashSet<_> = work.iter().map(|one| one.mark()).collect();
        let is_one_pupils = work.iter().all(|one| one.folders.len() == depth)
            && marks.len() == 1
            && (is_one_of_several || marks.contains(&None));
        if is_one_pupils {
            let path = all[0].folders[0].clone();
            let place = Place { name: name_of(&path), path };
            all.into_iter().for_each(|one| one.place = Some(place.clone()));
        } else {
            assign_below(all, depth, depth);
        }
    }
}

/// Looks at each folder at this `depth`. A pupil is named by the folders from `top` down.
fn assign_below(hand_ins: Vec<&mut HandIn>, depth: usize, top: usize) {
    for all in by_folder(hand_ins, depth).into_values() {
        if is_shared(&all) {
            assign_below(all, depth + 1, top);
            continue;
        }
        let folders = &all[0].folders[..=depth];
        let names: Vec<String> = folders[top..].iter().map(|folder| name_of(folder)).collect();
        let place = Place { path: as_first_downloaded(&folders.join("/")), name: names.join("/") };
        all.into_iter().for_each(|one| one.place = Some(place.clone()));
    }
}

/// Whether a folder has work in several folders side by side, or the same piece from two pupils.
fn is_shared(all: &[&mut HandIn]) -> bool {
    let work = || all.iter().filter(|one| one.shows_a_pupil());
    let Some(deepest) = work().max_by_key(|one| one.folders.len()) else { return false };
    let has_one_author = work().all(|one| one.author.is_some() && one.author == deepest.author);
    let branches = work().any(|one| !deepest.folders.starts_with(&one.folders));
    let mut signers = HashMap::new();
    let has_rivals = work().any(|one| {
        let Some(signer) = one.nickname.as_ref().or(one.author.as_ref()) else { return false };
        let items = one.scripts.iter().filter_map(|script| Some(script.work.as_ref()?.item));
        let mut pieces = items.map(Some).chain(one.is_backup.then_some(None));
        pieces.any(|piece| *signers.entry((piece, one.revision)).or_insert(signer) != signer)
    });
    has_rivals || (branches && !has_one_author)
}

/// Those that have no folder at this depth are dropped.
fn by_folder<'a>(
    hand_ins: impl IntoIterator<Item = &'a mut HandIn>,
    depth: usize,
) -> BTreeMap<String, Vec<&'a mut HandIn>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for hand_in in hand_ins.into_iter().filter(|one| one.folders.len() > depth) {
        groups.entry(hand_in.folders[depth].clone()).or_default().push(hand_in);
    }
    groups
}

impl HandIn {
    /// Whether it must have come from a pupil, unlike a stray note or photo.
    pub(super) fn shows_a_pupil(&self) -> bool {
        let is_ours = self.scripts.iter().any(|one| one.work.is_some() || !one.shelf.is_empty());
        is_ours || self.is_backup || self.author.is_some()
    }

    /// What the name of a file that stands alone says of whose it is.
    pub(super) fn label(&self) -> Option<&str> {
        let script = self.scripts.first().filter(|script| script.shelf.is_empty())?;
        Some(&*script.work.as_ref()?.label).filter(|label| !label.is_empty())
    }

    /// Whatever sets it apart from what lies beside it.
    fn mark(&self) -> Option<&str> {
        let is_link = self.scripts.iter().any(|script| script.stem.is_empty());
        let path = (self.is_backup || is_link).then_some(&*self.path);
        self.author.as_deref().or(self.nickname.as_deref()).or(self.label()).or(path)
    }
}

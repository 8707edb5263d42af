//! Each pupil's entry for a contest.

use std::cmp::Reverse;
use std::path::Path;

use super::files::{Folder, Script};
use super::folders::{HandIn, by_name, gather};
use super::{File, LeftOut};
use crate::notebook::file::has_extension;
use crate::notebook::{Notebook, Part, lessons};
use crate::script::syntax::code_tokens;
use crate::view::{Diagnostic, text};

const FOLDER: &str = "strategies";
const TEMPLATE: &str = "template";

pub(crate) struct Strategy {
    /// Two may have the same.
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) notebook: Result<Notebook, Diagnostic>,
}

pub(crate) fn strategies(files: Vec<File>) -> (Vec<Strategy>, Vec<LeftOut>) {
    let (hand_ins, mut left_out) = gather(files, is_entry, |_| {
        text!(
            "It holds no strategy of the pupil's own. Exercises and our examples are not entered.",
            "自分で作った作戦が入っていません。練習問題や、見本の作戦は出場しません。"
        )
    });
    let stems: Vec<String> =
        hand_ins.iter().flat_map(|one| &one.work).map(|script| script.stem.clone()).collect();
    let mut entries = Vec::new();
    for mut hand_in in hand_ins {
        let owner = hand_in.owner();
        let (loose, own): (Vec<_>, Vec<_>) =
            std::mem::take(&mut hand_in.work).into_iter().partition(|one| hand_in.is_loose(one));
        let is_alone = loose.len() == 1;
        for script in loose {
            let is_shared = stems.iter().filter(|stem| **stem == script.stem).count() > 1;
            entries.push((loose_name(&script, &hand_in, is_alone, is_shared), script));
        }
        let named = own.into_iter().map(|one| (one.nickname().unwrap_or(owner.clone()), one));
        for (name, mut scripts) in by_name(named) {
            // Of two that are alike in all else, the later is the newer.
            scripts.reverse();
            scripts.sort_by_cached_key(preference);
            let chosen = scripts.remove(0);
            let path = &chosen.path;
            let why = text!(
                "Each pupil enters one strategy, and that is {path}.",
                "出場できる作戦は1人1つです。{path} が出場します。"
            );
            left_out.extend(scripts.iter().map(|other| other.left_out(why.clone())));
            entries.push((name, chosen));
        }
        let exercises = hand_in.rest.iter().filter(|script| script.shelf.is_empty());
        let why = text!("An exercise is not entered.", "練習問題は出場しません。");
        left_out.extend(exercises.map(|script| script.left_out(why.clone())));
    }
    let strategy = |(name, Script { path, notebook, .. })| Strategy { name, path, notebook };
    (entries.into_iter().map(strategy).collect(), left_out)
}

/// A script that stands by itself is entered even if it has no `strategy`, and is told why it forfeits.
fn is_entry(script: &Script) -> bool {
    if script.shelf.is_empty() {
        let is_exercise = lessons::in_folder("exercises").iter().any(|one| one.name == script.stem);
        !is_exercise || script.folder.below.is_empty()
    } else if script.is_on(FOLDER) {
        !is_as_we_wrote_it(script)
    } else {
        (script.is_on("notebooks") || script.is_on("lessons")) && defines_strategy(script)
    }
}

fn is_as_we_wrote_it(script: &Script) -> bool {
    let code = |notebook: &Notebook| -> Vec<String> {
        notebook.parts.iter().filter_map(Part::runnable).map(|cell| cell.code.clone()).collect()
    };
    let ours = lessons::find(FOLDER, &script.stem).map(|lesson| code(&lesson.notebook()));
    script.notebook.as_ref().is_ok_and(|theirs| Some(code(theirs)) == ours)
}

fn defines_strategy(script: &Script) -> bool {
    let cells = script.notebook.iter().flat_map(|notebook| &notebook.parts);
    cells.filter_map(Part::runnable).any(|cell| {
        let tokens = code_tokens(&cell.code);
        tokens.windows(2).any(|pair| pair[0].is_any(&["fn", "const"]) && pair[1].is("strategy"))
    })
}

/// The least is entered: the template that lessons send a pupil to, then their latest own script, and
/// last an example that they have changed.
fn preference(script: &Script) -> (bool, bool, bool, Reverse<u64>) {
    let is_template = script.stem == TEMPLATE;
    let is_example = script.is_on(FOLDER) && lessons::find(FOLDER, &script.stem).is_some();
    let backup = script.notebook.as_ref().ok().and_then(|notebook| notebook.backup.as_ref());
    let updated = backup.and_then(|backup| backup["updated"].as_u64()).unwrap_or(0);
    (!defines_strategy(script), !is_template, is_example, Reverse(updated))
}

/// A file's own name, unless that does not tell it from the others.
fn loose_name(script: &Script, hand_in: &HandIn, is_alone: bool, is_shared: bool) -> String {
    let (folder, stem) = (&hand_in.name, &script.stem);
    let Folder { given, below, is_picked_from } = &hand_in.folder;
    let is_the_pupils_folder = if *is_picked_from {
        stem == TEMPLATE && is_shared
    } else {
        stem == TEMPLATE || !below.is_empty() || has_extension(Path::new(given), "zip")
    };
    if let Some(nickname) = script.nickname() {
        nickname
    } else if folder.is_empty() {
        stem.clone()
    } else if is_alone && is_the_pupils_folder {
        folder.clone()
    } else if is_shared {
        format!("{folder}/{stem}")
    } else {
        stem.clone()
    }
}

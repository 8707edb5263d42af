//! Each pupil's entry for a contest.

use super::files::{last_part, split_copy_number};
use super::pupils::{self, Pupil};
use super::{Class, Correction, File, HandIn, LeftOut, Script, Work};
use crate::notebook::{Notebook, Part, exercise, lessons};
use crate::script::syntax::code_tokens;
use crate::view::phrases::joined;
use crate::view::{Diagnostic, text};

const FOLDER: &str = "strategies";
const TEMPLATE: &str = "template";

pub(crate) struct Strategy {
    /// No other has it.
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) notebook: Result<Notebook, Diagnostic>,
    #[cfg(any(test, feature = "web"))]
    pub(crate) identity: pupils::Identity,
    /// The later of a pupil's two has the greater: the school's count, and then the pupil's clock.
    #[cfg(any(test, feature = "web"))]
    pub(crate) version: (u32, Option<u64>),
}

pub(crate) fn strategies(
    files: Vec<File>,
    corrections: &[Correction],
) -> Result<Class<Strategy>, Diagnostic> {
    let mut left_out = Vec::new();
    let (mut pupils, strays) = pupils::gather(files, entry, &mut left_out);
    let none = text!(
        "It holds no strategy of the pupil's own. Exercises and our examples are not entered.",
        "自分で作った作戦が入っていません。練習問題や、見本の作戦は出場しません。"
    );
    left_out
        .extend(strays.iter().flat_map(|one| &one.scripts).map(|one| one.left_out(none.clone())));
    pupils.retain_mut(|pupil| {
        let has_entry = pupil.scripts().any(|(_, script)| script.work.is_some());
        let what = match pupil.hand_ins.iter().find_map(|one| one.place.as_ref()) {
            Some(place) => place.path.clone(),
            None => pupil.id().to_owned(),
        };
        // A file of the wrong kind has its own reason already.
        if !has_entry && !left_out.iter().any(|one| one.what.starts_with(&format!("{what}/"))) {
            left_out.push(LeftOut { what, why: none.clone() });
        }
        // A nickname keeps a low rank private.
        pupil.name = pupil.nickname().unwrap_or(pupil.name.clone());
        has_entry
    });
    let doubts = pupils::settle(&mut pupils, corrections)?;
    let rows = pupils.iter().filter_map(|pupil| newest(pupil, &mut left_out)).collect();
    Ok(Class { rows, doubts, left_out })
}

/// A script that stands by itself is entered even if it has no `strategy`, and is told why it forfeits.
fn entry(script: &Script) -> Option<Work> {
    let is_entry = match last_part(&script.shelf) {
        _ if script.stamp().entry => true,
        "" => defines_strategy(script) || !is_exercise(script),
        FOLDER => !is_as_we_wrote_it(script),
        "notebooks" | "lessons" => defines_strategy(script) && !is_exercise(script),
        _ => false,
    };
    let label = if script.stem == TEMPLATE { "" } else { &script.stem };
    is_entry.then(|| Work { item: 0, label: label.to_owned() })
}

fn is_exercise(script: &Script) -> bool {
    let is_ours = lessons::in_folder(exercise::FOLDER).iter().any(|one| one.name == script.stem);
    is_ours || script.stamp().exercise.is_some()
}

fn is_as_we_wrote_it(script: &Script) -> bool {
    lessons::find(FOLDER, &script.stem).is_some_and(|lesson| {
        let ours = lesson.notebook().parts;
        ours.iter().filter_map(Part::runnable).map(|cell| &*cell.code).eq(script.code())
    })
}

fn defines_strategy(script: &Script) -> bool {
    script.code().into_iter().map(code_tokens).any(|tokens| {
        tokens.windows(2).any(|pair| pair[0].is_any(&["fn", "const"]) && pair[1].is("strategy"))
    })
}

fn version(hand_in: &HandIn) -> (u32, Option<u64>) {
    (hand_in.revision, hand_in.scripts.iter().filter_map(|script| script.stamp().version).max())
}

/// The strategy in their newest hand-in. If that has several, it must say which is the entry.
fn newest(pupil: &Pupil, left_out: &mut Vec<LeftOut>) -> Option<Strategy> {
    let rank = |&(hand_in, script): &(&HandIn, &Script)| {
        let is_chosen = script.stamp().entry;
        let is_meant = is_chosen || !is_exercise(script);
        (is_meant, version(hand_in), is_chosen, defines_strategy(script))
    };
    let mut all: Vec<_> = pupil.scripts().filter(|(_, script)| script.work.is_some()).collect();
    all.sort_by_cached_key(|one| (rank(one), split_copy_number(&one.1.stem).1));
    let best = all.pop()?;
    let path = &best.1.path;
    all.retain(|(_, other)| !other.is_repeat_of(best.1));
    let is_rival = |one: &&(&HandIn, &Script)| {
        rank(one) == rank(&best) && one.1.name() != best.1.name() && one.1.code() != best.1.code()
    };
    let rivals = joined(all.iter().filter(is_rival).map(|(_, other)| &other.path), ", ");
    if !rivals.is_empty() {
        left_out.push(best.1.left_out(text!(
            "Nothing says whether the entry is this or {rivals}. Ask for the entry alone, or for a zip made after ticking “This is my entry”.",
            "これと {rivals} のどれで出場するのか、わかりません。出場する作戦だけを出してもらうか、「この作戦で出場する」を選んでから zip を作り直してもらってください。"
        )));
        return None;
    }
    let why = text!(
        "Each pupil enters one strategy, and that is {path}.",
        "出場できる作戦は1人1つです。{path} が出場します。"
    );
    left_out.extend(all.iter().map(|(_, other)| other.left_out(why.clone())));
    Some(Strategy {
        name: pupil.name.clone(),
        path: path.clone(),
        notebook: best.1.notebook.clone(),
        #[cfg(any(test, feature = "web"))]
        identity: pupil.identity.clone(),
        #[cfg(any(test, feature = "web"))]
        version: version(best.0),
    })
}

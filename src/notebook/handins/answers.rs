//! Each pupil's copy of each exercise.

use std::collections::BTreeMap;

use super::files::{Script, last_part, tidy_name};
use super::folders::{HandIn, by_name, gather};
use super::{File, LeftOut};
use crate::lab::numbered;
use crate::notebook::exercise::{Exercise, FOLDER};
use crate::notebook::{Notebook, Part, lessons};
use crate::script::Cell;
use crate::view::{Diagnostic, Lang, Text, text};

/// A shorter name could be part of any file's.
const SHORTEST_SOUGHT: usize = 4;
const LONGEST_NUMBER: usize = 12;

pub(crate) struct Pupil {
    /// No other has it.
    pub(crate) name: String,
    /// The folder, zip or file that it came in, unless the name is just that of its folder.
    pub(crate) from: Option<String>,
    /// One for each exercise.
    pub(crate) answers: Vec<Option<Answer>>,
    /// A backup from the page has no file for an exercise that has not been started.
    pub(crate) is_backup: bool,
    /// Their other scripts, by the names that `import` knows them by.
    pub(crate) importable: BTreeMap<String, Vec<Cell>>,
}

pub(crate) struct Answer {
    pub(crate) path: String,
    pub(crate) notebook: Result<Notebook, Diagnostic>,
    pub(crate) is_untouched: bool,
}

/// `unknown` says what to do about a script that is none of the exercises.
pub(crate) fn answers(
    files: Vec<File>,
    exercises: &[Exercise],
    unknown: &Text,
) -> (Vec<Pupil>, Vec<LeftOut>) {
    let is_answer = |script: &Script| answered(script, exercises).is_some();
    let none = text!(
        "It holds none of the exercises being marked.",
        "丸つけをする練習問題が入っていません。"
    )
    .then(unknown);
    let (hand_ins, mut left_out) = gather(files, is_answer, |_| none.clone());
    let mut pupils = Vec::new();
    for mut hand_in in hand_ins {
        let strays = hand_in.rest.iter().filter(|script| is_stray(script, &hand_in));
        let why = text!(
            "It is none of the exercises being marked.",
            "丸つけをする練習問題の、どれでもありません。"
        )
        .then(unknown);
        left_out.extend(strays.map(|script| script.left_out(why.clone())));

        let (owner, importable) = (hand_in.owner(), importable(&hand_in));
        let is_one_pupils = hand_in.work.iter().any(|script| !hand_in.is_loose(script));
        let mut nameless = Vec::new();
        let mut name = |script: &Script| {
            let own = || loose_name(script, exercises, &mut nameless).filter(|_| !is_one_pupils);
            let folders = || Some(owner.clone()).filter(|owner| !owner.is_empty());
            script.nickname().or_else(own).or_else(folders).unwrap_or_else(|| "?".to_owned())
        };
        let named = std::mem::take(&mut hand_in.work).into_iter().map(|one| (name(&one), one));
        for (name, scripts) in by_name(named) {
            let from = match &scripts[..] {
                _ if name == hand_in.name => None,
                [only] if hand_in.is_loose(only) => Some(last_part(&only.path).to_owned()),
                _ => Some(hand_in.name.clone()),
            };
            let order = order_of(&scripts[0]);
            let answers = choose(scripts, exercises, &mut left_out);
            pupils.push((
                order,
                Pupil {
                    name,
                    from,
                    answers,
                    is_backup: hand_in.is_backup,
                    importable: importable.clone(),
                },
            ));
        }
    }
    pupils.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut pupils: Vec<Pupil> = pupils.into_iter().map(|(_, pupil)| pupil).collect();
    let names = numbered(pupils.iter().map(|pupil| pupil.name.clone()));
    for (pupil, name) in pupils.iter_mut().zip(names) {
        pupil.name = name;
    }
    (pupils, left_out)
}

/// Its path, with a pupil's number 2 before 10. The links of one text stay as they were written.
fn order_of(script: &Script) -> Vec<u8> {
    let before_link = script.path.strip_suffix(&script.stem).filter(|_| script.is_named_by_link);
    let path = before_link.unwrap_or(&script.path).as_bytes();
    let padded = |run: &[u8]| {
        let zeros =
            if run[0].is_ascii_digit() { LONGEST_NUMBER.saturating_sub(run.len()) } else { 0 };
        [&vec![b'0'; zeros], run].concat()
    };
    path.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).flat_map(padded).collect()
}

/// The exercise that the script is a copy of, by its name, or else by its heading or its check.
fn answered(script: &Script, exercises: &[Exercise]) -> Option<usize> {
    if !script.shelf.is_empty() && !script.is_on(FOLDER) && !script.is_on("notebooks") {
        return None;
    }
    let by_name = exercises.iter().position(|exercise| exercise.name == script.stem);
    let by_heading = || {
        let having = |has: fn(&Script, &Exercise) -> bool| {
            exercises.iter().position(|exercise| has(script, exercise))
        };
        having(has_heading_of).or_else(|| having(has_check_of))
    };
    // A school's system adds a number or the pupil's name to a file's.
    let by_part_of_name = || {
        let is_in_name = |&index: &usize| {
            let name = &exercises[index].name;
            name.len() >= SHORTEST_SOUGHT && script.stem.contains(name)
        };
        let found = (0..exercises.len()).filter(is_in_name);
        found.max_by_key(|&index| exercises[index].name.len()).filter(|_| script.shelf.is_empty())
    };
    // One in its place is known by its name alone: it may be another pack's, with the same heading.
    by_name
        .or_else(|| if script.is_on(FOLDER) { None } else { by_heading() })
        .or_else(by_part_of_name)
}

fn has_heading_of(script: &Script, exercise: &Exercise) -> bool {
    let Ok(theirs) = &script.notebook else { return false };
    let is_same = |lang| {
        theirs.heading(lang).is_some() && theirs.heading(lang) == exercise.notebook.heading(lang)
    };
    is_same(Lang::En) || is_same(Lang::Ja)
}

fn has_check_of(script: &Script, exercise: &Exercise) -> bool {
    let parts = script.notebook.iter().flat_map(|notebook| &notebook.parts);
    parts.filter_map(Part::runnable).any(|cell| exercise.is_check(cell))
}

/// Whether it may have been meant as an answer. One of ours is no news when a pack is being marked.
fn is_stray(script: &Script, hand_in: &HandIn) -> bool {
    let is_ours = lessons::in_folder(FOLDER).iter().any(|lesson| lesson.name == script.stem);
    !is_ours && (script.is_on(FOLDER) || hand_in.is_loose(script))
}

/// What a file's name says besides which exercise it is. Those that say nothing of whose they are
/// must not be taken for one pupil's, so they are counted in `nameless`.
fn loose_name(
    script: &Script,
    exercises: &[Exercise],
    nameless: &mut Vec<String>,
) -> Option<String> {
    let exercise = &exercises[answered(script, exercises)?];
    let titles = [Lang::En, Lang::Ja].map(|lang| exercise.notebook.heading(lang));
    let rest = script.stem.replace(&exercise.name, "");
    let rest = rest.trim_matches(|c: char| c.is_whitespace() || "-_".contains(c));
    if rest.is_empty() && !script.is_named_by_link {
        return None;
    }
    let is_a_name = rest.contains(char::is_alphabetic) && !titles.contains(&Some(&script.stem));
    if is_a_name {
        return tidy_name(rest);
    }
    nameless.extend(tidy_name(&script.stem));
    numbered(nameless.clone()).pop()
}

/// Of several copies of an exercise: one that has been worked on, in its own place, and listed last.
fn choose(
    scripts: Vec<Script>,
    exercises: &[Exercise],
    left_out: &mut Vec<LeftOut>,
) -> Vec<Option<Answer>> {
    let mut copies: Vec<Vec<(bool, Script)>> = exercises.iter().map(|_| Vec::new()).collect();
    for script in scripts {
        let Some(index) = answered(&script, exercises) else { continue };
        let cells = script.notebook.clone().map(Notebook::into_cells);
        let is_untouched = cells.is_ok_and(|cells| exercises[index].is_untouched(&cells));
        copies[index].push((is_untouched, script));
    }
    let best = |(mut copies, exercise): (Vec<(bool, Script)>, &Exercise)| {
        copies.sort_by_key(|(is_untouched, script)| {
            (!is_untouched, script.is_on(FOLDER), has_heading_of(script, exercise))
        });
        let (is_untouched, Script { path, notebook, .. }) = copies.pop()?;
        let why = text!(
            "Another copy of this exercise is marked: {path}.",
            "同じ問題が、ほかにもあります。{path} のほうを丸つけしました。"
        );
        let worked_on = copies.iter().filter(|(is_untouched, _)| !is_untouched);
        left_out.extend(worked_on.map(|(_, other)| other.left_out(why.clone())));
        Some(Answer { path, notebook, is_untouched })
    };
    copies.into_iter().zip(exercises).map(best).collect()
}

/// The page imports a lesson by its path, and a notebook by its name. A terminal looks beside the script.
fn importable(hand_in: &HandIn) -> BTreeMap<String, Vec<Cell>> {
    let all = || hand_in.rest.iter().chain(&hand_in.work);
    let code = |script: &Script| script.notebook.clone().ok().map(Notebook::into_cells);
    let imports = |script| code(script).iter().flatten().any(|cell| cell.code.contains("import"));
    if !hand_in.work.iter().any(imports) {
        return BTreeMap::new();
    }
    let mut files = BTreeMap::new();
    for (script, cells) in all().filter_map(|script| Some((script, code(script)?))) {
        let below = script.folder.below[hand_in.folder.below.len()..].iter();
        let parts = below.chain([&script.shelf, &script.stem]).filter(|part| !part.is_empty());
        let path = parts.map(String::as_str).collect::<Vec<_>>().join("/");
        let beside = path.split_once('/').map(|(_, rest)| rest.to_owned());
        files.extend(beside.into_iter().chain([path]).map(|name| (name, cells.clone())));
    }
    files
}

//! Each pupil's copy of each exercise.

use std::collections::{BTreeMap, BTreeSet};

use super::files::{last_part, split_copy_number};
use super::pupils::{self, Pupil};
use super::{Class, Correction, File, LeftOut, Script, Work};
use crate::notebook::exercise::{self, Exercise, FOLDER};
use crate::notebook::{Notebook, lessons};
use crate::script::Cell;
use crate::view::phrases::{excerpt, joined};
use crate::view::{Diagnostic, Text, text};

/// A shorter name could be part of any file's.
const SHORTEST_SOUGHT: usize = 4;

pub(crate) struct Row {
    #[cfg(any(test, feature = "web"))]
    pub(crate) id: String,
    /// No other has it.
    pub(crate) name: String,
    /// Their nicknames, if the school names them, and otherwise what their work came in.
    pub(crate) from: Option<String>,
    /// One for each exercise.
    pub(crate) answers: Vec<Option<Answer>>,
    /// Whether an exercise with no file has simply not been started.
    pub(crate) is_backup: bool,
    /// Their other scripts, by the names that `import` knows them by.
    pub(crate) importable: BTreeMap<String, Vec<Cell>>,
}

pub(crate) struct Answer {
    pub(crate) path: String,
    pub(crate) notebook: Result<Notebook, Diagnostic>,
    pub(crate) is_untouched: bool,
}

/// `advice` says how to choose another pack.
pub(crate) fn answers(
    files: Vec<File>,
    exercises: &[Exercise],
    corrections: &[Correction],
    advice: &Text,
) -> Result<Class<Row>, Diagnostic> {
    let mut left_out = Vec::new();
    let work = |script: &Script| answered(script, exercises, advice).ok();
    let (mut pupils, strays) = pupils::gather(files, work, &mut left_out);
    let doubts = pupils::settle(&mut pupils, corrections)?;
    let unmarked =
        |script: &Script| Some(script.left_out(answered(script, exercises, advice).err()?));
    left_out.extend(strays.iter().flat_map(|one| &one.scripts).filter_map(unmarked));
    let mut rows = Vec::new();
    for pupil in &pupils {
        let answer = |(item, exercise)| newest(pupil, item, exercise, &mut left_out);
        let answers: Vec<_> = exercises.iter().enumerate().map(answer).collect();
        // A backup has every pack's work, and a folder from `miyama init` may have ours as well.
        let has_none = answers.iter().all(Option::is_none);
        for (hand_in, script) in pupil.scripts() {
            let is_no_news = hand_in.is_backup || lessons::find(FOLDER, &script.stem).is_some();
            let is_meant = match last_part(&script.shelf) {
                "" => true,
                FOLDER => has_none || !is_no_news,
                _ => script.stamp().exercise.is_some(),
            };
            if is_meant {
                left_out.extend(unmarked(script));
            }
        }
        rows.push(Row {
            #[cfg(any(test, feature = "web"))]
            id: pupil.id().to_owned(),
            name: pupil.name.clone(),
            from: from(pupil),
            answers,
            is_backup: pupil.hand_ins.iter().any(|one| one.is_backup),
            importable: importable(pupil),
        });
    }
    Ok(Class { rows, doubts, left_out })
}

/// The exercise that the script says that it answers. One that says nothing has only its file's name.
fn answered(script: &Script, exercises: &[Exercise], advice: &Text) -> Result<Work, Text> {
    let Script { stem, shelf, .. } = script;
    let label = |exercise: &Exercise| {
        let (before, after) = stem.split_once(&exercise.name)?;
        let is_apart =
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        let rest = format!("{before} {after}");
        let rest = rest.trim_matches(|c: char| c.is_whitespace() || "-_".contains(c));
        let may_have_more = shelf.is_empty() && exercise.name.len() >= SHORTEST_SOUGHT;
        let is_own_name = split_copy_number(rest).0.is_empty();
        (is_apart && (is_own_name || may_have_more)).then(|| rest.to_owned())
    };
    let named = exercises
        .iter()
        .enumerate()
        .filter_map(|(item, one)| Some(Work { item, label: label(one)? }));
    let named = named.min_by_key(|work| work.label.len());
    let in_backup = shelf.contains('/').then(|| format!("{shelf}/{stem}"));
    let Some(path) = script.stamp().exercise.or(in_backup) else {
        return named.filter(|_| shelf.is_empty() || shelf == FOLDER).ok_or_else(|| text!(
            "Nothing in it or in its name says which exercise it answers. Ask for it again, from the exercise's own page.",
            "どの問題の答えなのか、中身にも名前にも書かれていません。その問題のページから、もう一度出してもらってください。"
        ).then(advice));
    };
    let described = exercise::described(&excerpt(&path));
    match (exercises.iter().position(|exercise| exercise.path == path), named) {
        (None, _) => {
            Err(text!("It answers {described}.", "{described}の答えです。"; described).then(advice))
        }
        _ if shelf == "notebooks" => Err(text!(
            "It is a copy of {described} among their notebooks, and may be a friend's. If it is theirs, ask for it by itself.",
            "自分のノートにある{described}のコピーで、友だちのものかもしれません。本人のものなら、これだけを出してもらってください。"; described
        )),
        (Some(item), Some(work)) if work.item == item => Ok(work),
        (Some(_), Some(_)) => Err(text!(
            "It is named after one exercise, but its first line says that it answers {described}. Correct either.",
            "ファイルの名前とちがって、1行めには、{described}の答えだと書かれています。どちらかを直してください。"; described
        )),
        (Some(item), None) => Ok(Work { item, label: stem.clone() }),
    }
}

/// Of the copies that have been worked on, the newest.
fn newest(
    pupil: &Pupil,
    item: usize,
    exercise: &Exercise,
    left_out: &mut Vec<LeftOut>,
) -> Option<Answer> {
    let is_untouched = |script: &Script| {
        script.notebook.clone().is_ok_and(|notebook| exercise.is_untouched(&notebook.into_cells()))
    };
    let is_copy = |script: &Script| script.work.as_ref().is_some_and(|work| work.item == item);
    let mut copies: Vec<_> = pupil.scripts().filter(|(_, script)| is_copy(script)).collect();
    copies.sort_by_cached_key(|(hand_in, script)| {
        let age = (script.stamp().version, split_copy_number(&script.stem).1);
        (!is_untouched(script), hand_in.revision, age)
    });
    let (_, newest) = copies.pop()?;
    let (path, notebook) = (newest.path.clone(), newest.notebook.clone());
    let why = text!(
        "A newer copy of this exercise is marked: {path}.",
        "同じ問題の、もっと新しいもの（{path}）を丸つけしました。"
    );
    let others = copies.iter().map(|(_, other)| other);
    let differing = others.filter(|other| !is_untouched(other) && !other.is_repeat_of(newest));
    left_out.extend(differing.map(|other| other.left_out(why.clone())));
    Some(Answer { path, notebook, is_untouched: is_untouched(newest) })
}

fn from(pupil: &Pupil) -> Option<String> {
    let nicknames: BTreeSet<_> =
        pupil.hand_ins.iter().filter_map(|one| one.nickname.as_ref()).collect();
    let from = if pupil.school_name().is_some() {
        &joined(nicknames, ", ")
    } else {
        last_part(pupil.id())
    };
    (!from.is_empty() && from != pupil.name).then(|| from.to_owned())
}

/// The page imports a lesson by its path, and a notebook by its name. A terminal looks beside the script.
fn importable(pupil: &Pupil) -> BTreeMap<String, Vec<Cell>> {
    let scripts = || pupil.scripts().map(|(_, script)| script);
    let imports = |one: &Script| one.work.is_some() && one.code().concat().contains("import");
    let mut files = BTreeMap::new();
    if !scripts().any(imports) {
        return files;
    }
    for script in scripts() {
        let cells = script.notebook.clone().map(Notebook::into_cells).unwrap_or_default();
        let mut name = script.stem.clone();
        for folder in script.path.rsplit('/').skip(1) {
            files.insert(name.clone(), cells.clone());
            name = format!("{folder}/{name}");
        }
    }
    files
}

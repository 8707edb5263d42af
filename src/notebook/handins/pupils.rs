//! Which hand-ins are one pupil's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::files::{self, File, last_part, split_copy_number, tidy_name};
use super::{HandIn, LeftOut, Script, Work, folders};
use crate::lab::numbered;
use crate::view::{Diagnostic, Text, text};

const LONGEST_NUMBER: usize = 12;

/// What a pupil is known by. The page stores it with an entry, so this form must stay readable.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Identity {
    /// The school's folders and rows. They outrank the signatures, since files get copied.
    places: BTreeSet<String>,
    signatures: BTreeSet<String>,
}

/// What the teacher knows better. A row is given by its name or by its id.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Correction {
    Join { row: String, into: String },
    Rename { row: String, name: String },
    Remove { row: String },
}

/// Rows that may be one pupil's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Doubt {
    pub(crate) names: Vec<String>,
    pub(crate) why: Text,
}

pub(super) struct Pupil {
    pub(super) name: String,
    pub(super) identity: Identity,
    pub(super) hand_ins: Vec<HandIn>,
}

impl Identity {
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        if self.places.is_empty() || other.places.is_empty() {
            !self.signatures.is_disjoint(&other.signatures)
        } else {
            !self.places.is_disjoint(&other.places)
        }
    }

    fn add(&mut self, hand_in: &HandIn) {
        self.signatures.extend(hand_in.signature());
        if let Some(place) = &hand_in.place {
            // Another delivery has the same name for them, but so may another class's for a namesake.
            let name = last_part(&place.path);
            let signed = hand_in.author.as_ref().map(|author| format!("{name}\n{author}"));
            self.places.extend(signed.into_iter().chain([place.path.clone()]));
        }
    }
}

impl HandIn {
    /// Two pupils may share a browser, so its id counts only together with the nickname. Work from
    /// an editor has only the name on its file, unless a browser has numbered that.
    fn signature(&self) -> Option<String> {
        if let Some(author) = &self.author {
            return Some(format!("{author}\n{}", self.nickname.as_deref().unwrap_or_default()));
        }
        let label = self.label().filter(|_| self.nickname.is_none())?;
        let is_a_name = label.contains(char::is_alphabetic) && split_copy_number(label).1 == 0;
        let is_in_a_set = !self.folders.is_empty() || label != self.scripts[0].stem;
        (is_a_name && is_in_a_set).then(|| format!("{}/{label}", self.folders.join("/")))
    }
}

impl Pupil {
    /// It stays the same when more is handed in.
    pub(super) fn id(&self) -> &str {
        &self.hand_ins[0].path
    }

    pub(super) fn scripts(&self) -> impl Iterator<Item = (&HandIn, &Script)> {
        self.hand_ins.iter().flat_map(|one| one.scripts.iter().map(move |script| (one, script)))
    }

    pub(super) fn school_name(&self) -> Option<String> {
        self.hand_ins.iter().find_map(|one| Some(one.place.as_ref()?.name.clone()))
    }

    pub(super) fn nickname(&self) -> Option<String> {
        self.hand_ins.iter().rev().find_map(|one| one.nickname.clone())
    }

    fn first_name(&self) -> String {
        let first = &self.hand_ins[0];
        let label = first.label().filter(|label| label.contains(char::is_alphabetic));
        let label = label.and_then(|label| tidy_name(split_copy_number(label).0));
        let alone = first.scripts.first().filter(|script| script.shelf.is_empty());
        let title = |script: &Script| script.notebook.as_ref().ok()?.title.clone();
        let stem = alone.and_then(|script| tidy_name(&script.stem).or_else(|| title(script)));
        let file = || stem.unwrap_or_else(|| folders::name_of(&first.path));
        self.school_name().or_else(|| self.nickname()).or(label).unwrap_or_else(file)
    }

    fn take(&mut self, hand_ins: Vec<HandIn>) {
        hand_ins.iter().for_each(|hand_in| self.identity.add(hand_in));
        self.hand_ins.extend(hand_ins);
    }
}

/// Hand-ins that belong to nobody come back as the second list.
pub(super) fn gather(
    files: Vec<File>,
    work: impl Fn(&Script) -> Option<Work>,
    left_out: &mut Vec<LeftOut>,
) -> (Vec<Pupil>, Vec<HandIn>) {
    let mut hand_ins = files::hand_ins(files, left_out);
    for script in hand_ins.iter_mut().flat_map(|one| &mut one.scripts) {
        script.work = work(script);
    }
    // What was handed in before a nickname was chosen is that of the browser's first one.
    let signed =
        hand_ins.iter().rev().filter_map(|one| one.author.clone().zip(one.nickname.clone()));
    let nicknames: HashMap<String, String> = signed.collect();
    for one in hand_ins.iter_mut().filter(|one| one.nickname.is_none()) {
        one.nickname = one.author.as_ref().and_then(|author| nicknames.get(author).cloned());
    }
    folders::assign(&mut hand_ins);

    let (mut places, mut loose, mut strays) =
        (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
    for hand_in in hand_ins {
        match &hand_in.place {
            Some(place) => places.entry(place.path.clone()).or_default().push(hand_in),
            None if hand_in.shows_a_pupil() => loose.push(vec![hand_in]),
            None => strays.push(hand_in),
        }
    }
    let mut pupils: Vec<Pupil> = Vec::new();
    let mut known_by: HashMap<String, BTreeSet<usize>> = HashMap::new();
    for hand_ins in places.into_values().chain(loose) {
        let mut new =
            Pupil { name: String::new(), identity: Identity::default(), hand_ins: vec![] };
        new.take(hand_ins);
        let keys: Vec<String> =
            (&new.identity.places | &new.identity.signatures).into_iter().collect();
        let near: BTreeSet<usize> =
            keys.iter().filter_map(|key| known_by.get(key)).flatten().copied().collect();
        let mut same: Vec<usize> =
            near.into_iter().filter(|&at| pupils[at].identity.is_same(&new.identity)).collect();
        if same.len() > 1 {
            // Its author's work is in two pupils' places, and so it is given to neither.
            same.retain(|&at| pupils[at].identity.places.is_empty());
        }
        let index = same.first().copied().unwrap_or(pupils.len());
        match pupils.get_mut(index) {
            Some(pupil) => pupil.take(new.hand_ins),
            None => pupils.push(new),
        }
        keys.into_iter().for_each(|key| _ = known_by.entry(key).or_default().insert(index));
    }
    pupils.iter_mut().for_each(|pupil| pupil.name = pupil.first_name());
    (pupils, strays)
}

/// With a pupil's number 2 before 10.
fn natural_order(name: &str) -> Vec<u8> {
    let padded = |run: &[u8]| {
        let width = if run[0].is_ascii_digit() { LONGEST_NUMBER } else { 0 };
        [&vec![b'0'; width.saturating_sub(run.len())], run].concat()
    };
    let name = name.to_lowercase().into_bytes();
    name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).flat_map(padded).collect()
}

/// Sorts the rows, makes their names differ, and does as the teacher says. Gives what is in doubt.
pub(super) fn settle(
    pupils: &mut Vec<Pupil>,
    corrections: &[Correction],
) -> Result<Vec<Doubt>, Diagnostic> {
    let number = |pupils: &mut Vec<Pupil>| {
        pupils.sort_by_cached_key(|pupil| natural_order(&pupil.name));
        let names = numbered(pupils.iter().map(|pupil| pupil.name.clone()));
        pupils.iter_mut().zip(names).for_each(|(pupil, name)| pupil.name = name);
    };
    number(pupils);
    for correction in corrections {
        let find = |row: &str| {
            let has_id = |pupil: &Pupil| pupil.hand_ins.iter().any(|one| one.path == row);
            let index =
                pupils.iter().position(has_id).or(pupils.iter().position(|one| one.name == row));
            index.ok_or_else(|| {
                Diagnostic::new(text!("there is no row called {row}", "{row} という行はありません"))
            })
        };
        match correction {
            Correction::Join { row, into } => {
                let (row, into) = (find(row)?, find(into)?);
                let hand_ins = std::mem::take(&mut pupils[row].hand_ins);
                pupils[into].take(hand_ins);
                pupils.retain(|pupil| !pupil.hand_ins.is_empty());
            }
            Correction::Rename { row, name } => {
                let row = find(row)?;
                pupils[row].name = tidy_name(name).unwrap_or_else(|| pupils[row].first_name());
            }
            Correction::Remove { row } => _ = pupils.remove(find(row)?),
        }
    }
    number(pupils);
    Ok(doubts(pupils))
}

fn doubts(pupils: &[Pupil]) -> Vec<Doubt> {
    let same_browser = text!(
        "They have work from the same browser. It may be one pupil's, or shared, or copied.",
        "同じブラウザーで作ったものが入っています。同じ人か、端末の共用か、コピーかもしれません。"
    );
    let same_name = text!(
        "They have the same name, but nothing shows that they are one pupil.",
        "名前は同じですが、同じ人かどうかはわかりません。"
    );
    let mut groups: BTreeMap<(bool, String), Vec<String>> = BTreeMap::new();
    for pupil in pupils {
        let authors: BTreeSet<_> =
            pupil.hand_ins.iter().filter_map(|one| one.author.clone()).collect();
        let name = (true, split_copy_number(&pupil.name).0.to_owned());
        for key in authors.into_iter().map(|author| (false, author)).chain([name]) {
            groups.entry(key).or_default().push(pupil.name.clone());
        }
    }
    let mut seen = BTreeSet::new();
    groups.retain(|_, names| names.len() > 1 && seen.insert(names.clone()));
    let why = |is_by_name| if is_by_name { &same_name } else { &same_browser }.clone();
    groups
        .into_iter()
        .map(|((is_by_name, _), names)| Doubt { names, why: why(is_by_name) })
        .collect()
}

//! What a class has handed in, as the page lists it.

use std::io::Cursor;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::contest::{self, Source};
use super::documents::Bilingual;
use crate::notebook::archive;
use crate::notebook::file::{decode, has_extension};
use crate::notebook::handins::{self, Class, Doubt, File, Identity, LeftOut, Strategy};
use crate::view::Diagnostic;

/// One file. The bytes of them all follow the request, in order.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Listed {
    /// The file, folder or zip that was chosen. It is empty for pasted text.
    given: String,
    /// The path in there. It is empty for a file that was chosen itself.
    inside: String,
    length: usize,
    /// Why it gave no bytes.
    trouble: Option<Bilingual>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HandedStrategies {
    entries: Vec<HandedStrategy>,
    doubts: Vec<Doubt>,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HandedStrategy {
    name: String,
    path: String,
    source: Source,
    identity: Identity,
    /// The school's count of the pupil's hand-ins, and then the time by the pupil's clock.
    version: (u32, Option<u64>),
    /// The earlier entry that is certainly the same pupil's.
    follows: Option<usize>,
}

pub(super) fn files(listed: Vec<Listed>, mut bytes: &[u8]) -> Vec<File> {
    let mut files = Vec::new();
    for Listed { given, inside, length, trouble } in listed {
        let own = bytes.split_off(..length).unwrap_or_default();
        let name = Path::new(if inside.is_empty() { &given } else { &inside });
        if let Some(why) = trouble {
            files.push(File::unusable(&given, &inside, why.into()));
        } else if has_extension(name, "zip") {
            archive::walk(Cursor::new(own), &inside, &mut |inside, file| {
                files.push(match file {
                    Ok(read) => File::new(&given, inside, || decode(&read()?)),
                    Err(why) => File::unusable(&given, inside, why),
                });
            });
        } else {
            files.push(File::new(&given, &inside, || decode(own)));
        }
    }
    files
}

/// `earlier` is whose each entry so far is.
pub(super) fn strategies(
    files: Vec<File>,
    earlier: &[Identity],
) -> Result<HandedStrategies, Diagnostic> {
    let Class { rows, doubts, left_out } = handins::strategies(files, &[])?;
    let later: Vec<Identity> = rows.iter().map(|row| row.identity.clone()).collect();
    let only_match = |one: &Identity, all: &[Identity]| {
        let mut matches = (0..all.len()).filter(|&at| all[at].is_same(one));
        matches.next().filter(|_| matches.next().is_none())
    };
    let entry = |Strategy { name, path, notebook, identity, version }| {
        let follows = only_match(&identity, earlier);
        let follows = follows.filter(|&at| only_match(&earlier[at], &later).is_some());
        HandedStrategy { name, path, source: contest::source(notebook), identity, version, follows }
    };
    Ok(HandedStrategies { entries: rows.into_iter().map(entry).collect(), doubts, left_out })
}

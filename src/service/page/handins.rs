//! What a class has handed in, as the page lists it.

use std::io::Cursor;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::contest::{self, Source};
use super::documents::Bilingual;
use crate::notebook::archive;
use crate::notebook::file::{decode, has_extension};
use crate::notebook::handins::{self, File, Strategy};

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
pub(super) struct LeftOut {
    what: String,
    why: Bilingual,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HandedStrategies {
    entries: Vec<HandedStrategy>,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HandedStrategy {
    /// Two may have the same.
    name: String,
    path: String,
    source: Source,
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

pub(super) fn left_out(all: Vec<handins::LeftOut>) -> Vec<LeftOut> {
    all.into_iter().map(|one| LeftOut { what: one.what, why: one.why.into() }).collect()
}

pub(super) fn strategies(files: Vec<File>) -> HandedStrategies {
    let (strategies, others) = handins::strategies(files);
    let entry = |Strategy { name, path, notebook }| HandedStrategy {
        name,
        path,
        source: contest::source(notebook),
    };
    HandedStrategies {
        entries: strategies.into_iter().map(entry).collect(),
        left_out: left_out(others),
    }
}

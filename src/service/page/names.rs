//! What the page is told of the names in a cell's code.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::notebook::imports;
use crate::script::syntax::{self, NameUsage};

/// By this the page tells which cells make up an exercise's answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Usage {
    declares: BTreeSet<String>,
    reads: BTreeSet<String>,
}

pub(super) fn usage(code: &str) -> Usage {
    let NameUsage { declares, reads, .. } = syntax::usage(code);
    Usage { declares, reads }
}

pub(super) fn imported(code: &str) -> Vec<String> {
    imports::find(&syntax::tidy(code)).into_iter().map(|(name, _)| name).collect()
}

pub(super) fn with_imports_renamed(code: &str, new_names: &BTreeMap<String, String>) -> String {
    let new_name = |name: &str| new_names.get(name).map_or(name, String::as_str).to_owned();
    imports::rename(&syntax::tidy(code), new_name)
}

//! Every speed target, each beside its peer where it has one. `cargo bench -- proofs` runs one group.

mod basics;
mod cells;
mod class;
mod contest;
mod evaluator;
mod invented;
mod kernel;
mod measure;
mod proofs;
mod search;
mod web;

use std::process::ExitCode;

use measure::Sheet;

type Group = fn(&mut Sheet);

const GROUPS: &[(&str, Group)] = &[
    ("basics", basics::run),
    ("proofs", proofs::run),
    ("invented", invented::run),
    ("cells", cells::run),
    ("evaluator", evaluator::run),
    ("contest", contest::run),
    ("search", search::run),
    ("kernel", kernel::run),
    ("web", web::run),
    ("web", cells::run_in_chromium),
    ("class", class::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut sheet = Sheet::start();
    for (name, group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            group(&mut sheet);
        }
    }
    sheet.finish()
}

//! Reading a teacher's pack from its folder or zip.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::rc::Rc;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::console::Console;
use super::importer::Importer;
use super::{CommandError, handins};
use crate::notebook::exercise::{FOLDER, Flaw};
use crate::notebook::file::has_extension;
use crate::notebook::pack::{Pack, PackScript};
use crate::script::Cell;
use crate::view::{Diagnostic, text};

const PHOTO_EXTENSIONS: [&str; 6] = ["gif", "jpeg", "jpg", "png", "svg", "webp"];

/// Each photo's path in the pack, and its bytes.
pub(super) type Photos = Vec<(String, Vec<u8>)>;

/// Ours, if there is no `path`. A teacher is warned of each exercise that is not fit to give out.
pub(super) fn open(
    console: &Rc<Console>,
    path: Option<&Path>,
) -> Result<(Pack, Photos), CommandError> {
    let Some(path) = path else { return Ok((Pack::built_in(), Vec::new())) };
    let (pack, photos) = read(path)?;
    let host = Importer::host(console, importable(&pack));
    for exercise in pack.exercises() {
        if let Some(flaw) =
            console.catching(|| exercise.flaw(&host, &super::exercises::limited(console)))?
        {
            console.warning(&flaw.explained(&exercise.name));
            if let Flaw::ModelFails(error) = flaw {
                console.error(&error);
            }
        }
    }
    Ok((pack, photos))
}

/// What to add to a command so that it uses the same pack.
pub(super) fn option(path: Option<&Path>) -> String {
    path.map_or_else(String::new, |path| format!(" --from {}", path.display()))
}

/// What a check may import: the scripts in a folder beside it. Exercises are the pupil's to import.
pub(super) fn importable(pack: &Pack) -> BTreeMap<String, Vec<Cell>> {
    let helper = |script: &PackScript| {
        let name = script.name().strip_prefix(FOLDER)?.strip_prefix('/')?;
        name.contains('/').then(|| (name.to_owned(), script.notebook.clone().into_cells()))
    };
    pack.scripts.iter().filter_map(helper).collect()
}

fn is_script(path: &str) -> bool {
    ["rhai", "ipynb"].iter().any(|extension| has_extension(Path::new(path), extension))
}

fn is_label(path: &str) -> bool {
    Path::new(path).ends_with("pack.json")
}

fn read(path: &Path) -> Result<(Pack, Photos), Diagnostic> {
    let (mut files, mut problem) = (Vec::new(), None);
    handins::walk(path, &mut |inside, file| {
        let is_photo = PHOTO_EXTENSIONS.iter().any(|one| has_extension(Path::new(inside), one));
        // A zip may name a file anywhere at all.
        let stays_inside =
            Path::new(inside).components().all(|part| matches!(part, Component::Normal(_)));
        if stays_inside && (inside.is_empty() || is_photo || is_script(inside) || is_label(inside))
        {
            match file.and_then(|read| read()) {
                Ok(bytes) => files.push((inside.to_owned(), bytes)),
                Err(why) => {
                    _ = problem.get_or_insert(handins::cannot_read(&path.join(inside), why))
                }
            }
        }
    })?;
    problem.map_or(Ok(()), Err)?;
    let top = top_of(files.iter().map(|(inside, _)| &**inside).filter(|inside| is_script(inside)));
    let (mut scripts, mut photos) = (Vec::new(), Vec::new());
    let mut label = None;
    for (inside, bytes) in files {
        let Some(place) = inside.strip_prefix(&top) else { continue };
        if is_script(place) {
            scripts.push(PackScript::read(place, &path.join(&inside).to_string_lossy(), &bytes)?);
        } else if is_label(place) {
            let json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
            label = json["name"].as_str().map(String::from);
        } else {
            photos.push((place.to_owned(), bytes));
        }
    }
    if scripts.is_empty() {
        let name = path.display();
        return Err(Diagnostic::new(text!("there are no scripts in {name}", "{name} にスクリプトがありません")).hint(text!(
            "A pack is a folder or zip of .rhai or .ipynb files, with the exercises in exercises/.",
            "教材は、.rhai か .ipynb を入れたフォルダーか zip です。練習問題は exercises/ に入れます。"
        )));
    }
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    let name: String = name.unwrap_or_default().to_string_lossy().nfc().collect();
    Ok((Pack::new(scripts, label, &name), photos))
}

/// The folders around all the scripts, as a zip of a folder has, with a `/` after each.
fn top_of<'a>(scripts: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut top = String::new();
    let folders = scripts
        .clone()
        .next()
        .and_then(|first| first.rsplit_once('/'))
        .map_or("", |(folders, _)| folders);
    for folder in folders.split('/').take_while(|folder| *folder != FOLDER) {
        let deeper = format!("{top}{folder}/");
        if !scripts.clone().all(|script| script.starts_with(&deeper)) {
            break;
        }
        top = deeper;
    }
    top
}

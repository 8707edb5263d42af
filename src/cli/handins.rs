//! Listing the files in what a teacher names: folders, zips, zips in those, and links.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::console::Console;
use super::files;
use crate::notebook::archive::{self, Visitor, below, empty, is_litter, too_deep};
use crate::notebook::file::{decode, has_extension};
use crate::notebook::handins::{Doubt, File, LeftOut};
use crate::notebook::link;
use crate::view::phrases::excerpt;
use crate::view::{Diagnostic, Text, text};

/// Links among folders may go round in a circle.
const MAX_FOLDER_DEPTH: usize = 12;
/// So that a slip does not send us through a whole disk.
const MAX_FILES: usize = 50_000;

/// Fails only for a path that cannot be read at all. What is wrong further in is left out.
pub(super) fn read(paths: &[PathBuf]) -> Result<Vec<File>, Diagnostic> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for path in
        paths.iter().filter(|&path| seen.insert(path.canonicalize().unwrap_or(path.clone())))
    {
        let typed = path.to_string_lossy();
        let given = typed.replace(std::path::MAIN_SEPARATOR, "/");
        let given: String = given.trim_end_matches('/').nfc().collect();
        if !path.exists() && !link::find(&typed).is_empty() {
            found.push(File::new("", "", || Ok(typed.into_owned())));
        } else if path.is_dir() || has_extension(path, "zip") {
            walk(path, &mut |inside, file| {
                found.push(match file {
                    Ok(read) => File::new(&given, inside, || decode(&read()?)),
                    Err(why) => File::unusable(&given, inside, why),
                });
            })?;
        } else {
            fs::metadata(path).map_err(|error| cannot_read(path, files::reason(&error)))?;
            let text = files::read_file(path);
            let has_links = text.as_ref().is_ok_and(|text| !link::find(text).is_empty());
            let is_script = !has_links && !has_extension(path, "csv");
            found.push(if is_script {
                File::script(&given, text)
            } else {
                File::new(&given, "", || text)
            });
        }
    }
    Ok(found)
}

/// An earlier table of results may be replaced, but nothing that a pupil or the teacher wrote.
pub(super) fn check_csv_name<'a>(
    path: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<(), Diagnostic> {
    if !path.is_file() {
        return Ok(());
    }
    let name = path.display();
    let has_links = files::read_file(path).is_ok_and(|text| !link::find(&text).is_empty());
    let (message, hint) = if !has_extension(path, "csv") {
        (
            text!(
                "{name} already exists, and is not a table",
                "{name} はもうあり、表のファイルではありません"
            ),
            text!("Choose a name that ends in .csv.", ".csv で終わる名前にしてください。"),
        )
    } else if has_links || inputs.any(|input| files::is_same(input, path)) {
        (
            text!(
                "{name} holds work, which the table would replace",
                "{name} には提出物などが入っているので、表で上書きできません"
            ),
            text!("Give --csv another name.", "--csv に、別の名前を指定してください。"),
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(message).hint(hint))
}

pub(super) fn warn_of(console: &Console, doubts: Vec<Doubt>, left_out: Vec<LeftOut>) {
    for Doubt { names, why } in doubts {
        let (en, ja) = (names.join(", "), names.join("、"));
        let message = text!("{en} are kept apart", "{ja} は、別の人としてあつかいました");
        let (first, second) = (&names[0], &names[1]);
        let option = format!("--join \"{second}\" \"{first}\"");
        let how = text!(
            "If they are one pupil, add {option}.",
            "同じ人なら、{option} をつけてください。"
        );
        console.warning(&Diagnostic::new(message).hint(why.then(&how)));
    }
    for LeftOut { what, why } in left_out {
        let what =
            if what.contains("://") { excerpt(&what) } else { what.replace(char::is_control, " ") };
        let message = text!("{what} is left out", "{what} は入れませんでした");
        console.warning(&Diagnostic::new(message).hint(why));
    }
}

/// Goes through a folder or a zip in order of name.
pub(super) fn walk(path: &Path, visit: Visitor<'_>) -> Result<(), Diagnostic> {
    fs::metadata(path).map_err(|error| cannot_read(path, files::reason(&error)))?;
    let mut files_left = MAX_FILES;
    walk_disk(path, "", &mut files_left, visit);
    if files_left > 0 {
        return Ok(());
    }
    let why = text!(
        "It holds more than {MAX_FILES} files. Name the folder that the work is in.",
        "ファイルが{MAX_FILES}個より多くあります。提出物の入っているフォルダーを指定してください。"
    );
    Err(cannot_read(path, why))
}

pub(super) fn cannot_read(path: &Path, why: Text) -> Diagnostic {
    let name = path.display();
    Diagnostic::new(text!("cannot read {name}", "{name} を読めません")).hint(why)
}

fn walk_disk(path: &Path, inside: &str, files_left: &mut usize, visit: Visitor<'_>) {
    let Some(fewer) = files_left.checked_sub(1) else { return };
    *files_left = fewer;
    let open = || fs::File::open(path).map_err(|error| files::reason(&error));
    let result = if path.is_dir() {
        walk_folder(path, inside, files_left, visit)
    } else if !path.is_file() {
        Err(text!("It is not an ordinary file.", "ふつうのファイルではありません。"))
    } else if has_extension(path, "zip") || inside.is_empty() {
        open().map(|zip| archive::walk(zip, inside, visit))
    } else {
        return visit(inside, Ok(&|| files::read_bytes(open()?)));
    };
    if let Err(why) = result {
        // A folder keeps its `/`, as it may be that of a pupil who has handed in nothing.
        let slash = if path.is_dir() && !inside.is_empty() { "/" } else { "" };
        visit(&format!("{inside}{slash}"), Err(why));
    }
}

fn walk_folder(
    folder: &Path,
    inside: &str,
    files_left: &mut usize,
    visit: Visitor<'_>,
) -> Result<(), Text> {
    if inside.split('/').count() > MAX_FOLDER_DEPTH {
        return Err(too_deep());
    }
    let mut paths =
        files::list(folder).map_err(|problem| problem.hint.unwrap_or(problem.message))?;
    // Of a script and a notebook with one name, the one that the pupil worked on is the later.
    paths.sort_by_cached_key(|path| {
        let modified = path.metadata().and_then(|file| file.modified()).ok();
        (path.with_extension(""), modified)
    });
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    paths.retain(|path| !is_litter(&name(path)));
    for path in &paths {
        walk_disk(path, &below(inside, &name(path)), files_left, visit);
    }
    if paths.is_empty() { Err(empty()) } else { Ok(()) }
}

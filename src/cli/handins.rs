//! Listing the files in what a teacher names: folders, zips, zips in those, and links.

use std::collections::HashSet;
use std::fs;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::console::Console;
use super::files;
use crate::notebook::file::{decode, has_extension};
use crate::notebook::handins::{File, LeftOut};
use crate::notebook::link;
use crate::view::phrases::excerpt;
use crate::view::{Diagnostic, Text, text};

/// For all that one zip holds, with the zips in it. The page has the same limits.
const MAX_ZIP_MEGABYTES: u64 = 256;
const MAX_ZIP_DEPTH: usize = 4;
/// Links among folders may go round in a circle.
const MAX_FOLDER_DEPTH: usize = 12;
/// So that a slip does not send us through a whole disk.
const MAX_FILES: usize = 50_000;
/// What systems add of their own, besides hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// A file's bytes, which are read only if they are wanted.
pub(super) type Reader<'a> = &'a dyn Fn() -> Result<Vec<u8>, Text>;

/// Is told of each file by its path, or of why a zip or a folder gives none.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&str, Result<Reader<'_>, Text>);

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

pub(super) fn warn_of(console: &Console, left_out: Vec<LeftOut>) {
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
        let mut room = MAX_ZIP_MEGABYTES << 20;
        open().and_then(|zip| walk_zip(zip, inside, 1, &mut room, visit))
    } else {
        return visit(inside, Ok(&|| files::read_bytes(open()?)));
    };
    if let Err(why) = result {
        visit(inside, Err(why));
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

/// `room` is how many bytes may still be unpacked.
fn walk_zip(
    zip: impl Read + Seek,
    inside: &str,
    depth: usize,
    room: &mut u64,
    visit: Visitor<'_>,
) -> Result<(), Text> {
    if depth > MAX_ZIP_DEPTH {
        return Err(too_deep());
    }
    let mut zip = ZipArchive::new(zip).map_err(|_| damaged())?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|_| damaged())?;
        let name = decode(entry.name_raw()).map_err(|_| damaged())?.replace('\\', "/");
        if !name.ends_with('/') && !name.split('/').any(is_litter) {
            *room = room.checked_sub(entry.size()).ok_or_else(too_large)?;
            entries.push((below(inside, &name), index, entry.size()));
        }
    }
    entries.sort();
    for (path, index, size) in &entries {
        let mut bytes = Vec::new();
        let entry = zip.by_index(*index).map_err(|_| damaged())?;
        entry.take(*size).read_to_end(&mut bytes).map_err(|_| damaged())?;
        if !has_extension(Path::new(path), "zip") {
            visit(path, Ok(&|| Ok(bytes.clone())));
        } else if let Err(why) = walk_zip(Cursor::new(bytes), path, depth + 1, room, visit) {
            visit(path, Err(why));
        }
    }
    if entries.is_empty() { Err(empty()) } else { Ok(()) }
}

/// macOS may write ゲ as two characters.
fn below(folder: &str, name: &str) -> String {
    let name: String = name.trim_start_matches("./").nfc().collect();
    if folder.is_empty() { name } else { format!("{folder}/{name}") }
}

fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && name != ".")
        || LITTER.iter().any(|one| one.eq_ignore_ascii_case(name))
}

fn empty() -> Text {
    text!("It is empty.", "中身が空です。")
}

fn damaged() -> Text {
    text!(
        "It is damaged, locked with a password, or not a zip.",
        "こわれているか、パスワードがかかっているか、zip ではありません。"
    )
}

fn too_deep() -> Text {
    text!("It is inside too many folders or zips.", "フォルダーや zip の重なりが深すぎます。")
}

fn too_large() -> Text {
    text!(
        "It is larger than the limit of {MAX_ZIP_MEGABYTES} MB.",
        "大きさが上限（{MAX_ZIP_MEGABYTES}MB）をこえています。"
    )
}

//! The files in a zip, whichever system made it.

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::encoding;
use super::file::has_extension;
use crate::view::{Text, text};

/// For all that one zip holds, with the zips in it.
const MAX_MEGABYTES: u64 = 256;
const MAX_DEPTH: usize = 4;
/// What systems add of their own, besides hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// A file's bytes, which are read only if they are wanted.
pub(crate) type Reader<'a> = &'a dyn Fn() -> Result<Vec<u8>, Text>;

/// Is told of each file by its path, or of why a zip or a folder gives none.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&str, Result<Reader<'_>, Text>);

/// How many bytes may still be unpacked.
pub(crate) struct Room(u64);

impl Default for Room {
    fn default() -> Self {
        Self(MAX_MEGABYTES << 20)
    }
}

/// Each file's path and bytes, in order of path. A folder with nothing in it has a `/` last.
pub(crate) fn unpack(
    zip: impl Read + Seek,
    room: &mut Room,
) -> Result<Vec<(String, Vec<u8>)>, Text> {
    let mut zip = ZipArchive::new(zip).map_err(|_| damaged())?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|_| damaged())?;
        if entry.encrypted() {
            return Err(locked());
        }
        let path = below("", &encoding::decode(entry.name_raw()).0.replace('\\', "/"));
        if !path.is_empty() && !path.split('/').any(is_litter) {
            room.0 = room.0.checked_sub(entry.size()).ok_or_else(too_large)?;
            entries.push((path, index, entry.size()));
        }
    }
    entries.sort();
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    for (path, index, size) in entries {
        files.pop_if(|(last, _)| last.ends_with('/') && path.starts_with(&*last));
        let mut bytes = Vec::new();
        let entry = zip.by_index(index).map_err(|_| damaged())?;
        entry.take(size).read_to_end(&mut bytes).map_err(|_| damaged())?;
        files.push((path, bytes));
    }
    Ok(files)
}

/// Goes through the zip at the path `inside`, and the zips in it, as if they were folders.
pub(crate) fn walk(zip: impl Read + Seek, inside: &str, visit: Visitor<'_>) {
    walk_nested(zip, inside, 1, &mut Room::default(), visit);
}

fn walk_nested(
    zip: impl Read + Seek,
    inside: &str,
    depth: usize,
    room: &mut Room,
    visit: Visitor<'_>,
) {
    let files = match if depth > MAX_DEPTH { Err(too_deep()) } else { unpack(zip, room) } {
        Ok(files) if files.is_empty() => return visit(inside, Err(empty())),
        Ok(files) => files,
        Err(why) => return visit(inside, Err(why)),
    };
    for (path, bytes) in files {
        let path = below(inside, &path);
        if path.ends_with('/') {
            visit(&path, Err(empty()));
        } else if has_extension(Path::new(&path), "zip") {
            walk_nested(Cursor::new(bytes), &path, depth + 1, room, visit);
        } else {
            visit(&path, Ok(&|| Ok(bytes.clone())));
        }
    }
}

/// The path of `name` in `folder`. macOS may write ゲ as two characters, so they are joined.
pub(crate) fn below(folder: &str, name: &str) -> String {
    let name: String = name.trim_start_matches("./").nfc().collect();
    if folder.is_empty() { name } else { format!("{folder}/{name}") }
}

pub(crate) fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && name != ".")
        || LITTER.iter().any(|one| one.eq_ignore_ascii_case(name))
}

pub(crate) fn empty() -> Text {
    text!("It is empty.", "中身が空です。")
}

pub(crate) fn too_deep() -> Text {
    text!("It is inside too many folders or zips.", "フォルダーや zip の重なりが深すぎます。")
}

fn damaged() -> Text {
    text!("It is damaged, or not a zip.", "こわれているか、zip ではありません。")
}

fn locked() -> Text {
    text!(
        "It is locked with a password. Unpack it first.",
        "パスワードがかかっています。先に展開してください。"
    )
}

fn too_large() -> Text {
    text!(
        "It is larger than the limit of {MAX_MEGABYTES} MB.",
        "大きさが上限（{MAX_MEGABYTES}MB）をこえています。"
    )
}

//! Reading scripts, and writing files without destroying any.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::notebook::file::{self, MAX_FILE, decode};
use crate::notebook::{Notebook, percent};
use crate::script::Cell;
use crate::view::{Diagnostic, Table, Text, text};

/// Reads the script at `path`, or standard input for `-`.
pub(super) fn read_notebook(path: &Path) -> Result<Notebook, Diagnostic> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".into() } else { path.to_string_lossy() };
    file::parse(&name, if is_stdin { read_text(io::stdin()) } else { read_file(path) })
}

pub(super) fn read_file(path: &Path) -> Result<String, Text> {
    read_text(File::open(path).map_err(|error| reason(&error))?)
}

pub(super) fn read_text(source: impl Read) -> Result<String, Text> {
    decode(&read_bytes(source)?)
}

/// No more than it takes to tell that there are too many.
pub(super) fn read_bytes(source: impl Read) -> Result<Vec<u8>, Text> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE + 1).read_to_end(&mut bytes).map_err(|error| reason(&error))?;
    Ok(bytes)
}

/// The cells of the script at `path` under the folder of `importer`.
pub(super) fn import(importer: Option<&str>, path: &str) -> Result<Vec<Cell>, Text> {
    let file = beside(folder_of(Path::new(importer.unwrap_or_default())), path)?;
    Ok(percent::parse(&read_file(&file)?, Some(&file.to_string_lossy())).into_cells())
}

/// A file's name as a person types it, perhaps in quotes or from the home folder.
pub(super) fn path_of(typed: &str) -> PathBuf {
    let typed = typed.trim_matches(['"', '\'', '“', '”']);
    let from_home = typed.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| typed.into())
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The file at `path`, which must be in `folder` or below it.
pub(super) fn beside(folder: &Path, path: &str) -> Result<PathBuf, Text> {
    let file: PathBuf =
        folder.join(path).components().filter(|part| part.as_os_str() != ".").collect();
    let real =
        |path: &Path| Path::new(".").join(path).canonicalize().map_err(|error| reason(&error));
    let real_file = real(&file)?;
    if !real_file.starts_with(real(folder)?) {
        return Err(text!(
            "It is a link that leads out of the script's folder.",
            "スクリプトのフォルダーの外へのリンクです。"
        ));
    }
    if !real_file.is_file() {
        return Err(text!("It is not an ordinary file.", "ふつうのファイルではありません。"));
    }
    Ok(file)
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().replace(char::is_control, " ")
}

/// What is in a folder, less hidden files, in order of name.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let name = folder.display();
    let paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut paths = paths.map_err(|error| {
        Diagnostic::new(text!("cannot read {name}", "{name} を読めません")).hint(reason(&error))
    })?;
    paths.retain(|path| !stem(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

/// The BOM is what makes a spreadsheet read it as UTF-8.
pub(super) fn write_csv(path: &Path, table: &Table) -> Result<(), Diagnostic> {
    replace(path, format!("\u{feff}{}", table.to_csv())).map_err(|error| cannot_write(path, &error))
}

/// Writes a file whole, or leaves the old one as it was.
pub(super) fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    replace_with(path, |draft| fs::write(draft, content))
}

/// Every file is written through this. `write` fills a draft beside the file, and the draft takes the
/// file's place only once all of it is on the disk.
pub(super) fn replace_with(
    path: &Path,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device holds nothing to lose, and must stay what it is.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(path);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = tempfile::Builder::new()
        .prefix(".miyama-")
        .make_in(folder_of(&path), |draft| File::create_new(draft))?;
    // This comes first, so that a private file's text is never open to others.
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.path())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Writes a file that does not exist yet.
pub(super) fn write_new(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    replace(path, content)
}

/// Makes the file at `path` hold `text`, if that only adds to what it holds now.
pub(super) fn write_or_extend(path: &Path, text: &str) -> io::Result<()> {
    let is_small_file =
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= text.len() as u64);
    if is_small_file && text.as_bytes().starts_with(&fs::read(path)?) {
        replace(path, text)
    } else {
        write_new(path, text)
    }
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let name = path.display();
    Diagnostic::new(text!("cannot write {name}", "{name} に書きこめません")).hint(reason(error))
}

pub(super) fn reason(error: &io::Error) -> Text {
    // Windows says "access denied", "sharing violation" or "lock violation" of a file that is open.
    if cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33)) {
        return text!(
            "It may be open in another program: close it there, and try again. Or you may not have permission.",
            "ほかのアプリで開いているかもしれません。とじてから、もう一度ためしてください。その場所を使う権限がないときも、こうなります。"
        );
    }
    match error.kind() {
        ErrorKind::NotFound => text!(
            "There is no such file or folder. Check the name.",
            "そのファイルやフォルダーが見つかりません。名前を確かめてください。"
        ),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            text!("You do not have permission.", "その場所を使う権限がありません。")
        }
        ErrorKind::IsADirectory => {
            text!("It is a folder, not a file.", "ファイルではなく、フォルダーです。")
        }
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            text!(
                "A file is in the way where a folder should be.",
                "フォルダーがあるはずの場所に、ファイルがあります。"
            )
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            text!("The disk is full.", "ディスクがいっぱいです。")
        }
        _ => text!("The system says: {error}", "システムからの説明：{error}"),
    }
}

//! `miyama init`.

use std::fs;
use std::io::ErrorKind;
use std::rc::Rc;

use super::console::Console;
use super::subcommands::Init;
use super::{CommandError, Status, files, pack};
use crate::notebook::pack::is_solution;
use crate::view::phrases::counted;
use crate::view::{Tone, text};

pub(super) fn run(console: &Rc<Console>, arguments: &Init) -> Result<Status, CommandError> {
    let Init { dir, from, notebooks, solutions } = arguments;
    let (pack, photos) = pack::open(console, from.as_deref())?;
    let copies = pack.copies(*solutions, notebooks.then(|| console.lang())).into_iter();
    let all = copies.map(|(path, text)| (path, text.into_bytes())).chain(photos);
    let (mut written, mut kept) = (0, 0);
    for (path, bytes) in all.filter(|(path, _)| *solutions || !is_solution(path)) {
        let path = dir.join(path);
        let folder = files::folder_of(&path);
        fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error))?;
        match files::write_new(&path, bytes) {
            Ok(()) => written += 1,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => kept += 1,
            Err(error) => return Err(files::cannot_write(&path, &error).into()),
        }
    }
    let (name, files) = (dir.display(), counted(written, "file"));
    console.say(
        Tone::Plain,
        &text!("Wrote {files} in {name}.", "{name} に{written}個のファイルを作りました。"),
    );
    if kept > 0 {
        let files = counted(kept, "existing file");
        console.say(
            Tone::Plain,
            &text!(
                "Left {files} untouched.",
                "もとからある{kept}個のファイルは、そのままにしました。"
            ),
        );
    }
    if !pack.exercises().is_empty() {
        let command = format!("miyama exercises {name}{}", pack::option(from.as_deref()));
        console.line(
            text!("Next: {command}", "次は {command} をためしてください。").get(console.lang()),
        );
    }
    Ok(Status::Success)
}

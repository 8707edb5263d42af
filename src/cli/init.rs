//! `miyama init`.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::console::Console;
use super::{Status, files};
use crate::notebook::{ipynb, lessons};
use crate::view::phrases::counted;
use crate::view::{Problem, Tone, text};

pub(super) fn run(
    console: &Console,
    dir: &Path,
    with_solutions: bool,
    as_notebooks: bool,
) -> Result<Status, Problem> {
    let (mut written, mut kept) = (0, 0);
    for lesson in
        lessons::all().into_iter().filter(|lesson| with_solutions || lesson.folder != "solutions")
    {
        let (folder, path) = (dir.join(lesson.folder), dir.join(lesson.path()));
        let (path, text) = if as_notebooks {
            let mut notebook = lesson.notebook();
            notebook.parts.retain(|part| part.is_for(console.lang()));
            (path.with_extension("ipynb"), ipynb::write(&notebook, &[], console.lang()))
        } else {
            (path, lesson.text.to_owned())
        };
        fs::create_dir_all(&folder).map_err(|error| files::cannot_write(&folder, &error))?;
        match files::write_new(&path, &text) {
            Ok(()) => written += 1,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => kept += 1,
            Err(error) => return Err(files::cannot_write(&path, &error)),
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
    console.line(
        text!("Next: miyama exercises {name}", "次は miyama exercises {name} をためしてください。")
            .get(console.lang()),
    );
    Ok(Status::Success)
}

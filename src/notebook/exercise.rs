//! Whether a pupil's copy of an exercise passes.

use std::rc::Rc;

use super::lessons::Lesson;
use crate::script::{Cell, Error, Host, Options, Session};

pub(crate) const FOLDER: &str = "exercises";

pub(crate) fn is_untouched(exercise: &Lesson, theirs: &[Cell]) -> bool {
    let ours = exercise.notebook().into_cells();
    theirs.iter().map(|cell| &cell.code).eq(ours.iter().map(|cell| &cell.code))
}

/// The pupil's functions face our own copy of the check, so editing theirs changes nothing.
pub(crate) fn judge(
    exercise: &Lesson,
    theirs: &[Cell],
    host: Rc<dyn Host>,
    options: &Options,
) -> Result<(), Error> {
    let ours = exercise.notebook().into_cells();
    let check =
        ours.last().map(|ours| theirs.iter().find(|cell| cell.code == ours.code).unwrap_or(ours));
    Session::new(host, &Options { seed: Some(0), ..options.clone() }).silently(|session| {
        theirs.iter().try_for_each(|cell| session.load_definitions(cell))?;
        check.map_or(Ok(()), |check| session.run(check).map(drop))
    })
}

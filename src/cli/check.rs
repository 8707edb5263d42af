//! `miyama check`.

use std::path::Path;
use std::rc::Rc;

use super::console::Console;
use super::watch::Watch;
use super::{CommandError, Status, files};
use crate::lab::{self, Setup};
use crate::view::Show;

pub(super) fn run(
    console: &Rc<Console>,
    path: &Path,
    setup: &Setup,
) -> Result<Status, CommandError> {
    let cells = files::read_notebook(path)?.into_cells();
    let findings = console.catching(|| {
        lab::check(&cells, setup, &console.host(), console.options(), &Watch::new(console))
    })?;

    if let Some((position, error)) = &findings.failure {
        console.view(&findings.report.failure(position, console.lang()));
        console.error(error);
        console.view(&findings.report.setting(console.lang()));
        console.gap();
    }
    let report = findings.report.view(console.lang());
    if findings.report.score.is_some() || findings.report.thrown.is_some() {
        console.view(&report);
    }
    // A verdict names any other rules itself.
    if findings.report.proof.is_some() && findings.report.rules.is_plain() {
        console.view(&findings.report.setting(console.lang()));
    }
    findings.warnings.iter().for_each(|warning| console.error(warning));
    Ok(if findings.is_refuted() { Status::Failure } else { Status::Success })
}

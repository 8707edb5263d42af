//! `miyama check`.

use std::path::Path;
use std::rc::Rc;

use super::console::Console;
use super::watch::Watch;
use super::{Failure, Status, files};
use crate::script::lab::{self, Ban, Player, ReadyMade, Setup};
use crate::view::{Show, Tone, text};

pub(super) fn run(
    console: &Rc<Console>,
    path: &Path,
    setup: &Setup<'_>,
) -> Result<Status, Failure> {
    let cells = files::read_notebook(path)?.into_cells();
    let findings = console.catching(|| -> Result<_, Failure> {
        let player = Player::load(&cells, Ban::Noted, console.host(), console.options())?;
        let [father, random] = [ReadyMade::Father, ReadyMade::Random]
            .map(|other| other.player(console.host(), console.options()));
        let rules = lab::rules_for(setup.rules, &cells, console.host(), console.options())?;
        Ok(lab::check(
            &player,
            [&father, &random],
            &setup.empty(&rules)?,
            setup.max,
            &Watch::new(console),
        )?)
    })?;

    if let Some((position, error)) = &findings.failure {
        let headline = text!(
            "✗ The smallest position where it fails to move is {position}.",
            "✗ ルールどおりに打てない、いちばん小さい形は {position} です。"
        );
        console.say(Tone::Bad, &headline);
        console.error(error);
        console.gap();
    }
    let report = findings.report.view(console.lang());
    if findings.report.score.is_some() || findings.report.thrown.is_some() {
        console.view(&report);
    }
    findings.warnings.iter().for_each(|warning| console.error(warning));
    Ok(if findings.is_refuted() { Status::Failure } else { Status::Success })
}

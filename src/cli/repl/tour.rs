//! `:report`: the report, or any script, a cell at a time, with the student's own cells in between.

use std::collections::VecDeque;

use super::Repl;
use crate::cli::report::{self, Step};
use crate::notebook::{Body, Part, Role};
use crate::view::{Tone, text};

/// What is left of each step.
#[derive(Default)]
pub(super) struct Tour(VecDeque<VecDeque<Part>>);

impl Tour {
    pub(super) fn is_under_way(&self) -> bool {
        !self.0.is_empty()
    }
}

impl Repl {
    pub(super) fn start_tour(&mut self, steps: Vec<Step>) {
        let (lang, has_reader) = (self.console.lang(), self.is_interactive);
        let is_wanted = |part: &Part| {
            part.is_shown(lang) || (has_reader && part.is_for(lang) && part.role() == Role::Answer)
        };
        let parts = |step: Step| step.notebook.parts.into_iter().filter(is_wanted).collect();
        self.tour = Tour(steps.into_iter().map(parts).collect());
        self.next_in_tour();
        // With nobody to press Enter, it runs to the end.
        while !self.is_interactive && self.tour.is_under_way() {
            self.next_in_tour();
        }
    }

    /// Shows the prose up to the next cell, and runs that cell. It stops before an answer, and goes
    /// past a folded cell that has nothing to show.
    pub(super) fn next_in_tour(&mut self) {
        let Some(mut step) = self.tour.0.pop_front() else { return };
        while let Some(part) = step.pop_front() {
            if let Some(cell) = report::present(&self.console, &part, true) {
                let is_folded = matches!(part.body, Body::Code { is_hidden: true, .. });
                if !(self.run_cell(cell) && is_folded && self.console.is_at_gap()) {
                    break;
                }
            } else if step.front().is_some_and(|next| next.role() == Role::Answer) {
                let wait = text!(
                    "Try it here. Enter alone shows the answer.",
                    "ここで、ためしてみましょう。何も打たずに Enter をおすと、答えが出ます。"
                );
                self.console.say(Tone::Muted, &wait);
                break;
            }
        }
        if !step.is_empty() {
            self.tour.0.push_front(step);
        } else if !self.tour.is_under_way() {
            let end = text!(
                "That is the end. :vars lists what it left for you to play with.",
                "ここで終わりです。出てきた変数や関数はそのまま使えます（一覧は :vars）。"
            );
            self.console.say(Tone::Muted, &end);
        }
    }
}

//! `:report`: the report a cell at a time, with the student's own cells in between.

use std::collections::VecDeque;

use super::Repl;
use crate::cli::report;
use crate::notebook::Part;
use crate::notebook::lessons::Lesson;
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
    pub(super) fn start_tour(&mut self, steps: &[Lesson]) {
        let parts =
            |step: &Lesson| step.notebook().parts_in(self.console.lang()).cloned().collect();
        self.tour = Tour(steps.iter().map(parts).collect());
        self.next_in_tour();
        // With nobody to press Enter, it runs to the end.
        while !self.is_interactive && self.tour.is_under_way() {
            self.next_in_tour();
        }
    }

    /// Shows the prose up to the next cell, and runs that cell.
    pub(super) fn next_in_tour(&mut self) {
        let Some(mut step) = self.tour.0.pop_front() else { return };
        while let Some(part) = step.pop_front() {
            if let Some(cell) = report::present(&self.console, &part) {
                self.run_cell(cell);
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

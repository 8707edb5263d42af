//! Gathers lines from a paste or a pipe into entries: a command, or a cell that is complete.

use std::collections::VecDeque;

use crate::notebook::{is_command, percent};
use crate::script::syntax::{self, tidy};
use crate::script::{Completeness, Session};

#[derive(Default)]
pub(super) struct Lines {
    waiting: VecDeque<String>,
}

impl Lines {
    /// What was entered at one prompt. It stays one cell if it parses as one.
    pub(super) fn of_entry(entry: &str, session: &Session, is_code: bool) -> Self {
        let entry = tidy(entry);
        let is_one_cell = is_code
            && !entry.lines().any(percent::is_marker)
            && session.is_complete(&entry) == Completeness::Complete;
        let mut lines = Self::default();
        if is_one_cell {
            lines.waiting.push_back(entry);
        } else {
            lines.add(&entry);
        }
        lines
    }

    pub(super) fn add(&mut self, text: &str) {
        self.waiting.extend(tidy(text).lines().map(str::to_owned));
    }

    pub(super) fn next_line(&mut self) -> Option<String> {
        self.waiting.pop_front()
    }

    /// The next entry. An unfinished one waits for more lines, unless there will be none.
    pub(super) fn next_entry(&mut self, session: &Session, is_at_end: bool) -> Option<String> {
        self.waiting.drain(..self.waiting.iter().take_while(|line| line.trim().is_empty()).count());
        let mut entry = self.waiting.pop_front()?;
        if is_command(&entry) {
            return Some(entry);
        }
        loop {
            let is_open = session.is_complete(&entry) == Completeness::Incomplete;
            match self.waiting.front() {
                Some(next) if percent::is_marker(next) => return Some(entry),
                Some(next) if is_open || continues(next) => {
                    let lines = 1 + self.lines_surely_needed(&entry);
                    self.waiting.drain(..lines).for_each(|line| entry.extend(["\n", &line]));
                }
                None if is_open && !is_at_end => {
                    self.waiting.push_front(entry);
                    return None;
                }
                _ => return Some(entry),
            }
        }
    }

    /// How many waiting lines cannot finish `entry`, as they close no bracket or quote that they
    /// did not open. Passing over them keeps a long cell from being read again for every line.
    fn lines_surely_needed(&self, entry: &str) -> usize {
        let tokens = syntax::code_tokens(entry);
        let is_in_brackets =
            !syntax::open_brackets(&tokens).is_empty() && tokens.iter().all(|token| !token.cut_off);
        let is_balanced = |line: &&String| {
            !percent::is_marker(line)
                && syntax::balance(&syntax::code_tokens(line)) == syntax::Balance::Closed
        };
        let balanced = self.waiting.iter().take_while(is_balanced).count();
        if is_in_brackets { balanced.saturating_sub(1) } else { 0 }
    }
}

/// Whether a line can only be the rest of the one before.
fn continues(line: &str) -> bool {
    syntax::code_tokens(line)
        .first()
        .is_some_and(|first| first.is_any(&["else", "catch", ".", "&&"]))
}

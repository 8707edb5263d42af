//! A running cell's output, in few enough messages and small enough pieces for a page to keep up.

use std::rc::Rc;
use std::time::Duration;

use super::host::{Page, send};
use super::protocol::Message;
use crate::notebook::{Rendered, Shown};
use crate::script::Output;
use crate::view::{Lang, Tone, View};

const INTERVAL: Duration = Duration::from_millis(50);
/// What one cell may put on the page. A view counts as many lines, since it costs more to draw.
const MAX_LINES: usize = 20_000;
const MAX_BYTES: usize = 4 << 20;
const LINES_PER_VIEW: usize = 20;
/// A view that is longer than this shows only its start.
const LONGEST_VIEW: usize = 5_000;

pub(super) struct Stream {
    page: Rc<dyn Page>,
    lang: Lang,
    held_back: String,
    next_flush: Duration,
    lines: usize,
    bytes: usize,
}

impl Stream {
    pub(super) fn new(page: &Rc<dyn Page>, lang: Lang) -> Self {
        let (page, held_back) = (Rc::clone(page), String::new());
        Self { page, lang, held_back, next_flush: Duration::ZERO, lines: 0, bytes: 0 }
    }

    pub(super) fn receive(&mut self, output: Output) {
        if self.is_full() {
            return;
        }
        match output {
            Output::Print(text) => self.print(&text),
            Output::Show(view) => {
                let (lines, bytes) = view.size();
                self.lines += lines.min(LONGEST_VIEW) + LINES_PER_VIEW;
                self.bytes += bytes.min(MAX_BYTES / 4);
                self.show(Shown::View(rendered(&view, self.lang)));
            }
        }
        if self.is_full() {
            let note = self.lang.pick(
                "That is all the output that a cell can show. Any more is left out.",
                "1つのセルに表示できるのは、ここまでです。この先は省略します。",
            );
            self.show(Shown::View((&View::new().paragraph(Tone::Tentative, note)).into()));
        }
        self.flush_if_due();
    }

    fn is_full(&self) -> bool {
        self.lines >= MAX_LINES || self.bytes >= MAX_BYTES
    }

    fn print(&mut self, text: &str) {
        for line in text.split('\n') {
            if !self.is_full() {
                self.held_back.extend([start_of(line, MAX_BYTES - self.bytes), "\n"]);
                self.lines += 1;
                self.bytes += line.len();
            }
        }
    }

    /// Sends an output after all the text before it.
    pub(super) fn show(&mut self, output: Shown) {
        self.flush();
        send(&*self.page, &Message::Output(output));
    }

    pub(super) fn flush_if_due(&mut self) {
        if !self.held_back.is_empty() && self.page.now() >= self.next_flush {
            self.flush();
        }
    }

    pub(super) fn flush(&mut self) {
        if !self.held_back.is_empty() {
            self.next_flush = self.page.now() + INTERVAL;
            let text = std::mem::take(&mut self.held_back);
            send(&*self.page, &Message::Output(Shown::Print { text }));
        }
    }
}

fn start_of(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// As much of a view as a page can draw, with all of its table as CSV.
pub(super) fn rendered(view: &View, lang: Lang) -> Rendered {
    let (lines, bytes) = view.size();
    let drawn = if view.svg().is_none() && (lines > LONGEST_VIEW || bytes > MAX_BYTES) {
        let text = view.to_string();
        let start: Vec<&str> = start_of(&text, MAX_BYTES / 40).lines().take(200).collect();
        let note = lang.pick("This is only the start.", "長いので、はじめの部分だけ表示しました。");
        (&View::new().verbatim(Tone::Plain, start.join("\n")).paragraph(Tone::Muted, note)).into()
    } else {
        Rendered::from(view)
    };
    Rendered { csv: view.csv(), ..drawn }
}

//! The browser as a session's host.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::documents::{self, Piece};
use super::outputs::Stream;
use crate::allocator;
use crate::game::{self, Context};
use crate::notebook::lessons;
use crate::script::{self, Host, Output};
use crate::view::{Lang, Problem, Text};

/// As `web/build` links it.
const STACK_SIZE: usize = 8 << 20;
const STEPS_PER_POLL: u64 = 1 << 14;

/// The notebooks that `import` can reach, by name.
pub(super) type Files = HashMap<String, Vec<Piece>>;

mod page {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        /// In milliseconds.
        pub(super) safe fn now() -> f64;
        pub(super) safe fn interrupted() -> bool;
        pub(super) safe fn entropy() -> u32;
        /// Tells whose code is about to run, so that a crash can be laid at the right door.
        pub(super) safe fn entering(entry: usize);
        pub(super) safe fn receive(json: *const u8, length: usize);
    }
}

pub(super) fn send(message: &Value) {
    let json = message.to_string();
    page::receive(json.as_ptr(), json.len());
}

pub(super) fn now() -> Duration {
    Duration::try_from_secs_f64(page::now() / 1000.0).unwrap_or_default()
}

/// A mistake of the page's, never of its user's.
pub(super) fn bad_request(why: impl ToString) -> Problem {
    Problem::new(Text::same(why))
}

#[derive(Default)]
pub(super) struct Browser {
    pub(super) files: RefCell<Files>,
    pub(super) stream: RefCell<Stream>,
    /// The contest entry that this host is for.
    entry: Option<usize>,
    steps: Cell<u64>,
    next_progress: Cell<Duration>,
}

impl Browser {
    pub(super) fn for_entry(entry: usize) -> Self {
        Self { entry: Some(entry), ..Self::default() }
    }

    pub(super) fn flush(&self) {
        self.stream.borrow_mut().flush();
    }
}

impl Host for Browser {
    fn output(&self, output: Output) {
        self.stream.borrow_mut().receive(output);
    }

    fn now(&self) -> Duration {
        // Every move begins with a look at the clock.
        self.entry.into_iter().for_each(|entry| page::entering(entry));
        now()
    }

    fn interrupted(&self) -> bool {
        self.stream.borrow_mut().flush_if_due();
        page::interrupted()
    }

    fn memory_in_use(&self) -> usize {
        allocator::in_use()
    }

    fn stack_size(&self) -> usize {
        STACK_SIZE
    }

    fn entropy(&self) -> u64 {
        u64::from(page::entropy())
    }

    fn progress(&self, fraction: Option<f64>) {
        if self.entry.is_none() {
            send(&json!({ "progress": fraction }));
        }
    }

    fn import(&self, _: Option<&str>, path: &str, lang: Lang) -> Result<Vec<script::Cell>, String> {
        let name = path.trim_start_matches("./").trim_end_matches(".rhai");
        if let Some(pieces) = self.files.borrow().get(name) {
            return Ok(documents::cells(pieces.clone(), Some(path)));
        }
        let lesson = lessons::all().into_iter().find(|lesson| lesson.path() == path);
        lesson.map(|lesson| lesson.notebook().into_cells()).ok_or_else(|| {
            lang.pick(
                "None of your notebooks has that name.",
                "その名前のノートはありません。名前を確かめてください。",
            )
            .to_owned()
        })
    }
}

/// For long work outside any cell.
impl Context for Browser {
    fn work(&self, steps: u64) -> game::Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() < STEPS_PER_POLL {
            return Ok(());
        }
        self.steps.take();
        if self.interrupted() { Err(game::Error::Stopped) } else { Ok(()) }
    }

    fn reserve(&self, _: u64) -> game::Result<()> {
        Ok(())
    }

    fn progress(&self, done: u64, total: u64) {
        if now() >= self.next_progress.get() {
            self.next_progress.set(now() + Duration::from_millis(100));
            Host::progress(self, Some(done as f64 / total.max(1) as f64));
        }
    }
}

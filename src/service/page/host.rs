//! The page as a session's host.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use super::documents::{self, Piece};
use super::outputs::Stream;
use super::protocol::Message;
use crate::allocator;
use crate::game::{self, Context};
use crate::notebook::lessons;
use crate::script::{self, Host, Output};
use crate::view::phrases::excerpt;
use crate::view::{Diagnostic, Lang, Text, Tone, View, text};

const STEPS_PER_POLL: u64 = 1 << 14;

/// The notebooks that `import` can reach, by name.
pub(super) type Files = BTreeMap<String, Vec<Piece>>;

/// All that the engine needs from the browser.
pub(crate) trait Page {
    fn now(&self) -> Duration;
    fn interrupted(&self) -> bool;
    fn entropy(&self) -> u32;
    fn stack_size(&self) -> usize;
    fn has_stack_to_spare(&self) -> bool;
    /// Tells whose code is about to run, so that a crash can be laid at the right door.
    fn entering(&self, entry: usize);
    /// Takes one message, in JSON.
    fn receive(&self, json: &str);
}

pub(super) fn send(page: &dyn Page, message: &Message) {
    page.receive(&serde_json::to_string(message).expect("every key in a message is text"));
}

/// A mistake of the page's, never of its user's.
pub(super) fn bad_request(why: impl ToString) -> Diagnostic {
    Diagnostic::new(Text::same(why))
}

pub(super) struct PageHost {
    pub(super) page: Rc<dyn Page>,
    pub(super) files: RefCell<Files>,
    pub(super) stream: RefCell<Stream>,
    /// The contest entry that this host is for.
    entry: Option<usize>,
    steps: Cell<u64>,
    next_progress: Cell<Duration>,
}

impl PageHost {
    pub(super) fn new(page: &Rc<dyn Page>, entry: Option<usize>) -> Rc<Self> {
        Rc::new(Self {
            page: Rc::clone(page),
            files: RefCell::default(),
            stream: Stream::new(page, Lang::default()).into(),
            entry,
            steps: Cell::default(),
            next_progress: Cell::default(),
        })
    }

    /// The cells of the notebook or lesson of this name.
    pub(super) fn notebook(&self, name: &str, lang: Lang) -> Result<Vec<script::Cell>, Diagnostic> {
        let file = format!("{}.rhai", name.trim_end_matches(".rhai"));
        self.import(None, &file, lang).map_err(|why| {
            let name = excerpt(name);
            Diagnostic::new(text!(
                "there is no notebook called `{name}`",
                "`{name}` というノートはありません"
            ))
            .hint(Text::same(why))
        })
    }
}

impl Host for PageHost {
    fn output(&self, output: Output) {
        self.stream.borrow_mut().receive(output);
    }

    fn note(&self, line: &str) {
        self.output(Output::Show(View::new().paragraph(Tone::Tentative, line)));
    }

    fn now(&self) -> Duration {
        // Every move begins with a look at the clock.
        if let Some(entry) = self.entry {
            self.page.entering(entry);
        }
        self.page.now()
    }

    fn interrupted(&self) -> bool {
        self.stream.borrow_mut().flush_if_due();
        self.page.interrupted()
    }

    fn memory_in_use(&self) -> usize {
        allocator::in_use()
    }

    fn stack_size(&self) -> usize {
        self.page.stack_size()
    }

    fn has_stack_to_spare(&self) -> bool {
        self.page.has_stack_to_spare()
    }

    fn entropy(&self) -> u64 {
        u64::from(self.page.entropy())
    }

    fn progress(&self, fraction: Option<f64>) {
        if self.entry.is_none() {
            send(&*self.page, &Message::Progress(fraction));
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
impl Context for PageHost {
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
        let now = self.page.now();
        if now >= self.next_progress.get() {
            self.next_progress.set(now + Duration::from_millis(100));
            Host::progress(self, Some(done as f64 / total.max(1) as f64));
        }
    }
}

//! A host whose only files are the scripts that were handed in, which may be inside a zip.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use super::console::Console;
use crate::notebook::lessons;
use crate::script::{Cell, Host, Output};
use crate::view::Lang;

pub(super) struct Importer {
    console: Rc<Console>,
    files: BTreeMap<String, Vec<Cell>>,
}

impl Importer {
    pub(super) fn host(console: &Rc<Console>, files: BTreeMap<String, Vec<Cell>>) -> Rc<dyn Host> {
        Rc::new(Self { console: Rc::clone(console), files })
    }
}

impl Host for Importer {
    fn output(&self, _: Output) {}

    fn now(&self) -> Duration {
        self.console.now()
    }

    fn interrupted(&self) -> bool {
        self.console.interrupted()
    }

    fn memory_in_use(&self) -> usize {
        self.console.memory_in_use()
    }

    fn stack_size(&self) -> usize {
        self.console.stack_size()
    }

    /// As on the page, our own lessons are there too.
    fn import(&self, _: Option<&str>, path: &str, lang: Lang) -> Result<Vec<Cell>, String> {
        let own = self.files.get(path.trim_start_matches("./").trim_end_matches(".rhai")).cloned();
        let ours = || lessons::all().into_iter().find(|lesson| lesson.path() == path);
        own.or_else(|| Some(ours()?.notebook().into_cells())).ok_or_else(|| {
            lang.pick("It was not handed in.", "そのファイルは、提出されていません。").to_owned()
        })
    }
}

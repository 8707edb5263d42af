//! A host that is the console in everything but where its output goes.

use std::rc::Rc;
use std::time::Duration;

use super::console::Console;
use crate::script::{Cell, Host, Output};
use crate::view::Lang;

pub(super) struct Relay<F, N> {
    console: Rc<Console>,
    /// Also called with nothing many times a second, so that it can pass on what it has held back.
    receive: F,
    note: N,
}

impl<F: Fn(Option<Output>), N: Fn(&str)> Relay<F, N> {
    pub(super) fn new(console: &Rc<Console>, receive: F, note: N) -> Rc<Self> {
        Rc::new(Self { console: Rc::clone(console), receive, note })
    }
}

impl<F: Fn(Option<Output>), N: Fn(&str)> Host for Relay<F, N> {
    fn output(&self, output: Output) {
        (self.receive)(Some(output));
    }

    fn note(&self, line: &str) {
        (self.note)(line);
    }

    fn now(&self) -> Duration {
        self.console.now()
    }

    fn interrupted(&self) -> bool {
        (self.receive)(None);
        self.console.interrupted()
    }

    fn memory_in_use(&self) -> usize {
        self.console.memory_in_use()
    }

    fn stack_size(&self) -> usize {
        self.console.stack_size()
    }

    fn entropy(&self) -> u64 {
        self.console.entropy()
    }

    fn import(&self, importer: Option<&str>, path: &str, lang: Lang) -> Result<Vec<Cell>, String> {
        self.console.import(importer, path, lang)
    }
}

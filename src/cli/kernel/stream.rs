//! A running cell's output, gathered into few enough messages for a client to keep up.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::sockets::Sender;
use super::wire::Request;
use crate::notebook::ipynb;
use crate::script::Output;

const INTERVAL: Duration = Duration::from_millis(50);
/// After this many in one cell, results are sent as text.
const MAX_DISPLAYS: usize = 500;

pub(super) struct Stream {
    publisher: Sender,
    /// The request that output belongs to, or `None` while that is silent.
    parent: RefCell<Option<Request>>,
    held_back: RefCell<String>,
    last_sent: Cell<Instant>,
    displays: Cell<usize>,
}

impl Stream {
    pub(super) fn new(publisher: Sender) -> Self {
        Self {
            publisher,
            parent: RefCell::default(),
            held_back: RefCell::default(),
            last_sent: Cell::new(Instant::now()),
            displays: Cell::new(0),
        }
    }

    pub(super) fn belong_to(&self, parent: Option<&Request>) {
        self.flush();
        self.parent.replace(parent.cloned());
        self.displays.take();
    }

    pub(super) fn receive(&self, output: Option<Output>) {
        match output {
            Some(Output::Show(view))
                if self.displays.replace(self.displays.get() + 1) < MAX_DISPLAYS =>
            {
                self.publish(
                    "display_data",
                    &json!({"data": ipynb::bundle(&(&view).into()), "metadata": {}, "transient": {}}),
                );
            }
            Some(Output::Show(view)) => {
                self.held_back.borrow_mut().extend([&*view.to_string(), "\n"])
            }
            Some(Output::Print(text)) => self.held_back.borrow_mut().extend([&*text, "\n"]),
            None => {}
        }
        if self.last_sent.get().elapsed() >= INTERVAL {
            self.flush();
        }
    }

    pub(super) fn note(&self, line: &str) {
        self.publish("stream", &json!({"name": "stderr", "text": format!("{line}\n")}));
    }

    /// Sends a message after all the text before it.
    pub(super) fn publish(&self, kind: &str, content: &Value) {
        self.flush();
        if let Some(parent) = &*self.parent.borrow() {
            self.publisher.publish(parent, kind, content);
        }
    }

    pub(super) fn flush(&self) {
        let text = self.held_back.take();
        if !text.is_empty() {
            self.last_sent.set(Instant::now());
            self.publish("stream", &json!({"name": "stdout", "text": text}));
        }
    }
}

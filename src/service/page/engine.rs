//! All that one instance keeps between requests, and the running of a notebook's code.

use std::rc::Rc;

use serde_json::{Value, json};

use super::browser::{Browser, Files, bad_request};
use super::contest::Hall;
use super::documents::{self, Piece};
use super::duel::Table;
use super::outputs::{self, Stream};
use crate::notebook::command::{self, Command};
use crate::notebook::{Shown, exercise};
use crate::script::lab::{self, Setup};
use crate::script::{Cell, Failure, Host, Options, Session, syntax};
use crate::view::{Lang, Show, View, check};

/// Half the usual limit, as a school's tablet has little to spare.
const MEMORY_LIMIT: usize = 512 << 20;

pub(super) struct Workbench {
    pub(super) browser: Rc<Browser>,
    pub(super) options: Options,
    pub(super) session: Session,
    pub(super) table: Option<Table>,
    pub(super) hall: Option<Hall>,
}

impl Workbench {
    pub(super) fn new() -> Self {
        // A cell has no time limit, since Stop is always in sight.
        let options =
            Options { time_limit: None, memory_limit: Some(MEMORY_LIMIT), ..Options::default() };
        let browser = Rc::new(Browser::default());
        let session = Session::new(browser.clone(), &options);
        Self { browser, options, session, table: None, hall: None }
    }

    pub(super) fn host(&self) -> Rc<dyn Host> {
        self.browser.clone()
    }

    pub(super) fn begin(&mut self, lang: Lang) {
        self.options.lang = lang;
        self.session.set_lang(lang);
        self.browser.stream.replace(Stream::new(lang));
    }

    pub(super) fn with(&mut self, files: Files) -> &mut Self {
        self.browser.files.replace(files);
        self
    }

    pub(super) fn hall(&self) -> Result<&Hall, Failure> {
        self.hall.as_ref().ok_or_else(|| bad_request("no contest is open").into())
    }

    /// Starts a fresh session. With the same seed, the same cells bring it to the same state.
    pub(super) fn reset(&mut self, seed: Option<u64>) -> Value {
        self.options.seed = seed;
        self.session = Session::new(self.host(), &self.options);
        Value::Null
    }

    fn show(&self, view: &View) {
        self.send(&outputs::shown(view, Shown::Value, self.options.lang));
    }

    fn send(&self, output: &Value) {
        self.browser.stream.borrow_mut().show(output);
    }

    /// `redo` is code that would do again what this did, should the session be lost.
    pub(super) fn run(&mut self, code: &str) -> Result<Value, Failure> {
        if command::is_command(code) {
            return self.command(code);
        }
        let cell = Cell::new(code);
        let error = match self.session.run(&cell) {
            Ok(value) => {
                value.iter().for_each(|view| self.show(view));
                return Ok(json!({ "ok": true, "redo": code }));
            }
            Err(error) => error,
        };
        self.send(&outputs::error(&error));
        let parts = error.reached().map(|reached| syntax::split_at_failure(&cell.code, reached));
        let done = parts.into_iter().flatten().filter(|(_, took_effect)| *took_effect);
        Ok(json!({ "ok": false, "redo": done.map(|(code, _)| code).collect::<String>() }))
    }

    fn command(&mut self, code: &str) -> Result<Value, Failure> {
        let mut ran = json!({ "ok": true, "redo": "" });
        match command::read(code, &self.session)? {
            Command::Show(view) => self.show(&view),
            Command::Play(challenge) => ran["challenge"] = json!(challenge),
            Command::Reset => {
                self.reset(self.options.seed);
                ran["redo"] = code.into();
            }
        }
        Ok(ran)
    }

    pub(super) fn check(&self, name: &str, pieces: Vec<Piece>) -> Result<Value, Failure> {
        let (cells, lang) = (documents::cells(pieces, Some(name)), self.options.lang);
        let setup = Setup { rules: None, heaps: None, max: lab::MAX };
        let findings = lab::check(&cells, &setup, &self.host(), &self.options, &*self.browser)?;
        if let Some((position, error)) = &findings.failure {
            self.show(&check::failure(position, lang));
            self.send(&outputs::error(error));
        }
        self.show(&findings.report.view(lang));
        findings.warnings.iter().for_each(|warning| self.send(&outputs::error(warning)));
        Ok(Value::Null)
    }

    pub(super) fn judge(&self, path: &str, pieces: Vec<Piece>) -> Result<Value, Failure> {
        let lesson = documents::find(path).ok_or_else(|| bad_request("no such exercise"))?;
        exercise::judge(&lesson, &documents::cells(pieces, None), self.host(), &self.options)?;
        Ok(Value::Null)
    }
}

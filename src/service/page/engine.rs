//! All that one instance keeps between requests, and the serving of each.

use std::rc::Rc;

use serde::Serialize;

use super::contest::OpenContest;
use super::documents::{self, Piece};
use super::duel::{self, LatestGame};
use super::host::{Files, Page, PageHost, bad_request, send};
use super::outputs::{self, Stream};
use super::protocol::{Message, Reply, Request};
use super::{archives, assist, class, contest, games, handins, names};
use crate::lab::{self, Challenge, Setup};
use crate::notebook::{Part, Shown, file, is_command};
use crate::script::{Cell, CommandError, Error, ErrorKind, Host, Options, Session, syntax};
use crate::service::commands::{self, Action};
use crate::view::{Lang, Show, View, markdown};

/// Half the usual limit, as a school's tablet has little to spare.
const MEMORY_LIMIT: usize = 512 << 20;

pub(crate) struct Engine {
    pub(super) host: Rc<PageHost>,
    pub(super) options: Options,
    pub(super) session: Session,
    pub(super) game: Option<LatestGame>,
    contest: Option<OpenContest>,
}

/// How a cell ended.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Ran {
    ok: bool,
    /// Code that would do again what the cell did, should the session be lost.
    redo: String,
    /// Whether it may have changed the session. Code that does not parse has not, nor has `:help`.
    had_effect: bool,
    /// Whether Stop cut it short.
    stopped: bool,
    /// The game that a `:play` cell asks for.
    challenge: Option<Challenge>,
}

impl Engine {
    pub(crate) fn new(page: &Rc<dyn Page>) -> Self {
        // A cell has no time limit, since Stop is always in sight.
        let options =
            Options { time_limit: None, memory_limit: Some(MEMORY_LIMIT), ..Options::default() };
        let host = PageHost::new(page, None);
        let session = Session::new(host.clone(), &options);
        Self { host, options, session, game: None, contest: None }
    }

    /// Serves a request in JSON. `bytes` are those of the file that it names, if it names one.
    pub(crate) fn handle(&mut self, lang: Lang, request: &[u8], bytes: &[u8]) {
        self.options.lang = lang;
        self.session.set_lang(lang);
        self.host.stream.replace(Stream::new(&self.host.page, lang));
        let result = match serde_json::from_slice(request) {
            Ok(request) => self.serve(request, bytes),
            Err(error) => Err(bad_request(error).into()),
        };
        self.host.stream.borrow_mut().flush();
        let last = match result {
            Ok(reply) => Message::Reply(reply),
            Err(error) => Message::Failure((&error.into_error(lang)).into()),
        };
        send(&*self.host.page, &last);
    }

    fn serve(&mut self, request: Request, bytes: &[u8]) -> Result<Reply, CommandError> {
        let (session, lang) = (&self.session, self.options.lang);
        Ok(match request {
            Request::Lessons {} => Reply::Lessons(documents::lessons()),
            Request::Lesson { path } => Reply::Lesson(documents::lesson(&path)),
            Request::Read { name } => Reply::Read(documents::read(&name, file::decode(bytes))?),
            Request::Unzip { name } => Reply::Unzip(archives::unzip(&name, bytes)?),
            Request::Link { share } => Reply::Link(archives::shared(&share)?),
            Request::Write { format, name, book, with_code } => {
                Reply::Write(documents::write(format, &name, book, lang, with_code))
            }
            Request::Note { cell } => Reply::Note(documents::note(cell)),
            Request::Photos { cell } => Reply::Photos(Part::from(cell).linked_photos()),
            Request::ToTyped { text } => Reply::ToTyped(markdown::to_typed(&text)),
            Request::FromTyped { text } => Reply::FromTyped(markdown::from_typed(&text)),
            Request::Usage { code } => Reply::Usage(names::usage(&code)),
            Request::Imports { code } => Reply::Imports(names::imported(&code)),
            Request::RenameImports { code, new_names } => {
                Reply::RenameImports(names::with_imports_renamed(&code, &new_names))
            }
            Request::Games { cells } => Reply::Games(games::in_cells(&cells)),
            Request::Tokens { code } => Reply::Tokens(assist::tokens(&code)),
            Request::Complete { code, cursor } => {
                Reply::Complete(assist::complete(session, &code, cursor))
            }
            Request::Help { name } => Reply::Help(session.help(&name).map(|view| view.to_html())),
            Request::Reference { words } => Reply::Reference(assist::reference(&words, lang)),
            Request::HelpAt { code, cursor } => {
                Reply::HelpAt(assist::help_at(session, &code, cursor))
            }
            Request::Signature { code } => Reply::Signature(session.signature_hint(&code)),
            Request::Seed { seed } => {
                self.reset(Some(seed));
                Reply::Seed(())
            }
            Request::Run { code, files } => Reply::Run(self.with(files).run(&code)),
            Request::Check { name, cells, files } => {
                self.with(files).check(&name, cells).map(Reply::Check)?
            }
            Request::Judge { exercise, cells, files, timed } => {
                class::judge(self.with(files), &exercise.into(), cells, timed).map(Reply::Judge)?
            }
            Request::Flaws { exercise } => {
                Reply::Flaws(class::flaws(self.with(Files::new()), &exercise.into())?)
            }
            Request::Class { files, exercises, corrections } => {
                let files = handins::files(files, bytes);
                Reply::Class(class::read(files, exercises, &corrections, lang)?)
            }
            Request::Sheet(sheet) => Reply::Sheet(class::summary(&sheet, lang)),
            Request::Duel { setup, lines } => Reply::Duel(duel::hear(self, setup, &lines)?),
            Request::Flaw { name, source } => Reply::Flaw(contest::flaw(&name, source, session)),
            Request::Strategies { files, earlier } => {
                let files = handins::files(files, bytes);
                Reply::Strategies(handins::strategies(files, &earlier)?)
            }
            Request::Names { names } => Reply::Names(lab::numbered(names)),
            Request::Contest(setup) => {
                let contest = OpenContest::new(setup, &self.host, &self.options)?;
                Reply::Contest(self.contest.insert(contest).pairs())
            }
            Request::Match { pair } => Reply::Match(self.contest()?.play(pair)?),
            Request::Replay { pair } => Reply::Replay(self.contest()?.replay(pair)?),
            Request::Standings { results } => Reply::Standings(self.contest()?.standings(results)),
        })
    }

    pub(super) fn host(&self) -> Rc<dyn Host> {
        self.host.clone()
    }

    pub(super) fn with(&mut self, files: Files) -> &mut Self {
        self.host.files.replace(files);
        self
    }

    fn contest(&self) -> Result<&OpenContest, CommandError> {
        self.contest.as_ref().ok_or_else(|| bad_request("no contest is open").into())
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.options.seed = seed;
        self.session = Session::new(self.host(), &self.options);
    }

    fn show(&self, view: &View) {
        let output = Shown::Value(outputs::rendered(view, self.options.lang));
        self.host.stream.borrow_mut().show(output);
    }

    fn show_error(&self, error: &Error) {
        self.host.stream.borrow_mut().show(Shown::Error(error.into()));
    }

    fn run(&mut self, code: &str) -> Ran {
        if is_command(code) {
            return self.command(code).unwrap_or_else(|error| {
                self.show_error(&error.into_error(self.options.lang));
                Ran::default()
            });
        }
        let cell = Cell::new(code);
        let error = match self.session.run(&cell) {
            Ok(value) => {
                if let Some(view) = value {
                    self.show(&view);
                }
                return Ran { ok: true, redo: code.to_owned(), had_effect: true, ..Ran::default() };
            }
            Err(error) => error,
        };
        self.show_error(&error);
        let parts = error.reached().map(|reached| syntax::split_at_failure(&cell.code, reached));
        let done = parts.into_iter().flatten().filter(|(_, is_done)| *is_done);
        let redo = done.map(|(code, _)| code).collect();
        let stopped = error.kind() == ErrorKind::Interrupted;
        Ran { redo, had_effect: error.reached().is_some(), stopped, ..Ran::default() }
    }

    fn command(&mut self, code: &str) -> Result<Ran, CommandError> {
        let mut ran = Ran { ok: true, ..Ran::default() };
        match commands::read_in_notebook(code, &self.session)? {
            Action::Show(view) => self.show(&view),
            Action::Play(challenge) => ran.challenge = Some(challenge),
            Action::Reset => {
                self.reset(self.options.seed);
                code.clone_into(&mut ran.redo);
                ran.had_effect = true;
            }
        }
        Ok(ran)
    }

    fn check(&self, name: &str, pieces: Vec<Piece>) -> Result<(), CommandError> {
        let (cells, lang) = (documents::cells(pieces, Some(name)), self.options.lang);
        let setup = Setup::default();
        let findings = lab::check(&cells, &setup, &self.host(), &self.options, &*self.host)?;
        self.show(&findings.report.setting(lang));
        if let Some((position, error)) = &findings.failure {
            self.show(&findings.report.failure(position, lang));
            self.show_error(error);
        }
        self.show(&findings.report.view(lang));
        for warning in &findings.warnings {
            self.show_error(warning);
        }
        Ok(())
    }
}

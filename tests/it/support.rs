use std::cell::{Cell as Flag, RefCell};
use std::path::Path;
use std::process::Command;
use std::rc::Rc;

use miyama::{Cell, Error, Host, Lang, Options, Output, Session};

#[derive(Default)]
pub struct Recorder {
    pub lines: RefCell<Vec<String>>,
    pub notes: RefCell<Vec<String>>,
    pub is_interrupted: Flag<bool>,
}

impl Host for Recorder {
    fn output(&self, output: Output) {
        self.lines.borrow_mut().push(match output {
            Output::Print(text) => text,
            Output::Show(view) => view.to_string(),
            other => panic!("unexpected output: {other:?}"),
        });
    }

    fn note(&self, line: &str) {
        self.notes.borrow_mut().push(line.to_owned());
    }

    fn interrupted(&self) -> bool {
        self.is_interrupted.get()
    }
}

/// A session, and what it has printed.
pub struct Notebook {
    pub session: Session,
    pub host: Rc<Recorder>,
}

impl Notebook {
    pub fn new() -> Self {
        Self::speaking(Lang::En)
    }

    pub fn speaking(lang: Lang) -> Self {
        let mut options = Options::default();
        options.lang = lang;
        let host = Rc::new(Recorder::default());
        Self { session: Session::new(host.clone(), &options), host }
    }

    /// Everything that the cell prints, and then its value.
    pub fn run(&mut self, code: &str) -> Result<String, Error> {
        let value = self.session.run(&Cell::new(code));
        let mut lines = self.host.lines.take();
        lines.extend(value?.map(|view| view.to_string()));
        Ok(lines.join("\n"))
    }

    #[track_caller]
    pub fn ok(&mut self, code: &str) -> String {
        self.run(code).unwrap_or_else(|error| panic!("{code}\n{error}"))
    }

    #[track_caller]
    pub fn error(&mut self, code: &str) -> Error {
        self.run(code).expect_err(code)
    }
}

/// Checks what each piece of code gives in a session of its own.
#[track_caller]
pub fn assert_gives(cases: &[(&str, &str)]) {
    for (code, expected) in cases {
        assert_eq!(Notebook::new().ok(code), *expected, "{code}");
    }
}

/// The lines of a file in `tests/cases`, less its comments, split at the tab.
pub fn cases(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.lines().filter(|line| !line.starts_with("//"));
    lines.map(|line| line.split_once('\t').unwrap_or((line, "")))
}

/// The program, in English, with `home` as its home and its working folder.
pub fn program(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_miyama"));
    command.current_dir(home).env("HOME", home).env("MIYAMA_LANG", "en");
    for name in
        ["XDG_DATA_HOME", "JUPYTER_DATA_DIR", "JPY_PARENT_PID", "CLICOLOR_FORCE", "NO_COLOR"]
    {
        command.env_remove(name);
    }
    command
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A temporary folder to run the program in.
pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(program(self.0.path()));
        let output = command.args(arguments).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, &*self.err), (0, ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Self {
        assert!(
            self.status == status && self.err.contains(words),
            "wanted {status} and {words:?}: {self:#?}"
        );
        self
    }
}

/// A zip of these files, deflated.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn has_japanese(text: &str) -> bool {
    text.contains(|c| ('ぁ'..='ヿ').contains(&c))
}

//! Whether a pupil's copy of an exercise passes.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Notebook, Part, Purpose};
use crate::game::parse::ascii_twin;
use crate::script::builtins::not_proved;
use crate::script::sandbox::source::{Place, Source};
use crate::script::sandbox::standard::has_function;
use crate::script::syntax::{Token, code_tokens, definitions, free_names};
use crate::script::{Cell, Error, ErrorKind, Host, Options, Session};
use crate::view::{Diagnostic, Lang, Text, text};

pub(crate) const FOLDER: &str = "exercises";
/// How long one answer among a class's may take.
pub(crate) const MARKING_SECONDS: u64 = 5;

/// The teacher's copy.
pub(crate) struct Exercise {
    /// What an answer to it is stamped with.
    pub(crate) path: String,
    /// Its file's, without the extension.
    pub(crate) name: String,
    pub(crate) notebook: Notebook,
}

/// The path of an exercise in a teacher's pack, or among ours.
pub(crate) fn path(pack: Option<&str>, name: &str) -> String {
    let pack = pack.map(|pack| format!("packs/{pack}/")).unwrap_or_default();
    format!("{pack}{FOLDER}/{name}")
}

/// The pack and the name that such a path is made of.
pub(crate) fn split(path: &str) -> Option<(Option<&str>, &str)> {
    match path.split('/').collect::<Vec<_>>()[..] {
        [FOLDER, name] => Some((None, name)),
        ["packs", pack, FOLDER, name] => Some((Some(pack), name)),
        _ => None,
    }
}

/// Such a path in a teacher's words.
pub(crate) fn described(path: &str) -> Text {
    match split(path).unwrap_or((None, path)) {
        (Some(pack), name) => text!("“{name}” of the pack “{pack}”", "教材「{pack}」の「{name}」"),
        (None, name) => text!("Miyama's own “{name}”", "Miyama の練習問題「{name}」"),
    }
}

/// Why an exercise is not fit to be given out.
pub(crate) enum Flaw {
    NoCheck,
    PassesUnanswered,
    ModelFails(Error),
}

/// What heads each one's column: its number, unless some have none or the same.
pub(crate) fn labels(exercises: &[Exercise]) -> Vec<String> {
    let numbers: HashSet<u32> = exercises.iter().filter_map(Exercise::number).collect();
    let label = |exercise: &Exercise| match exercise.number() {
        Some(number) if numbers.len() == exercises.len() => number.to_string(),
        _ => exercise.title().to_owned(),
    };
    exercises.iter().map(label).collect()
}

impl Exercise {
    /// What its teacher calls it now. Its name stays as it was first given out.
    pub(crate) fn title(&self) -> &str {
        self.notebook.title.as_deref().unwrap_or(&self.name)
    }

    /// The number that its title begins with.
    pub(crate) fn number(&self) -> Option<u32> {
        let digits = self.title().chars().map(ascii_twin).take_while(char::is_ascii_digit);
        digits.collect::<String>().parse().ok()
    }

    fn cells(&self, purpose: Purpose) -> Vec<&Cell> {
        let parts = self.notebook.parts.iter().filter(|part| part.purpose() == purpose);
        parts.filter(|part| !part.may_fail()).filter_map(Part::runnable).collect()
    }

    /// The code that a pupil begins with, and the check. If no cell says that it is one, the last is.
    fn starter_and_check(&self) -> (Vec<&Cell>, Vec<&Cell>) {
        let (mut starter, mut check) = (self.cells(Purpose::Plain), self.cells(Purpose::Check));
        if check.is_empty() {
            check.extend(starter.pop());
        }
        (starter, check)
    }

    /// Their check may be that of an earlier release, so it is not compared.
    pub(crate) fn is_untouched(&self, theirs: &[Cell]) -> bool {
        let (starter, check) = self.starter_and_check();
        let is_there = |ours: &&Cell| theirs.iter().any(|cell| cell.code == ours.code);
        let is_ours = |cell: &Cell| starter.iter().chain(&check).any(|ours| ours.code == cell.code);
        starter.iter().all(is_there)
            && theirs.iter().all(|cell| is_ours(cell) || defined_by([cell]).is_empty())
    }

    /// The pupil's functions and constants face our own copy of the check, so editing theirs changes
    /// nothing. A cell of theirs that fails matters only if the answer needs it.
    pub(crate) fn judge(
        &self,
        theirs: &[Cell],
        host: Rc<dyn Host>,
        options: &Options,
    ) -> Result<(), Error> {
        let mut session = Session::new(host, &Options { seed: Some(0), ..options.clone() });
        session.silently(|session| self.judge_in(session, theirs))
    }

    fn judge_in(&self, session: &mut Session, theirs: &[Cell]) -> Result<(), Error> {
        let (starter, check) = self.starter_and_check();
        let (mut loaded, mut broken) = (Vec::new(), Vec::new());
        for cell in theirs {
            match session.load_definitions(cell) {
                Ok(()) => loaded.push(cell),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => broken.push((cell, error)),
            }
        }
        let asked_for = defined_by(starter.iter().copied());
        let own_of_check = defined_by(check.iter().copied());
        let mut builtins = &used_by(check.iter().copied()) & &defined_by(theirs);
        builtins.retain(|name| {
            let is_meant = asked_for.contains(name) || own_of_check.contains(name);
            !is_meant && has_function(&session.interpreter.engine, name)
        });
        // A cell whose constant failed has left its functions behind.
        let ran = broken.iter().filter(|(_, error)| error.kind() != ErrorKind::Syntax);
        for cell in loaded.iter().copied().chain(ran.map(|(cell, _)| *cell)) {
            refuse_redefinition(cell, &builtins, session.lang())?;
        }

        let result = check.iter().try_for_each(|ours| {
            // Their own copy gives an error the lines of their file, but would import their files.
            let same = theirs.iter().find(|cell| cell.code == ours.code);
            run_to_its_end(session, same.filter(|_| !ours.code.contains("import")).unwrap_or(ours))
        });
        result.map_err(|error| {
            let used = used_by(check.iter().chain(&loaded).copied());
            let missing = &asked_for - &defined_by(loaded.iter().copied());
            let is_needed = |cell: &Cell| {
                !defined_by([cell]).is_disjoint(&used)
                    || code_tokens(&cell.code).iter().any(|token| missing.contains(&*token.code))
            };
            let cause = broken.into_iter().find(|(cell, _)| is_needed(cell));
            cause
                .filter(|_| error.kind() != ErrorKind::Interrupted)
                .map_or(error, |(_, cause)| cause)
        })
    }

    /// Tries the check on the starting code, and on the model answer if there is one.
    ///
    /// The error is an interrupt.
    pub(crate) fn flaw(
        &self,
        host: &Rc<dyn Host>,
        options: &Options,
    ) -> Result<Option<Flaw>, Error> {
        let (starter, check) = self.starter_and_check();
        if check.is_empty() {
            return Ok(Some(Flaw::NoCheck));
        }
        let failure = |answer: &[&Cell]| {
            let cells: Vec<Cell> = starter.iter().chain(answer).copied().cloned().collect();
            match self.judge(&cells, Rc::clone(host), options) {
                Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
                result => Ok(result.err()),
            }
        };
        if failure(&[])?.is_none() {
            return Ok(Some(Flaw::PassesUnanswered));
        }
        let model = self.cells(Purpose::Model);
        Ok(if model.is_empty() { None } else { failure(&model)?.map(Flaw::ModelFails) })
    }
}

impl Flaw {
    pub(crate) fn explained(&self, name: &str) -> Diagnostic {
        let (message, hint) = match self {
            Self::NoCheck => (
                text!("{name} has no check", "{name} に、答え合わせのセルがありません"),
                text!(
                    "Add a cell that tests the answer with assert or assert_eq.",
                    "assert か assert_eq で答えを確かめるセルを加えてください。"
                ),
            ),
            Self::PassesUnanswered => (
                text!(
                    "{name} passes before anything is written",
                    "{name} は、何も書かなくても正解になります"
                ),
                text!(
                    "The check must stop on a wrong answer: use assert or assert_eq. Keep your own answer out of the starting code.",
                    "答え合わせには、まちがいで止まるように assert か assert_eq を使います。はじめのコードに答えが入っていないかも確かめてください。"
                ),
            ),
            Self::ModelFails(_) => (
                text!(
                    "the model answer of {name} does not pass",
                    "{name} の解答例が、正解になりません"
                ),
                text!(
                    "The check sees only the functions and constants of the other cells.",
                    "答え合わせから見えるのは、ほかのセルの関数（fn）と定数（const）だけです。"
                ),
            ),
        };
        Diagnostic::new(message).hint(hint)
    }
}

/// Whether all that a check has against an answer is that it could not be proved.
pub(crate) fn is_unproved(error: &Error) -> bool {
    error.diagnostic().message == not_proved()
}

/// The names after `fn` and `const`, even in code that does not parse.
fn defined_by<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> HashSet<String> {
    let mut names = HashSet::new();
    for tokens in cells.into_iter().map(|cell| code_tokens(&cell.code)) {
        let pairs = tokens.windows(2).filter(|pair| pair[0].is_any(&["fn", "const"]));
        names.extend(pairs.map(|pair| pair[1].code.to_string()));
    }
    names
}

fn used_by<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> HashSet<String> {
    let mut names = HashSet::new();
    for tokens in cells.into_iter().map(|cell| code_tokens(&cell.code)) {
        names.extend(free_names(&tokens).into_iter().map(|index| tokens[index].code.to_string()));
        let count = |code| tokens.iter().filter(|token| token.is(code)).count();
        // Outside the head of a loop, `in` is a call.
        if count("in") + count("!in") > count("for") {
            names.insert("contains".to_owned());
        }
    }
    names
}

/// A pupil's own `assert_eq` would take the place of the one that the check means.
fn refuse_redefinition(cell: &Cell, builtins: &HashSet<String>, lang: Lang) -> Result<(), Error> {
    let tokens = code_tokens(&cell.code);
    let all = definitions(&tokens);
    let taken = all.iter().find(|one| !one.is_variable() && builtins.contains(&*one.name.code));
    let Some(Token { code: name, span, .. }) = taken.map(|one| one.name) else { return Ok(()) };
    let diagnostic = Diagnostic::new(text!(
        "the check needs the built-in `{name}`",
        "`{name}` は、答え合わせが使う関数の名前です"
    ))
    .hint(text!("Give yours another name.", "自分の関数には、別の名前をつけてください。"));
    let source = Rc::new(Source { cell: cell.clone(), origins: Vec::new(), is_imported: false });
    let place = Place { source, span: span.clone() };
    Err(Error::new(ErrorKind::Runtime, &diagnostic, &[place], lang))
}

/// An `exit()` in an answer ends the check's cell as if all were well. So a last line leaves a trace.
fn run_to_its_end(session: &mut Session, check: &Cell) -> Result<(), Error> {
    let mut trace = "checked".to_owned();
    while session.has_variable(&trace) || check.code.contains(&trace) {
        trace.push('_');
    }
    session.run(&Cell { code: format!("{}\n;let {trace} = 0;", check.code), ..check.clone() })?;
    if session.has_variable(&trace) {
        return Ok(());
    }
    let diagnostic = Diagnostic::new(text!(
        "the check was ended before it had finished",
        "答え合わせが、とちゅうで終わりました"
    ))
    .hint(text!("Take out the call of exit.", "exit の呼び出しを消してください。"));
    Err(Error::without_place(&diagnostic, session.lang()))
}

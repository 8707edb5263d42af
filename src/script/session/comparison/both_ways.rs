//! Two sessions that run the same cells: one in rhai alone, and one with the evaluator.

use std::cell::RefCell;
use std::rc::Rc;

use crate::script::explain::ErrorKind;
use crate::script::sandbox::format;
use crate::script::sandbox::host::{Host, Options, Output};
use crate::script::sandbox::source::Cell;
use crate::script::session::Session;
use crate::view::Lang;

/// The cells of the file with this path, as the file with the other path names it.
pub(crate) type Files = fn(Option<&str>, &str) -> Option<Vec<Cell>>;

struct Reader {
    outputs: RefCell<Vec<String>>,
    files: Files,
    polls_left: std::cell::Cell<u64>,
}

impl Host for Reader {
    fn output(&self, output: Output) {
        // To send an output is to poll, which is no sign of a long run.
        self.polls_left.update(|left| {
            left.saturating_add(u64::from(left > 0 && self.outputs.borrow().len() < 1_000))
        });
        self.outputs.borrow_mut().push(match output {
            Output::Print(text) => text,
            Output::Show(view) => view.to_string(),
        });
    }

    fn interrupted(&self) -> bool {
        self.polls_left.update(|left| left.saturating_sub(1));
        self.polls_left.get() == 0
    }

    fn stack_size(&self) -> usize {
        32 << 20
    }

    fn import(&self, importer: Option<&str>, path: &str, _: Lang) -> Result<Vec<Cell>, String> {
        (self.files)(importer, path).ok_or_else(String::new)
    }
}

pub(crate) struct BothWays {
    /// Rhai's comes first.
    sessions: [(Session, Rc<Reader>); 2],
    /// How often a cell may ask whether to stop, before it is stopped.
    patience: u64,
}

/// All that a reader could learn after a cell.
struct Seen {
    outputs: Vec<String>,
    result: Result<Option<String>, String>,
    variables: Vec<String>,
    next_draw: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    Value,
    Error,
    /// It was stopped, so the two sessions are no longer alike.
    Slow,
}

/// Rhai cannot name the kind of a captured variable in a condition. A piece that is handed over has its
/// variables captured at once, even if it fails before it makes its closure.
fn is_only_vaguer<T>(rhai: &Result<T, String>, ours: &Result<T, String>) -> bool {
    let (Err(rhai), Err(ours)) = (rhai, ours) else { return false };
    ours.split_once("another kind of value")
        .is_some_and(|(start, end)| rhai.starts_with(start) && rhai.ends_with(end))
}

impl BothWays {
    pub(crate) fn new(files: Files, patience: u64) -> Self {
        let session = |uses_evaluator| {
            let (outputs, polls_left) = Default::default();
            let reader = Rc::new(Reader { outputs, files, polls_left });
            let options = Options { seed: Some(7), ..Options::default() };
            let session = Session::new(Rc::clone(&reader) as _, &options);
            (Session { uses_evaluator, ..session }, reader)
        };
        Self { sessions: [session(false), session(true)], patience }
    }

    /// Fails the test, and shows `context`, if anything tells the two apart.
    pub(crate) fn run(&mut self, cell: &Cell, context: &str) -> Ending {
        let mut seen = Vec::new();
        // Rhai does not say where an imported function, or one after a dot, was called from. We do.
        let mut knows_the_way = true;
        for (session, reader) in &mut self.sessions {
            reader.polls_left.set(self.patience);
            let result = match session.run(cell) {
                Ok(value) => Ok(value.map(|view| view.to_string())),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Ending::Slow,
                Err(error) => {
                    knows_the_way &= error.reached() != Some(0);
                    let marks: Vec<_> =
                        error.marks().take(if knows_the_way { 2 } else { 1 }).collect();
                    let reached = error.reached().filter(|_| knows_the_way);
                    Err(format!("{} {:?} {marks:?} {reached:?}", error.message(), error.hint()))
                }
            };
            reader.polls_left.set(u64::MAX);
            let runtime = &*session.runtime;
            runtime.guard.start_cell();
            let variable = |(name, is_constant, value): (&str, bool, &rhai::Dynamic)| {
                let value = format::to_code(value, runtime);
                format!("{} {name} = {value}", if is_constant { "const" } else { "let" })
            };
            seen.push(Seen {
                outputs: reader.outputs.take(),
                result,
                variables: session.scope.iter_raw().map(variable).collect(),
                next_draw: runtime.random.borrow().clone().below(1 << 60),
            });
        }
        let [rhai, ours] = &seen[..] else { unreachable!() };
        assert!(
            rhai.result == ours.result || is_only_vaguer(&rhai.result, &ours.result),
            "{context}\n{}\n{:?}\n{:?}",
            cell.code,
            rhai.result,
            ours.result
        );
        assert_eq!(rhai.outputs, ours.outputs, "{context}\n{}", cell.code);
        assert_eq!(rhai.variables.len(), ours.variables.len(), "{context}\n{}", cell.code);
        for (rhai, ours) in rhai.variables.iter().zip(&ours.variables) {
            assert_eq!(rhai, ours, "{context}\n{}", cell.code);
        }
        assert_eq!(rhai.next_draw, ours.next_draw, "{context}\n{}", cell.code);
        if rhai.result.is_ok() { Ending::Value } else { Ending::Error }
    }

    /// How many operations rhai has done in each session.
    pub(crate) fn operations(&self) -> [u64; 2] {
        self.sessions.each_ref().map(|(session, _)| session.runtime.guard.operations())
    }
}

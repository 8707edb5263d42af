//! The manual's reference pages, made by running every built-in's example.

use std::cell::RefCell;
use std::rc::Rc;

use crate::script::{Cell, Host, Options, Output, Session, builtins};
use crate::view::Lang;

/// The Markdown that follows the introduction of a reference page.
///
/// # Panics
///
/// If an example fails.
#[must_use]
pub fn reference(lang: Lang) -> String {
    builtins::reference(lang, |example| {
        let transcript = Rc::new(Transcript::default());
        let options = Options { lang, ..Options::default() };
        let value =
            Session::new(Rc::clone(&transcript) as Rc<dyn Host>, &options).run(&Cell::new(example));
        let value = value.unwrap_or_else(|error| panic!("the example `{example}` fails:\n{error}"));
        if let Some(view) = value {
            transcript.output(Output::Show(view));
        }
        transcript.0.take().join("\n")
    })
}

#[derive(Default)]
struct Transcript(RefCell<Vec<String>>);

impl Host for Transcript {
    fn output(&self, output: Output) {
        self.0.borrow_mut().push(match output {
            Output::Print(text) => text,
            Output::Show(view) => view.to_string(),
        });
    }
}

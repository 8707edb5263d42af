//! `execute_request`: a cell of code, or one of the REPL's commands.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::Kernel;
use super::wire::Request;
use crate::cli::{CommandError, interrupt, play};
use crate::lab::{Challenge, Said};
use crate::notebook::{ipynb, is_command};
use crate::script::{Cell, Error, ErrorKind, Output, Session};
use crate::service::commands::{self, Action, ReplAction};
use crate::view::{Diagnostic, View, text};

impl Kernel {
    pub(super) fn execute(&mut self, request: &Request) -> Value {
        let (code, is_silent) = (request.text("code"), request.flag("silent", false));
        let is_stored = !is_silent && request.flag("store_history", true);
        let command = commands::read_in_repl(code, &self.session);
        if matches!(command, Some(Ok(ReplAction::Quit))) {
            // A console leaves when it is asked to, and a notebook takes no notice.
            let payload = json!([{"source": "ask_exit", "keepkernel": false}]);
            return json!({"status": "ok", "execution_count": self.history.count(), "payload": payload, "user_expressions": {}});
        }
        if is_stored {
            self.history.add(code);
        }
        let count = self.history.count();
        let result = interrupt::catching(|| {
            self.stream.belong_to(Some(request).filter(|_| !is_silent));
            self.stream.publish("execute_input", &json!({"code": code, "execution_count": count}));
            if request.is_unreadable {
                Err(Error::without_place(&broken_character(), self.console.lang()))
            } else if self.link.interrupt.is_for(request) {
                Err(Error::interrupted(self.console.lang()))
            } else if is_command(code) {
                self.command(code, request)
                    .map_err(|failure| failure.into_error(self.console.lang()))
            } else {
                self.session.run(&Cell::new(code))
            }
        });
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            self.link.interrupt.clear();
        }
        match &result {
            Ok(None) => {}
            Ok(Some(view)) => self.stream.publish(
                "execute_result",
                &json!({"execution_count": count, "data": ipynb::bundle(&view.into()), "metadata": {}}),
            ),
            Err(error) => self.stream.publish("error", &ipynb::failure(&error.into())),
        }
        self.stream.belong_to(None);

        let mut reply = match result {
            Ok(value) => {
                if let Some(view) = value.filter(|_| is_stored) {
                    self.history.set_value(view.to_string());
                }
                json!({"status": "ok", "payload": [], "user_expressions": self.expressions(request)})
            }
            Err(error) => failed(&error),
        };
        reply["execution_count"] = json!(count);
        reply
    }

    fn expressions(&mut self, request: &Request) -> Map<String, Value> {
        let evaluate = |(name, code): (&String, &Value)| {
            let cell = Cell::new(code.as_str().unwrap_or_default());
            (
                name.clone(),
                match interrupt::catching(|| self.session.run(&cell)) {
                    Ok(Some(view)) => {
                        json!({"status": "ok", "data": ipynb::bundle(&(&view).into()), "metadata": {}})
                    }
                    Ok(None) => {
                        json!({"status": "ok", "data": {"text/plain": "()"}, "metadata": {}})
                    }
                    Err(error) => failed(&error),
                },
            )
        };
        request.content["user_expressions"]
            .as_object()
            .into_iter()
            .flatten()
            .map(evaluate)
            .collect()
    }

    fn command(&mut self, code: &str, request: &Request) -> Result<Option<View>, CommandError> {
        match commands::read_in_notebook(code, &self.session)? {
            Action::Show(view) => return Ok(Some(view)),
            Action::Reset => self.session = Session::new(self.host.clone(), self.console.options()),
            Action::Play(challenge) => self.play(&challenge, request)?,
        }
        Ok(None)
    }

    fn play(&mut self, challenge: &Challenge, request: &Request) -> Result<(), CommandError> {
        let lang = self.console.lang();
        if !request.flag("allow_stdin", true) {
            let hint = text!(
                "Run it in a notebook that is open in front of you.",
                "画面で開いているノートの中で実行してください。"
            );
            return Err(Diagnostic::new(text!(
                ":play needs somebody to type the moves",
                ":play には、手を入力する人が必要です"
            ))
            .hint(hint)
            .into());
        }
        let (mut duel, mut said) =
            play::start(&self.console, &self.host, challenge, Some(&mut self.session))?;
        loop {
            for said in said {
                self.stream.receive(Some(match said {
                    Said::View(view) | Said::Prompt(view) => Output::Show(view),
                    Said::Diagnostic(problem) => {
                        Output::Print(Error::without_place(&problem, lang).to_string())
                    }
                    Said::Error(error) => Output::Print(error.to_string()),
                }));
            }
            if duel.is_over() {
                return Ok(());
            }
            said = duel.hear(
                &self
                    .ask(lang.pick("Your move: ", "あなたの番："), request)
                    .ok_or(CommandError::Interrupted)?,
            );
        }
    }

    /// What the person types, or `None` after an interrupt.
    fn ask(&self, prompt: &str, request: &Request) -> Option<String> {
        self.stream.flush();
        // An answer to a question that was interrupted is not an answer to this one.
        while self.link.typed.try_recv().is_ok() {}
        self.link.stdin.send(
            request,
            "input_request",
            &json!({"prompt": prompt, "password": false}),
        );
        while !interrupt::is_requested() {
            if let Some(reply) = self
                .link
                .typed
                .recv_timeout(Duration::from_millis(50))
                .ok()
                .filter(|reply| reply.kind() == "input_reply")
            {
                // A console sends this character for the end of input.
                return Some(reply.text("value").replace('\u{4}', "quit"));
            }
        }
        None
    }
}

fn failed(error: &Error) -> Value {
    let mut content = ipynb::failure(&error.into());
    content["status"] = json!("error");
    content
}

fn broken_character() -> Diagnostic {
    Diagnostic::new(text!(
        "this cell has a broken character, so it was not run",
        "こわれた文字があるので、このセルは実行しませんでした"
    ))
    .hint(text!(
        "Look for half of an emoji, shown as � or a box, and delete it.",
        "� や四角に見える文字（絵文字の半分など）をさがして、消してください。"
    ))
}

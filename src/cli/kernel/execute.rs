//! `execute_request`: a cell of code, or one of the REPL's commands.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::Kernel;
use super::wire::Request;
use crate::cli::{Failure, interrupt, play};
use crate::game::parse::ascii_twin;
use crate::notebook::{ipynb, is_command};
use crate::script::lab::Said;
use crate::script::{Cell, Error, Output, Session, builtins};
use crate::view::phrases::excerpt;
use crate::view::{Problem, View, text};

impl Kernel {
    pub(super) fn execute(&mut self, request: &Request) -> Value {
        let (code, is_silent) = (request.text("code"), request.flag("silent", false));
        let is_stored = !is_silent && request.flag("store_history", true);
        if is_stored {
            self.history.add(code);
        }
        let count = self.history.count();
        let result = interrupt::catching(|| {
            self.stream.belong_to(Some(request).filter(|_| !is_silent));
            self.stream.publish("execute_input", &json!({"code": code, "execution_count": count}));
            if is_command(code) {
                self.command(code.trim(), request)
            } else {
                self.session.run(&Cell::new(code))
            }
        });
        match &result {
            Ok(None) => {}
            Ok(Some(view)) => self.stream.publish(
                "execute_result",
                &json!({"execution_count": count, "data": ipynb::bundle(view), "metadata": {}}),
            ),
            Err(error) => self.stream.publish("error", &ipynb::failure(error)),
        }
        self.stream.belong_to(None);

        let mut reply = match result {
            Ok(value) => {
                value
                    .filter(|_| is_stored)
                    .into_iter()
                    .for_each(|view| self.history.set_value(view.to_string()));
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
                        json!({"status": "ok", "data": ipynb::bundle(&view), "metadata": {}})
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

    fn command(&mut self, line: &str, request: &Request) -> Result<Option<View>, Error> {
        let (word, operand) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let lang = self.console.lang();
        let result = match &*word.chars().map(ascii_twin).collect::<String>() {
            ":help" => self
                .session
                .help(operand)
                .map(Some)
                .ok_or_else(|| builtins::no_help(&excerpt(operand)).problem.into()),
            ":vars" => Ok(Some(self.session.variables())),
            ":reset" => {
                self.session = Session::new(self.host.clone(), self.console.options());
                Ok(None)
            }
            ":play" => self.play(operand, request).map(|()| None),
            other => {
                let other = excerpt(other);
                let hint = text!(
                    "In a notebook there are :play, :help, :vars and :reset.",
                    "ノートで使えるのは、:play、:help、:vars、:reset です。"
                );
                Err(Problem::new(text!(
                    "there is no command {other} here",
                    "ここには {other} というコマンドはありません"
                ))
                .hint(hint)
                .into())
            }
        };
        result.map_err(|failure| match failure {
            Failure::Script(error) => error,
            Failure::Usage(problem) => Error::without_place(&problem, lang),
            Failure::Interrupted => Error::interrupted(lang),
        })
    }

    fn play(&mut self, words: &str, request: &Request) -> Result<(), Failure> {
        let lang = self.console.lang();
        if !request.flag("allow_stdin", true) {
            let hint = text!(
                "Run it in a notebook that is open in front of you.",
                "画面で開いているノートの中で実行してください。"
            );
            return Err(Problem::new(text!(
                ":play needs somebody to type the moves",
                ":play には、手を入力する人が必要です"
            ))
            .hint(hint)
            .into());
        }
        let (mut duel, mut said) = play::start(
            &self.console,
            &self.host,
            &play::parse(words, lang)?,
            Some(&mut self.session),
        )?;
        loop {
            for said in said {
                self.stream.receive(Some(match said {
                    Said::View(view) => Output::Show(view),
                    Said::Problem(problem) => {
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
                    .ok_or(Failure::Interrupted)?,
            );
        }
    }

    /// What the person types, or `None` after an interrupt.
    fn ask(&self, prompt: &str, request: &Request) -> Option<String> {
        self.stream.flush();
        // An answer to a question that was interrupted is not an answer to this one.
        self.link.typed.try_iter().for_each(drop);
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
    let mut content = ipynb::failure(error);
    content["status"] = json!("error");
    content
}

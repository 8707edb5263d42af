//! The evaluator's way to the answers that functions remember. It shares them with rhai.

use std::cell::RefCell;
use std::rc::Rc;

use super::program::{Program, Purpose};
use super::values::CANNOT_FOLLOW;
use crate::game::Context;
use crate::pure::tree::Surroundings;
use crate::pure::{Exit, Flow, Recall, Value};
use crate::script::sandbox::answers::{Answers, Pending, Question};

pub(super) struct Remembering {
    answers: Rc<Answers>,
    /// The calls that are under way, the innermost last.
    pending: RefCell<Vec<Pending>>,
}

impl Remembering {
    pub(super) fn new(answers: Rc<Answers>) -> Self {
        Self { answers, pending: RefCell::default() }
    }
}

impl Program {
    #[inline]
    pub(super) fn recall_answer(&self, function: usize, arguments: &[Value<i64>]) -> Flow<Recall> {
        let (runtime, Remembering { answers, pending }) = (&*self.runtime, &self.remembering);
        match self.purpose {
            // No function of such a cell can reach a variable; see `run_statement`.
            Purpose::Cell => {}
            Purpose::Answer => answers
                .bring_up_to_date(&self.global(Surroundings::default()), runtime)
                .map_err(|_| Exit::Stopped)?,
            // An entry pays for its answers, and a proof's decimals are not rhai's.
            Purpose::Contest | Purpose::Proof => return Err(CANNOT_FOLLOW),
        }
        let mut question = Question::to(function);
        for argument in arguments.iter().rev() {
            match argument {
                Value::Int(number) => question.add_number(*number),
                Value::Position(position) => question.add_position(
                    position.stones.iter().map(|heap| heap.cast_unsigned()),
                    runtime.keys.number_of(&position.rules),
                ),
                _ if question.add(&self.export(argument)?, 0, runtime).is_some() => {}
                _ => return Ok(runtime.guard.work(0).map(|()| Recall::NotKept)?),
            }
        }
        match answers.recall(&question, runtime, |answer| self.import(answer)) {
            Some(answer) => answer.map(Recall::Known),
            None => {
                pending.borrow_mut().push(answers.begin(question, runtime));
                Ok(Recall::Wanted)
            }
        }
    }

    pub(super) fn remember_answer(&self, answer: Option<&Value<i64>>) -> Flow<()> {
        let Remembering { answers, pending } = &self.remembering;
        let pending = pending.borrow_mut().pop().ok_or(CANNOT_FOLLOW)?;
        let answer = answer.map(|answer| self.export(answer)).transpose();
        let failure = answer.as_ref().err().copied();
        answers.end(pending, answer.unwrap_or_default(), &self.runtime);
        failure.map_or(Ok(()), Err)
    }
}

//! `assert_own_work`: the functions that a check calls must not ask a built-in for the answer.
//!
//! Their code is read, since proofs and the evaluator call no built-in that could be watched. A name
//! that is put together as text is caught when it is called.

use std::collections::HashSet;
use std::rc::Rc;

use rhai::{Dynamic, Position};

use super::Builtin;
use super::call::Call;
use crate::script::sandbox::Outcome;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::modules::defines;
use crate::script::sandbox::runtime::{Check, Runtime};
use crate::script::sandbox::source::{Place, Source};
use crate::script::syntax::{
    Definition, Kind, Token, arguments, code_tokens, definitions, free_names,
};
use crate::view::phrases::excerpt;
use crate::view::text;

/// A contest lets these pass, as they play only some positions well or must be told the winning
/// forms. That is enough to give away an exercise.
const READY_MADE: [&str; 3] = ["children_move", "move_into", "tree"];

impl Builtin {
    /// Whether an answer may use it only if its exercise says so.
    pub(super) fn spoils_exercises(&self) -> bool {
        self.is_forbidden || READY_MADE.contains(&self.name)
    }
}

/// A definition of the pupil's that is still in force.
struct Own<'t, 'a> {
    definition: Definition<'t, 'a>,
    source: &'t Rc<Source>,
}

pub(super) fn assert_own_work(call: &Call<'_, '_>) -> Outcome {
    let runtime = call.runtime;
    let allowed = allowed(call)?;
    let sources = runtime.sources.borrow();
    // An exercise that is being imported is not being marked.
    let source = sources.place(call.place).map(|place| place.source);
    let Some(check) = source.filter(|source| !source.is_imported) else {
        return Ok(Dynamic::UNIT);
    };
    let cells: Vec<_> = sources
        .all()
        .filter(|one| !one.is_imported)
        .map(|one| (one, code_tokens(&one.cell.code)))
        .collect();
    let own = in_force(&cells, &check);

    let check_tokens = code_tokens(&check.cell.code);
    let check_imports = check_tokens.iter().any(|token| token.is("import"));
    let mut reached = vec![false; own.len()];
    let mut to_read = vec![(&check, &check_tokens[..])];
    while let Some((source, tokens)) = to_read.pop() {
        call.guard().steps(tokens.len() as u64)?;
        let is_check = Rc::ptr_eq(source, &check);
        let texts = (0..tokens.len())
            .filter(|&at| tokens[at].kind == Kind::Text || tokens[at].is("import"));
        for index in free_names(tokens).into_iter().chain(texts) {
            let name = tokens[index].code.trim_matches(['"', '`']);
            let namesakes: Vec<usize> =
                (0..own.len()).filter(|&at| own[at].definition.name.is(name)).collect();
            // Marking passes over variables, and must agree with the check in the pupil's notebook.
            if let Some(Own { definition, source }) = namesakes.first().map(|&at| &own[at])
                && is_check
                && definition.is_variable()
                && tokens[index].kind != Kind::Text
            {
                let place = Place { source: Rc::clone(source), span: definition.name.span.clone() };
                return Err(Exception { places: [place].into(), ..not_a_fn(name) }.into());
            }
            let arities: Vec<_> = namesakes.iter().map(|&at| own[at].definition.arity).collect();
            let banned =
                if arities.is_empty() && !check_imports && is_imported(tokens, index, runtime) {
                    Some("import")
                } else {
                    let is_free = is_check || allowed.contains(&name);
                    (!is_free && asks_a_builtin(name, tokens, index, &arities)).then_some(name)
                };
            if let Some(name) = banned {
                let place = Place { source: Rc::clone(source), span: tokens[index].span.clone() };
                return Err(Exception { places: [place].into(), ..not_allowed(name) }.into());
            }
            for at in namesakes {
                if !std::mem::replace(&mut reached[at], true) {
                    to_read.push((own[at].source, own[at].definition.tokens));
                }
            }
        }
    }
    runtime.check.replace(Some(Check { source: Rc::clone(&check), allowed }));
    Ok(Dynamic::UNIT)
}

/// The built-ins that the call's list names.
fn allowed(call: &Call<'_, '_>) -> Outcome<Vec<&'static str>> {
    if call.len() == 0 {
        return Ok(Vec::new());
    }
    let builtin = |item: &Dynamic| {
        let name = excerpt(&item.to_string());
        let unknown =
            text!("there is no built-in called `{name}`", "`{name}` という関数はありません");
        Ok(super::find(&name).ok_or_else(|| call.bad_value(unknown))?.name)
    };
    call.array(0)?.iter().map(builtin).collect()
}

/// Is asked before each built-in. For the rest of its cell, only the check may ask for the answer.
pub(super) fn allow(builtin: &Builtin, place: Position, runtime: &Runtime) -> Outcome<()> {
    let Some(Check { source, allowed }) = &*runtime.check.borrow() else { return Ok(()) };
    if !builtin.spoils_exercises() || allowed.contains(&builtin.name) {
        return Ok(());
    }
    match runtime.sources.borrow().place(place) {
        Some(place) if place.source.cell != source.cell => Err(not_allowed(builtin.name).into()),
        _ => Ok(()),
    }
}

/// The latest of each name and arity, less those that the check makes itself.
fn in_force<'t, 'a>(
    cells: &'t [(&'t Rc<Source>, Vec<Token<'a>>)],
    check: &Rc<Source>,
) -> Vec<Own<'t, 'a>> {
    let all = cells.iter().flat_map(|(source, tokens)| {
        definitions(tokens).into_iter().map(move |definition| Own { definition, source })
    });
    let mut seen = HashSet::new();
    let is_code = |definition: &Definition<'_, '_>| {
        !definition.is_variable() || definition.tokens.get(3).is_some_and(|first| first.is("|"))
    };
    all.rev()
        .filter(|own| seen.insert((own.definition.name.code.to_string(), own.definition.arity)))
        .filter(|own| !Rc::ptr_eq(own.source, check) && is_code(&own.definition))
        .collect()
}

fn is_imported(tokens: &[Token<'_>], index: usize, runtime: &Runtime) -> bool {
    let token = &tokens[index];
    let is_module = !token.is("global") && tokens.get(index + 1).is_some_and(|next| next.is("::"));
    let is_from_module = || {
        !runtime.builtins.has(&token.code) && defines(&runtime.outside.modules.all(), &token.code)
    };
    token.is("import") || is_module || is_from_module()
}

/// `arities` are those of the pupil's own definitions of that name.
fn asks_a_builtin(
    name: &str,
    tokens: &[Token<'_>],
    index: usize,
    arities: &[Option<usize>],
) -> bool {
    let given = arguments(&tokens[index..]);
    if tokens[index].is("Fn") {
        return !matches!(given.as_deref(), Some([[only]]) if only.kind == Kind::Text);
    }
    let Some(builtin) = super::find(name).filter(|builtin| builtin.spoils_exercises()) else {
        return false;
    };
    let is_after_dot = index > 0 && tokens[index - 1].is_any(&[".", "?."]);
    match given {
        Some(given) => is_after_dot || !arities.contains(&Some(given.len())),
        None if is_after_dot => builtin.usage == super::Usage::Property,
        // Any other text is only words, or is caught when it is called.
        None if tokens[index].kind == Kind::Text => {
            arities.is_empty() && index > 1 && tokens[index - 2].is("Fn")
        }
        None => !arities.iter().any(|arity| arity.is_none_or(|arity| builtin.has_arity(arity))),
    }
}

fn not_a_fn(name: &str) -> Exception {
    let message = text!(
        "`{name}` is made with `let`, and an answer must be a `fn` or a `const`",
        "`{name}` は `let` で作られていますが、答えは `fn` か `const` で書きます"
    );
    let hint = text!(
        "Write it as fn {name}(…) {{ … }}",
        "fn {name}(…) {{ … }} の形に書きかえてください。"
    );
    Exception::new(Blame::Code, message).hint(hint)
}

fn not_allowed(name: &str) -> Exception {
    let hint = match name {
        "import" => text!(
            "Copy the functions that you need into this exercise.",
            "必要な関数は、この問題の中に書き写してください。"
        ),
        "Fn" => text!(
            "Call the function by its name, as in f(p).",
            "関数は、f(p) のように名前で呼び出してください。"
        ),
        _ => text!(
            "It knows the answer, which is what you are to work out. moves, xor_sum and your own functions are allowed.",
            "これは答えを知っている関数です。答えは自分で考えましょう。moves、xor_sum や、自分で作った関数は使えます。"
        ),
    };
    let message =
        text!("`{name}` is not allowed in this exercise", "`{name}` は、この問題では使えません");
    Exception::new(Blame::Code, message).hint(hint)
}

//! `help()` and `help(name)`.

use rhai::{FnPtr, Scope};

use super::Usage::Function;
use super::call::Call;
use super::help::{Overview, help_on};
use super::{Both, Builtin};
use crate::script::explain::{self, Namespace};
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::view::phrases::{excerpt, joined};
use crate::view::{Show, Text, Tone, View, text};

pub(super) const HELP: Builtin = Builtin {
    name: "help",
    summary: Both { en: "lists or explains the functions", ja: "関数の一覧と説明" },
    words: Both {
        en: "manual, how to, explain",
        ja: "ヘルプ、へるぷ、説明、せつめい、使い方、つかいかた",
    },
    usage: Function,
    is_forbidden: false,
    in_proofs: InProofs::No,
    forms: &["help()", "help(name)"],
    arity: 0..=1,
    en: "Lists the built-ins, or explains one.",
    ja: "使える関数の一覧か、1つの関数の説明を表示します。",
    example: "help(xor_sum)",
    run: help,
};

fn help(call: &Call<'_, '_>) -> Outcome {
    let lang = call.runtime.lang.get();
    let Some(topic) = call.values().next() else {
        return Ok(call.runtime.show(Overview.view(lang))?.into());
    };
    let name = match types::get::<FnPtr>(topic) {
        Some(function) => function.fn_name().to_owned(),
        None => excerpt(&call.text(0)?),
    };
    let view = help_on_own_function(call, &name).or_else(|| help_on(&name, lang));
    Ok(call.runtime.show(view.ok_or_else(|| no_help(&name))?)?.into())
}

/// How the student's function was declared, unless a built-in has its name.
fn help_on_own_function(call: &Call<'_, '_>, name: &str) -> Option<View> {
    let (runtime, engine, global) = (call.runtime, call.engine, call.global);
    let forms = Namespace { runtime, engine, global, scope: &Scope::new() }.signatures(name);
    let declared = joined(forms.iter().map(|form| format!("fn {form}")), "\n");
    (!forms.is_empty() && super::find(name).is_none())
        .then(|| View::new().verbatim(Tone::Strong, declared))
}

pub(crate) fn no_help(name: &str) -> Exception {
    let list: Text =
        text!("help() lists the built-ins.", "使える関数の一覧は help() で見られます。");
    let hint = explain::did_you_mean(name, super::all().map(|builtin| builtin.name.to_owned()));
    Exception::new(
        Blame::Code,
        text!("there is no help on `{name}`", "`{name}` の説明はありません"),
    )
    .hint(hint.unwrap_or(list))
}

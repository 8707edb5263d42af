//! `remember(f)`.

use rhai::{Dynamic, FnPtr};

use super::Usage::Function;
use super::call::Call;
use super::{Both, Builtin};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::modules::{defines, definitions};
use crate::script::sandbox::vocabulary::InProofs;
use crate::view::text;

pub(super) const REMEMBER: Builtin = Builtin {
    name: "remember",
    summary: Both {
        en: "has a function keep its answers", ja: "関数に答えを覚えさせる"
    },
    words: Both {
        en: "memo, memoize, memoise, memoization, cache, lru_cache",
        ja: "メモ、メモ化、覚える、おぼえる、覚えておく、キャッシュ",
    },
    usage: Function,
    is_forbidden: false,
    in_proofs: InProofs::No,
    forms: &["remember(f)"],
    arity: 1..=1,
    en: "From now on your function f works out each answer only once, in its calls to itself too. It \
         forgets when a function or a constant is defined again. A tournament entry may use it, and \
         starts each game knowing nothing.",
    ja: "自分で作った関数 f が、一度出した答えを覚えるようになります。自分自身を呼び出すときも、同じ計算は二度としません。\
         関数や定数を作り直すと、覚えた答えは忘れます。大会の作戦でも使えて、対戦ごとに何も覚えていないところから始まります。",
    example: "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } } remember(fib); fib(30)",
    run: remember,
};

fn remember(call: &Call<'_, '_>) -> Outcome {
    let function: FnPtr = call.get(0, "Fn")?;
    let name = function.fn_name();
    let is_in_sight = defines(&call.global.lib, name);
    let libraries = if is_in_sight {
        call.global.lib.to_vec()
    } else {
        call.runtime.modules(call.global).all()
    };
    let mut functions = definitions(&libraries, name).peekable();
    let is_own = functions.peek().is_some() && !function.is_curried();
    if is_own && functions.all(|one| call.runtime.remembered.turn_on(one).is_some()) {
        return Ok(Dynamic::UNIT);
    }
    let message = text!(
        "`remember` needs the name of a function that you made with `fn`",
        "`remember` には、自分で `fn` で作った関数の名前を渡します"
    );
    let example = "fn loses(p) { … } remember(loses);";
    Err(Exception::new(Blame::Code, message)
        .hint(text!("For example: {example}", "例：{example}"))
        .into())
}

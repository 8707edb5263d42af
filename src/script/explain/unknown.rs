//! A variable or a function that is not defined, and what may have been meant.

use super::namespace::is_closure;
use super::{Namespace, copies, habits};
use crate::script::sandbox::source::Place;
use crate::script::sandbox::standard;
use crate::script::syntax::{self, Kind, Names, NoEnvironment, NodeId, Token};
use crate::view::phrases::{excerpt, joined};
use crate::view::{Text, text};

/// The functions that put values into a function of the student's.
const TAKE_A_CLAIM: [&str; 13] = [
    "prove",
    "induction",
    "exists",
    "forall",
    "check_up_to",
    "grid",
    "game",
    "heap_game",
    "map",
    "filter",
    "some",
    "all",
    "find",
];

/// The cell that an error is in, with its tokens split where it is.
#[derive(Default)]
pub(super) struct Around<'a> {
    code: &'a str,
    tokens: Vec<Token<'a>>,
    at: usize,
}

impl<'a> Around<'a> {
    pub(super) fn new(place: &'a Place) -> Self {
        let tokens = syntax::code_tokens(place.code());
        let at = tokens.partition_point(|token| token.span.start < place.span.start);
        Self { code: place.code(), tokens, at }
    }

    pub(super) fn is(&self, offset: isize, codes: &[&str]) -> bool {
        let token = self.tokens.get(self.at.wrapping_add_signed(offset));
        token.is_some_and(|token| token.is_any(codes))
    }

    /// The names used in the cell, which include the local ones that the scope has forgotten.
    fn names(&self) -> impl Iterator<Item = String> {
        let names = self.tokens[..self.at].iter().filter(|token| token.kind == Kind::Name);
        names.map(|token| token.code.to_string())
    }

    /// The name of the `fn` around the error, if that changes a variable of this name from outside it.
    pub(super) fn function_that_changes(&self) -> Option<String> {
        let (tree, name) = (syntax::parse(&self.tokens), self.tokens.get(self.at)?);
        let names = Names::new(&tree, &NoEnvironment);
        let here = tree.ids().find(|&id| tree[id].tokens.contains(&self.at))?;
        let function = tree[here].home.named?;
        let is_it = |change: NodeId| {
            let variable = names.changed_by(change).and_then(|target| tree.variable_of(target));
            variable.is_some_and(|variable| {
                let is_meant = tree[change].tokens.contains(&self.at)
                    || tree.name(variable) == Some(&name.code);
                is_meant
                    && tree[variable].home.named == Some(function)
                    && tree.binding(variable).is_none()
            })
        };
        tree.ids().any(is_it).then(|| tree.word(function).to_owned())
    }

    /// Where the cell makes a variable of this name.
    fn declaration(&self, name: &str) -> Option<usize> {
        self.tokens.windows(2).position(|pair| pair[0].is_any(&["let", "for"]) && pair[1].is(name))
    }

    fn position(&self) -> Option<String> {
        syntax::written_position(&self.tokens[self.at..])
    }

    /// Advice for a name in a claim that no bars give a number to.
    fn bars(&self, name: &str, namespace: &Namespace<'_>) -> Option<Text> {
        let is_claim = |&open: &usize| open > 0 && self.tokens[open - 1].is_any(&TAKE_A_CLAIM);
        let open = syntax::open_brackets(&self.tokens[..self.at]).into_iter().rfind(is_claim)?;
        let closers = syntax::closers(&self.tokens);
        let close = self.tokens.get(closers[open])?;
        let is_letter =
            |token: &&Token<'_>| token.kind == Kind::Name && token.code.chars().count() == 1;
        let mut letters: Vec<&str> = self.tokens[open..closers[open]]
            .iter()
            .filter(is_letter)
            .map(|token| &*token.code)
            .collect();
        let is_outer = |letter: &str| {
            self.declaration(letter).is_some()
                || self.tokens[..open].iter().any(|token| token.is(letter))
        };
        letters.retain(|letter| !namespace.scope.contains(letter) && !is_outer(letter));
        letters.sort_unstable();
        letters.dedup();
        if !letters.contains(&name) {
            return None;
        }
        let bars = format!("|{}|", joined(letters, ", "));
        if self.tokens[open..self.at].iter().any(|token| token.is("|")) {
            return Some(text!(
                "Name every unknown number between the bars: {bars}",
                "いろいろな数を入れる文字は、{bars} のように、すべて | | の間に書きます。"
            ));
        }
        let outer = syntax::outermost(&self.tokens, &closers, open + 1..self.at);
        let start = outer.filter(|&at| self.tokens[at].is(",")).last().unwrap_or(open) + 1;
        let (call, claim) = (self.tokens[open - 1].span.start, self.tokens[start].span.start);
        let mended = excerpt(&format!(
            "{}{bars} {}",
            &self.code[call..claim],
            &self.code[claim..close.span.end]
        ));
        Some(text!(
            "Put {bars} in front, to stand for each value: {mended}",
            "いろいろな値を入れる文字は、前に {bars} と書いておきます：{mended}"
        ))
    }
}

/// Suggests the candidate that is spelt most like `name`, if any is close.
pub(crate) fn did_you_mean(
    name: &str,
    candidates: impl IntoIterator<Item = String>,
) -> Option<Text> {
    let plain =
        |name: &str| name.chars().take(60).filter(|&c| c != '_').collect::<String>().to_lowercase();
    let typed = plain(name);
    let (_, best) = candidates
        .into_iter()
        .filter(|candidate| candidate != name)
        .filter_map(|candidate| {
            let distance = strsim::osa_distance(&typed, &plain(&candidate));
            let is_start = typed.len() >= 6 && plain(&candidate).starts_with(&typed);
            (distance <= typed.chars().count() / 3 || is_start).then_some((distance, candidate))
        })
        .min()?;
    Some(text!("Did you mean `{best}`?", "`{best}` のことですか。"))
}

pub(super) fn use_let(name: &str) -> Text {
    text!(
        "Make a new variable with let: let {name} = …;",
        "新しい変数は let で作ります：let {name} = …;"
    )
}

fn out_of_sight(name: &str) -> (Text, Text) {
    (
        text!(
            "a function cannot see the variable `{name}`",
            "関数の中からは、外の変数 `{name}` が見えません"
        ),
        text!(
            "Hand it over in the brackets, as in fn f({name}) {{ … }}, or make it a constant: const {name} = …;",
            "fn f({name}) {{ … }} のように ( ) の中で受け取るか、let のかわりに const {name} = …; で作ってください。"
        ),
    )
}

pub(super) fn keeps_nothing(function: &str) -> Text {
    text!(
        "A function cannot change anything outside it, so have it give back its result.",
        "関数の中から外のものは書きかえられないので、結果は答えとして返します。"
    )
    .then(&copies::to_keep_answers(function))
}

pub(super) fn variable(name: &str, around: &Around<'_>, namespace: &Namespace<'_>) -> (Text, Text) {
    let runtime = namespace.runtime;
    let was_passed_over = runtime.is_metered && runtime.variables.borrow().contains(name);
    if namespace.scope.contains(name) || was_passed_over {
        let (message, hint) = out_of_sight(name);
        return (
            message,
            around.function_that_changes().map_or(hint, |function| keeps_nothing(&function)),
        );
    }
    let hint = match name.split_once("::") {
        Some((alias, member)) if namespace.names_in_module(alias).contains(member) => text!(
            "To pass the function on, write |p| {name}(p).",
            "関数として渡すなら |p| {name}(p) と書きます。"
        ),
        Some((alias, member)) => did_you_mean(member, namespace.names_in_module(alias))
            .unwrap_or_else(|| text!("Check the spelling.", "つづりを確かめてください。")),
        None => meant_variable(name, around, namespace),
    };
    (text!("`{name}` is not defined", "`{name}` という名前は、まだ決められていません"), hint)
}

fn meant_variable(name: &str, around: &Around<'_>, namespace: &Namespace<'_>) -> Text {
    match around.declaration(name) {
        Some(at) if at > around.at => {
            return text!(
                "It is made further down. Move let {name} = …; above this line.",
                "作るより先に使っています。let {name} = …; を、この行より上に書いてください。"
            );
        }
        Some(at) if around.tokens[at..around.at].iter().any(|token| token.is("}")) => {
            return text!(
                "What is made inside {{ }} ends with the }}. Write let {name} = 0; before the block, and {name} = …; inside it.",
                "{{ }} の中で作った変数は、}} で消えます。先に外で let {name} = 0; と作り、中では {name} = …; と書きます。"
            );
        }
        _ => {}
    }
    if around.is(-1, &["import"]) {
        return habits::no_import();
    }
    if around.is(1, &["=", "+=", "-=", "*=", "/="]) {
        return use_let(name);
    }
    let builtins = namespace.runtime.builtins;
    let or_variable = |hint: Text| {
        let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase()) && !around.is(1, &["."]);
        let also = text!(
            "\nIf it is a variable, make it first: let {name} = …;",
            "\n変数のつもりなら、先に let {name} = …; で作ります。"
        );
        if is_plain { text!("{hint}{also}", "{hint}{also}"; hint, also) } else { hint }
    };
    let is_function = standard::has_function(namespace.engine, name);
    let call = text!(
        "It is a function. Call it with brackets: {name}(…)",
        "これは関数です。{name}(…) のように、かっこをつけて使います。"
    );
    let is_statement = (around.at == 0 || around.is(-1, &[";", "{", "}"]))
        && (around.at + 1 == around.tokens.len() || around.is(1, &[";", "}"]));
    let is_variable = |letter: char| namespace.scope.contains(letter.encode_utf8(&mut [0; 4]));
    let product = joined(name.chars(), " * ");
    let product = name
        .chars()
        .all(is_variable)
        .then(|| text!("Multiplying needs a *: {product}", "かけ算には * が必要です：{product}"));
    let own = namespace.scope.iter_raw().map(|(name, ..)| name.to_owned()).chain(around.names());
    habits::command(around.code)
        .or_else(|| around.bars(name, namespace))
        .or_else(|| did_you_mean(name, own))
        .or(product)
        .or_else(|| habits::foreign_name(name).map(or_variable))
        .or_else(|| is_function.then(|| or_variable(call)))
        .or_else(|| did_you_mean(name, namespace.names()).map(or_variable))
        .or_else(|| {
            let is_sentence = is_statement
                || name
                    .contains(|c: char| c.is_ascii_digit() || "一二三四五六七八九十".contains(c));
            let hint = habits::in_japanese(name, None, builtins).filter(|_| is_sentence);
            hint.or_else(|| habits::meant_builtin(name, None, builtins).filter(|_| is_statement))
                .map(or_variable)
        })
        .unwrap_or_else(|| {
            use_let(name).then(&text!(
                "For text, use quotes: \"{name}\"",
                " 文字として使うなら \"{name}\" のように囲みます。"
            ))
        })
}

pub(super) fn function(
    name: &str,
    types: &[&str],
    around: &Around<'_>,
    namespace: &Namespace<'_>,
) -> (Text, Text) {
    let bare_name = name.rsplit("::").next().unwrap_or(name);
    let (count, signatures) = (types.len(), namespace.signatures(bare_name).join(", "));
    let s = if count == 1 { "" } else { "s" };
    let wrong_count = text!(
        "`{name}` does not take {count} value{s}",
        "`{name}` に渡す値の数（{count}個）が合いません"
    );
    if is_closure(name) {
        return (
            text!(
                "the function was given the wrong number of values",
                "関数に渡す値の数が合いません"
            ),
            text!(
                "Give it one value for each name between its bars: |a, b| takes two.",
                "|a, b| なら2個というように、| | の間の名前と同じ数だけ渡します。"
            ),
        );
    }
    if !signatures.is_empty() {
        return (
            wrong_count,
            text!("It was defined as {signatures}.", "{signatures} として作られています。"),
        );
    }
    if let Some(how) = namespace.runtime.builtins.how_to_call(name) {
        return (wrong_count, how);
    }
    if name == "blob" {
        let diagnostic = standard::withdrawn(name).diagnostic;
        return (diagnostic.message, diagnostic.hint.unwrap_or(Text::same("")));
    }
    if namespace.scope.contains(name)
        && !around.is(-1, &["."])
        && !standard::has_function(namespace.engine, name)
    {
        return out_of_sight(name);
    }
    if standard::has_function(namespace.engine, name) {
        return habits::misused_function(name, types);
    }
    let candidates = match name.split_once("::") {
        Some((alias, _)) => namespace.names_in_module(alias),
        None => namespace.names(),
    };
    let (position, builtins) = (around.position(), namespace.runtime.builtins);
    let position = position.as_deref();
    let is_everyday_word = builtins.meant_by(name).is_some_and(|meant| meant.is_exact);
    let hint = habits::foreign_name(name)
        .or_else(|| did_you_mean(bare_name, namespace.own_functions()))
        .or_else(|| habits::in_japanese(name, position, builtins))
        .or_else(|| did_you_mean(bare_name, candidates).filter(|_| !is_everyday_word))
        .or_else(|| habits::meant_builtin(name, position, builtins));
    (
        text!("there is no function called `{name}`", "`{name}` という関数はありません"),
        hint.unwrap_or_else(|| {
            text!(
                "Define it with fn {name}(…) {{ … }}, or see help() for the built-ins.",
                "fn {name}(…) {{ … }} で作れます。はじめからある関数は help() で見られます。"
            )
        }),
    )
}

//! Errors that keep a cell from being read at all.

use std::ops::Range;

use rhai::{LexError, ParseErrorType};

use super::habits;
use crate::script::standard;
use crate::script::syntax::{self, Kind, Token};
use crate::view::phrases::excerpt;
use crate::view::{Problem, Text, text};

pub(crate) struct Mistake {
    pub(crate) problem: Problem,
    pub(crate) span: Range<usize>,
}

fn mistake(span: &Range<usize>, (message, hint): (Text, Text)) -> Mistake {
    Mistake { problem: Problem::new(message).hint(hint), span: span.clone() }
}

/// A mistake that rhai would let through with the wrong meaning.
pub(crate) fn unnoticed(tokens: &[Token<'_>]) -> Option<Mistake> {
    tokens.iter().enumerate().find_map(|(index, token)| {
        if token.kind == Kind::Comment {
            let message = text!("this comment is never closed", "コメントが閉じられていません");
            return Some(mistake(
                &token.span,
                (message, text!("End it with */", "終わりに */ を書いてください。")),
            ));
        }
        // Rhai would round such a number to a decimal.
        let is_whole = token.kind == Kind::Number
            && token.code.bytes().all(|b| b.is_ascii_digit() || b == b'_');
        let sign = if index > 0 && tokens[index - 1].is("-") { "-" } else { "" };
        let fits = || format!("{sign}{}", token.code.replace('_', "")).parse::<i64>().is_ok();
        (is_whole && !fits()).then(|| {
            let max = i64::MAX;
            let message = text!("this number is too large", "この数は大きすぎます");
            mistake(&token.span, (message, text!("The limit is {max}.", "上限は {max} です。")))
        })
    })
}

/// Explains why the parser gave up at `offset` in `code`.
pub(crate) fn parse_error(
    error: &ParseErrorType,
    tokens: &[Token<'_>],
    offset: usize,
    code: &str,
) -> Mistake {
    let at = tokens.partition_point(|token| token.span.start < offset);
    let end = tokens.last().map_or(0, |last| last.span.end);
    let span = tokens.get(at).map_or(end..end, |token| token.span.clone());
    let line_start = code[..span.start].rfind('\n').unwrap_or(0);
    let line_end = code[span.start..].find('\n').map_or(code.len(), |len| span.start + len);
    let line = tokens.partition_point(|token| token.span.start < line_start)
        ..tokens.partition_point(|token| token.span.start < line_end);

    if let Some((index, hint)) = habits::in_syntax(tokens, at, line.clone()) {
        let word = &tokens[index].code;
        let message = text!(
            "rhai does not use `{word}` like this",
            "rhai では、`{word}` をこのようには使いません"
        );
        return mistake(&tokens[index].span, (message, hint));
    }
    bad_token(error, tokens, at)
        .or_else(|| brackets(tokens, at))
        .or_else(|| missing_between(error, tokens, at, at == line.start))
        .unwrap_or_else(|| mistake(&span, by_kind(error, tokens.get(at))))
}

/// A token that is wrong wherever it stands.
fn bad_token(error: &ParseErrorType, tokens: &[Token<'_>], at: usize) -> Option<Mistake> {
    // Rhai reports a broken token from its middle or its end.
    let token = tokens.get(at).or(tokens.last())?;
    let word = excerpt(&token.code);
    let is_lexical = matches!(error, ParseErrorType::BadInput(_));
    let explanation = match (token.kind, error) {
        (Kind::Text, _) if token.code.starts_with('\'') && (is_lexical || token.cut_off) => (
            text!("single quotes hold just one character", "' ' の中に書けるのは1文字だけです"),
            text!(
                "Use double quotes for text: \"hello\"",
                "文字列は \"こんにちは\" のように \" \" で囲みます。"
            ),
        ),
        (Kind::Text, _) if token.cut_off => {
            let quote = if token.code.starts_with(['"', '#']) { '"' } else { '`' };
            (
                text!("this text is never closed", "文字列が閉じられていません"),
                text!("End it with {quote}", "終わりに {quote} を書いてください。"),
            )
        }
        (_, ParseErrorType::BadInput(LexError::MalformedEscapeSequence(_))) => (
            text!("this text has a stray \\", "文字列の中の \\ の使い方がちがいます"),
            text!(
                "Write \\n for a new line, and \\\\ for a backslash.",
                "改行は \\n、\\ そのものは \\\\ と書きます。"
            ),
        ),
        (Kind::Number, _)
            if token.code.contains(|c: char| c.is_alphabetic())
                && !token.code.starts_with("0x") =>
        {
            (
                text!("`{word}` is not a number", "`{word}` は数として読めません"),
                text!(
                    "Multiplying needs a *, as in 2*n. A name cannot begin with a digit.",
                    "かけ算には 2*n のように * が必要です。名前は数字で始められません。"
                ),
            )
        }
        (Kind::Symbol, _) if !token.code.is_ascii() || token.code.contains(char::is_control) => {
            let word = token.code.escape_debug();
            (
                text!("`{word}` cannot be used in code", "`{word}` はプログラムの中では使えません"),
                text!(
                    "Put it inside quotes, or after // as a comment.",
                    "\" \" で囲むか、// のあとにコメントとして書いてください。"
                ),
            )
        }
        _ if token.is("eval") => {
            let problem = standard::withdrawn("eval").problem;
            return Some(Mistake { problem, span: token.span.clone() });
        }
        _ => return None,
    };
    Some(mistake(&token.span, explanation))
}

/// A bracket that is not closed, or closed too often.
fn brackets(tokens: &[Token<'_>], at: usize) -> Option<Mistake> {
    let open = syntax::open_brackets(&tokens[..at]).last().map(|&index| &tokens[index]);
    let is_unclosed = |open: &Token<'_>| match tokens.get(at) {
        Some(token) if token.kind == Kind::Close => token.code != open.closer(),
        Some(token) => token.is(";") && open.closer() != "}",
        None => true,
    };
    match (open, tokens.get(at)) {
        (Some(open), _) if is_unclosed(open) => {
            let (opener, closer) = (&open.code, open.closer());
            let message =
                text!("this `{opener}` is never closed", "この `{opener}` が閉じられていません");
            Some(mistake(
                &open.span,
                (message, text!("Add the missing {closer}", "{closer} を書き足してください。")),
            ))
        }
        (None, Some(token)) if token.kind == Kind::Close => {
            let closer = &token.code;
            let message = text!(
                "this `{closer}` has nothing to close",
                "この `{closer}` に対応する、始めのかっこがありません"
            );
            let hint = text!(
                "Remove it, or add the opening bracket.",
                "消すか、始めのかっこを書き足してください。"
            );
            Some(mistake(&token.span, (message, hint)))
        }
        _ => None,
    }
}

/// Something is missing between `tokens[at]` and the token before.
fn missing_between(
    error: &ParseErrorType,
    tokens: &[Token<'_>],
    at: usize,
    starts_line: bool,
) -> Option<Mistake> {
    let (before, token) = (tokens.get(at.checked_sub(1)?)?, tokens.get(at)?);
    if token.is("=")
        && before.ends_value()
        && !matches!(error, ParseErrorType::MissingToken(wanted, _) if wanted == ":")
    {
        let message = text!("`=` cannot be used here", "ここでは `=` は使えません");
        let hint = text!(
            "To compare, use ==. A single = stores a value in a variable.",
            "等しいかどうかを調べるには == を使います。= は、変数に値を入れる記号です。"
        );
        return Some(mistake(&token.span, (message, hint)));
    }
    let ParseErrorType::MissingToken(wanted, _) = error else { return None };
    let gap = before.span.end..before.span.end;
    let missing =
        |what: &str| text!("a `{what}` is missing here", "ここに `{what}` がぬけています");
    let is_value = matches!(token.kind, Kind::Name | Kind::Number | Kind::Text) || token.is("(");
    let explanation = match wanted.as_str() {
        ";" if starts_line || token.kind == Kind::Keyword => {
            (missing(";"), text!("End each statement with ;", "文の終わりには ; を書きます。"))
        }
        _ if matches!(before.kind, Kind::Number | Kind::Close)
            && token.is("(")
            && token.span.start == gap.start =>
        {
            (
                missing("*"),
                text!(
                    "Multiplying needs a *, as in 2*(n + 1). Items in a list need a comma.",
                    "かけ算なら 2*(n + 1) のように * が、ならべるなら , が必要です。"
                ),
            )
        }
        ";" if token.is(",") => {
            let message =
                text!("a list needs brackets around it", "数をならべるときは、かっこで囲みます");
            let hint = text!(
                "A position is (1,2,3), and an array is [1, 2, 3].",
                "形は (1,2,3)、配列は [1, 2, 3] と書きます。"
            );
            return Some(mistake(&token.span, (message, hint)));
        }
        ";" if before.kind == Kind::Name && is_value => {
            let name = excerpt(&before.code);
            (
                missing("("),
                text!(
                    "To call a function, use brackets: {name}(…)",
                    "関数を使うときは {name}(…) のように、かっこをつけます。"
                ),
            )
        }
        ";" => (
            missing(";"),
            text!(
                "Put an operator between two values, or end the statement with ;",
                "値と値の間には記号を、文の終わりには ; を書きます。"
            ),
        ),
        ")" if token.is(",") => (
            text!("a comma needs a second heap after it", "コンマのあとに、次の山がありません"),
            text!(
                "A position with one heap is position(5).",
                "山が1つだけの形は position(5) と書きます。"
            ),
        ),
        "," | ")" | "]" if is_value => (
            missing(","),
            text!(
                "Put commas between items: (1,2,3)",
                "(1,2,3) のように、間をコンマで区切ります。"
            ),
        ),
        "{" => (
            missing("{"),
            text!(
                "A block goes in braces: if x > 0 {{ … }}",
                "ひとまとまりの処理は if x > 0 {{ … }} のように、{{ }} で囲みます。"
            ),
        ),
        "in" => (
            missing("in"),
            text!("For example: for i in 0..3 {{ … }}", "例：for i in 0..3 {{ … }}"),
        ),
        wanted => (
            missing(wanted),
            text!(
                "Add it, or look for a slip just before.",
                "書き足すか、すぐ前に書きまちがいがないか確かめてください。"
            ),
        ),
    };
    Some(mistake(&gap, explanation))
}

fn by_kind(error: &ParseErrorType, token: Option<&Token<'_>>) -> (Text, Text) {
    use ParseErrorType as E;
    let example = |code: &str| text!("For example: {code}", "例：{code}");
    let Some(token) = token else {
        return (
            text!("the code ends too early", "とちゅうで終わっています"),
            text!("Write the rest of it.", "続きを書いてください。"),
        );
    };
    let word = excerpt(&token.code);
    let is_word = matches!(token.kind, Kind::Name | Kind::Keyword);
    match error {
        E::Reserved(_) | E::VariableExpected | E::FnMissingName | E::PropertyExpected
            if is_word =>
        {
            (
                text!(
                    "`{word}` is reserved by rhai",
                    "`{word}` は rhai が使うことばなので、名前にできません"
                ),
                text!(
                    "Choose another name, such as my_{word}.",
                    "my_{word} など、別の名前にしてください。"
                ),
            )
        }
        E::VariableExpected => (
            text!("a variable's name belongs here", "ここには変数の名前が必要です"),
            example("let p = (1,2,3);"),
        ),
        E::PropertyExpected => (
            text!("a name belongs here", "ここには名前が必要です"),
            text!(
                "For example: p.total. Heaps are parted by commas: (14,8,11)",
                "例：p.total　山は (14,8,11) のようにコンマで区切ります。"
            ),
        ),
        E::FnMissingName | E::FnMissingParams(_) | E::FnMissingBody(_) => (
            text!(
                "a function needs a name, brackets and a block",
                "関数には、名前と ( ) と {{ }} が必要です"
            ),
            example("fn double(n) { 2 * n }"),
        ),
        E::WrongFnDefinition => (
            text!("`fn` cannot stand inside a block", "`fn` は {{ }} の中には書けません"),
            text!(
                "Move the function outside. Is a }} missing above?",
                "関数を外に出してください。上のほうで }} がぬけていませんか。"
            ),
        ),
        E::FnDuplicatedDefinition(name, _)
        | E::FnDuplicatedParam(_, name)
        | E::DuplicatedVariable(name)
        | E::DuplicatedProperty(name) => (
            text!("`{name}` is here twice", "`{name}` が2回出てきます"),
            text!("Remove one, or give it another name.", "片方を消すか、別の名前にしてください。"),
        ),
        E::AssignmentToConstant(name) if !name.is_empty() => habits::changed_constant(),
        E::AssignmentToConstant(_) | E::AssignmentToInvalidLHS(_) => (
            text!("only a variable can be given a value", "値を入れられるのは、変数だけです"),
            text!("To compare, use ==", "等しいかどうかを調べるには == を使います。"),
        ),
        E::LoopBreak => (
            text!("`{word}` works only inside a loop", "`{word}` は、くり返しの中でしか使えません"),
            text!("To leave a function, use return.", "関数からぬけるには return を使います。"),
        ),
        E::ExprTooDeep => (
            text!(
                "this expression is too long or too deeply nested",
                "式が長すぎるか、入れ子が深すぎます"
            ),
            text!("Split it up with let.", "let を使って、いくつかに分けてください。"),
        ),
        E::MismatchedType(wanted, _) if wanted.contains("boolean") => (
            text!(
                "a condition must be true or false",
                "条件は true か false になる式にしてください"
            ),
            example("if n != 0 { … }"),
        ),
        E::MismatchedType(..) => (
            text!("`for` cannot go through this", "これは `for` に使えません"),
            example("for i in 0..3 { … }"),
        ),
        E::MalformedIndexExpr(_) => {
            (text!("this cannot be an index", "これは [ ] の中には書けません"), example("p[0]"))
        }
        E::WrongSwitchDefaultCase | E::WrongSwitchCaseCondition | E::WrongSwitchIntegerCase => (
            text!(
                "the cases of this `switch` are out of order",
                "`switch` の場合のならべ方がちがいます"
            ),
            text!(
                "Put single numbers first, then ranges, and a plain _ last.",
                "数、はんい、最後に条件のない _ の順に書きます。"
            ),
        ),
        E::ExprExpected(wanted) if wanted.contains("literal") => (
            text!(
                "a case of `switch` must be written out",
                "`switch` の場合には、決まった値しか書けません"
            ),
            text!(
                "To compare with a variable, use if.",
                "変数と比べるときは if を使ってください。"
            ),
        ),
        _ => (
            text!("`{word}` was not expected here", "ここに `{word}` は書けません"),
            text!(
                "Look for something missing or extra just before it.",
                "すぐ前に、足りないものや余分なものがないか確かめてください。"
            ),
        ),
    }
}

//! Errors that keep a cell from being read at all.

use std::ops::Range;

use rhai::{LexError, ParseErrorType};

use super::habits;
use crate::script::sandbox::standard;
use crate::script::sandbox::vocabulary::Vocabulary;
use crate::script::syntax::{self, Kind, Token, key_label};
use crate::view::phrases::{excerpt, joined};
use crate::view::{Diagnostic, Text, text};

pub(crate) struct SpannedDiagnostic {
    pub(crate) diagnostic: Diagnostic,
    pub(crate) span: Range<usize>,
}

pub(super) fn mistake(span: &Range<usize>, (message, hint): (Text, Text)) -> SpannedDiagnostic {
    SpannedDiagnostic { diagnostic: Diagnostic::new(message).hint(hint), span: span.clone() }
}

/// A mistake that rhai would let through with the wrong meaning.
pub(crate) fn unnoticed(tokens: &[Token<'_>]) -> Option<SpannedDiagnostic> {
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
    builtins: &dyn Vocabulary,
) -> SpannedDiagnostic {
    let at = tokens.partition_point(|token| token.span.start < offset);
    let end = tokens.last().map_or(0, |last| last.span.end);
    let span = tokens.get(at).map_or(end..end, |token| token.span.clone());
    let line_start = code[..span.start].rfind('\n').unwrap_or(0);
    let line_end = code[span.start..].find('\n').map_or(code.len(), |len| span.start + len);
    let line = tokens.partition_point(|token| token.span.start < line_start)
        ..tokens.partition_point(|token| token.span.start < line_end);

    if let Some(hint) = habits::command(code) {
        let message = text!("this is a command, not code", "これはコードではなく、コマンドです");
        return mistake(&tokens[0].span, (message, hint));
    }
    // What stands twice is well written, so no habit is to blame.
    if let ParseErrorType::DuplicatedProperty(key) = error {
        return mistake(&span, twice(&key_label(key)));
    }
    let habit = || {
        let (index, hint) = habits::in_syntax(tokens, at, &line)?;
        let (word, span) = (excerpt(&tokens[index].code), &tokens[index].span);
        let message =
            text!("`{word}` cannot be used like this", "`{word}` は、このようには使えません");
        Some(mistake(span, (message, hint)))
    };
    range_without_end(tokens, at)
        .or_else(|| stray_else(tokens, at))
        .or_else(|| sentence(tokens, at, &line, builtins))
        .or_else(habit)
        .or_else(|| bad_token(error, tokens, at))
        .or_else(|| brackets(tokens, at))
        .or_else(|| missing_between(error, tokens, at, at == line.start))
        .unwrap_or_else(|| mistake(&span, by_kind(error, tokens.get(at))))
}

/// Whether code that ends too early for the parser is whole as its writer meant it.
pub(crate) fn is_meant_to_end(tokens: &[Token<'_>]) -> bool {
    asks_for_an_answer(tokens) || habits::range_without_end(tokens).is_some()
}

/// Whether the code ends with an `=` that nothing could follow, as in `3 + 4 =`.
fn asks_for_an_answer(tokens: &[Token<'_>]) -> bool {
    match tokens {
        [.., number, equals] if equals.is("=") && number.kind == Kind::Number => true,
        [.., number, close, equals] => {
            number.kind == Kind::Number && close.is(")") && equals.is("=")
        }
        _ => false,
    }
}

fn range_without_end(tokens: &[Token<'_>], at: usize) -> Option<SpannedDiagnostic> {
    let dots = habits::range_without_end(tokens).filter(|&dots| dots < at)?;
    let message = text!("this range has no end", "このはんいには、終わりの数がありません");
    let hint = text!(
        "Give it one: for i in 3..10 {{ … }}. To go on until break, put it in brackets: for i in (3..) {{ … }}",
        "for i in 3..10 {{ … }} のように、終わりの数を書きます。break まで続けるなら、for i in (3..) {{ … }} のように ( ) で囲みます。"
    );
    Some(mistake(&tokens[dots].span, (message, hint)))
}

/// An `else` that does not come straight after its `if`'s block.
fn stray_else(tokens: &[Token<'_>], at: usize) -> Option<SpannedDiagnostic> {
    let token = tokens.get(at).filter(|token| token.is_any(&["else", "catch"]))?;
    let (word, open) = (&token.code, syntax::open_brackets(&tokens[..at]));
    let stray = text!("`{word}` cannot stand here", "`{word}` は、ここには書けません");
    let explanation = match &tokens[..at] {
        [] => (
            stray,
            text!(
                "Keep it on the line of the brace before it: }} {word} {{",
                "}} {word} {{ のように、前の }} と同じ行に書いてください。"
            ),
        ),
        [.., brace, end] if brace.is("}") && end.is(";") => {
            (stray, text!("Remove the ; before it.", "すぐ前の ; を消してください。"))
        }
        [.., last] if !last.is("}") && open.last().is_some_and(|&open| tokens[open].is("{")) => (
            text!("a `}}` is missing before `{word}`", "`{word}` の前に `}}` がぬけています"),
            text!(
                "Close the block first: }} {word} {{",
                "}} {word} {{ のように、先に }} で閉じます。"
            ),
        ),
        _ => return None,
    };
    Some(mistake(&token.span, explanation))
}

/// Japanese words where the parser gave up, which the cell does not define.
fn sentence(
    tokens: &[Token<'_>],
    at: usize,
    line: &Range<usize>,
    builtins: &dyn Vocabulary,
) -> Option<SpannedDiagnostic> {
    let is_word = |token: &&Token<'_>| {
        let declares = |pair: &[Token<'_>]| {
            pair[0].is_any(&["let", "const", "fn", "for", "|"]) && pair[1].code == token.code
        };
        matches!(token.kind, Kind::Name | Kind::Number)
            && token.code.contains(|c| ('ぁ'..='鿿').contains(&c))
            && !tokens.windows(2).any(declares)
    };
    let is_english = tokens.get(at).is_some_and(|token| token.is("is"));
    let near = tokens.get(
        at.saturating_sub(1).max(line.start)..(at + 1 + usize::from(is_english)).min(line.end),
    )?;
    let word = near.iter().rfind(is_word)?;
    let line = &tokens[line.start..line.end.min(line.start + 60)];
    let words = joined(line.iter().filter(is_word).map(|word| &word.code), " ");
    let hint = habits::in_japanese(&words, syntax::written_position(line).as_deref(), builtins);
    // At the start of a line, it is more likely that the line before lacks its `;`.
    let hint = hint.or_else(|| {
        let is_inside = word.span != line[0].span || word.kind == Kind::Number;
        is_inside.then(|| text!(
            "Leave the words out, or put them in quotes or after //. help(\"…\") finds a function by its everyday name.",
            "ことばは消すか、\" \" で囲むか、// のあとに書きます。使いたい関数は help(\"必勝型\") のようにしてさがせます。"
        ))
    })?;
    let quoted = excerpt(&word.code);
    let message =
        text!("`{quoted}` cannot be read as code", "`{quoted}` は、コードとしては読めません");
    Some(mistake(&word.span, (message, hint)))
}

/// A token that is wrong wherever it stands.
fn bad_token(error: &ParseErrorType, tokens: &[Token<'_>], at: usize) -> Option<SpannedDiagnostic> {
    // Rhai reports a broken token from its middle or its end.
    let token = tokens.get(at).or(tokens.last())?;
    let word = excerpt(&token.code);
    let is_lexical = matches!(error, ParseErrorType::BadInput(_));
    let explanation = match (token.kind, error) {
        (Kind::Text, _) if token.code.starts_with('\'') && (is_lexical || token.cut_off) => (
            text!("single quotes hold just one character", "' ' の中に書けるのは1文字だけです"),
            text!(
                "Use double quotes for text: \"hello\"",
                "ことばは \"こんにちは\" のように \" \" で囲みます。"
            ),
        ),
        (Kind::Text, _) if token.cut_off => {
            let quote = if token.code.starts_with(['"', '#']) { '"' } else { '`' };
            (
                text!("this text is never closed", "文字を囲む記号が、閉じられていません"),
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
                    "Multiplying needs a *, as in 2*n. Leave out any unit. A name cannot begin with a digit.",
                    "かけ算には 2*n のように * が必要です。単位はつけません。名前は数字で始められません。"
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
            let diagnostic = standard::withdrawn("eval").diagnostic;
            return Some(SpannedDiagnostic { diagnostic, span: token.span.clone() });
        }
        _ => return None,
    };
    Some(mistake(&token.span, explanation))
}

/// A bracket that is not closed, or closed too often.
fn brackets(tokens: &[Token<'_>], at: usize) -> Option<SpannedDiagnostic> {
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
) -> Option<SpannedDiagnostic> {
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
    let is_thousands = tokens.get(at + 1).is_some_and(|next| {
        next.kind == Kind::Number && next.code.len() == 3 && next.code.starts_with('0')
    });
    let explanation = match wanted.as_str() {
        ";" if starts_line || token.kind == Kind::Keyword => {
            (missing(";"), text!("End each statement with ;", "文の終わりには ; を書きます。"))
        }
        _ if matches!(before.kind, Kind::Number | Kind::Close)
            && (token.is("(")
                || (before.is(")") && matches!(token.kind, Kind::Name | Kind::Number)))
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
        ";" if token.is(",") && before.kind == Kind::Number && is_thousands => {
            let message = text!("a number has no commas", "数の中には、コンマを入れません");
            let hint = text!(
                "Write 1000 for 1,000. A position goes in brackets: (1,2,3)",
                "1,000 は 1000 と書きます。形なら (1,2,3) のように、かっこで囲みます。"
            );
            return Some(mistake(&token.span, (message, hint)));
        }
        ";" if token.is(",") => {
            let message =
                text!("a list needs brackets around it", "数をならべるときは、かっこで囲みます");
            let hint = text!(
                "A position is (1,2,3), and a list is [1, 2, 3]. A number has no commas: 1000000, 1.5",
                "形は (1,2,3)、リストは [1, 2, 3] と書きます。1つの数は 1000000 や 1.5 のように、コンマなしで書きます。"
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

fn twice(name: &str) -> (Text, Text) {
    (
        text!("`{name}` is here twice", "`{name}` が2回出てきます"),
        text!("Remove one, or give it another name.", "片方を消すか、別の名前にしてください。"),
    )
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
                    "`{word}` is reserved by the language",
                    "`{word}` は、はじめから意味の決まっていることばなので、名前にできません"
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
        | E::DuplicatedVariable(name) => twice(name),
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
                "式が長すぎるか、かっこが重なりすぎています"
            ),
            text!("Split it up with let.", "let を使って、いくつかに分けてください。"),
        ),
        E::MismatchedType(wanted, _) if wanted.contains("boolean") => (
            text!(
                "a condition must be true or false",
                "条件は true か false になる式にしてください"
            ),
            example("if n != 0 { … }, if n == 1 || n == 2 { … }"),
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

//! Code that rhai would run with a meaning that its writer can hardly have had in mind.

use super::copies;
use super::parse::{SpannedDiagnostic, mistake};
use crate::script::syntax::{self, Kind, Names, NodeId, Syntax, Tree};
use crate::view::phrases::excerpt;
use crate::view::{Text, text};

/// The first in a cell that parses.
pub(crate) fn misreading(code: &str, names: &Names<'_>) -> Option<SpannedDiagnostic> {
    let (tree, reader) = (names.tree, Reader { code, tree: names.tree, names });
    let at_node = |id| Some(mistake(&tree.span(id), reader.wrong_with(id)?));
    let first = tree.ids().find_map(at_node).or_else(|| reader.division_by_slashes());
    first.or_else(|| syntax::lost_change(names).map(|lost| copies::explain(&lost, tree)))
}

struct Reader<'a> {
    code: &'a str,
    tree: &'a Tree<'a>,
    names: &'a Names<'a>,
}

impl Reader<'_> {
    /// A message and a hint.
    fn wrong_with(&self, id: NodeId) -> Option<(Text, Text)> {
        let of_its_kind = match &self.tree[id].syntax {
            Syntax::Binary { left, right: Some(right), .. } => {
                self.needs_brackets(id, *left, *right)
            }
            Syntax::Unary(_) => self.sum_after_braces(id),
            Syntax::Assign { operator, value, .. } => self.sign_after_equals(*operator, *value),
            Syntax::List(items) => self.range_in_a_list(id, items),
            Syntax::Literal => self.hole_in_quotes(id),
            Syntax::Let { .. } | Syntax::Import { .. } => self.alone_in_an_arm(id),
            Syntax::Name(None) => self.not_called(id),
            Syntax::Method { name, arguments, .. } => self
                .gives_nothing(id, *name)
                .or_else(|| self.variable_after_dot(id, *name))
                .or_else(|| self.for_each_without_this(*name, arguments)),
            Syntax::For { bindings, .. } => {
                let names: Vec<&str> =
                    bindings.iter().map(|&one| self.tree.word(self.tree[one].name)).collect();
                matches!(names[..], ["a", "b"] | ["x", "y"])
                    .then(|| second_is_the_count(names[0], names[1]))
            }
            _ => None,
        };
        of_its_kind.or_else(|| self.thrown_away(id))
    }

    fn typed(&self, id: NodeId) -> String {
        excerpt(&self.code[self.tree.span(id)])
    }

    /// After `1 => let x = 0`, rhai would take each variable for its neighbour.
    fn alone_in_an_arm(&self, id: NodeId) -> Option<(Text, Text)> {
        let word = &self.tree.first_token(id).code;
        matches!(self.tree.parent(id), Some(Syntax::Switch { .. })).then(|| {
            (
                text!("`{word}` cannot stand alone after =>", "=> のあとに `{word}` だけを書くことはできません"),
                text!(
                    "To keep the answer, write let x = switch … {{ 1 => 5, _ => 0 }};",
                    "答えを変数に入れるには、let x = switch … {{ 1 => 5, _ => 0 }}; のように書きます。"
                ),
            )
        })
    }

    /// `-2**2` and `1 << n - 1`, which rhai groups in one way, and school and Python in the other.
    fn needs_brackets(&self, id: NodeId, left: NodeId, right: NodeId) -> Option<(Text, Text)> {
        let (tree, sign) = (self.tree, self.tree.operator(id)?);
        let shift = |id: NodeId| match tree[id].syntax {
            Syntax::Binary { left, operator, right }
                if tree.tokens[operator].is_any(&["<<", ">>"]) =>
            {
                Some((self.typed(left), tree.word(operator), self.typed(right?)))
            }
            _ => None,
        };
        let (usual, other) = match tree[left].syntax {
            _ if !["+", "-", "*", "/", "%", "**"].contains(&sign) => return None,
            Syntax::Unary(base) if sign == "**" && tree.first_token(left).is("-") => {
                let (base, power) = (self.typed(base), self.typed(right));
                (format!("-({base} ** {power})"), format!("(-{base}) ** {power}"))
            }
            _ => match (shift(left), shift(right)) {
                (Some((a, shift, b)), _) => {
                    let c = self.typed(right);
                    (
                        format!("{a} {shift} ({b} {sign} {c})"),
                        format!("({a} {shift} {b}) {sign} {c}"),
                    )
                }
                (None, right) => {
                    let (a, (b, shift, c)) = (self.typed(left), right?);
                    (
                        format!("({a} {sign} {b}) {shift} {c}"),
                        format!("{a} {sign} ({b} {shift} {c})"),
                    )
                }
            },
        };
        Some((
            text!("this can be read in two ways", "この式は、2通りに読めます"),
            text!(
                "Say which with brackets: {usual} or {other}",
                "{usual} か {other} のように、かっこをつけてください。"
            ),
        ))
    }

    /// `{2 + 3} + 1`, where the braces end a statement and `+ 1` is a new one.
    fn sum_after_braces(&self, id: NodeId) -> Option<(Text, Text)> {
        let (tree, start) = (self.tree, self.tree[id].tokens.start);
        let (brace, sign) = (&tree.tokens[start.checked_sub(1)?], &tree.tokens[start]);
        let is_one_line = || !self.code[brace.span.end..sign.span.start].contains('\n');
        if !brace.is("}") || sign.is("!") || !is_one_line() {
            return None;
        }
        let mut before =
            tree.ids_before(id).take_while(|&other| tree[other].tokens.end >= start - 1);
        let last = before.find(|&other| tree[other].tokens.end == start - 1)?;
        (self.is_plain_value(last) && tree.is_unused(last)).then(|| {
            (
                text!("{{ }} ends a statement, so this begins a new sum", "{{ }} のあとは、別の計算になってしまいます"),
                text!(
                    "In a sum, all brackets are round: ((2 + 3) * 4) + 1. An `if` needs them too: (if a {{ 1 }} else {{ 2 }}) + 3",
                    "計算のかっこは ((2 + 3) * 4) + 1 のように、すべて ( ) を使います。`if` も (if a {{ 1 }} else {{ 2 }}) + 3 のように囲みます。"
                ),
            )
        })
    }

    /// `x =+ 1`, and `x =- 1` with just that spacing.
    fn sign_after_equals(&self, equals: usize, value: NodeId) -> Option<(Text, Text)> {
        let [equals, sign, next] = self.tree.tokens.get(equals..equals + 3)? else { return None };
        let is_turned = sign.is("+") || (sign.is("-") && !sign.touches(next));
        let (rest, sign_typed) = (
            excerpt(&self.code[next.span.start..self.tree.span(value).end.max(next.span.start)]),
            &sign.code,
        );
        (equals.is("=") && equals.touches(sign) && is_turned).then(|| {
            let sign = sign_typed;
            (
                text!("`={sign}` is the wrong way round", "`={sign}` は、記号の順が逆です"),
                text!(
                    "To change the variable by so much, write x {sign}= {rest}. To set it, write x = {sign}{rest}.",
                    "その分だけ変えるなら x {sign}= {rest}、その値にするなら x = {sign}{rest} と書きます。"
                ),
            )
        })
    }

    fn range_in_a_list(&self, id: NodeId, items: &[NodeId]) -> Option<(Text, Text)> {
        let is_a_range =
            matches!(items, [only] if matches!(self.tree.operator(*only), Some(".." | "..=")));
        let is_gone_through = match self.tree.parent(id)? {
            Syntax::For { .. } | Syntax::Let { .. } | Syntax::Assign { .. } => true,
            Syntax::Binary { operator, .. } => self.tree.tokens[*operator].is_any(&["in", "!"]),
            _ => self.tree.next_step(id).is_some(),
        };
        (is_a_range && is_gone_through).then(|| {
            (
                text!("this list has just one item, the range", "このリストの中身は、はんいが1つだけです"),
                text!(
                    "To count from 1 to 5, write 1..=5 with no brackets. For a list of those numbers, write (1..=5).map(|n| n)",
                    "1 から 5 まで数えるなら、[ ] をつけずに 1..=5 と書きます。その数のリストなら (1..=5).map(|n| n) です。"
                ),
            )
        })
    }

    /// `"${n}"`, where `n` is a variable. A formula in TeX may have a dollar and braces of its own.
    fn hole_in_quotes(&self, id: NodeId) -> Option<(Text, Text)> {
        let text = &self.tree.first_token(id).code;
        let (inside, _) = text.strip_prefix('"')?.split_once("${")?.1.split_once('}')?;
        let is_tex = text.contains('\\') || text.matches('$').count() > text.matches("${").count();
        (inside.starts_with(char::is_alphabetic) && !is_tex).then(|| {
            (
                text!(
                    "${{…}} puts no value into text in double quotes",
                    "\" \" の中では、${{…}} に値が入りません"
                ),
                text!(
                    "Use backticks, as in `${{n}} stones`.",
                    "\" \" ではなく、`${{n}}個` のように ` ` で囲みます。"
                ),
            )
        })
    }

    /// `hello;`, where `hello` is a function that takes nothing.
    fn not_called(&self, id: NodeId) -> Option<(Text, Text)> {
        let (tree, name) = (self.tree, self.tree.name(id)?);
        let is_for_nothing =
            tree.is_unused(id) && (tree[id].parent.is_some() || tree.has_semicolon(id));
        (is_for_nothing && self.names.is_own_function(name, 0) && self.names.variable(id).is_none())
            .then(|| {
                (
                    text!("`{name}` is not run here", "これでは `{name}` は動きません"),
                    text!(
                        "A function runs only with brackets after its name: {name}()",
                        "関数は {name}() のように、名前のあとに ( ) をつけると動きます。"
                    ),
                )
            })
    }

    /// `let ys = xs.sort();`
    fn gives_nothing(&self, id: NodeId, name: usize) -> Option<(Text, Text)> {
        let (tree, name) = (self.tree, self.tree.word(name));
        let is_wanted = match tree.parent(id)? {
            Syntax::Let { .. }
            | Syntax::Assign { .. }
            | Syntax::Call { .. }
            | Syntax::For { .. } => true,
            _ => tree.next_step(id).is_some(),
        };
        // A map may hold a function of the student's under that name.
        let is_a_key = || {
            tree.ids().any(|key| {
                matches!(tree[key].syntax, Syntax::Key) && tree.first_token(key).is(name)
            })
        };
        if !is_wanted
            || !syntax::gives_nothing(name)
            || self.names.changed_by(id).is_none()
            || is_a_key()
        {
            return None;
        }
        let hint = text!(
            "Write it as a statement of its own, and then go on with the variable.",
            "これだけで1つの文にして、そのあとは、もとの変数をそのまま使います。"
        );
        let sorted = text!(
            "For a sorted copy, use xs.sorted().",
            "ならべかえたコピーがほしいなら xs.sorted() です。"
        );
        Some((
            text!(
                "`{name}` changes what stands before the dot, and gives nothing",
                "`{name}` は . の前のものを書きかえるだけで、何も返しません"
            ),
            if name.starts_with("sort") { hint.then(&sorted) } else { hint },
        ))
    }

    /// `n.grundy()`, after `let grundy = |n| …;`
    fn variable_after_dot(&self, id: NodeId, name: usize) -> Option<(Text, Text)> {
        let name = self.tree.word(name);
        self.names.passes_over_a_variable(id).then(|| {
            (
                text!("after a dot, `{name}` is the built-in and not your variable", ". のあとの `{name}` は、自分の変数ではなく、はじめからある関数になります"),
                text!(
                    "For yours, write {name}(x). For the built-in, give yours another name.",
                    "自分のものを使うなら {name}(x) と書きます。はじめからある関数を使うなら、自分のものを別の名前にしてください。"
                ),
            )
        })
    }

    /// `xs.for_each(|x| print(x))`, where rhai gives `x` the index.
    fn for_each_without_this(&self, name: usize, arguments: &[NodeId]) -> Option<(Text, Text)> {
        let (tree, &[closure]) = (self.tree, arguments) else { return None };
        let is_a_closure = matches!(tree[closure].syntax, Syntax::Closure { .. })
            && tree.first_token(closure).is("|");
        let has_this = || tree.inside(closure).any(|id| matches!(tree[id].syntax, Syntax::This));
        (tree.word(name) == "for_each"
            && is_a_closure
            && !has_this()
            && !self.names.is_own_function("for_each", 2))
        .then(|| {
            (
                text!(
                    "`for_each` gives its function the number of each item, not the item",
                    "`for_each` が関数に渡すのは、中身ではなく、その番号です"
                ),
                text!(
                    "To go through the items, write for x in xs {{ … }}",
                    "中身を1つずつ使うなら for x in xs {{ … }} と書きます。"
                ),
            )
        })
    }

    /// A value at the end of an `if` in a function or a loop, after which the code goes on.
    fn thrown_away(&self, id: NodeId) -> Option<(Text, Text)> {
        let tree = self.tree;
        let block = tree[id]
            .parent
            .filter(|&block| matches!(tree.parent(block), Some(Syntax::If { .. })))?;
        let is_last = matches!(&tree[block].syntax, Syntax::Block(all) if all.last() == Some(&id));
        if !is_last || !self.is_plain_value(id) || !tree.is_unused(id) {
            return None;
        }
        let is_a_loop =
            |id: NodeId| matches!(tree[id].syntax, Syntax::For { .. } | Syntax::Loop { .. });
        let hint = match tree[id].home.function {
            Some(_) => text!(
                "To answer with it, write return in front of it.",
                "答えにするなら、前に return を書きます。"
            ),
            None if tree.outwards(id).any(is_a_loop) => {
                text!("To see it, write print(…).", "表示するなら print(…) と書きます。")
            }
            None => return None,
        };
        Some((text!("this value is thrown away", "この値は、使われずに捨てられます"), hint))
    }

    /// Whether it is written for its value alone.
    fn is_plain_value(&self, id: NodeId) -> bool {
        let tree = self.tree;
        match &tree[id].syntax {
            Syntax::Literal => !tree.first_token(id).is("("),
            Syntax::Binary { operator, .. } => !tree.tokens[*operator].is_any(&["&&", "||", "??"]),
            Syntax::Method { name, .. } => {
                tree.tokens[*name].is_any(&["take", "with_heap"])
                    && !self.names.is_own_after_dot(id)
            }
            Syntax::Group(inner) => self.is_plain_value(*inner),
            Syntax::Name(_) | Syntax::Tuple { .. } | Syntax::List(_) | Syntax::Unary(_) => true,
            Syntax::Index { .. } | Syntax::Property { .. } | Syntax::Template => true,
            _ => false,
        }
    }

    /// `7 // 2`, where a comment that is only a number follows a name, a number or a sum in brackets.
    fn division_by_slashes(&self) -> Option<SpannedDiagnostic> {
        let (tree, tokens) = (self.tree, self.tree.tokens);
        let groups = tree.ids().filter(|&id| matches!(tree[id].syntax, Syntax::Group(_)));
        let ends: Vec<usize> = groups.map(|id| tree[id].tokens.end - 1).collect();
        let ends_a_sum = |token: usize| ends.binary_search(&token).is_ok();
        tokens.iter().enumerate().find_map(|(at, token)| {
            let end = tokens.get(at + 1).map_or(self.code.len(), |next| next.span.start);
            let rest = self.code[token.span.end..end].lines().next()?;
            let comment = rest.strip_prefix(' ').unwrap_or(rest);
            let divisor = comment.strip_prefix("//")?.trim_start_matches('=').trim().trim_end_matches([';', ')']);
            divisor.parse::<u64>().ok().filter(|_| matches!(token.kind, Kind::Name | Kind::Number) || ends_a_sum(at))?;
            let start = token.span.end + rest.len() - comment.len();
            let message = text!("// begins a comment, and does not divide", "// はコメントの始まりで、わり算ではありません");
            let hint = text!(
                "7 / 2 drops the remainder already. If this is a comment, put a word in it.",
                "あまりを切り捨てるわり算は 7 / 2 です。コメントのつもりなら、数のほかにことばも書いてください。"
            );
            Some(mistake(&(start..start + 2), (message, hint)))
        })
    }
}

fn second_is_the_count(first: &str, second: &str) -> (Text, Text) {
    (
        text!(
            "in for ({first}, {second}), {second} is the count of turns, not heap B",
            "for ({first}, {second}) の {second} は、山Bではなく、何回めかを表します"
        ),
        text!(
            "For the heaps, write for p in … {{ let ({first}, {second}) = p; … }}. For the count, call it i.",
            "山を取り出すなら for p in … {{ let ({first}, {second}) = p; … }} と書きます。何回めかを数えるなら、名前を i にします。"
        ),
    )
}

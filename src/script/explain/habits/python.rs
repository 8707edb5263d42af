//! Habits from Python and other languages.

use super::Advice::{Say, Write};
use super::{DEFINE, Habit, NO_IMPORT};

pub(super) const HABITS: &[Habit] = &[
    (
        &["NAME ( @* NAME"],
        Say(
            "Pass the list as it is, or join its items: xs.join(\" \")",
            "リストはそのまま渡すか、xs.join(\" \") でつなぎます。",
        ),
    ),
    (&["#"], Say("Comments start with //", "コメントは // で始めます。")),
    (&["START import NAME", "START from NAME ANY import"], NO_IMPORT),
    (&["def/function/func/fun/define/procedure/void NAME/("], DEFINE),
    (
        &[
            "fn NAME ( NAME @:/=",
            "fn NAME ( NAME , NAME @:/=",
            "fn NAME ( NAME , NAME , NAME @:/=",
            "fn NAME ( ANY ) @->/=/=>",
        ],
        Say(
            "Only names go in the brackets, and a block follows: fn f(a, b) { a + b }",
            "fn f(a, b) { a + b } のように、( ) には名前だけを書き、そのあとに { } を続けます。",
        ),
    ),
    (&["fn NAME ( ANY ) @:"], DEFINE),
    (&["lambda"], Write("|x| x + 1")),
    (&["elif/elsif/elseif", "elif/elsif/elseif VALUE/("], Write("else if")),
    (
        &["NAME/( ANY VALUE @for NAME in ANY )", "[ ANY VALUE @for NAME in"],
        Say(
            "Use map, as in (0..5).map(|n| n*2), and filter to keep only some: (0..5).filter(|n| n > 2)",
            "(0..5).map(|n| n*2) のように map を使います。条件で選ぶなら (0..5).filter(|n| n > 2) です。",
        ),
    ),
    (
        &["for NAME @, NAME in enumerate"],
        Say(
            "Leave out enumerate. The item comes first, and then its number: for (x, i) in list",
            "enumerate はいりません。for (x, i) in list のように、中身、番号の順に書きます。",
        ),
    ),
    (
        &["for NAME @, ANY in", "for ( NAME , NAME @, ANY in", "for @[ NAME"],
        Say(
            "Take one at a time, and then take it apart: for p in list { let (a, b, c) = p; … }. To count the turns: for (x, i) in list. For m = #{…}: for key in m.keys()",
            "for p in list { let (a, b, c) = p; … } のように、1つずつ受け取ってから分けます。番号もほしいなら for (x, i) in list、#{ } で作った m なら for key in m.keys() です。",
        ),
    ),
    (&["@for ( ANY ; ANY END"], Write("for i in 0..10 { … }")),
    (
        &["for @( NAME in/of", "for @let/const/var", "for ( @let/const/var", "for NAME @of/:"],
        Write("for x in xs { … }"),
    ),
    (
        &[
            "START NAME @, ANY =",
            "START NAME [ ANY ] @, ANY =",
            "let NAME @, ANY =",
            "let/const @[ NAME",
            "const @( NAME",
        ],
        Say(
            "Put let and brackets around the names: let (a, b, c) = (1,2,3);",
            "let (a, b, c) = (1,2,3); のように、let をつけて、名前をかっこで囲みます。",
        ),
    ),
    (&["| @( NAME , ANY |", "fn NAME ( @( NAME"], Write("|p| { let (a, b, c) = p; … }")),
    (
        &["return ANY VALUE @, ANY END"],
        Say(
            "To give several values, put them in brackets: return [a, b];",
            "いくつも返すときは return [a, b]; のように、かっこで囲みます。",
        ),
    ),
    (
        &["VALUE [ @:/::", "VALUE [ ANY @:/:: ANY ]"],
        Say(
            "For a part, use xs.extract(1..3), or on text s.sub_string(1..3). To turn it round, use xs.reverse()",
            "一部を取り出すには xs.extract(1..3)、文字なら s.sub_string(1..3) と書きます。逆の順にするなら xs.reverse() です。",
        ),
    ),
    (
        &["=/(/,/[ @{ TEXT/NAME/NUMBER :", "START @{ TEXT/NUMBER :", "#{ NAME @=/=>"],
        Write("#{a: 1}"),
    ),
    (&["@{ NUMBER/TEXT ,"], Write("[1, 2, 3]")),
    (
        &[
            "START while/if/else/for/fn ANY @: END",
            "START while/if/else/for/fn ANY @: NAME/return/NUMBER/break",
        ],
        Say(
            "A block goes in braces, with no colon: if x > 0 { … }. Count with for i in 0..3 { … }",
            "コロン（:）のかわりに、if x > 0 { … } や for i in 0..3 { … } のように { } で囲みます。",
        ),
    ),
    (&["try @:", "except/finally"], Write("try { … } catch { … }")),
    (&["START raise NAME/TEXT"], Write("throw \"…\";")),
    (&["match/case NAME/NUMBER/TEXT/(", "START default :"], Write("switch x { 1 => …, _ => … }")),
    (
        &["START class/struct NAME", "new NAME"],
        Say(
            "There are no classes. Keep named values together like this: let me = #{name: \"A\", wins: 0};",
            "クラスはありません。let me = #{name: \"A\", wins: 0}; のようにして、値をまとめます。",
        ),
    ),
    (
        &["START global/nonlocal NAME"],
        Say(
            "Leave it out. Hand the value in and get the new one back: n = f(n);",
            "この行は消して、n = f(n); のように、値を渡して答えを受け取ります。",
        ),
    ),
    (
        &["print ( ANY @end/sep ="],
        Say(
            "print takes one value and ends the line. Join the pieces first: print(xs.join(\" \"))",
            "print は、値を1つ表示して改行します。print(xs.join(\" \")) のように、先につないでください。",
        ),
    ),
    (&["(/, @reverse ="], Write("xs.order_desc()")),
    (
        &["(/, @key ="],
        Say(
            "Order them by it, and take the first or the last: xs.order(|a, b| abs(a) - abs(b))[-1]",
            "xs.order(|a, b| abs(a) - abs(b))[-1] のように、ならべかえてから、最初か最後を取ります。",
        ),
    ),
    (
        &["START print/assert TEXT/NUMBER/NAME/["],
        Say(
            "Put brackets around what follows: print(\"hello\"), assert(x == 1)",
            "print(\"こんにちは\") や assert(x == 1) のように、あとに続くものを ( ) で囲みます。",
        ),
    ),
    (
        &[
            "let NAME @:/:=/<-",
            "START int/var/val/auto/float/double/string/dim/local NAME",
            "var",
            "START NAME @: =",
            "let @mut NAME",
            "START NAME @← VALUE",
        ],
        Write("let x = 1;"),
    ),
    (&["VALUE @not in"], Write("!xs.contains(x)")),
    (
        &["VALUE @is not", "VALUE @not equal/equals", "!==/<>", "VALUE @= !", "VALUE @~ ="],
        Write("!="),
    ),
    (&["VALUE @is/are even/odd"], Write("n % 2 == 0")),
    (&["VALUE ANY @greater/bigger/less/smaller/more/larger than"], Write("a > b, a < b")),
    (&["VALUE @is/equals/equal", "==="], Write("==")),
    (&["VALUE @and"], Write("&&")),
    (&["VALUE @or"], Write("||")),
    (&["not NAME/NUMBER/true/false"], Write("!(…)")),
    (
        &["VALUE @if ANY VALUE else NUMBER/TEXT/NAME/-", "VALUE @? ANY :"],
        Write("if a { b } else { c }"),
    ),
    (&["null/nil"], Write("()")),
    (&["VALUE @xor"], Write("a ^ b")),
    (&["++", "NAME @= + NUMBER"], Write("x += 1")),
    (&["--"], Write("x -= 1")),
    (&["@= <"], Write("<=")),
    (
        &["@< -"],
        Say(
            "Put a space before the minus sign: x < -1",
            "x < -1 のように、マイナスの前をあけてください。",
        ),
    ),
    (
        &["=>/->"],
        Say(
            "\"At least\" is >=, and a small function is written |x| x + 1.",
            "「以上」は >=、短い関数は |x| x + 1 のように書きます。",
        ),
    ),
    (
        &["NAME ( NAME @= VALUE , NAME ="],
        Say(
            "Give the values in order, with no names: f(3, 4)",
            "f(3, 4) のように、名前をつけずに値だけを順に書きます。",
        ),
    ),
];

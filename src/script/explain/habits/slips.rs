//! Slips that belong to no other language.

use super::Advice::{Say, Write};
use super::{Habit, IF, TEMPLATE};

pub(super) const HABITS: &[Habit] = &[
    (
        &["START @return/break/loop/in/this ="],
        Say(
            "That word belongs to the language. Choose another name: let answer = 5;",
            "はじめから意味の決まっていることばです。let answer = 5; のように、別の名前にしてください。",
        ),
    ),
    (
        &["( ) @( )"],
        Say("One pair of brackets is enough: f()", "かっこは f() のように、1組だけ書きます。"),
    ),
    (&["@f TEXT"], TEMPLATE),
    (
        &["let NAME @NAME/- ANY =", "fn NAME @NAME/- ANY (", "fn NAME @NAME ("],
        Say(
            "A name has no spaces or hyphens. Join its words with _, as in my_score",
            "名前に空白や - は使えません。my_score のように _ でつなぎます。",
        ),
    ),
    (
        &["let NAME @=="],
        Say(
            "To give it a value, use one =, as in let x = 5;",
            "値を入れるときは let x = 5; のように、= を1つだけ書きます。",
        ),
    ),
    (&["let NAME = VALUE @, NAME =", "let NAME = NAME @= ANY END"], Write("let x = 5; let y = 6;")),
    (
        &["else @NAME/( ANY {", "else @NAME/( ANY VALUE {"],
        Say(
            "For another condition, write else if x < 3 { … }. A plain else has none: else { … }",
            "条件をつけるなら else if x < 3 { … }、つけないなら else { … } と書きます。",
        ),
    ),
    (
        &["&&/||/&/and/or @</>/<=/>=/==/!="],
        Say(
            "Write each comparison in full: x > 1 && x < 9",
            "x > 1 && x < 9 のように、どちらの側にも比べるものを書きます。",
        ),
    ),
    (
        &["TEXT @TEXT/NAME )/TEXT", "( NAME @TEXT ANY )", "TEXT @NUMBER )"],
        Say(
            "Join the pieces with +, as in \"Hello \" + name",
            "\"こんにちは\" + name のように、+ でつなぎます。",
        ),
    ),
    (
        &["print ( @NAME ANY !/? )", "print ( @NAME NAME ANY )"],
        Say(
            "Words go in quotes: print(\"Hello, world!\")",
            "ことばは print(\"こんにちは！\") のように、\" \" で囲みます。",
        ),
    ),
    (&["for @all/any ANY END", "∀"], Write("prove(|n| n >= 0)")),
    (&["∃", "there exists/is"], Write("exists(|n| n > 5)")),
    (&["VALUE @is ANY losing/winning/lost/won"], Write("is_losing_for_mover(p)")),
    (
        &["START take/remove NUMBER ANY from"],
        Say(
            "To take 2 stones from heap A: p.take(\"A\", 2)",
            "山Aから2個取るなら p.take(\"A\", 2) と書きます。",
        ),
    ),
    (
        &["VALUE @→/-> NAME END"],
        Say(
            "The variable comes first: x = x + 1;",
            "x = x + 1; のように、値を入れる変数を左に書きます。",
        ),
    ),
    (
        &["@else if {"],
        Say(
            "With no condition, write just else { … }",
            "条件がないときは、else { … } だけにします。",
        ),
    ),
    (
        &["if/while @{"],
        Say(
            "A condition comes before the block: if x > 0 { … }",
            "if x > 0 { … } のように、{ の前に条件を書きます。",
        ),
    ),
    (&["; @else"], IF),
    (
        &["NAME ( VALUE @; VALUE"],
        Say(
            "Put commas between the values: f(12, 18)",
            "f(12, 18) のように、値はコンマで区切ります。",
        ),
    ),
    (
        &["START NAME @{ NUMBER , ANY }"],
        Say(
            "A function takes round brackets: f(3, 5)",
            "関数には f(3, 5) のように ( ) を使います。",
        ),
    ),
];

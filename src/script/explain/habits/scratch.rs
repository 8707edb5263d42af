//! Habits from Scratch, and from writing code as English.

use super::Advice::{Say, Write};
use super::{
    CHANGE, CONTAINS, COUNT, FOREVER, Habit, IF, ITEM, LENGTH, LET, NO_INPUT, NO_SPRITES,
    NO_WAITING, PRINT, PUSH, RANDOM, REMOVE, REPEAT, UNTIL,
};

pub(super) const HABITS: &[Habit] = &[
    (&["START insert VALUE at"], Write("xs.insert(0, x)")),
    (&["@item # of"], Write("xs.index_of(x)")),
    (&["item/letter ( ANY ) @of"], ITEM),
    (
        &["round/abs/floor/ceiling/sin/cos/tan/log @of"],
        Say(
            "Brackets take the place of \"of\": round(2.6)",
            "of のかわりに、round(2.6) のように ( ) を使います。",
        ),
    ),
    (&["while ANY @do"], Write("while x > 0 { … }")),
    (
        &["START @replace item"],
        Say(
            "To change the second item: xs[1] = 9;",
            "2番めの中身を変えるなら xs[1] = 9; と書きます。",
        ),
    ),
    (
        &["if/while/until @< ANY END"],
        Say(
            "A condition has no < > around it, and compares with ==: if x == 0 { … }",
            "条件は < > で囲みません。if x == 0 { … } のように書き、等しいかどうかは == で調べます。",
        ),
    ),
    (&["START set/change @[ ANY END"], LET),
    (&["repeat until ANY", "wait until ANY"], UNTIL),
    (
        &[
            "repeat NUMBER/NAME/( ANY END",
            "loop NUMBER",
            "do NUMBER",
            "for NUMBER",
            "NUMBER @times {/:",
        ],
        REPEAT,
    ),
    (&["START forever"], FOREVER),
    (&["for NAME @=/from ANY END", "for NAME in VALUE @to/~/〜/…/-/,"], COUNT),
    (&["for @each/every"], Write("for x in xs { … }")),
    (&["START say/think/write/display/echo/puts/output TEXT/NUMBER/NAME"], PRINT),
    (&["START set/make NAME", "let NAME @be/is", "START put/store VALUE"], LET),
    (&["START change/increase/decrease NAME"], CHANGE),
    (&["pick random", "random NUMBER/number/from"], RANDOM),
    (&["length/size of"], LENGTH),
    (&["item/letter NUMBER/NAME", "last/first of/item"], ITEM),
    (&["START add/append VALUE to"], PUSH),
    (&["START delete/del/remove NAME/NUMBER"], REMOVE),
    (&["VALUE @contains/includes/has VALUE"], CONTAINS),
    (&["join TEXT/NAME"], Write("\"a\" + \"b\"")),
    (&["START ask/input TEXT/NAME"], NO_INPUT),
    (&["START wait/sleep NUMBER"], NO_WAITING),
    (&["START when/broadcast/move/turn/glide/go/goto/pen/hide NAME/NUMBER/TEXT"], NO_SPRITES),
    (
        &[
            "START stop all/this",
            "@end/endif/endfor/endwhile/fi/done END",
            "START end if/for/while",
        ],
        Say(
            "A block ends with }. To stop early, use break in a loop or return in a function.",
            "まとまりの終わりは } です。とちゅうでやめるなら、くり返しでは break、関数では return を使います。",
        ),
    ),
    (&["VALUE @then/do", "START otherwise"], IF),
];

//! Help on the keywords and signs of the language, which a child looks for beside the built-ins.

use super::Both;
use super::words::plain;
use crate::view::{Lang, Show, Tone, View};

pub(crate) struct Basic {
    /// The keyword or the signs.
    pub(crate) title: &'static str,
    /// What a child might look it up by, parted as a built-in's words are.
    words: Both,
    summary: Both,
    help: Both,
    pub(crate) example: &'static str,
}

pub(crate) const BASICS: &[Basic] = &[
    Basic {
        title: "+ - * /",
        words: Both {
            en: "arithmetic, minus, times, multiply, divide, power",
            ja: "計算、ひき算、引き算、かけ算、掛け算、わり算、割り算、累乗",
        },
        summary: Both { en: "arithmetic", ja: "たす・ひく・かける・わる" },
        help: Both {
            en: "* multiplies and / divides. Dividing whole numbers rounds down, so 7 / 2 is 3 \
                 and -7 / 2 is -4, but 7.0 / 2 is 3.5. 2 ** 3 is 2 × 2 × 2.",
            ja: "かけ算は *、わり算は / です。整数どうしのわり算は小さいほうの整数にするので、7 / 2 は 3、\
                 -7 / 2 は -4 です。7.0 / 2 なら 3.5 になります。2 ** 3 は 2×2×2 です。",
        },
        example: "(2 + 3) * 4",
    },
    Basic {
        title: "%",
        words: Both { en: "remainder, mod, modulo", ja: "あまり、余り、倍数" },
        summary: Both { en: "the remainder", ja: "わり算のあまり" },
        help: Both {
            en: "a % b is the remainder when a is divided by b. n % 4 == 0 says that n is a \
                 multiple of 4.",
            ja: "a % b は、a を b でわったあまりです。n % 4 == 0 は、「n は 4 の倍数」という意味です。",
        },
        example: "10 % 3",
    },
    Basic {
        title: "== < &&",
        words: Both {
            en: "compare, equal to, less than, greater than, and, or",
            ja: "くらべる、比べる、以上、以下、未満、かつ、または",
        },
        summary: Both { en: "comparing", ja: "くらべる" },
        help: Both {
            en: "== asks whether two values are equal, and != whether they differ. <= is \"at \
                 most\" and >= is \"at least\". Join two questions with && for \"and\", or || for \
                 \"or\".",
            ja: "等しいかどうかは ==、ちがうかどうかは != で調べます。以下は <=、以上は >= です。\
                 2つの条件は、「かつ」なら &&、「または」なら || でつなぎます。",
        },
        example: "3 < 5 && 2 + 2 == 4",
    },
    Basic {
        title: "let",
        words: Both { en: "variable", ja: "変数、へんすう、名前をつける" },
        summary: Both { en: "gives a value a name", ja: "値に名前をつける" },
        help: Both {
            en: "let n = 5; makes the variable n. Later, n = 6; changes it, and n += 1; adds 1 to it.",
            ja: "let n = 5; で、変数 n ができます。あとで変えるときは n = 6;、1 ふやすときは n += 1; と書きます。",
        },
        example: "let n = 5; 2 * n",
    },
    Basic {
        title: "if",
        words: Both {
            en: "else, condition", ja: "もし、もしも、でなければ、場合分け、条件分岐"
        },
        summary: Both { en: "chooses between two ways", ja: "もし〜なら" },
        help: Both {
            en: "When the condition is true, the first { } runs. Otherwise the one after else does.",
            ja: "条件が成り立てば1つめの { } の中を、成り立たなければ else のあとの { } の中を実行します。",
        },
        example: "if 3 < 5 { 3 } else { 5 }",
    },
    Basic {
        title: "for",
        words: Both {
            en: "repeat, loop, while",
            ja: "くり返し、くりかえし、繰り返し、くり返す、くりかえす、繰り返す、ループ",
        },
        summary: Both { en: "repeats", ja: "くり返す" },
        help: Both {
            en: "Runs the { } once for each number of a range, or each item of a list. 1..=3 is 1, \
                 2 and 3, and 1..3 leaves out the 3. while n > 0 { … } repeats as long as n > 0.",
            ja: "はんいの数やリストの中身の1つ1つについて、{ } の中をくり返します。1..=3 は 1、2、3 で、\
                 1..3 には 3 が入りません。while n > 0 { … } は、n > 0 の間ずっとくり返します。",
        },
        example: "for n in 1..=3 { print(n * n); }",
    },
    Basic {
        title: "fn",
        words: Both {
            en: "function, define, return", ja: "関数、かんすう、関数を作る、定義"
        },
        summary: Both { en: "makes a function", ja: "関数を作る" },
        help: Both {
            en: "The last value in the { } is the function's answer. |n| 2 * n is a short function \
                 with no name.",
            ja: "{ } の中の最後の値が、関数の答えになります。|n| 2 * n は、名前をつけない短い関数です。",
        },
        example: "fn twice(n) { 2 * n } twice(21)",
    },
    Basic {
        title: "[ ]",
        words: Both { en: "array, lists", ja: "リスト、配列、はいれつ" },
        summary: Both { en: "a list", ja: "リスト" },
        help: Both {
            en: "xs[0] is the first item of the list xs, xs.len() counts the items, and xs.push(9) \
                 adds one.",
            ja: "リスト xs の1番めの中身は xs[0]、中身の個数は xs.len() です。xs.push(9) で、最後に1つ加えます。",
        },
        example: "let xs = [3, 5, 7]; xs[0]",
    },
];

impl Basic {
    /// The one with this keyword or everyday word.
    pub(crate) fn called(typed: &str) -> Option<&'static Self> {
        let word = plain(typed);
        BASICS.iter().find(|basic| {
            basic.title == typed.trim() || basic.words.each().any(|one| plain(one) == word)
        })
    }

    #[cfg(any(test, feature = "web"))]
    pub(crate) fn summary(&self, lang: Lang) -> &'static str {
        self.summary.get(lang)
    }
}

impl Show for Basic {
    fn view(&self, lang: Lang) -> View {
        View::new()
            .verbatim(Tone::Strong, format!("{}  {}", self.title, self.summary.get(lang)))
            .paragraph(Tone::Plain, self.help.get(lang))
            .verbatim(Tone::Plain, format!("{}{}", lang.pick("Example: ", "例："), self.example))
    }
}

#[cfg(test)]
mod tests {
    use super::{BASICS, Basic};
    use crate::script::builtins::words;

    #[test]
    fn each_word_finds_its_basic_and_hides_no_builtin() {
        for basic in BASICS {
            for word in basic.words.each().chain([basic.title]) {
                assert_eq!(Basic::called(word).map(|found| found.title), Some(basic.title));
                assert!(words::called(word).is_none_or(|(_, is_exact)| !is_exact), "{word}");
            }
        }
    }
}

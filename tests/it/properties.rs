use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Notebook;

fn heaps(max: i64, len: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<i64>> {
    prop::collection::vec(prop_oneof![0..=3_i64, 0..=max], len)
}

/// Pieces of code and of mistakes, to be shuffled into nonsense.
const FRAGMENTS: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "#{",
    "（",
    "」",
    "「",
    ",",
    "、",
    ";",
    ".",
    "..",
    "|",
    "||",
    "=",
    "==",
    "<",
    "-",
    "ー",
    "!",
    ":",
    "::",
    "=>",
    "\"",
    "'",
    "`",
    "${",
    "“",
    "\\",
    "#",
    "//",
    "/*",
    "*/",
    "\n",
    " ",
    "\u{200d}",
    "\t",
    "1",
    "１.",
    "0x",
    "1e",
    "山",
    "f",
    "p",
    "let ",
    "fn ",
    "if ",
    "else ",
    "for ",
    " in ",
    "switch ",
    "this",
    "try ",
    "import ",
    "moves",
    "table",
    "help",
    "take",
    "(1,2)",
    "let f = |p| p;",
];

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(2018), failure_persistence: None, ..Config::default() })]

    #[test]
    fn search_agrees_with_xor(heaps in heaps(24, 1..=4), complete in any::<bool>()) {
        let mut heaps = heaps;
        // Few random positions lose, so half are completed to one that does.
        if complete {
            heaps[0] = heaps[1..].iter().fold(0, |sum, heap| sum ^ heap);
        }
        let loses = heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0;
        let answers = Notebook::new().ok(&format!("[is_losing_by_search({heaps:?}), is_losing_for_mover({heaps:?})]"));
        prop_assert_eq!(answers, format!("[{loses}, {loses}]"));
    }

    #[test]
    fn every_ready_made_move_is_legal(heaps in heaps(i64::MAX, 1..=3)) {
        prop_assume!(heaps.iter().any(|&heap| heap > 0));
        let mut notebook = Notebook::new();
        for player in ["children_move", "xor_move", "best_move", "random_move"] {
            let view = notebook.session.run(&miyama::Cell::new(&format!("{player}({heaps:?})"))).unwrap().unwrap();
            let after = view.position().unwrap().heaps();
            let changes: Vec<_> = heaps.iter().zip(after).filter(|(a, b)| **a as u64 != **b).collect();
            prop_assert!(after.len() == heaps.len() && matches!(changes[..], [(a, b)] if *b < *a as u64), "{player}");
        }
    }

    #[test]
    fn listed_moves_are_legal_and_the_winning_ones_are_among_them(heaps in heaps(12, 1..=4)) {
        Notebook::new().ok(&format!(
            "let p = position({heaps:?});
             assert_eq(moves(p).len(), p.total);
             assert(moves(p).all(|q| is_move(p, q) && !is_move(q, p)));
             assert_eq(winning_moves(p), moves(p).filter(|q| is_losing_by_search(q)));
             assert_eq(position(p.to_string()), p);"
        ));
    }

    #[test]
    fn no_input_breaks_the_session(codes in prop::collection::vec(prop::collection::vec(prop::sample::select(FRAGMENTS), 0..9), 20)) {
        let mut notebook = Notebook::new();
        for code in codes.iter().map(|pieces| pieces.concat()) {
            _ = notebook.session.is_complete(&code);
            for cursor in 0..=code.len() {
                prop_assert!(code.is_char_boundary(notebook.session.complete(&code, cursor).start));
            }
            _ = notebook.session.help_at(&code, code.len());
            if let Err(error) = notebook.run(&code) {
                prop_assert!(!error.to_string().contains("inside Miyama"), "{code}");
            }
        }
    }
}

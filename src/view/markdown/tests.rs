use proptest::prelude::*;

use super::*;
use crate::view::{Lang, TextStyle};

fn html(markdown: &str) -> String {
    to_html(markdown, &|_| None).html.replace("<p>", "").replace("</p>", "").trim().to_owned()
}

fn warnings(markdown: &str) -> String {
    to_html(markdown, &|_| None).warnings.iter().map(|warning| warning.get(Lang::En)).collect()
}

#[test]
fn a_star_between_operands_multiplies_and_any_other_is_emphasis() {
    for same in ["2*3*4 = 24", "(a+b)*(c+d)*n", "２*３*４", "2**3 + 2**4", "2 * 3 * 4"] {
        assert_eq!([html(same), to_text(same, TextStyle::default())], [same, same]);
    }
    for (markdown, expected) in [
        ("(*very*) *2*n*", "(<em>very</em>) <em>2*n</em>"),
        ("`2*n` **a**b", "<code>2*n</code> <strong>a</strong>b"),
        ("**「必勝型」**は", "<strong>「必勝型」</strong>は"),
        ("形**(1,2,3)**は。**次**、", "形<strong>(1,2,3)</strong>は。<strong>次</strong>、"),
        ("これ**`x`**と`「*」`", "これ<strong><code>x</code></strong>と<code>「*」</code>"),
    ] {
        assert_eq!(html(markdown), expected);
    }
}

#[test]
fn a_typed_line_ends_and_a_wrapped_line_joins() {
    assert_eq!(html(&from_typed("３\n５")), "３<br />\n５");
    assert_eq!([html("３\n５"), html("one\ntwo")], ["３５", "one\ntwo"]);
    let typed = "a\nb\n\n- c\n  d\n- e\n\n|f|\n|-|\n|g|\n\n```\nh\ni\n```\n\n$$\nx\n$$";
    assert_eq!(from_typed(typed).matches("  \n").count(), 2);
    assert_eq!(to_typed(&from_typed(typed)), typed);
    let (long, wide) = ("word ".repeat(12) + "end", "山".repeat(30));
    assert_eq!(
        to_typed(&format!("- {long}\n  more\n\n{wide}\n続き")),
        format!("- {long} more\n\n{wide}続き")
    );
    assert_eq!(to_typed("３\n５"), "３\n５");
}

#[test]
fn a_formula_is_mathml_or_else_is_named() {
    assert_eq!(html("$a^2$"), "<math><msup><mi>a</mi><mn>2</mn></msup></math>");
    assert!(html("$$\n\\frac{n(n+1)}{2}\n$$").starts_with("<math display=\"block\"><mfrac>"));
    assert!(!html(&from_typed("so\n$$x$$\nholds")).contains("<br"));
    assert!(html("$a < b \\text{ or } \\text{a < c}$").starts_with("<math"));
    assert_eq!(html("$5 and $6"), "$5 and $6");
    assert!(html("$\\text{必勝型}$").contains("<mtext>必勝型</mtext>"));
    assert_eq!(html("$\\nosuch x$"), "<code>$\\nosuch x$</code>");
    assert!(warnings("$\\nosuch x$").contains("at `\\nosuch`"));
    assert!(warnings(&format!("${}x{}$", "{".repeat(99), "}".repeat(99))).contains("too long"));
    assert!(html(&format!("${} x$", "\\sqrt".repeat(399))).contains("x"));
    for hostile in [
        "$\\text{<img src=x>}$",
        "$<script>$",
        "$\\operatorname{\\text<b>}$",
        "$\\href{javascript:a}{b}$",
        "$\\color{\"><b>}x$",
    ] {
        assert!(["<img", "<script", "<b>", "href="].iter().all(|tag| !html(hostile).contains(tag)));
    }
}

#[test]
fn a_footnote_may_be_in_another_cell() {
    let mark = "<sup class=\"footnote-mark\">[2]</sup>";
    assert_eq!(html("Nim[^2] [^ ] `[^2]`"), format!("Nim{mark} [^ ] <code>[^2]</code>"));
    assert!(html("[^2]: Bouton").starts_with(&format!("<div class=\"footnote\">{mark}")));
}

#[test]
fn a_table_has_rows_in_a_terminal_too() {
    let table = "|n|g|\n|-|-|\n|1|$0$|\n\nafter[^1]";
    assert_eq!(to_text(table, TextStyle::default()), " n  g\n--------\n 1  $0$\n\nafter[^1]");
    assert!(html(table).contains("<th>n</th>"));
}

#[test]
fn a_bar_in_code_or_a_formula_does_not_end_a_tables_cell() {
    let cells = |row: &str| html(&format!("|a|b|\n|-|-|\n{row}"));
    assert!(cells("| $|a-b|$ | last |").contains("<td>last</td>"));
    assert!(cells("|$|a|$|last|").contains("</math></td><td>last</td>"));
    for row in ["| `|n| n` | last |", "| `\\|n\\| n` | last |"] {
        assert!(cells(row).contains("<td><code>|n| n</code></td><td>last</td>"), "{row}");
    }
    assert!(cells("|$5|$6|").contains("<td>$5</td><td>$6</td>"));
}

#[test]
fn no_line_of_a_displayed_formula_is_markdown() {
    for line in ["+ b", "- b", "> b", "=", "-", "* b", "1. b"] {
        let typed = format!("$$\na\n{line}\n$$");
        assert_eq!(html(&typed), html(&format!("$$a {line}$$")));
        assert_eq!([from_typed(&typed), to_typed(&typed)], [&*typed, &*typed]);
    }
    assert_eq!(html("> $$\n> a\n> > b\n> $$"), html("> $$a > b$$"));
    assert!(html("`$$`\n- a\n\n$$\n\n- b\n$$").contains("<li>a</li>"));
    assert!(html("$$\n\n- b\n$$").contains("<li>b"));
}

#[test]
fn a_yen_sign_in_a_formula_is_a_backslash_unless_it_is_a_price() {
    assert_eq!(html("$¥frac{1}{2} ￥times 3$"), html("$\\frac{1}{2} \\times 3$"));
    let rows = "$$\\begin{cases}1\\\\2\\end{cases}$$";
    assert_eq!(html(&rows.replace('\\', "¥")), html(rows));
    assert!(html("$\\text{¥100}$ ¥frac").contains("¥100</mtext></math> ¥frac"));
}

#[test]
fn a_note_is_reworded_for_jupyter_and_comes_back() {
    for (note, written) in [
        ("2*3*4 2**3 *x* `a*b` $a*b$\n\n    c*d", "2\\*3\\*4 2\\*\\*3 *x* `a*b` $a*b$\n\n    c*d"),
        ("形**「必勝型」**は、**次**。", "形&#8203;**「必勝型」**&#8203;は、**次**。"),
        ("Nim[^1] `[^1]`", "Nim<sup>[1]</sup> `[^1]`"),
        ("[^1]: A\n[^2]: B", "<sup>[1]</sup>: A\n<br><sup>[2]</sup>: B"),
        ("a<b and c>d `\\<`", "a\\<b and c>d `\\<`"),
        ("$$\na\n+ b*c\n$$", "$$\na\n+ b*c\n$$"),
    ] {
        assert_eq!([for_jupyter(note), from_jupyter(written)], [written, note]);
    }
    assert_eq!(for_jupyter("|a|\n|-|\n|`|n|` $¥pi|$|"), "|a|\n|-|\n|`\\|n\\|` $\\pi|$|");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_note_panics_or_shows_a_stand_in(
        parts in prop::collection::vec(prop::sample::select(&[
            "*", "**", "2", "a", "山", "「", "$", "\\", "\n", "  ", "`", "[^", "]", "![", "](", ")", "|", "-", "> ", "<", "{", "^",
            "$$", "¥", "<b>", "<sup>[", "]</sup>",
        ][..]), 0..24)
    ) {
        let note = parts.concat();
        let shown = [html(&note), to_text(&note, TextStyle::default())];
        let written = [to_typed(&note), from_typed(&note), for_jupyter(&note), from_jupyter(&note)];
        prop_assert!(!shown.iter().chain(&written).any(|text| text.contains(stand_ins::ALL)));
        pictures(&note);
    }

    #[test]
    fn no_formula_panics_or_lets_a_tag_through(
        parts in prop::collection::vec(prop::sample::select(&[
            "\\frac", "\\sqrt", "[", "]", "{", "}", "^", "_", "'", "\\left", "\\right", "\\middle", "(", ")", "|", ".",
            "\\text", "\\operatorname", "\\mathbb", "\\not", "\\sum", "\\limits", "\\begin{cases}", "\\end{cases}",
            "\\begin{array}", "\\end{array}", "\\begin{align}", "\\end{align}", "\\tag", "&", "\\\\", "\\", "#", "%", " ", "\n",
            "\\color", "\\hspace", "\\big", "\\hat", "\\pmod", "c", "1", "山", "３", "\u{301}", "<b>", "\"",
        ][..]), 1..12)
    ) {
        let shown = html(&format!("$${}$$", parts.concat()));
        prop_assert!(!shown.contains("<b>"), "{}", shown);
    }
}

//! Tables, and showing results.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::Usage::Function;
use super::call::Call;
use super::{Both, Builtin, Section};
use crate::pure::tree::{LanguageOp, Op};
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, format, types};
use crate::script::syntax::key_label;
use crate::view::{Entry, Table, text};

const MAX_ENTRIES: usize = 200_000;

pub(super) const SECTION: Section = Section {
    en: "Showing",
    ja: "表示",
    builtins: &[
        Builtin {
            name: "table",
            summary: Both { en: "makes a table", ja: "表を作る" },
            words: Both { en: "rows and columns", ja: "表、ひょう、テーブル" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["table(rows)", "table(headers, rows)"],
            arity: 1..=2,
            en: "A table. Each row is an array of entries, or a map whose keys are the headers.",
            ja: "表を作ります。1行ぶんは、中身をならべた配列か、見出しをキーにしたマップで書きます。",
            example: r#"table(["p", "reply"], [[(2,1), (1,1)], [(3,2), (2,2)]])"#,
            run: |call| Ok(Dynamic::from(Rc::new(table(call)?))),
        },
        Builtin {
            name: "to_csv",
            summary: Both {
                en: "a table for a spreadsheet", ja: "表を、表計算ソフト用にする"
            },
            words: Both { en: "spreadsheet, excel, csv", ja: "表計算、エクセル" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["t.to_csv()"],
            arity: 1..=1,
            en: "Any table as CSV text, for a spreadsheet. Text that would be read as a formula \
                 gets an apostrophe in front.",
            ja: "表を、表計算ソフトで読める CSV の文字列にします。数式とまちがえられる文字列には、先頭に ' をつけます。",
            example: "reply_table((1,1)).to_csv()",
            run: |call| Ok(table(call)?.to_csv().into()),
        },
        Builtin {
            name: "show",
            summary: Both {
                en: "shows a result in the middle of a cell",
                ja: "セルのとちゅうで結果を見せる",
            },
            words: Both {
                en: "display, output", ja: "表示、ひょうじ、見せる、みせる"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Language(LanguageOp::Print)),
            forms: &["show(x)"],
            arity: 1..=1,
            en: "Displays a result in the middle of a cell. A cell's last value is shown anyway.",
            ja: "セルのとちゅうで結果を表示します。セルの最後の値は、何もしなくても表示されます。",
            example: "for n in 1..=2 { show(chain([(n + 1, n), (n, n)])); }",
            run: |call| Ok(call.runtime.show(format::to_view(call.value(0), call.runtime))?.into()),
        },
        Builtin {
            name: "tr",
            summary: Both {
                en: "text in the reader's language",
                ja: "英語か日本語の、読む人に合うほう",
            },
            words: Both {
                en: "translate, language", ja: "翻訳、ほんやく、英語、日本語"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["tr(english, japanese)"],
            arity: 2..=2,
            en: "Whichever of the two is in the reader's language.",
            ja: "英語と日本語のうち、読む人の言語のほうを返します。",
            example: r#"tr("three heaps", "三山")"#,
            run: |call| Ok(call.value(call.runtime.lang.get().pick(0, 1)).clone()),
        },
    ],
};

fn table(call: &Call<'_, '_>) -> Outcome<Table> {
    let (runtime, last) = (call.runtime, call.len() - 1);
    let ready =
        types::as_figure(call.value(last)).and_then(|figure| figure.table(runtime.lang.get()));
    let mut table = match ready {
        Some(table) => table,
        None => of_rows(call, &call.array(last)?)?,
    };
    if last == 1 {
        let headers = call.array(0)?;
        let header = |value| entry(call, value).map(|entry| entry.as_str().to_owned());
        table.headers = headers.iter().map(header).collect::<Outcome<_>>()?;
    }
    let entries = table.columns().saturating_mul(table.rows.len().max(1));
    call.within(entries, MAX_ENTRIES, &text!(" entries", "マス"))?;
    Ok(table)
}

fn of_rows(call: &Call<'_, '_>, rows: &[Dynamic]) -> Outcome<Table> {
    call.within(rows.len(), MAX_ENTRIES, &text!(" entries", "マス"))?;
    let mut table = Table::default();
    for row in rows {
        let entries = if let Some(entries) = row.read_lock::<Array>() {
            entries.iter().map(|value| entry(call, value)).collect::<Outcome<_>>()?
        } else if let Some(map) = row.read_lock::<Map>() {
            let mut entries = vec![entry(call, &Dynamic::UNIT)?; table.headers.len()];
            for (key, value) in map.iter() {
                call.guard().steps(table.headers.len() as u64)?;
                let (label, value) = (key_label(key), entry(call, value)?);
                match table.headers.iter().position(|header| *header == label) {
                    Some(column) => entries[column] = value,
                    None => {
                        table.headers.push(label.into_owned());
                        entries.push(value);
                    }
                }
            }
            entries
        } else {
            vec![entry(call, row)?]
        };
        table.rows.push(entries);
    }
    Ok(table)
}

fn entry(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<Entry> {
    let text = if value.is_unit() { String::new() } else { format::to_text(value, call.runtime) };
    call.guard().steps(16 + text.len() as u64)?;
    Ok(if value.is_int() || value.is_float() { Entry::Number(text) } else { Entry::Text(text) })
}

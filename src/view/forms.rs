//! The smallest winning forms of a game, as a list and as a picture.

use super::formula::Words;
use super::phrases::joined;
use super::picture::Labels;
use super::picture::grid::{Grid, Square};
use super::{Lang, Show, Text, Tone, View, text};
use crate::game::Position;
use crate::game::order::SmallestFirst;

/// How many winning forms are listed, and among how many positions they are looked for.
const LISTED: usize = 10;
const LOOKED_AT: usize = 20_000;
/// The last column and row of the picture, for one heap and for two.
const DRAWN: [(i64, i64); 2] = [(9, 4), (11, 11)];

pub(super) struct Forms<'a> {
    /// It has the rules, and the number of heaps.
    pub(super) empty: &'a Position,
    /// How a position is drawn. `Square::Truth(true)` is a winning form, and one that is not known is text.
    pub(super) square: &'a dyn Fn(&[u64]) -> Square,
}

impl Forms<'_> {
    pub(super) fn view(&self, lang: Lang) -> View {
        let view = match self.list() {
            Some(list) => View::new().paragraph(Tone::Plain, list.get(lang)),
            None => View::new(),
        };
        let Some(grid) = self.grid(lang) else { return view };
        let view = view.blank_line().then(grid.view(lang));
        if !grid.rows.iter().flatten().any(|square| matches!(square, Square::Text(_))) {
            return view;
        }
        let key = text!(
            "The search could not tell who wins at a ?.",
            "? は、調べても勝ち負けがわからなかった形です。"
        );
        view.paragraph(Tone::Plain, key.get(lang))
    }

    /// To find none shows nothing, as the positions that were looked at may not even exist.
    fn list(&self) -> Option<Text> {
        let minds_order = self.empty.rules().minds_order();
        let positions =
            SmallestFirst::new(self.empty.heaps().len(), LOOKED_AT as u64).take(LOOKED_AT);
        let written = |heaps: Vec<u64>| match heaps[..] {
            [stones] => stones.to_string(),
            _ => self.empty.with_heaps(&heaps).to_string(),
        };
        let (mut forms, mut has_gaps) = (Vec::new(), false);
        for heaps in positions.filter(|heaps| minds_order || heaps.is_sorted()) {
            match (self.square)(&heaps) {
                Square::Truth(true) if forms.len() == LISTED => {
                    forms.push("…".to_owned());
                    break;
                }
                Square::Truth(true) => forms.push(written(heaps)),
                Square::Text(_) => has_gaps = true,
                _ => {}
            }
        }
        let list = joined(&forms, ", ");
        (!forms.is_empty()).then(|| match has_gaps {
            true => text!(
                "The first winning forms that the search found: {list}",
                "調べて見つかった、はじめのほうの必勝型：{list}"
            ),
            false => text!("The first winning forms: {list}", "はじめのほうの必勝型：{list}"),
        })
    }

    fn grid(&self, lang: Lang) -> Option<Grid> {
        let heaps = self.empty.heaps().len();
        let (across, down) = *DRAWN.get(heaps - 1)?;
        let square = |a: u64, b: u64| match heaps {
            1 => (self.square)(&[10 * b + a]),
            _ => (self.square)(&[a, b]),
        };
        let row = |b| (0..=across.cast_unsigned()).map(|a| square(a, b)).collect();
        let rows = (0..=down.cast_unsigned()).map(row).collect();
        let title = lang.pick("The winning forms are marked", "印のあるところが必勝型").to_owned();
        let words = Words::of(self.empty.rules(), heaps);
        let names = if heaps == 1 {
            lang.pick(["ones", "tens"], ["一の位", "十の位"])
        } else {
            [0, 1].map(|heap| words.name(heap))
        };
        let [x, y] = names.map(String::from);
        Some(Grid { across: (0, across), down: (0, down), rows, labels: Labels { title, x, y } })
    }
}

//! The report's own figures: a chain of moves, the counting tree and the column addition.

use super::phrases::{heap_name, joined};
use super::picture::tree::{Forest, Node};
use super::{Entry, Lang, Show, Table, Tone, View, text};
use crate::game::{Context, Position, Result, Rules};

/// `↑p→↓q→↑r`: what I hand over and what I receive, by turns.
pub(crate) struct Chain {
    steps: Vec<Position>,
    /// The first step that no legal move leads on from.
    illegal: Option<usize>,
}

impl Chain {
    /// The rules are the first that are not plain Nim.
    pub(crate) fn new(steps: &[Position], context: &dyn Context) -> Result<Self> {
        let rules = steps.iter().map(Position::rules).find(|rules| !rules.is_plain());
        let adopted = |step: &Position| step.adopted_by(rules.unwrap_or(step.rules()));
        let steps = steps.iter().map(adopted).collect::<Result<Vec<_>>>()?;
        for (index, pair) in steps.windows(2).enumerate() {
            if !pair[0].is_move_in_any_order(&pair[1], context)? {
                return Ok(Self { steps, illegal: Some(index) });
            }
        }
        Ok(Self { steps, illegal: None })
    }
}

impl Show for Chain {
    fn view(&self, lang: Lang) -> View {
        let steps = self.steps.iter().zip(['↑', '↓'].into_iter().cycle());
        let line = joined(steps.map(|(position, arrow)| format!("{arrow}{position}")), "→");
        match self.illegal.map(|index| &self.steps[index..index + 2]) {
            Some([from, to]) => {
                let note = text!("{from}→{to} is not a legal move", "{from}→{to} はルールにない手");
                View::new().verbatim(Tone::Bad, format!("{line}  ✗ {}", note.get(lang)))
            }
            _ => View::new().verbatim(Tone::Plain, line),
        }
    }
}

/// The tree diagram of (first,m,n), for m and n from 1 to `max`.
pub(crate) struct CountingTree {
    pub(crate) first: u64,
    pub(crate) max: u64,
}

impl CountingTree {
    /// Each leaf, with the order in which it was counted before, if it was.
    fn leaves(&self) -> impl Iterator<Item = ([u64; 3], Option<String>)> {
        let pairs = (1..=self.max).flat_map(|m| (1..=self.max).map(move |n| (m, n)));
        pairs.map(|(m, n)| {
            let leaf = [self.first, m, n];
            let mut ascending = leaf;
            ascending.sort_unstable();
            (leaf, (ascending != leaf).then(|| written(ascending)))
        })
    }
}

fn written([a, b, c]: [u64; 3]) -> String {
    format!("({a},{b},{c})")
}

impl Show for CountingTree {
    fn view(&self, lang: Lang) -> View {
        let mut leaves = self.leaves().map(|(leaf, earlier)| {
            let note = earlier
                .map(|earlier| text!("already counted as {earlier}", "{earlier} として数えた"));
            Node::new(written(leaf), note, Vec::new())
        });
        let branch = |m| {
            Node::new(
                format!("({},{m}, )", self.first),
                None,
                leaves.by_ref().take(self.max as usize).collect(),
            )
        };
        Forest { trees: (1..=self.max).map(branch).collect(), rules: Rules::default() }.view(lang)
    }

    fn table(&self, lang: Lang) -> Option<Table> {
        let headers = [text!("Position", "形"), text!("Already counted as", "前に数えた形")];
        let mut table = Table::with_headers(lang, &headers);
        for (leaf, earlier) in self.leaves() {
            table
                .rows
                .push(vec![Entry::Text(written(leaf)), Entry::Text(earlier.unwrap_or_default())]);
        }
        Some(table)
    }
}

/// The heaps in binary, added column by column without carries.
pub(crate) struct BinaryTable(pub(crate) Position);

impl BinaryTable {
    fn sum(&self) -> u64 {
        self.0.heaps().iter().fold(0, |sum, heap| sum ^ heap)
    }

    fn digits(&self) -> usize {
        self.0.heaps().iter().map(|heap| heap.max(&1).ilog2() as usize + 1).max().unwrap_or(1)
    }
}

impl Show for BinaryTable {
    fn view(&self, lang: Lang) -> View {
        let (heaps, digits) = (self.0.heaps(), self.digits());
        let name = heap_name(heaps.len().saturating_sub(1)).len();
        let decimal = heaps.iter().chain([&self.sum()]).max().map_or(1, |n| n.to_string().len());
        let line = |label: &str, stones: u64| {
            let bits = joined(format!("{stones:0digits$b}").chars(), " ");
            format!("{label:<name$}  {stones:>decimal$} = {bits}")
        };
        let rows = heaps.iter().enumerate().map(|(index, &heap)| line(&heap_name(index), heap));
        let sum = line("", self.sum());
        let note = lang.pick("added without carries", "くり上がりなしの合計");
        View::new()
            .verbatim(Tone::Plain, joined(rows, "\n"))
            .verbatim(Tone::Plain, "-".repeat(sum.len()))
            .verbatim(Tone::Strong, format!("{sum}   {note}"))
    }

    fn table(&self, lang: Lang) -> Option<Table> {
        let places = (0..self.digits()).rev();
        let mut table =
            Table::with_headers(lang, &[text!("Heap", "山"), text!("Stones", "石の数")]);
        table.headers.extend(places.clone().map(|place| (1_u64 << place).to_string()));
        let heaps =
            self.0.heaps().iter().enumerate().map(|(index, &heap)| (heap_name(index), heap));
        let sum = lang.pick("Without carries", "くり上がりなし").to_owned();
        for (label, stones) in heaps.chain([(sum, self.sum())]) {
            let mut row = vec![Entry::Text(label), Entry::number(stones)];
            row.extend(places.clone().map(|place| Entry::number(stones >> place & 1)));
            table.rows.push(row);
        }
        Some(table)
    }
}

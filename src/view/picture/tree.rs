//! Tree diagrams that grow to the right, as the twins drew theirs.

use unicode_width::UnicodeWidthStr;

use super::{ACCENT, Anchor, Canvas, FAINT, FONT, INK, text_width};
use crate::game::{Context, Position, Result, Rules};
use crate::view::phrases::{excerpt, winning_form};
use crate::view::{Lang, Show, Text, View, text};

/// About how many lines a game tree may take.
const MAX_LEAVES: u128 = 60;
const MAX_DEPTH: u64 = 12;
const ROW: f64 = 20.0;
const BRANCH: f64 = 28.0;
const STAR: char = '★';

pub(crate) struct Node {
    label: String,
    note: Option<Text>,
    children: Vec<Node>,
}

impl Node {
    pub(crate) fn new(label: String, note: Option<Text>, children: Vec<Self>) -> Self {
        Self { label, note, children }
    }

    /// The positions up to `depth` moves from `position`. Where there are too many, it says how many.
    /// With `marks`, each winning form gets a star.
    pub(crate) fn of_game(
        position: &Position,
        depth: u64,
        marks: bool,
        context: &dyn Context,
    ) -> Result<Self> {
        Self::within(position, depth, MAX_DEPTH, MAX_LEAVES, marks, context)
    }

    fn within(
        position: &Position,
        depth: u64,
        levels_left: u64,
        leaves: u128,
        marks: bool,
        context: &dyn Context,
    ) -> Result<Self> {
        let (mut label, moves) = (excerpt(&position.to_string()), position.move_count(context)?);
        if marks && position.is_losing(context)? {
            label.push(STAR);
        }
        if depth == 0 || moves == 0 {
            return Ok(Self::new(label, None, Vec::new()));
        }
        if levels_left == 0 || (leaves < 2 && moves > 1) {
            return Ok(Self::new(
                label,
                Some(text!("… moves: {moves}", "…この先{moves}通り")),
                Vec::new(),
            ));
        }
        let shown = if moves > leaves { leaves - 1 } else { moves };
        let child = |index| {
            Self::within(
                &position.nth_move(index, context)?,
                depth - 1,
                levels_left - 1,
                (leaves / shown).max(1),
                marks,
                context,
            )
        };
        let mut children = (0..shown).map(child).collect::<Result<Vec<_>>>()?;
        if let more @ 1.. = moves - shown {
            children.push(Self::new(
                "…".to_owned(),
                Some(text!("and {more} more", "ほかに{more}通り")),
                Vec::new(),
            ));
        }
        Ok(Self::new(label, None, children))
    }

    fn has_star(&self) -> bool {
        self.label.ends_with(STAR) || self.children.iter().any(Self::has_star)
    }

    fn lines(&self, lang: Lang) -> Vec<String> {
        let Some(last) = self.children.len().checked_sub(1) else {
            let note =
                self.note.as_ref().map(|note| format!("  {}", note.get(lang))).unwrap_or_default();
            return vec![format!("{}{note}", self.label)];
        };
        let (blank, mut lines) = (" ".repeat(self.label.width()), Vec::new());
        for (index, child) in self.children.iter().enumerate() {
            let (branch, below) = match (index == 0, index == last) {
                (true, true) => (format!("{} ---", self.label), "    "),
                (true, false) => (format!("{} -+-", self.label), "  | "),
                (false, false) => (format!("{blank}  |-"), "  | "),
                (false, true) => (format!("{blank}  `-"), "    "),
            };
            let starts =
                std::iter::once(branch).chain(std::iter::repeat(format!("{blank}{below}")));
            lines.extend(
                starts.zip(child.lines(lang)).map(|(start, line)| format!("{start} {line}")),
            );
        }
        lines
    }

    /// Draws it with its top line at `y`, and returns the `y` below it.
    fn draw(&self, canvas: &mut Canvas, (x, y): (f64, f64), lang: Lang) -> f64 {
        let ink = match self.note {
            _ if self.label.ends_with(STAR) => ACCENT,
            Some(_) => FAINT,
            None => INK,
        };
        canvas.text((x, y), &self.label, Anchor::Start, FONT, ink);
        let end = x + text_width(&self.label.replace(STAR, "  "), FONT);
        if let Some(note) = &self.note {
            canvas.text((end + 8.0, y), note.get(lang), Anchor::Start, 12.0, FAINT);
        }
        let below = self.children.iter().fold(y, |top, child| {
            let fork = end + BRANCH / 2.0;
            canvas.line(&[(end, y), (fork, y), (fork, top), (end + BRANCH - 4.0, top)], FAINT);
            child.draw(canvas, (end + BRANCH, top), lang)
        });
        below.max(y + ROW)
    }
}

/// Trees one below another.
pub(crate) struct Forest {
    pub(crate) trees: Vec<Node>,
    pub(crate) rules: Rules,
}

impl Show for Forest {
    fn view(&self, lang: Lang) -> View {
        let mut canvas = Canvas::default();
        self.trees.iter().fold(0.0, |top, tree| tree.draw(&mut canvas, (0.0, top), lang) + 6.0);
        let mut lines: Vec<String> = self.trees.iter().flat_map(|tree| tree.lines(lang)).collect();
        if self.trees.iter().any(Node::has_star) {
            let key = format!("{STAR} {}", winning_form().get(lang));
            canvas.note(&key);
            lines.push(key);
        }
        lines.extend(canvas.name_rules(&self.rules, lang));
        canvas.finish(lang.pick("A tree diagram", "樹形図"), lines.join("\n"))
    }
}

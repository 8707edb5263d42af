//! The automaton that tells a game's winning forms, as circles and arrows.

use std::f64::consts::TAU;

use super::{ACCENT, Anchor, Canvas, FAINT, FONT, INK, RULE, text_width};
use crate::proof::{Digits, Solution};
use crate::view::formula::{Words, one_of};
use crate::view::phrases::joined;
use crate::view::{Lang, Tone, View, text};

const MAX_STATES: usize = 8;
const MAX_HEAPS: usize = 3;
const RADIUS: f64 = 16.0;

/// The columns of digits that lead from one state to another.
struct Arrow {
    from: usize,
    to: usize,
    columns: String,
}

/// `None` if it is too large to read. The state from which there is no way on is left out.
pub(in crate::view) fn draw(solution: &Solution, words: &Words, lang: Lang) -> Option<View> {
    let heaps = words.heaps();
    let states = solution.set().states(heaps);
    if states.len() > MAX_STATES + 1 || heaps > MAX_HEAPS {
        return None;
    }
    let states: Vec<(bool, Vec<u32>)> = states.collect();
    let is_dead = |&state: &usize| {
        !states[state].0 && states[state].1.iter().all(|&next| next as usize == state)
    };
    let live: Vec<usize> = (0..states.len()).filter(|state| !is_dead(state)).collect();
    let mut arrows = Vec::new();
    for (from, &state) in live.iter().enumerate() {
        for (to, &next) in live.iter().enumerate() {
            let columns =
                (0..1 << heaps).filter(|&column| states[state].1[column] as usize == next);
            let columns = joined(
                columns.map(|column| joined((0..heaps).map(|heap| column >> heap & 1), "")),
                " ",
            );
            arrows.extend((!columns.is_empty()).then_some(Arrow { from, to, columns }));
        }
    }
    let accepts: Vec<bool> = live.iter().map(|&state| states[state].0).collect();

    let digits = match solution.digits() {
        Digits::Binary => text!("binary", "2進法"),
        Digits::Fibonacci => text!("Fibonacci digits", "フィボナッチ数のけた"),
    };
    let ends = (1_usize..).zip(&accepts).filter(|(_, accepts)| **accepts);
    let (position, ends) = (words.position(), one_of(ends.map(|(state, _)| state.to_string())));
    let how = text!(
        "Write {position} in {digits}. Start at state 1, and follow the arrow for each column of digits from the right. It is a winning form if you end at {ends}, and not if an arrow is missing.",
        "{position} を{digits}で書きます。状態1から始めて、右のけたから順に矢印をたどります。{ends} で終われば必勝型です。矢印がなければ、必勝型ではありません。"; digits, ends
    );
    let lines = arrows
        .iter()
        .map(|Arrow { from, to, columns }| format!("{} → {}: {columns}", from + 1, to + 1));
    let picture = canvas(&accepts, &arrows).finish(how.get(lang), joined(lines, "\n"));
    Some(View::new().paragraph(Tone::Plain, how.get(lang)).then(picture))
}

fn canvas(accepts: &[bool], arrows: &[Arrow]) -> Canvas {
    let ring = 50.0 + 22.0 * accepts.len() as f64;
    let angle = |state: usize| TAU * (state as f64 / accepts.len() as f64 + 0.5);
    let towards = |(x, y): (f64, f64), angle: f64, distance: f64| {
        (x + distance * angle.cos(), y + distance * angle.sin())
    };
    let centre = |state: usize| towards((ring, ring), angle(state), ring);

    let mut canvas = Canvas::default();
    for Arrow { from, to, columns } in arrows {
        let (start, end) = (centre(*from), centre(*to));
        let (points, label) = if from == to {
            let out = angle(*from);
            let bend = |(turn, distance): (f64, f64)| towards(start, out + turn, distance * RADIUS);
            let points = [(-0.5, 1.0), (-0.4, 2.2), (0.0, 2.6), (0.4, 2.2), (0.5, 1.0)].map(bend);
            (points.to_vec(), towards(start, out, 3.0 * RADIUS + 2.0 * columns.len() as f64))
        } else {
            // It keeps to one side, so that the arrow back has room.
            let way = (end.1 - start.1).atan2(end.0 - start.0);
            let (tail, head) =
                (towards(start, way + 0.3, RADIUS), towards(end, way + TAU / 2.0 - 0.3, RADIUS));
            let half_width = text_width(columns, 11.0) / 2.0;
            let early = (0.7 * tail.0 + 0.3 * head.0, 0.7 * tail.1 + 0.3 * head.1);
            (vec![tail, head], towards(early, way + TAU / 4.0, 11.0 + half_width * way.sin().abs()))
        };
        let (before, head) = (points[points.len() - 2], points[points.len() - 1]);
        let back = (before.1 - head.1).atan2(before.0 - head.0);
        canvas.line(&points, FAINT);
        canvas.polygon(
            &[head, towards(head, back + 0.4, 9.0), towards(head, back - 0.4, 9.0)],
            FAINT,
        );
        canvas.text(label, columns, Anchor::Middle, 11.0, INK);
    }
    for (state, &accepts) in accepts.iter().enumerate() {
        let (fill, ink) = if accepts { (ACCENT, "#fff") } else { (RULE, INK) };
        canvas.circle(centre(state), RADIUS, fill);
        canvas.text(centre(state), &(state + 1).to_string(), Anchor::Middle, FONT, ink);
    }
    canvas
}

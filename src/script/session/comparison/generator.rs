//! Seeded random programs.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::templates::{ARRAYS, CONDITIONS, LISTS, NUMBERS, POSITIONS, SIMPLE};

/// Rhai can still loop up to the first two.
pub(super) const LARGE: [i64; 3] = [37, 200, 987_654_321];

pub(super) struct Generator {
    random: ChaCha8Rng,
    variables: Vec<String>,
}

impl Generator {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), variables: Vec::new() }
    }

    pub(super) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.random.next_u32() as usize % options.len()].clone()
    }

    /// One of `templates`, filled in with code about `variables`.
    pub(super) fn code(&mut self, templates: &[&str], variables: &[&str]) -> String {
        self.variables = variables.iter().map(ToString::to_string).collect();
        let (template, depth) = (self.pick(templates), self.pick(&[1, 2, 2, 3]));
        self.expand(template, depth)
    }

    /// A small number, or one near a large constant.
    pub(super) fn number(&mut self) -> i64 {
        let base = self.pick(&[2, 5, 9, 9, LARGE[0], LARGE[0], LARGE[1], LARGE[2]]);
        base + self.pick(&[-2, -1, 0, 1, 2, 3])
    }

    fn expand(&mut self, template: &str, depth: u32) -> String {
        let outer = self.variables.len();
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        // A new name is in sight from the next block or bar on, and until that block ends.
        let mut waiting = None;
        let mut open: Vec<usize> = Vec::new();
        for piece in pieces {
            let (mark, rest) = piece.split_at(piece.len().min(1));
            text += &match mark {
                "C" => self.pick(&[0, 1, 2, 3, 5]).to_string(),
                "D" => self.pick(&["2", "3", "4", "5", "(-2)", "(-3)"]).to_owned(),
                "K" => self.pick(&LARGE).to_string(),
                "X" => waiting.insert(format!("x{}", self.variables.len())).clone(),
                "x" => self.variables.last().unwrap().clone(),
                "N" if depth == 0 || self.pick(&[true, false, false]) => {
                    self.pick(&self.variables.clone())
                }
                "N" => self.one_of(NUMBERS, depth),
                "B" => self.one_of(CONDITIONS, depth),
                "P" => self.one_of(POSITIONS, depth),
                "A" => self.one_of(ARRAYS, depth),
                "L" => self.one_of(LISTS, depth),
                other => format!("${other}"),
            };
            for c in rest.chars() {
                if c == '{' {
                    open.push(self.variables.len());
                }
                if matches!(c, '{' | '|' | ';') {
                    self.variables.extend(waiting.take());
                } else if c == '}' {
                    self.variables.truncate(open.pop().unwrap_or(outer));
                }
            }
            text += rest;
        }
        self.variables.truncate(outer);
        text
    }

    fn one_of(&mut self, templates: &[&str], depth: u32) -> String {
        let template = self.pick(if depth == 0 { &templates[..SIMPLE] } else { templates });
        self.expand(template, depth.saturating_sub(1))
    }
}

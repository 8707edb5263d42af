//! The cells that this kernel has run, for `history_request`.

use serde_json::{Value, json};

use super::wire::Request;

/// The only session there is: history does not outlive the kernel, since the notebook does.
const SESSION: u64 = 1;

/// Each cell's code and the text of its value. The first has the count 1.
#[derive(Default)]
pub(super) struct History(Vec<(String, Option<String>)>);

impl History {
    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn add(&mut self, code: &str) {
        self.0.push((code.to_owned(), None));
    }

    pub(super) fn set_value(&mut self, value: String) {
        if let Some((_, last)) = self.0.last_mut() {
            *last = Some(value);
        }
    }

    pub(super) fn reply(&self, request: &Request) -> Value {
        let number = |field: &str| request.content[field].as_u64();
        let mut found: Vec<_> = (1..).zip(&self.0).collect();
        match request.text("hist_access_type") {
            "range" => {
                let is_ours = request.content["session"]
                    .as_i64()
                    .is_none_or(|session| (0..=1).contains(&session));
                let lines = number("start").unwrap_or(0)
                    ..number("stop").filter(|&stop| stop > 0).unwrap_or(u64::MAX);
                found.retain(|(line, _)| is_ours && lines.contains(line));
            }
            "search" => {
                let pattern =
                    wildmatch::WildMatch::new(request.content["pattern"].as_str().unwrap_or("*"));
                let is_latest = |line: u64, code| {
                    !self.0[line as usize..].iter().any(|(later, _)| later == code)
                };
                found.retain(|(line, (code, _))| {
                    pattern.matches(code)
                        && (!request.flag("unique", false) || is_latest(*line, code))
                });
            }
            _ => {}
        }
        let skipped = number("n").map_or(0, |last| found.len().saturating_sub(last as usize));
        let entry = |(line, (code, value)): &(u64, &(String, Option<String>))| match request
            .flag("output", false)
        {
            true => json!([SESSION, line, [code, value]]),
            false => json!([SESSION, line, code]),
        };
        json!({"status": "ok", "history": found[skipped..].iter().map(entry).collect::<Vec<_>>()})
    }
}

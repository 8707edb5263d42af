//! Finds a built-in by what a child would call it.

use super::Builtin;
use crate::game::parse::ascii_twin;

/// How well a built-in fits what was typed, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Name,
    Word,
    /// The text is a phrase with one of its words in it, and this many other letters.
    Phrase(usize),
    Start,
    Mention,
}

/// Text with its case, width, spaces and kind of kana evened out.
pub(super) fn plain(text: &str) -> String {
    let hiragana = |c: char| match c {
        'ァ'..='ヶ' => char::from_u32(c as u32 - 0x60).unwrap_or(c),
        _ => c,
    };
    let letters = text.chars().take(200).map(ascii_twin).filter(|c| c.is_alphanumeric());
    letters.map(hiragana).collect::<String>().to_lowercase()
}

/// Whether `word` stands in `phrase`. Japanese has no spaces, so a short word in kana proves nothing.
fn stands_in(word: &str, phrase: &str) -> bool {
    if word.is_ascii() {
        let spaced = |text: &str| format!(" {} ", text.to_lowercase().replace(['_', '?'], " "));
        return spaced(phrase).contains(&spaced(word));
    }
    let word = plain(word);
    let is_kana = word.chars().all(|c| ('ぁ'..='ゖ').contains(&c));
    word.chars().count() >= if is_kana { 4 } else { 2 } && plain(phrase).contains(&word)
}

impl Builtin {
    pub(super) fn everyday_words(&self) -> impl Iterator<Item = &'static str> {
        self.words.each()
    }

    fn fit(&self, typed: &str) -> Option<Fit> {
        let (text, name) = (plain(typed), plain(self.name));
        let words = || self.everyday_words().map(plain);
        let in_phrase = self.everyday_words().filter(|word| stands_in(word, typed));
        let longest = in_phrase.map(|word| plain(word).chars().count()).max();
        let others = [self.summary.en, self.summary.ja, self.name].map(plain);
        if text.is_empty() {
            None
        } else if name == text {
            Some(Fit::Name)
        } else if words().any(|word| word == text) {
            Some(Fit::Word)
        } else if let Some(longest) = longest {
            Some(Fit::Phrase(text.chars().count().saturating_sub(longest)))
        } else if words().chain([name]).any(|word| word.starts_with(&text)) {
            Some(Fit::Start)
        } else {
            words().chain(others).any(|other| other.contains(&text)).then_some(Fit::Mention)
        }
    }
}

fn ranked(typed: &str) -> Vec<(Fit, &'static Builtin)> {
    let mut found: Vec<_> =
        super::all().filter_map(|builtin| Some((builtin.fit(typed)?, builtin))).collect();
    found.sort_by_key(|(fit, _)| *fit);
    found
}

/// The built-ins that have anything to do with `typed`, likeliest first.
pub(crate) fn search(typed: &str) -> Vec<&'static Builtin> {
    ranked(typed).into_iter().map(|(_, builtin)| builtin).collect()
}

/// The built-in that has these words or a word that is among them, and whether it is the former.
pub(super) fn called(typed: &str) -> Option<(&'static Builtin, bool)> {
    let best = ranked(typed).into_iter().next();
    best.filter(|(fit, _)| *fit < Fit::Start).map(|(fit, builtin)| (builtin, fit <= Fit::Word))
}

/// The built-ins with an everyday word that begins like this.
pub(crate) fn with_word_starting(typed: &str) -> impl Iterator<Item = &'static Builtin> {
    let start = plain(typed);
    super::all().filter(move |builtin| {
        !start.is_empty() && builtin.everyday_words().any(|word| plain(word).starts_with(&start))
    })
}

#[cfg(test)]
mod tests {
    use super::{plain, search};
    use crate::script::builtins::all;

    #[test]
    fn every_everyday_word_finds_its_builtin_in_both_languages() {
        for builtin in all() {
            let texts = [builtin.summary, builtin.words];
            assert!(texts.iter().all(|both| !both.ja.is_ascii()), "{}", builtin.name);
            assert!(builtin.summary.en.len() <= 60, "{} needs fewer words", builtin.name);
            for word in builtin.everyday_words() {
                assert!(!plain(word).is_empty(), "{} has an empty word", builtin.name);
                let mut first = search(word).into_iter().take(3);
                assert!(first.any(|found| found.name == builtin.name), "{word}");
            }
        }
    }
}

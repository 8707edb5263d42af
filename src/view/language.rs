//! The two languages, and text that exists in both.

/// The language of messages, help and lessons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Japanese.
    Ja,
}

impl Lang {
    /// Reads a language tag or a locale name, such as `ja`, `en-GB` or `ja_JP.UTF-8`.
    #[must_use]
    pub fn from_tag(tag: &str) -> Option<Self> {
        let language = tag.split(['-', '_', '.']).next()?.trim().to_ascii_lowercase();
        [Self::En, Self::Ja].into_iter().find(|lang| lang.tag() == language)
    }

    /// `"en"` or `"ja"`.
    #[must_use]
    pub fn tag(self) -> &'static str {
        self.pick("en", "ja")
    }

    pub(crate) fn pick<T>(self, english: T, japanese: T) -> T {
        match self {
            Self::En => english,
            Self::Ja => japanese,
        }
    }
}

/// A message in both languages. There is no way to make one with a translation missing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Text {
    pub(crate) en: String,
    pub(crate) ja: String,
}

impl Text {
    /// Text that needs no translation: code, numbers, or the student's own words.
    pub(crate) fn same(text: impl ToString) -> Self {
        Self { en: text.to_string(), ja: text.to_string() }
    }

    /// What `write` gives in each language.
    pub(crate) fn in_each(write: impl Fn(Lang) -> String) -> Self {
        Self { en: write(Lang::En), ja: write(Lang::Ja) }
    }

    pub(crate) fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.ja)
    }

    /// For text that was put together from parts, each with spaces around it. Japanese has a space beside a
    /// letter or a number, but none between two of its own words, beside its own punctuation or before a
    /// number's counter.
    pub(super) fn closed_up(self) -> Self {
        let is_japanese = |c: char| c >= '、';
        let is_a_mark = |c: char| "、。（）「」：・".contains(c);
        let mut ja = String::new();
        for word in self.ja.split(' ') {
            let is_joined = ja.is_empty()
                || ja.ends_with(is_a_mark)
                || word.starts_with(is_a_mark)
                || (ja.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(['個', '進']))
                || (ja.ends_with(is_japanese) && word.starts_with(is_japanese));
            ja.push_str(if is_joined { "" } else { " " });
            ja.push_str(word);
        }
        Self { ja, ..self }
    }

    /// This sentence followed by another.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self { en: format!("{} {}", self.en, next.en), ja: format!("{}{}", self.ja, next.ja) }
    }
}

/// Formats a [`Text`] from an English and a Japanese format string.
///
/// Names after a semicolon are themselves `Text`s, and appear in the matching language.
macro_rules! text {
    ($en:literal, $ja:literal $(; $($part:ident),+)? $(,)?) => {
        $crate::view::Text {
            en: format!($en $($(, $part = $part.en)+)?),
            ja: format!($ja $($(, $part = $part.ja)+)?),
        }
    };
}
pub(crate) use text;

//! The declarations as help pages, and as the reference in the manual.

use std::fmt::Write;

use super::basics::Basic;
use super::{Builtin, SECTIONS, Usage};
use crate::script::sandbox::vocabulary::{InProofs, Meant, Vocabulary};
use crate::view::phrases::joined;
use crate::view::{Entry, Lang, Show, Table, Text, Tone, View, text};

impl Builtin {
    /// Its name, with the dot of a property.
    pub(crate) fn title(&self) -> String {
        match self.usage {
            Usage::Function => self.name.to_owned(),
            Usage::Property => format!(".{}", self.name),
        }
    }

    pub(crate) fn summary(&self) -> Text {
        Text { en: self.summary.en.to_owned(), ja: self.summary.ja.to_owned() }
    }

    /// The heading that it stands under.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn section(&self, lang: Lang) -> &'static str {
        let has_it = |section: &&super::Section| {
            section.builtins.iter().any(|one| (one.name, one.usage) == (self.name, self.usage))
        };
        SECTIONS
            .iter()
            .copied()
            .find(has_it)
            .map_or("", |section| lang.pick(section.en, section.ja))
    }

    fn help(&self) -> Text {
        let help = Text { en: self.en.to_owned(), ja: self.ja.to_owned() };
        let help = match (self.is_forbidden, self.spoils_exercises()) {
            (true, _) => help.then(&text!(
                "A tournament entry may not call it.",
                "大会に出す作戦の中では使えません。"
            )),
            (false, true) => help.then(&text!(
                "The answer to an exercise may not call it.",
                "練習問題の答えの中では使えません。"
            )),
            (false, false) => help,
        };
        let in_proofs = match self.in_proofs {
            InProofs::Follows(_) => text!("It works inside a proof.", "証明の中でも使えます。"),
            InProofs::OnFixedValues => text!(
                "Inside a proof, it works on fixed numbers only.",
                "証明の中では、決まった数にだけ使えます。"
            ),
            InProofs::No => text!("It does not work inside a proof.", "証明の中では使えません。"),
        };
        help.then(&in_proofs)
    }

    pub(crate) fn how_to_call(&self) -> Text {
        let (en, ja, example) =
            (self.forms.join(" or "), self.forms.join(" または "), self.example);
        text!("Write {en}. For example: {example}", "{ja} のように書きます。例：{example}")
    }
}

impl Show for Builtin {
    fn view(&self, lang: Lang) -> View {
        let example = format!("{}{}", lang.pick("Example: ", "例："), self.example);
        View::new()
            .verbatim(Tone::Strong, self.forms.join("\n"))
            .paragraph(Tone::Plain, self.help().get(lang))
            .verbatim(Tone::Plain, example)
    }
}

/// The declarations, as the layers below the built-ins see them.
pub(crate) struct Declarations;

impl Vocabulary for Declarations {
    fn has(&self, name: &str) -> bool {
        super::find(name).is_some()
    }

    fn has_function(&self, name: &str) -> bool {
        super::function(name).is_some()
    }

    fn in_proofs(&self, name: &str, count: Option<usize>) -> Option<InProofs> {
        let builtin = match count {
            Some(count) => super::find(name).filter(|builtin| builtin.has_arity(count)),
            None => super::all().find(|one| one.name == name && one.usage == Usage::Property),
        };
        builtin.map(|builtin| builtin.in_proofs)
    }

    fn is_forbidden(&self, name: &str) -> bool {
        super::find(name).is_some_and(|builtin| builtin.is_forbidden)
    }

    fn property_names(&self) -> Vec<String> {
        let properties = super::all().filter(|builtin| builtin.usage == Usage::Property);
        properties.map(|builtin| builtin.name.to_owned()).collect()
    }

    fn how_to_call(&self, name: &str) -> Option<Text> {
        super::find(name).map(Builtin::how_to_call)
    }

    fn meant_by(&self, words: &str) -> Option<Meant> {
        let (builtin, is_exact) = super::words::called(words)?;
        let Builtin { name, example, forms, .. } = builtin;
        let takes_a_position = forms[0] == format!("{name}(p)");
        Some(Meant { name, summary: builtin.summary(), example, is_exact, takes_a_position })
    }

    fn help(&self, name: &str, lang: Lang) -> Option<View> {
        super::find(name).map(|builtin| builtin.view(lang))
    }
}

/// Each name, and what it does in a few words.
fn summaries<'a>(builtins: impl IntoIterator<Item = &'a Builtin>, lang: Lang) -> Table {
    let row = |builtin: &Builtin| {
        vec![Entry::Text(builtin.title()), Entry::text(builtin.summary().get(lang))]
    };
    Table { headers: Vec::new(), rows: builtins.into_iter().map(row).collect() }
}

/// All the built-ins at a glance.
pub(crate) struct Overview;

impl Show for Overview {
    fn view(&self, lang: Lang) -> View {
        let mut view = View::new();
        for section in SECTIONS {
            view = view
                .paragraph(Tone::Strong, lang.pick(section.en, section.ja))
                .table(summaries(section.builtins, lang))
                .blank_line();
        }
        let more = text!(
            "For more on one of them, type help(\"moves\"). Your own words work too: help(\"who wins\")",
            "くわしい説明は、help(\"moves\") のように打つと見られます。help(\"必勝型\") のように、日本語でもさがせます。"
        );
        view.paragraph(Tone::Plain, more.get(lang))
    }
}

/// The help on the built-in of this name, or on a basic of the language. For any other words, that on
/// the likeliest built-in, and a list of the others.
pub(crate) fn help_on(topic: &str, lang: Lang) -> Option<View> {
    if let Some(builtin) = super::find(topic) {
        return Some(builtin.view(lang));
    }
    if let Some(basic) = Basic::called(topic) {
        return Some(basic.view(lang));
    }
    let found = super::words::search(topic);
    let (first, others) = found.split_first()?;
    if others.is_empty() {
        return Some(first.view(lang));
    }
    let view = first.view(lang).blank_line();
    let view = view.paragraph(Tone::Strong, lang.pick("See also", "関係のある関数"));
    Some(view.table(summaries(others.iter().copied().take(8), lang)))
}

/// Every built-in in Markdown, each example followed by what `run` gives for it.
pub(crate) fn reference(lang: Lang, run: impl Fn(&str) -> String) -> String {
    let mut page = String::new();
    for section in SECTIONS {
        _ = write!(page, "\n## {}\n", lang.pick(section.en, section.ja));
        for builtin in section.builtins {
            let (title, example) = (builtin.title(), builtin.example);
            let forms = joined(builtin.forms.iter().map(|form| format!("`{form}`")), " · ");
            let help = builtin.help().get(lang).replace('\n', "\n\n");
            let session = format!("> {example}\n{}", run(example));
            let session = session.trim_end();
            _ = write!(page, "\n### {title}\n\n{forms}\n\n{help}\n\n```text\n{session}\n```\n");
        }
    }
    page
}

//! The declarations as help pages, and as the reference in the manual.

use std::fmt::Write;

use super::{Builtin, SECTIONS, Usage};
use crate::view::phrases::joined;
use crate::view::{Lang, Show, Text, Tone, View, text};

impl Builtin {
    fn help(&self) -> Text {
        let help = Text { en: self.en.to_owned(), ja: self.ja.to_owned() };
        let ban =
            text!("A tournament entry may not call it.", "大会に出す作戦の中では使えません。");
        if self.is_forbidden { help.then(&ban) } else { help }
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

/// The names of all the built-ins.
pub(crate) struct Overview;

impl Show for Overview {
    fn view(&self, lang: Lang) -> View {
        let name = |builtin: &Builtin| match builtin.usage {
            Usage::Function => builtin.name.to_owned(),
            Usage::Property => format!(".{}", builtin.name),
        };
        let mut view = View::new();
        for section in SECTIONS {
            view = view
                .paragraph(Tone::Strong, lang.pick(section.en, section.ja))
                .paragraph(Tone::Plain, joined(section.builtins.iter().map(name), "  "))
                .blank_line();
        }
        let more = text!(
            "For more on one of them, type help(\"moves\").",
            "くわしい説明は、help(\"moves\") のように打つと見られます。"
        );
        view.paragraph(Tone::Plain, more.get(lang))
    }
}

/// Every built-in in Markdown, each example followed by what `run` gives for it.
pub(crate) fn reference(lang: Lang, run: impl Fn(&str) -> String) -> String {
    let mut page = String::new();
    for section in SECTIONS {
        _ = write!(page, "\n## {}\n", lang.pick(section.en, section.ja));
        for builtin in section.builtins {
            let Builtin { name, example, .. } = builtin;
            let dot = if builtin.usage == Usage::Property { "." } else { "" };
            let forms = joined(builtin.forms.iter().map(|form| format!("`{form}`")), " · ");
            let help = builtin.help().get(lang).replace('\n', "\n\n");
            let session = format!("> {example}\n{}", run(example));
            let session = session.trim_end();
            _ = write!(page, "\n### {dot}{name}\n\n{forms}\n\n{help}\n\n```text\n{session}\n```\n");
        }
    }
    page
}

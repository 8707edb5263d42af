//! A notebook to and from a file of any format.

use std::path::Path;

use super::{Notebook, Purpose, Written, encoding, imports, ipynb, page, percent};
use crate::view::{Diagnostic, Lang, Text, text};

/// The largest file, in bytes. A notebook's outputs make it far larger than its code.
pub(crate) const MAX_FILE: u64 = 128 << 20;

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    Rhai,
    Ipynb,
    Html,
}

impl Format {
    /// `name` is the title of last resort. A script always has its code.
    pub(crate) fn write(
        self,
        notebook: &Notebook,
        name: &str,
        lang: Lang,
        with_code: bool,
    ) -> Written {
        let mut written = match self {
            Self::Rhai => percent::write(notebook),
            Self::Ipynb => {
                let warnings = imports::left_out(notebook).into_iter().collect();
                Written { text: ipynb::write(notebook, lang, with_code), warnings }
            }
            Self::Html => page::write(notebook, name, lang, with_code),
        };
        if notebook.parts.iter().any(|part| part.purpose() == Purpose::Model) {
            written.warnings.push(text!(
                "This file holds a model answer. Give pupils a pack, which leaves it out.",
                "このファイルには解答例が入っています。生徒には、解答例の入らない「教材」として配ってください。"
            ));
        }
        written
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Text> {
    if bytes.len() as u64 > MAX_FILE {
        let limit = MAX_FILE >> 20;
        return Err(text!(
            "It is larger than the limit of {limit} MB.",
            "大きさが上限（{limit}MB）をこえています。"
        ));
    }
    let (text, is_malformed) = encoding::decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(text!(
            "It is not text in UTF-8 or another known encoding. Save it as plain text in UTF-8.",
            "テキストとして読めません。UTF-8 のテキストとして保存してください。"
        ));
    }
    Ok(text)
}

/// The notebook in the file `name`, given its text or why there is none.
pub(crate) fn parse(name: &str, text: Result<String, Text>) -> Result<Notebook, Diagnostic> {
    let cannot_read =
        |why| Diagnostic::new(text!("cannot read {name}", "{name} を読めません")).hint(why);
    let text = text.map_err(cannot_read)?;
    // No script begins like this, so a notebook is known even when it has lost its extension.
    let looks_like_json = text
        .trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with("\"cells\""));
    if has_extension(Path::new(name), "ipynb") || looks_like_json {
        ipynb::parse(&text, name).map_err(cannot_read)
    } else {
        Ok(percent::parse(&text, Some(name)))
    }
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

//! A notebook from the bytes of a file in either format.

use std::path::Path;

use super::{Notebook, encoding, ipynb, percent};
use crate::view::{Problem, Text, text};

/// The largest file, in bytes. A notebook's outputs make it far larger than its code.
pub(crate) const MAX_FILE: u64 = 128 << 20;

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Text> {
    if bytes.len() as u64 > MAX_FILE {
        let limit = MAX_FILE >> 20;
        return Err(text!(
            "It is larger than the limit of {limit} MB.",
            "大きさが上限（{limit}MB）をこえています。"
        ));
    }
    encoding::decode(bytes).ok_or_else(|| {
        text!(
            "It is not text in UTF-8, UTF-16 or Shift_JIS. Save it as plain text in UTF-8.",
            "UTF-8、UTF-16、Shift_JIS のどのテキストでもありません。UTF-8 のテキストとして保存してください。"
        )
    })
}

/// The notebook in the file `name`, given its text or why there is none.
pub(crate) fn parse(name: &str, text: Result<String, Text>) -> Result<Notebook, Problem> {
    let cannot_read =
        |why| Problem::new(text!("cannot read {name}", "{name} を読めません")).hint(why);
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

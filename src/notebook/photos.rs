//! Pictures that travel inside a cell, as nbformat's attachments do.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::Part;
use crate::view::markdown;

/// For each name, its data by MIME type. That of a picture is in base64.
pub(crate) type Attachments = BTreeMap<String, BTreeMap<String, Value>>;

const SCHEME: &str = "attachment:";
const TYPES: [&str; 5] = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"];

/// The first picture among some data, as a data URL.
pub(super) fn data_url<'a>(data: impl Fn(&str) -> Option<&'a Value>) -> Option<String> {
    TYPES.into_iter().find_map(|kind| {
        let mut base64 = super::ipynb::joined(data(kind)?)?;
        base64.retain(|c| !c.is_ascii_whitespace());
        let is_base64 = base64.bytes().all(|c| c.is_ascii_alphanumeric() || b"+/=".contains(&c));
        is_base64.then(|| format!("data:{kind};base64,{base64}"))
    })
}

/// The type and the base64 of a picture's data URL.
pub(super) fn split_data_url(url: &str) -> Option<(&str, &str)> {
    url.strip_prefix("data:")?.split_once(";base64,").filter(|(kind, _)| TYPES.contains(kind))
}

/// The name of the file or attachment that a picture's address gives.
fn name_in(address: &str) -> String {
    percent_decode_str(address.trim_start_matches(SCHEME)).decode_utf8_lossy().into_owned()
}

impl Part {
    /// The data URL for a picture's address, if the picture is here.
    pub(crate) fn photo(&self, address: &str) -> Option<String> {
        if split_data_url(address).is_some() {
            return Some(address.to_owned());
        }
        let as_written = self.attachments.get(address.trim_start_matches(SCHEME));
        let data = as_written.or_else(|| self.attachments.get(&name_in(address)))?;
        data_url(|kind| data.get(kind))
    }

    /// The files that its prose shows and it does not hold. Each is to be attached under that name.
    pub(crate) fn linked_photos(&self) -> Vec<String> {
        let addresses = markdown::pictures(self.prose().unwrap_or_default()).into_iter();
        let is_file = |address: &String| !address.contains(':') && self.photo(address).is_none();
        addresses
            .map(|(address, _)| address)
            .filter(is_file)
            .map(|address| name_in(&address))
            .collect()
    }

    /// Its text with `attachment:` before the address of each picture that it holds, for Jupyter.
    pub(super) fn text_with_attachment_links(&self) -> String {
        let mut text = self.text().to_owned();
        let mut places = Vec::new();
        for (address, place) in markdown::pictures(self.prose().unwrap_or_default()) {
            if !address.contains(':') && self.photo(&address).is_some() {
                places.extend(place);
            }
        }
        places.sort_unstable();
        places.dedup();
        for place in places.into_iter().rev() {
            text.insert_str(place, SCHEME);
        }
        text
    }
}

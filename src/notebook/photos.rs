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
        let data = &self.attachments[&self.attachment_at(address)?];
        data_url(|kind| data.get(kind))
    }

    fn attachment_at(&self, address: &str) -> Option<String> {
        let names = [address.trim_start_matches(SCHEME).to_owned(), name_in(address)];
        names.into_iter().find(|name| self.attachments.contains_key(name))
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

    /// Its text and attachments as JupyterLab needs them. That finds a picture only after
    /// `attachment:` and by a plain name, and shows an SVG only if its data is in the text.
    pub(super) fn with_photos_for_jupyter(&self) -> (String, Attachments) {
        let (mut text, mut attachments) = (self.text().to_owned(), self.attachments.clone());
        let numbered = (1..).map(|number| format!("photo-{number}"));
        let mut free_names = numbered.filter(|name| !self.attachments.contains_key(name));
        let mut plain_names = BTreeMap::new();
        let pictures = markdown::pictures(self.prose().unwrap_or_default()).into_iter();
        let places: BTreeMap<usize, String> =
            pictures.filter_map(|(address, place)| Some((place?, address))).collect();
        for (place, address) in places.into_iter().rev() {
            let Some(name) = self.attachment_at(&address) else { continue };
            let plain = plain_names.entry(name.clone()).or_insert_with(|| {
                if is_plain(&name) { name.clone() } else { free_names.next().unwrap_or_default() }
            });
            if let Some(data) = attachments.remove(&name) {
                attachments.insert(plain.clone(), data);
            }
            let new = svg_url(&self.attachments[&name]).unwrap_or(format!("{SCHEME}{plain}"));
            text.replace_range(place..place + address.len(), &new);
        }
        (text, attachments)
    }
}

fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

fn svg_url(data: &BTreeMap<String, Value>) -> Option<String> {
    data_url(|kind| data.get(kind)).filter(|url| url.starts_with("data:image/svg"))
}

/// The text with each SVG that was written into it for Jupyter called by its name again.
pub(super) fn with_svgs_by_name(mut text: String, attachments: &Attachments) -> String {
    for (name, data) in attachments {
        if let Some(url) = svg_url(data) {
            text = text.replace(&url, &format!("{SCHEME}{name}"));
        }
    }
    text
}

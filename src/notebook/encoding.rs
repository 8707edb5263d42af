//! Text from bytes, however a school computer saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Bytes that make no sense become U+FFFD, and then the flag is set.
pub(crate) fn decode(bytes: &[u8]) -> (String, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark outranks the guess.
    let (text, _, is_malformed) = detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), is_malformed)
}

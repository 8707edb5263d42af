//! Photos beside a script, scaled down and taken into it.

use std::io::Cursor;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::files;
use crate::notebook::Notebook;
use crate::notebook::file::has_extension;
use crate::view::{Text, text};

/// In pixels. The page keeps to the same.
const LONGEST_SIDE: u32 = 1280;
/// A PNG that is larger than this is a photograph, and far smaller as a JPEG.
const LARGEST_PNG: usize = 300_000;
const JPEG_QUALITY: u8 = 80;

/// Attaches each photo that the notebook links to in `folder` or below. Says why any is left out.
pub(super) fn attach(notebook: &mut Notebook, folder: &Path) -> Vec<Text> {
    let mut warnings = Vec::new();
    for part in &mut notebook.parts {
        for name in part.linked_photos() {
            match read(folder, &name) {
                Ok((kind, bytes)) => {
                    let data = [(kind.to_owned(), STANDARD.encode(bytes).into())];
                    part.attachments.insert(name, data.into());
                }
                Err(cause) => warnings.push(text!(
                    "The picture `{name}` is left out. {cause}",
                    "画像 `{name}` は入れられません。{cause}"; cause
                )),
            }
        }
    }
    warnings
}

fn read(folder: &Path, name: &str) -> Result<(&'static str, Vec<u8>), Text> {
    let path = files::beside(folder, name)?;
    // A figure that was downloaded from the site. As an `img` it runs no script.
    if has_extension(&path, "svg") {
        return Ok(("image/svg+xml", files::read_file(&path)?.into_bytes()));
    }
    scale_down(&path).map_err(|_| {
        text!(
            "It is not a whole JPEG, PNG or SVG file, or it is too large.",
            "JPEG・PNG・SVG のファイルではないか、こわれているか、大きすぎます。"
        )
    })
}

/// Writing it afresh also drops the place and time that a camera records.
fn scale_down(path: &Path) -> ImageResult<(&'static str, Vec<u8>)> {
    let reader = ImageReader::open(path)?.with_guessed_format()?;
    let is_png = reader.format() == Some(ImageFormat::Png);
    let mut decoder = reader.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut photo = DynamicImage::from_decoder(decoder)?;
    if photo.width().max(photo.height()) > LONGEST_SIDE {
        photo = photo.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    photo.apply_orientation(orientation);

    let mut bytes = Vec::new();
    if is_png {
        photo.write_to(Cursor::new(&mut bytes), ImageFormat::Png)?;
        if bytes.len() <= LARGEST_PNG || photo.to_rgba8().pixels().any(|pixel| pixel[3] < u8::MAX) {
            return Ok(("image/png", bytes));
        }
        bytes.clear();
    }
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&photo.to_rgb8())?;
    Ok(("image/jpeg", bytes))
}

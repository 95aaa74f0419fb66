//! What the decoders do not tell: whether a file is whole, and whether it holds more than pixels.

use image::ImageFormat;
use questions::PictureError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contents {
    /// Only the parts that Parlor itself writes.
    OnlyPixels,
    /// Perhaps a place, a name or a thumbnail of what was cropped away.
    More,
}

pub(super) fn inspect(file: &[u8], format: ImageFormat) -> Result<Contents, PictureError> {
    let contents = match format {
        ImageFormat::Jpeg => jpeg(file),
        ImageFormat::Png => png(file),
        ImageFormat::WebP => webp(file),
        _ => Some(Contents::More),
    };
    contents.ok_or(PictureError::Damaged)
}

/// The decoder would paint the missing part of a cut-off file grey.
fn jpeg(file: &[u8]) -> Option<Contents> {
    const BASELINE_FRAME: u8 = 0xc0;
    const HUFFMAN_TABLES: u8 = 0xc4;
    const END: u8 = 0xd9;
    const SCAN: u8 = 0xda;
    const QUANTISATION_TABLES: u8 = 0xdb;
    const JFIF: u8 = 0xe0;

    let mut contents = Contents::OnlyPixels;
    let mut rest = file.get(2..)?;
    loop {
        // Within a scan, 0xff is followed by 0 or by a restart marker.
        let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff);
        let (&[_, marker], after) =
            rest[rest.windows(2).position(is_marker)?..].split_first_chunk()?;
        if marker == END {
            return Some(if after.is_empty() { contents } else { Contents::More });
        }
        let length = u16::from_be_bytes(*after.first_chunk()?);
        match (marker, length) {
            // JFIF without a thumbnail, and a frame of one or three colours.
            (JFIF, 16) | (BASELINE_FRAME, 11 | 17) => {}
            (HUFFMAN_TABLES | QUANTISATION_TABLES | SCAN, _) => {}
            _ => contents = Contents::More,
        }
        rest = after.get(length.into()..)?;
    }
}

fn png(file: &[u8]) -> Option<Contents> {
    const CHECKSUM: usize = 4;

    let mut contents = Contents::OnlyPixels;
    let mut rest = file.get(8..)?;
    loop {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk()?;
        rest = after.get(u32::from_be_bytes(*length) as usize..)?.get(CHECKSUM..)?;
        match kind {
            b"IEND" => return Some(if rest.is_empty() { contents } else { Contents::More }),
            b"IHDR" | b"IDAT" => {}
            _ => contents = Contents::More,
        }
    }
}

/// The decoder believes a lossy frame's own size before it compares that with the file's.
fn webp(file: &[u8]) -> Option<Contents> {
    const ANIMATION_FRAME_HEADER: usize = 16;

    let (length, rest) = file.get(4..)?.split_first_chunk()?;
    let mut rest = rest.get(4..u32::from_le_bytes(*length) as usize)?;
    while let Some((&[a, b, c, d, length @ ..], after)) = rest.split_first_chunk::<8>() {
        let content = after.get(..u32::from_le_bytes(length) as usize)?;
        let skipped = match (&[a, b, c, d], content) {
            (b"ANMF", _) => ANIMATION_FRAME_HEADER,
            (b"VP8 ", &[_, _, _, _, _, _, w0, w1, h0, h1, ..]) => {
                let [width, height] =
                    [[w0, w1], [h0, h1]].map(|side| u16::from_le_bytes(side) & 0x3fff);
                super::check_size(width.into(), height.into()).ok()?;
                content.len()
            }
            _ => content.len(),
        };
        rest = after.get(skipped.next_multiple_of(2)..).unwrap_or_default();
    }
    Some(Contents::More)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_webp_frame_may_not_claim_too_many_pixels() {
        let file = |side: u16| {
            let head = b"RIFF\x16\0\0\0WEBPVP8 \x0a\0\0\0\0\0\0\x9d\x01\x2a";
            [&head[..], &side.to_le_bytes(), &side.to_le_bytes()].concat()
        };
        assert!(super::webp(&file(4000)).is_some() && super::webp(&file(16_000)).is_none());
    }
}

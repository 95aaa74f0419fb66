//! Pictures in questions. Each is made small and upright once, when it comes in, and then only stored.

mod container;
#[cfg(test)]
mod tests;

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{self, PngEncoder};
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage,
};
use questions::{PictureError, PictureId};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Job;
use container::Contents;

/// The size of the largest original.
pub const MOST_BYTES: usize = 20 << 20;
/// The pixels of the largest original: a little over a phone's "50 megapixels".
pub const MOST_PIXELS: u64 = 52_000_000;
/// The longest side of an original.
const MOST_SIDE: u32 = 30_000;
/// The longest side of a prepared picture.
const SIDE: u32 = 1600;
const JPEG_QUALITY: u8 = 85;

/// A picture that is ready to be stored: scaled down, upright and without metadata.
#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    /// What texts call it.
    pub id: PictureId,
    /// The content of its file, PNG or JPEG.
    pub bytes: ByteBuf,
}

impl Picture {
    /// The name that it is stored under.
    pub fn file(&self) -> String {
        let [png, jpeg] = files(self.id);
        if self.is_jpeg() { jpeg } else { png }
    }

    pub(crate) fn is_jpeg(&self) -> bool {
        self.bytes.starts_with(&[0xff, 0xd8])
    }
}

/// The two names that a picture may be stored under.
pub fn files(id: PictureId) -> [String; 2] {
    ["png", "jpg"].map(|extension| format!("quiz/pictures/{id}.{extension}"))
}

/// Makes a PNG, JPEG, WebP or GIF file ready to be stored. Of an animation it takes the first frame.
///
/// A picture that is already prepared stays as it is, so it loses nothing by being shared.
pub fn prepare(id: PictureId, original: &[u8]) -> Result<Picture, PictureError> {
    let Opened { image, format, is_prepared } = open(original)?;
    let is_photograph = format == ImageFormat::Jpeg || is_photograph(&image);
    let wanted = if is_photograph { ImageFormat::Jpeg } else { ImageFormat::Png };
    let bytes = if is_prepared && format == wanted {
        original.to_vec().into()
    } else {
        encode(&image, wanted)?
    };
    Ok(Picture { id, bytes })
}

/// A picture as the screen and the clipboard have it.
#[derive(Serialize, Deserialize)]
pub struct Pixels {
    /// The pixels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Four bytes for each pixel, from the top row down. Alpha is not premultiplied.
    pub rgba: ByteBuf,
}

impl Pixels {
    fn into_image(self) -> Result<DynamicImage, PictureError> {
        let Self { width, height, rgba } = self;
        check_size(width, height)?;
        let image = RgbaImage::from_raw(width, height, rgba.into_vec())
            .filter(|image| image.len() as u64 == 4 * u64::from(width) * u64::from(height))
            .ok_or(PictureError::Damaged)?;
        Ok(plain(image.into()))
    }
}

/// Turns pixels into the content of a PNG file.
#[derive(Serialize, Deserialize)]
pub struct Encode(pub Pixels);

impl Job for Encode {
    const NAME: &str = "encode-picture";
    type Output = Result<ByteBuf, PictureError>;

    fn run(self) -> Self::Output {
        encode(&self.0.into_image()?, ImageFormat::Png)
    }
}

/// Prepares a picture that the user puts into a question.
#[derive(Serialize, Deserialize)]
pub enum Add {
    /// The content of a file.
    File(ByteBuf),
    /// What was pasted.
    Pixels(Pixels),
}

impl Job for Add {
    const NAME: &str = "quiz/add-picture";
    type Output = Result<Picture, PictureError>;

    fn run(self) -> Self::Output {
        match self {
            Self::File(file) if file.len() > MOST_BYTES => Err(PictureError::TooLarge),
            Self::File(file) => prepare(PictureId::of(&file), &file),
            Self::Pixels(pixels) => {
                let image = scaled_down(pixels.into_image()?);
                let format =
                    if is_photograph(&image) { ImageFormat::Jpeg } else { ImageFormat::Png };
                let bytes = encode(&image, format)?;
                Ok(Picture { id: PictureId::of(&bytes), bytes })
            }
        }
    }
}

/// Turns the content of a stored picture's file into pixels.
#[derive(Serialize, Deserialize)]
pub struct Decode(pub ByteBuf);

impl Job for Decode {
    const NAME: &str = "quiz/decode-picture";
    type Output = Result<Pixels, PictureError>;

    fn run(self) -> Self::Output {
        let image = open(&self.0)?.image.into_rgba8();
        Ok(Pixels { width: image.width(), height: image.height(), rgba: image.into_raw().into() })
    }
}

pub(crate) struct Opened {
    /// Upright, no larger than [`SIDE`], and as [`plain`] leaves it.
    pub image: DynamicImage,
    pub format: ImageFormat,
    /// Whether the file holds that image and nothing else.
    pub is_prepared: bool,
}

pub(crate) fn open(file: &[u8]) -> Result<Opened, PictureError> {
    if file.len() > MOST_BYTES {
        return Err(PictureError::TooLarge);
    }
    let format = match image::guess_format(file) {
        Ok(known @ (ImageFormat::Png | ImageFormat::Jpeg)) => known,
        Ok(known @ (ImageFormat::WebP | ImageFormat::Gif)) => known,
        _ => return Err(PictureError::Unsupported),
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(4 * MOST_PIXELS);
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if decoder.total_bytes() > 4 * MOST_PIXELS {
        return Err(PictureError::TooLarge);
    }

    let contents = container::inspect(file, format)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = scaled_down(plain(DynamicImage::from_decoder(decoder).map_err(refusal)?));
    image.apply_orientation(orientation);
    let is_prepared = contents == Contents::OnlyPixels && width.max(height) <= SIDE;
    Ok(Opened { image, format, is_prepared })
}

fn check_size(width: u32, height: u32) -> Result<(), PictureError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(PictureError::Damaged),
        1..=MOST_PIXELS if width.max(height) <= MOST_SIDE => Ok(()),
        _ => Err(PictureError::TooLarge),
    }
}

fn refusal(error: ImageError) -> PictureError {
    match error {
        ImageError::Limits(_) => PictureError::TooLarge,
        ImageError::Unsupported(_) => PictureError::Unsupported,
        _ => PictureError::Damaged,
    }
}

/// The image in 8 bits, as grey, RGB or RGBA.
fn plain(image: DynamicImage) -> DynamicImage {
    if !image.has_alpha() {
        let has_color = image.color().has_color();
        return if has_color { image.into_rgb8().into() } else { image.into_luma8().into() };
    }
    let mut image = image.into_rgba8();
    // Scaling mixes the colour of invisible pixels into the edges, which are then shown on white.
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] == 0) {
        *pixel = Rgba([255, 255, 255, 0]);
    }
    image.into()
}

/// The image at no more than [`SIDE`], with alpha only if some of it is transparent.
fn scaled_down(image: DynamicImage) -> DynamicImage {
    let image = match image.width().max(image.height()) {
        side if side <= SIDE => image,
        side if side < 2 * SIDE => image.resize(SIDE, SIDE, FilterType::CatmullRom),
        // Averaging whole pixels is even enough from here on, and needs no memory of its own.
        _ => image.thumbnail(SIDE, SIDE),
    };
    let is_opaque = |image: &RgbaImage| image.pixels().all(|pixel| pixel[3] == u8::MAX);
    if image.as_rgba8().is_some_and(is_opaque) { image.into_rgb8().into() } else { image }
}

/// In a drawing or a screenshot most pixels repeat their neighbour. JPEG would blur its lines.
fn is_photograph(image: &DynamicImage) -> bool {
    const ICON: usize = 128 * 128;
    let pixels = image.as_bytes().chunks_exact(image.color().bytes_per_pixel().into());
    let count = pixels.len();
    let changes = pixels.clone().zip(pixels.skip(1)).filter(|(left, right)| left != right);
    !image.has_alpha() && count > ICON && changes.count() > count * 2 / 5
}

fn encode(image: &DynamicImage, format: ImageFormat) -> Result<ByteBuf, PictureError> {
    let mut bytes = Vec::new();
    let written = if format == ImageFormat::Jpeg {
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
    } else {
        let (compression, filter) = (png::CompressionType::Default, png::FilterType::Adaptive);
        image.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, compression, filter))
    };
    written.map(|()| bytes.into()).map_err(refusal)
}

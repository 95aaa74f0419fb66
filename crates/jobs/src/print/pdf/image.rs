//! A picture as PDF holds it: a JPEG file as it is, and anything else as deflated pixels on white.

use image::{DynamicImage, ImageFormat};
use pdf_writer::{Filter, Name, Pdf, Ref};
use questions::PictureId;

use super::deflated;
use crate::picture::{self, Opened, Picture};

pub(in crate::print) struct Image {
    pub id: PictureId,
    pub width: u32,
    pub height: u32,
    has_color: bool,
    filter: Filter,
    data: Vec<u8>,
}

impl Image {
    /// `None` if the picture is damaged.
    pub fn of(picture: &Picture) -> Option<Self> {
        let Opened { image, format, is_prepared } = picture::open(&picture.bytes).ok()?;
        let (width, height, has_color) = (image.width(), image.height(), image.color().has_color());
        let (filter, data) = if is_prepared && format == ImageFormat::Jpeg {
            (Filter::DctDecode, picture.bytes.to_vec())
        } else {
            (Filter::FlateDecode, deflated(&on_white(image)))
        };
        Some(Self { id: picture.id, width, height, has_color, filter, data })
    }

    pub(super) fn embed(&self, pdf: &mut Pdf, ids: &mut Ref) -> Ref {
        let id = ids.bump();
        pdf.image_xobject(id, &self.data)
            .width(self.width as i32)
            .height(self.height as i32)
            .color_space_name(Name(if self.has_color { b"DeviceRGB" } else { b"DeviceGray" }))
            .bits_per_component(8)
            .filter(self.filter);
        id
    }
}

fn on_white(image: DynamicImage) -> Vec<u8> {
    let DynamicImage::ImageRgba8(image) = image else { return image.into_bytes() };
    let blended = image.pixels().flat_map(|&image::Rgba([red, green, blue, alpha])| {
        [red, green, blue]
            .map(|value| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8)
    });
    blended.collect()
}

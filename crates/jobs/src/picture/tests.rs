use image::codecs::gif::GifEncoder;
use image::{Frame, ImageEncoder, Rgb, RgbImage};

use super::*;

const RED: [u8; 3] = [220, 0, 0];
const BLUE: [u8; 3] = [0, 0, 220];

/// Red on the left and blue on the right.
fn flag(width: u32, height: u32) -> DynamicImage {
    RgbImage::from_fn(width, height, |x, _| Rgb(if x < width / 2 { RED } else { BLUE })).into()
}

fn grain() -> DynamicImage {
    RgbImage::from_fn(160, 120, |x, y| Rgb([x as u8, y as u8, (x * y) as u8])).into()
}

fn file(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn add(file: &[u8]) -> Result<Picture, PictureError> {
    Add::File(file.to_vec().into()).run()
}

fn shown(picture: &Picture) -> RgbaImage {
    let Pixels { width, height, rgba } = Decode(picture.bytes.clone()).run().unwrap();
    RgbaImage::from_raw(width, height, rgba.into_vec()).unwrap()
}

fn is_near(pixel: &Rgba<u8>, colour: [u8; 3]) -> bool {
    pixel.0.iter().zip(colour).all(|(&got, wanted)| got.abs_diff(wanted) < 12)
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// Says "turn a quarter clockwise", and carries a secret.
const EXIF: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0 52N 13E";

#[test]
fn a_turned_photograph_is_set_upright_and_loses_its_metadata() {
    let (mut jpeg, mut png) = (Vec::new(), Vec::new());
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(EXIF.into()).unwrap();
    flag(64, 32).write_with_encoder(encoder).unwrap();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_exif_metadata(EXIF.into()).unwrap();
    flag(64, 32).write_with_encoder(encoder).unwrap();

    for (original, extension) in [(jpeg, "jpg"), (png, "png")] {
        let picture = add(&original).unwrap();
        assert!(holds(&original, b"52N") && !holds(&picture.bytes, b"52N"));
        let id = PictureId::of(&original);
        assert_eq!(picture.file(), format!("quiz/pictures/{id}.{extension}"));
        let image = shown(&picture);
        assert_eq!(image.dimensions(), (32, 64));
        assert!(is_near(&image[(16, 4)], RED) && is_near(&image[(16, 60)], BLUE));
    }
}

#[test]
fn what_follows_the_end_of_a_file_is_dropped() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png] {
        let original = [&file(&flag(8, 8), format)[..], b"a film"].concat();
        assert!(!holds(&add(&original).unwrap().bytes, b"a film"));
    }
}

#[test]
fn a_large_picture_is_scaled_down_in_proportion() {
    for (original, wanted) in
        [((2000, 20), (1600, 16)), ((20, 8000), (4, 1600)), ((9000, 1), (1600, 1))]
    {
        let picture = add(&file(&flag(original.0, original.1), ImageFormat::Png)).unwrap();
        assert_eq!(image::load_from_memory(&picture.bytes).unwrap().width(), wanted.0);
        assert_eq!(shown(&picture).dimensions(), wanted);
    }
}

#[test]
fn photographs_become_jpeg_and_drawings_png() {
    let mut see_through = grain().into_rgba8();
    see_through[(0, 0)][3] = 100;
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        assert!(add(&file(&grain(), format)).unwrap().is_jpeg());
        assert!(add(&file(&grain().into_rgba8().into(), format)).unwrap().is_jpeg());
        assert!(!add(&file(&flag(160, 120), format)).unwrap().is_jpeg());
        assert_eq!(shown(&add(&file(&see_through.clone().into(), format)).unwrap()), see_through);
    }
}

#[test]
fn a_prepared_picture_stays_as_it_is() {
    for image in [grain(), grain().into_luma8().into(), flag(1700, 20).into_rgba16().into()] {
        let once = add(&file(&image, ImageFormat::Png)).unwrap();
        assert_eq!(prepare(once.id, &once.bytes).unwrap().bytes, once.bytes);
    }
}

#[test]
fn an_animation_gives_its_first_frame() {
    let frames = [flag(8, 8), flag(8, 8).fliph()].map(|image| Frame::new(image.into_rgba8()));
    let mut gif = Vec::new();
    GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    assert_eq!(shown(&add(&gif).unwrap()), flag(8, 8).into_rgba8());
}

#[test]
fn a_cut_off_file_is_damaged() {
    let image = grain().crop_imm(0, 0, 16, 16);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif] {
        let whole = file(&image, format);
        // A GIF's last bytes come after its first frame.
        for length in (12..whole.len() - 4).step_by(7) {
            let refusal = add(&whole[..length]).err();
            assert_eq!(refusal, Some(PictureError::Damaged), "{format:?} at {length}");
        }
    }
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut gif = file(&flag(8, 8), ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[0x40, 0x1f, 0x40, 0x1f]);
    let mut jpeg = file(&flag(8, 8), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x1f, 0x40, 0x1f, 0x40]);
    for file in [gif, jpeg, vec![0; MOST_BYTES + 1]] {
        assert_eq!(add(&file).err(), Some(PictureError::TooLarge));
    }
}

#[test]
fn other_files_are_unsupported() {
    for file in [&b""[..], b"<svg/>", b"BM a bitmap", b"II*\0 a TIFF"] {
        assert_eq!(add(file).err(), Some(PictureError::Unsupported));
    }
}

#[test]
fn pasted_pixels_are_checked_and_named_by_their_shape_too() {
    let paste =
        |width, height| Add::Pixels(Pixels { width, height, rgba: vec![200; 24].into() }).run();
    assert_eq!(shown(&paste(3, 2).unwrap()), RgbaImage::from_pixel(3, 2, Rgba([200; 4])));
    assert_ne!(paste(3, 2).unwrap().id, paste(2, 3).unwrap().id);
    for (width, height) in [(3, 3), (1, 1), (0, 0)] {
        assert_eq!(paste(width, height).err(), Some(PictureError::Damaged));
    }
    assert_eq!(paste(u32::MAX, u32::MAX).err(), Some(PictureError::TooLarge));
}

//! The boards that come with Parlor, and their pictures.

use std::sync::LazyLock;

use parlor_jobs::picture::Picture;
use questions::{MixedBoard, PictureId};

use crate::quiz::data::{BoardId, Listing};

macro_rules! files {
    ($folder:literal, $extension:literal: $($name:literal)*) => {
        [$(($name, &include_bytes!(concat!("../../../assets/", $folder, $name, $extension))[..])),*]
    };
}

pub(super) static BUILT_IN: LazyLock<[(BoardId, Listing); 4]> = LazyLock::new(|| {
    files!("boards/", ".json": "exam-1" "exam-2" "general-knowledge" "science-lab").map(
        |(name, json)| {
            let board: MixedBoard =
                serde_json::from_slice(json).expect("the built-in boards are valid");
            (BoardId::BuiltIn(name.to_owned()), Listing::from(&board))
        },
    )
});

static PICTURES: LazyLock<[(PictureId, &[u8]); 10]> = LazyLock::new(|| {
    files!("boards/pictures/", ".png": "cell" "circuit" "distance-time" "force-triangle" "lever" "moon"
        "particles-compound" "particles-element" "particles-mixed-atoms" "particles-mixed-molecules")
    .map(|(_, png)| (PictureId::of(png), png))
});

pub(crate) fn built_in_picture(id: PictureId) -> Option<Picture> {
    let (_, png) = PICTURES.iter().find(|(own, _)| *own == id)?;
    Some(Picture { id, bytes: png.to_vec().into() })
}

#[cfg(test)]
mod tests {
    use parlor_jobs::Job;
    use parlor_jobs::formula::Typeset;
    use questions::{Item, RichPart, Span, rich_parts};

    use super::*;

    #[test]
    fn every_picture_is_there_and_every_formula_can_be_set() {
        let board = |(_, listing): &(_, Listing)| listing.draft()?.board("", |_| "?".into());
        let boards: Vec<_> = BUILT_IN.iter().filter_map(board).collect();
        let texts = boards.iter().flat_map(MixedBoard::items).flat_map(Item::texts);
        let (mut pictures, mut formulas) = (0, Vec::new());
        for part in texts.flat_map(rich_parts) {
            match part {
                RichPart::Picture { id, .. } => pictures += built_in_picture(id).map_or(0, |_| 1),
                RichPart::Prose(spans) => {
                    formulas.extend(spans.iter().filter_map(|span| match *span {
                        Span::Formula { latex, display, .. } => Some((latex.to_owned(), display)),
                        _ => None,
                    }))
                }
                _ => {}
            }
        }
        assert_eq!((pictures, formulas.len()), (PICTURES.len(), 28));
        assert!(Typeset(formulas).run().iter().all(Option::is_some));
    }
}

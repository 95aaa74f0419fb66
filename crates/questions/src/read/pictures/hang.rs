//! Hands over the pictures that a reading's questions show, and turns their marks into references.

use std::collections::HashMap;
use std::mem::take;

use super::gallery::{Gallery, Source};
use super::{is_sought, lack};
use crate::read::TakePicture;
use crate::read::archive::Archive;
use crate::read::collect::skipped;
use crate::read::error::ReadError;
use crate::read::limits::{Budget, MAX_PICTURE_BYTES, MAX_PICTURES};
use crate::read::report::{Place, Reading, SkipReason};
use crate::{Item, MixedBoard, MixedTopic, PictureError, PictureId, pictures_in, share};

/// Where a playable item would be listed if it were skipped after all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) struct Origin {
    pub at: Place,
    pub skipped_before: usize,
}

/// `zip` is the file, if it is one.
pub(in crate::read) fn hang(
    reading: &mut Reading,
    gallery: Gallery,
    zip: Option<Archive>,
    take_picture: &mut TakePicture,
) -> Result<(), ReadError> {
    reading.has_linked_pictures = gallery.has_links.get();
    let mut hanger = Hanger::new(gallery, zip, take_picture);
    let (items, mut budget) = (reading.take_items(), Budget::default());
    let mut earlier = take(&mut reading.skipped).into_iter().enumerate().peekable();
    for (item, Origin { at, skipped_before }) in items.iter().zip(take(&mut reading.origins)) {
        while let Some((_, skipped)) = earlier.next_if(|(place, _)| *place < skipped_before) {
            reading.skipped.push(skipped);
        }
        match hanger.item(item, &mut budget) {
            Ok(item) => reading.push(item),
            Err(reason) => reading.skipped.push(skipped(at, item.text(), reason)),
        }
        budget.spend(0)?;
    }
    reading.skipped.extend(earlier.map(|(_, skipped)| skipped));
    let board = reading.mixed_board.take().and_then(|board| hanger.board(&board));
    reading.set_board(board);
    Ok(())
}

struct Hanger<'z, 't> {
    zip: Option<Archive<'z>>,
    take: &'t mut TakePicture<'t>,
    names: Vec<String>,
    kept: HashMap<PictureId, Vec<u8>>,
    marks: HashMap<char, (Source, String)>,
    /// The pictures of a share file, which has references and no marks.
    shared: HashMap<PictureId, Source>,
    unpacked: HashMap<Source, Result<PictureId, SkipReason>>,
    taken: HashMap<PictureId, Result<(), PictureError>>,
}

impl<'z, 't> Hanger<'z, 't> {
    fn new(gallery: Gallery, zip: Option<Archive<'z>>, take: &'t mut TakePicture<'t>) -> Self {
        let names = gallery.files.names;
        let shared = names.iter().enumerate().filter_map(|(place, name)| {
            let id = name.strip_prefix(share::PICTURES)?.split('.').next()?.parse().ok()?;
            Some((id, Source::File(place)))
        });
        Self {
            shared: shared.collect(),
            marks: gallery.marks.take().into_iter().map(|(what, mark)| (mark, what)).collect(),
            kept: gallery.kept.take(),
            unpacked: HashMap::new(),
            taken: HashMap::new(),
            names,
            zip,
            take,
        }
    }

    /// The board with gaps for the questions whose pictures were refused.
    fn board(&mut self, board: &MixedBoard) -> Option<MixedBoard> {
        let mut hung = |item: Option<&Item>| self.item(item?, &mut Budget::default()).ok();
        let topics = board.topics().iter().map(|topic| {
            let tiles = topic.questions().iter().map(|tile| hung(tile.as_ref()));
            MixedTopic::new(topic.name(), tiles.collect())
        });
        let tiles =
            MixedBoard::new(board.title(), board.values().to_vec(), topics.collect()).ok()?;
        Some(
            (tiles.with_doubles(board.doubles().iter().copied()))
                .with_final(hung(board.final_question()))
                .with_tie_break(hung(board.tie_break())),
        )
    }

    fn item(&mut self, item: &Item, budget: &mut Budget) -> Result<Item, SkipReason> {
        for id in item.pictures() {
            if let Some(&source) = self.shared.get(&id) {
                self.picture(source, Some(id))?;
            }
        }
        let topic = item.topic().unwrap_or_default();
        if !item.texts().chain([topic]).any(|text| text.contains(is_sought)) {
            return Ok(item.clone());
        }
        // A question can be played without the picture that its explanation links to.
        let explanation = item.explanation().unwrap_or_default().replace(|c| lack(c).is_some(), "");
        let item = item.clone().with_topic(topic.replace(is_sought, ""));
        item.with_explanation(explanation).try_map_texts(|text| self.text(text, budget))
    }

    /// The text with a reference on a line of its own for each mark.
    fn text(&mut self, text: &str, budget: &mut Budget) -> Result<String, SkipReason> {
        let (mut hung, mut shown) = (String::new(), pictures_in(text).count());
        let mut after_picture = false;
        for piece in text.split_inclusive(is_sought) {
            let piece = if after_picture { piece.trim_start() } else { piece };
            let mark = piece.chars().next_back().filter(|&last| is_sought(last));
            mark.and_then(lack).map_or(Ok(()), Err)?;
            let found = mark.and_then(|mark| self.marks.get(&mark)).cloned();
            after_picture = found.is_some();
            let Some((source, description)) = found else {
                hung.push_str(piece);
                continue;
            };
            let reference = self.picture(source, None)?.reference(&description);
            budget.spend(reference.len()).map_err(|_| SkipReason::NeedsMedia)?;
            hung.push_str(piece.trim_end_matches(is_sought));
            hung.truncate(hung.trim_end().len());
            hung.extend(["\n", &reference, "\n"]);
            shown += 1;
        }
        // A reference inside a block of code would be shown as it is written.
        if pictures_in(&hung).count() < shown { Err(SkipReason::NeedsMedia) } else { Ok(hung) }
    }

    /// Hands a picture over, unless that has been done. It is named by its bytes if it has no `id`.
    fn picture(&mut self, source: Source, id: Option<PictureId>) -> Result<PictureId, SkipReason> {
        if let Some(&known) = self.unpacked.get(&source) {
            return known;
        }
        let outcome = self.unpack(source).map_err(SkipReason::Picture).and_then(|bytes| {
            let id = id.unwrap_or_else(|| PictureId::of(&bytes));
            if self.taken.len() == MAX_PICTURES && !self.taken.contains_key(&id) {
                return Err(SkipReason::NeedsMedia);
            }
            let taken = self.taken.entry(id).or_insert_with(|| (self.take)(id, &bytes));
            taken.map(|()| id).map_err(SkipReason::Picture)
        });
        self.unpacked.insert(source, outcome);
        outcome
    }

    fn unpack(&mut self, source: Source) -> Result<Vec<u8>, PictureError> {
        let bytes = match (source, &mut self.zip) {
            (Source::Kept(id), _) => self.kept.remove(&id).ok_or(PictureError::Damaged)?,
            (Source::File(place), Some(zip)) => {
                match zip.start(&self.names[place], MAX_PICTURE_BYTES + 1) {
                    Err(ReadError::TooLargeUnpacked) => return Err(PictureError::TooLarge),
                    unpacked => unpacked.map_err(|_| PictureError::Damaged)?,
                }
            }
            (Source::Unsupported, _) => return Err(PictureError::Unsupported),
            _ => return Err(PictureError::Damaged),
        };
        if bytes.len() > MAX_PICTURE_BYTES { Err(PictureError::TooLarge) } else { Ok(bytes) }
    }
}

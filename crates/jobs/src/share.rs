//! A board or a bank in one file with its pictures, and the pictures that nothing shows any more.

use std::collections::BTreeSet;

use questions::{MixedBank, PictureId};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Job;
use crate::document::{self, Unusable};
use crate::picture::Picture;
use crate::print::Questions;

/// Makes the file that opens on any Parlor.
#[derive(Serialize, Deserialize)]
pub struct Share {
    /// What it is called.
    pub title: String,
    /// What it asks.
    pub questions: Questions,
    /// What those questions show.
    pub pictures: Vec<Picture>,
}

impl Job for Share {
    const NAME: &str = "quiz/share";
    type Output = Result<ByteBuf, Unusable>;

    fn run(self) -> Self::Output {
        let json = match self.questions {
            Questions::Board(board) => {
                serde_json::to_vec_pretty(&board.with_title(self.title)).expect("a board is JSON")
            }
            Questions::Bank(stored) => {
                document::encode(&document::decode::<MixedBank>(&stored)?.with_title(self.title))
            }
        };
        let pictures = self.pictures.iter().map(|picture| (picture.id, &picture.bytes[..]));
        Ok(questions::share_file(&json, pictures).into())
    }
}

/// Finds those of some pictures that no stored file mentions. The files are only searched, so that
/// one which is damaged or newer keeps its pictures too.
#[derive(Serialize, Deserialize)]
pub struct FindUnshown {
    /// The stored pictures.
    pub pictures: BTreeSet<PictureId>,
    /// The content of every file that may show one.
    pub files: Vec<ByteBuf>,
}

impl Job for FindUnshown {
    const NAME: &str = "quiz/find-unshown";
    type Output = BTreeSet<PictureId>;

    fn run(mut self) -> Self::Output {
        for file in &self.files {
            for after in String::from_utf8_lossy(file).split("(picture:") {
                if let Some(id) = after.split_once(')').and_then(|(id, _)| id.parse().ok()) {
                    self.pictures.remove(&id);
                }
            }
        }
        self.pictures
    }
}

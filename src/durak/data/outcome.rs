//! What a game adds to the statistics.

use games::durak::{Durak, Level};

use super::rating::Contest;
use super::statistics::Honours;
use super::{GameNotes, Score};

/// How a game went for the player, which may be known before its end.
pub(super) struct Outcome {
    pub(super) id: String,
    pub(super) score: Score,
    pub(super) helped: bool,
    pub(super) contest: Contest,
    pub(super) in_company: bool,
    pub(super) level: Option<Level>,
}

impl Outcome {
    /// `None` while it is open, and for a game that does not count.
    pub(super) fn of(notes: &GameNotes, game: &Durak) -> Option<Self> {
        let rules = *game.position().rules();
        Some(Self {
            id: notes.id.clone(),
            score: notes.score(game).filter(|_| notes.counts(game))?,
            helped: notes.helped,
            contest: Contest { rules, seat: notes.seat, levels: notes.levels(game) },
            in_company: notes.company.is_some(),
            level: notes.common_level(),
        })
    }
}

/// What only the end of a game can add.
pub(super) struct Ending {
    pub(super) id: String,
    pub(super) honours: Honours,
}

impl Ending {
    /// `None` if it adds nothing.
    pub(super) fn of(notes: &GameNotes, game: &Durak) -> Option<Self> {
        let (position, you) = (game.position(), notes.seat);
        let decided = notes.match_after(game).filter(|series| series.loser().is_some());
        let has_lost = decided.map(|series| series.is_lost_by(you));
        let (wearer, count) = game.epaulettes().unwrap_or_default();
        let count_if = |is_so: bool| if is_so { count as u32 } else { 0 };
        let honours = Honours {
            matches_won: (has_lost == Some(false)).into(),
            matches_lost: (has_lost == Some(true)).into(),
            epaulettes_given: count_if(position.rules().are_on_one_side(position.attacker(), you)),
            epaulettes_worn: count_if(wearer == you),
        };
        let is_news = notes.counts(game) && honours != Honours::default();
        is_news.then(|| Self { id: format!("{}-end", notes.id), honours })
    }
}

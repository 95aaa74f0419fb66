//! Hints and reviews: the expert's findings from the player's own view.

use serde::{Deserialize, Serialize};

use super::expert::{Study, Worth};
use super::reason::{Reason, explain};
use crate::durak::{Move, Seat, View};

/// A move is a mistake only if it costs this much,
const LEAST_MISTAKE: f32 = 0.04;
/// and this many standard errors, so that the luck of the sample is not blamed on the player.
const LEAST_ERRORS: f32 = 3.0;
/// The most moves that an analysis lists, besides the one that was played.
const CANDIDATES: usize = 4;

/// The expert's advice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// The move to play.
    pub best: Move,
    /// The expected score after it, from 0 (the fool) to 1. A tie counts a half.
    pub chance: f32,
    /// Something true of the position that speaks for it.
    pub reason: Reason,
}

/// The coach's opinion of a move that was played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// What the expert would have played.
    pub hint: Hint,
    /// The expected score after the move that was played.
    pub chance: f32,
    /// How much it cost, if that is clearly more than noise.
    pub mistake: Option<f32>,
}

/// All that the coach has to say about a move that was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The same as [`judge`] gives.
    pub judgement: Judgement,
    /// The moves that deserved a look and the one that was played, each with its chance, the best first.
    pub candidates: Vec<(Move, f32)>,
    /// How this bout and the next may go on from the best move, in a deal that fits the view.
    pub line: Vec<(Seat, Move)>,
}

/// What the expert plays in this seat with this seed.
pub fn hint(view: &View, seed: u64) -> Hint {
    advise(view, &mut Study::new(view, seed))
}

/// Judges `played` by what could be seen at the time. `None` if it is not legal there. With the same
/// seed, its hint is that of [`hint`].
pub fn judge(view: &View, played: Move, seed: u64) -> Option<Judgement> {
    view.blind().check(played).ok()?;
    Some(weigh(view, played, &mut Study::new(view, seed)))
}

/// Like [`judge`], with the other moves and what may follow.
///
/// ```
/// use games::Game;
/// use games::durak::{Durak, Rules, Setup, analyse, hint};
///
/// let view = Durak::start(&Setup::numbered(Rules::default(), 1, None)?)?.view().unwrap();
/// let analysis = analyse(&view, view.legal_moves()[0], 7).unwrap();
/// let advice = hint(&view, 7);
/// assert_eq!(analysis.candidates[0], (advice.best, advice.chance));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyse(view: &View, played: Move, seed: u64) -> Option<Analysis> {
    view.blind().check(played).ok()?;
    let mut study = Study::new(view, seed);
    let judgement = weigh(view, played, &mut study);
    let others = study.candidates(CANDIDATES).into_iter().filter(|&mv| mv != played);
    let mut candidates: Vec<_> = others.map(|mv| (mv, study.worth(mv).chance)).collect();
    let place = if played == study.best { 0 } else { candidates.len() };
    candidates.insert(place, (played, judgement.chance));
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));

    let (mut position, moves) = study.line();
    let with_seat = |mv| {
        let seat = position.mover();
        position.play(mv);
        (seat, mv)
    };
    Some(Analysis { judgement, candidates, line: moves.into_iter().map(with_seat).collect() })
}

fn weigh(view: &View, played: Move, study: &mut Study) -> Judgement {
    let (hint, Worth { chance, error }) = (advise(view, study), study.worth(played));
    let cost = hint.chance - chance;
    let mistake = (cost >= LEAST_MISTAKE && cost > LEAST_ERRORS * error).then_some(cost);
    Judgement { hint, chance, mistake }
}

fn advise(view: &View, study: &mut Study) -> Hint {
    let (best, chance) = (study.best, study.worth(study.best).chance);
    let reason = match view.blind().moves().len() {
        1 => Reason::OnlyMove,
        _ if study.is_exact() && chance > 0.5 => Reason::ForcedWin,
        _ if study.is_exact() && chance < 0.5 => Reason::LostAnyway,
        _ if study.is_exact() => Reason::ForcedTie,
        _ => explain(view, best),
    };
    Hint { best, chance, reason }
}

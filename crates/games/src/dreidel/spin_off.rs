//! The spins that decide who starts.

use super::Letter;

/// One round of the spin-off: the contenders in seat order, each with their letter once spun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SpinOff(Vec<(usize, Option<Letter>)>);

/// Where a spin-off stands.
pub(super) enum Progress {
    /// This seat spins next.
    Next(usize),
    /// A new round has begun, among those who spun `letter`. `next` spins first.
    Tie { letter: Letter, next: usize },
    /// This seat starts the game.
    Winner(usize),
}

impl SpinOff {
    pub fn among(seats: impl IntoIterator<Item = usize>) -> Self {
        Self(seats.into_iter().map(|seat| (seat, None)).collect())
    }

    pub fn contenders(&self) -> &[(usize, Option<Letter>)] {
        &self.0
    }

    /// Gives `letter` to the first contender who has none.
    pub fn note(&mut self, letter: Letter) {
        if let Some((_, spun)) = self.0.iter_mut().find(|(_, spun)| spun.is_none()) {
            *spun = Some(letter);
        }
    }

    pub fn add(&mut self, seat: usize) {
        self.0.push((seat, None));
    }

    /// There are always two contenders or more before this, so one remains.
    pub fn remove(&mut self, seat: usize) {
        self.0.retain(|&(contender, _)| contender != seat);
    }

    /// Says what comes next, and begins a new round after a tie.
    pub fn judge(&mut self) -> Progress {
        if let [(seat, _)] = self.0[..] {
            return Progress::Winner(seat);
        }
        let mut best = Letter::Shin;
        for &(seat, spun) in &self.0 {
            let Some(letter) = spun else { return Progress::Next(seat) };
            best = best.max(letter);
        }
        self.0.retain_mut(|(_, spun)| spun.take() == Some(best));
        match self.0[..] {
            [(seat, _)] => Progress::Winner(seat),
            _ => Progress::Tie { letter: best, next: self.0[0].0 },
        }
    }
}

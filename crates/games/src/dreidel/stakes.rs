//! Rising stakes: when the ante and Shin go up, and to what.
//!
//! The purses wander at random in steps of one stake, so a spin at stake `s` brings the end as much
//! nearer as `s²` spins at stake one. The schedule compares the spins that the classic game needs
//! with the spins that fit into the chosen time at the table's own pace, and makes up the difference
//! with a stake that grows with the square of the time played. The constants were fitted by
//! simulation.
//!
//! Saved games are replayed through this file, so its results must never change: another schedule is
//! another [`Ending`](super::Ending). It uses only arithmetic that IEEE 754 defines exactly.

/// The chosen time is cut into this many periods. The stake rises only between two of them.
const PERIODS: u32 = 10;
/// A rise that is this many seconds away, or fewer, is a promise and is no longer planned anew.
const NOTICE: u32 = 60;
/// Until the table has shown its pace, it is taken to have made this many spins of 8 seconds.
const PRIOR_SPINS: f64 = 4.0;
/// The spins that it takes to finish even when every payment is a whole purse.
const ENDGAME_SPINS: f64 = 4.0;
/// Overtime begins with this period, or earlier where that would leave fewer than
/// [`OVERTIME_SPINS`] before [`LAST_CALL`].
const OVERTIME: u32 = 13;
const OVERTIME_SPINS: f64 = 8.0;
/// The periods within which nearly every game is to end.
const LAST_CALL: f64 = 14.4;
/// Each period of overtime multiplies the stake by this.
const OVERTIME_FACTOR: f64 = 4.0;

/// A coming rise of the stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rise {
    /// The seconds played at which it takes effect.
    pub at: u32,
    /// The stake from then on.
    pub stake: u32,
}

/// The stake at some moment, and its next rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stakes {
    /// What the ante is, and what Shin costs without a house rule.
    pub current: u32,
    /// Absent in a classic game, and once the stake is all the tokens there are. It follows the
    /// table's pace until it is a minute away, and is fixed from then on.
    pub next: Option<Rise>,
}

impl Stakes {
    pub(super) const CLASSIC: Self = Self { current: 1, next: None };

    /// The stakes once `at` seconds have been played.
    pub(super) fn advanced(mut self, at: u32, schedule: &Schedule) -> Self {
        while let Some(rise) = self.next.filter(|rise| rise.at <= at) {
            self = Self { current: rise.stake, next: schedule.rise_after(rise.at, rise.stake) };
        }
        self
    }

    /// The stakes with their next rise fitted to `schedule`, unless it has been promised.
    pub(super) fn replanned(self, at: u32, schedule: &Schedule) -> Self {
        let horizon = at.saturating_add(NOTICE);
        match self.next {
            Some(rise) if rise.at <= horizon => self,
            _ => Self { next: schedule.rise_after(horizon, self.current), ..self },
        }
    }
}

/// The stake in every period, for one table at one pace.
pub(super) struct Schedule {
    period_seconds: u32,
    /// The spins that fit into one period.
    period_spins: f64,
    /// The spins over which the stake climbs by `climb`.
    climb_spins: f64,
    climb: f64,
    tokens: u32,
}

impl Schedule {
    /// For `players` who share `tokens`, want to play for `minutes`, and have made `spins` in `seconds`.
    pub fn new(minutes: u32, players: usize, tokens: u32, spins: u32, seconds: u32) -> Self {
        let pace = (f64::from(seconds) + PRIOR_SPINS * 8.0) / (f64::from(spins) + PRIOR_SPINS);
        let spins_in_time = f64::from(minutes * 60) / pace;
        let climb_spins = (spins_in_time - ENDGAME_SPINS).max(spins_in_time / 2.0);
        let excess = (classic_spins(players, tokens) / climb_spins).sqrt();
        Self {
            period_seconds: minutes * 60 / PERIODS,
            period_spins: spins_in_time / f64::from(PERIODS),
            climb_spins,
            climb: (3.3 * (excess - 1.1)).max(0.0),
            tokens,
        }
    }

    pub fn opening(&self) -> Stakes {
        Stakes { current: 1, next: self.rise_after(0, 1) }
    }

    /// The first rise above `stake` that is later than `seconds`.
    fn rise_after(&self, seconds: u32, stake: u32) -> Option<Rise> {
        if stake >= self.tokens {
            return None;
        }
        (seconds / self.period_seconds + 1..)
            .map_while(|period| {
                Some(Rise {
                    at: period.checked_mul(self.period_seconds)?,
                    stake: self.stake_in(period),
                })
            })
            .find(|rise| rise.stake > stake)
    }

    fn stake_in(&self, period: u32) -> u32 {
        let progress = f64::from(period) * self.period_spins / self.climb_spins;
        let mut stake = 1.0 + (self.climb * progress * progress).floor();
        let last_call = LAST_CALL - OVERTIME_SPINS / self.period_spins;
        for _ in (last_call as u32).clamp(PERIODS + 1, OVERTIME)..=period {
            if stake >= f64::from(self.tokens) {
                break;
            }
            stake *= OVERTIME_FACTOR;
        }
        (stake as u32).min(self.tokens)
    }
}

/// Roughly the mean length of the classic game. It is proportional to the sum, over all pairs of
/// players, of the product of their purses.
fn classic_spins(players: usize, tokens: u32) -> f64 {
    let (players, tokens) = (players as f64, f64::from(tokens));
    tokens * tokens * (players - 1.0) / (2.0 * players) * (1.15 + 1.25 / players)
}

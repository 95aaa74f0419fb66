//! When Chanukah is.

use chrono::{Datelike, Days, NaiveDate, NaiveDateTime, TimeDelta};
use icu_calendar::Date;
use icu_calendar::types::Month;

/// Chanukah's, and any other season's.
pub(crate) const NIGHTS: u8 = 8;
/// Parlor does not know where it is, so an evening begins at a fixed hour: about when a northern
/// December's does.
const DUSK: i64 = 16;
/// Outside Chanukah, a game before this hour belongs to the evening before.
const DAWN: i64 = 4;

/// The evening that a moment belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Evening {
    /// A night, from 1, of the Chanukah that begins in `year`. It lasts through the day that follows.
    Chanukah {
        year: i32,
        night: u8,
    },
    Ordinary(NaiveDate),
}

impl Evening {
    /// For a local time.
    pub fn at(moment: NaiveDateTime) -> Self {
        let day_from =
            |hour| moment.checked_sub_signed(TimeDelta::hours(hour)).unwrap_or(moment).date();
        let date = day_from(DUSK);
        let night_of = |year| {
            let night = u8::try_from((date - first_evening(year)?).num_days() + 1).ok()?;
            (1..=NIGHTS).contains(&night).then_some(Self::Chanukah { year, night })
        };
        night_of(date.year())
            .or_else(|| night_of(date.year() - 1))
            .unwrap_or(Self::Ordinary(day_from(DAWN)))
    }
}

/// The days from `today` to the next first candle. It is 0 on that day.
pub(crate) fn days_to_wait(today: NaiveDate) -> i64 {
    let waits = [0, 1].into_iter().filter_map(|years| first_evening(today.year() + years));
    waits.map(|first| (first - today).num_days()).find(|&days| days >= 0).unwrap_or_default()
}

/// The day before the 25th of Kislev.
fn first_evening(year: i32) -> Option<NaiveDate> {
    let first_day = Date::try_new_hebrew_v2(year + 3761, Month::new(3), 25).ok()?;
    let days = first_day.to_rata_die().to_i64_date().try_into().ok()?;
    NaiveDate::from_num_days_from_ce_opt(days)?.checked_sub_days(Days::new(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_candle_is_lit_on_the_known_evenings() {
        for known in
            ["2013-11-27", "2023-12-07", "2024-12-25", "2025-12-14", "2026-12-04", "2027-12-24"]
        {
            let known: NaiveDate = known.parse().unwrap();
            assert_eq!(first_evening(known.year()), Some(known));
        }
    }

    #[test]
    fn a_night_begins_on_the_evening_before_its_day_and_may_fall_in_the_next_year() {
        let night = |year, night| Evening::Chanukah { year, night };
        let ordinary = |date: &str| Evening::Ordinary(date.parse().unwrap());
        for (moment, evening) in [
            ("2026-12-04T15:59:00", ordinary("2026-12-04")),
            ("2026-12-04T16:00:00", night(2026, 1)),
            ("2026-12-05T12:00:00", night(2026, 1)),
            ("2026-12-05T18:00:00", night(2026, 2)),
            ("2026-12-12T15:59:00", night(2026, 8)),
            ("2026-12-12T16:00:00", ordinary("2026-12-12")),
            ("2025-01-01T19:00:00", night(2024, 8)),
            ("2027-07-02T00:30:00", ordinary("2027-07-01")),
        ] {
            assert_eq!(Evening::at(moment.parse().unwrap()), evening, "{moment}");
        }
        let waits = ["2026-12-03", "2026-12-04", "2026-12-30"]
            .map(|day| days_to_wait(day.parse().unwrap()));
        assert_eq!(waits, [1, 0, 359]);
    }
}

//! The pages about finished games: their list and logs, the review, and the statistics.

mod chart;
mod history;
mod review;
mod statistics;
mod telling;

pub(super) use history::History;
pub(super) use review::Review;
pub(super) use statistics::StatisticsPage;

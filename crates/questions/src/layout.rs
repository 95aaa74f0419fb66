//! Decides which questions of a bank go on a board, and where.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Board, Item, Question};

/// The size of a board dealt from a large bank.
const USUAL_COLUMNS: usize = 6;
const USUAL_ROWS: usize = 5;
/// The step between rows where the questions bring no values.
const VALUE_STEP: u32 = 100;
/// Many topics with fewer questions each than this would make a board of gaps.
const FEWEST_IN_TOPIC: usize = 3;

/// What decides a question's place.
pub(crate) trait Tagged {
    fn topic(&self) -> Option<&str>;
    fn value(&self) -> Option<u32>;
    fn difficulty(&self) -> Option<u8>;
}

macro_rules! tagged {
    ($($kind:ty),*) => {$(
        impl Tagged for $kind {
            fn topic(&self) -> Option<&str> {
                self.topic()
            }
            fn value(&self) -> Option<u32> {
                self.value()
            }
            fn difficulty(&self) -> Option<u8> {
                self.difficulty()
            }
        }
    )*};
}
tagged!(Question, Item);

/// A board's tiles as indices into the bank.
pub(crate) struct Grid {
    pub values: Vec<u32>,
    pub columns: Vec<Vec<Option<usize>>>,
}

/// A board with every question on it, if there is one that respects their topics.
pub(crate) fn whole(questions: &[impl Tagged]) -> Option<Grid> {
    if questions.len() > Board::MAX_SIDE * Board::MAX_SIDE {
        return None;
    }
    let place = |groups: &[Vec<usize>]| {
        let by_value = shared_values(questions).and_then(|v| arrange(questions, groups, Some(&v)));
        // Values too uneven for one board are worth several boards, if the bank can fill them.
        let may_drop_values = is_small(questions) || shared_values(questions).is_none();
        by_value.or_else(|| arrange(questions, groups, None).filter(|_| may_drop_values))
    };
    place(&groups(questions))
        .or_else(|| is_small(questions).then(|| place(&one_group(questions))).flatten())
}

/// A board of the usual size, of the least used questions.
pub(crate) fn sample<R: Rng + ?Sized>(
    questions: &[impl Tagged],
    used: &[usize],
    rng: &mut R,
) -> Grid {
    let mut uses = vec![0_usize; questions.len()];
    for &index in used.iter().filter(|&&index| index < questions.len()) {
        uses[index] += 1;
    }
    let values = shared_values(questions);
    let mut groups = groups(questions);
    let width = (USUAL_COLUMNS / groups.len()).max(1);
    let depth = values.as_ref().map_or(USUAL_ROWS, |values| (USUAL_ROWS / values.len()).max(1));

    // How much each question's whole topic has been played, in thousandths of a round.
    let mut wear = vec![0; questions.len()];
    for group in &mut groups {
        let mean = 1000 * group.iter().map(|&index| uses[index]).sum::<usize>() / group.len();
        group.iter().for_each(|&index| wear[index] = mean);
        group.shuffle(rng);
        // Taking each difficulty in turn gives a column easy questions as well as hard ones.
        let mut seen = HashMap::new();
        let mut turn = HashMap::new();
        for &index in group.iter() {
            let count = seen.entry((uses[index], questions[index].difficulty())).or_insert(0);
            turn.insert(index, *count);
            *count += 1;
        }
        group.sort_by_key(|index| (uses[*index], turn[index]));
        let bands = bands(questions, group, values.as_deref());
        *group = bands.into_iter().flat_map(|band| band.into_iter().take(width * depth)).collect();
        group.sort_unstable();
    }

    groups.shuffle(rng);
    let least = uses.iter().min();
    groups.sort_by_cached_key(|group| {
        let fresh = group.iter().filter(|&&index| Some(&uses[index]) == least).count();
        (Reverse(fresh), wear[group[0]])
    });
    groups.truncate(USUAL_COLUMNS);
    groups.sort_unstable();
    arrange(questions, &groups, values.as_deref()).expect("the sample was cut to a board's size")
}

/// What two questions of one topic have in common, however it was typed.
pub(crate) fn topic_key(question: &impl Tagged) -> Option<String> {
    question.topic().map(str::to_lowercase)
}

fn is_small(questions: &[impl Tagged]) -> bool {
    questions.len() <= USUAL_COLUMNS * USUAL_ROWS
}

fn one_group(questions: &[impl Tagged]) -> Vec<Vec<usize>> {
    vec![(0..questions.len()).collect()]
}

/// The questions by topic, in order of first appearance.
fn groups(questions: &[impl Tagged]) -> Vec<Vec<usize>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, question) in questions.iter().enumerate() {
        let place = *places.entry(topic_key(question)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(index);
    }
    let scattered =
        groups.len() > Board::MAX_SIDE && questions.len() < groups.len() * FEWEST_IN_TOPIC;
    if scattered { one_group(questions) } else { groups }
}

/// The values in rising order, if every question has one and a board has room for them all.
fn shared_values(questions: &[impl Tagged]) -> Option<Vec<u32>> {
    let values: BTreeSet<u32> = questions.iter().map(Tagged::value).collect::<Option<_>>()?;
    (values.len() <= Board::MAX_SIDE).then(|| values.into_iter().collect())
}

/// A group split by value, or as a single band where there are no values.
fn bands(questions: &[impl Tagged], group: &[usize], values: Option<&[u32]>) -> Vec<Vec<usize>> {
    let Some(values) = values else { return vec![group.to_vec()] };
    let worth = |value| group.iter().copied().filter(move |&i| questions[i].value() == Some(value));
    values.iter().map(|&value| worth(value).collect()).collect()
}

/// The best-shaped board that gives each group its own columns, if any has room.
fn arrange(
    questions: &[impl Tagged],
    groups: &[Vec<usize>],
    values: Option<&[u32]>,
) -> Option<Grid> {
    let mut grids =
        (1..=Board::MAX_SIDE).filter_map(|width| fill(questions, groups, values, width));
    if groups.len() > 1 {
        let narrowest = grids.next()?;
        if narrowest.columns.len() == groups.len() {
            return Some(narrowest);
        }
        return std::iter::once(narrowest).chain(grids).min_by_key(awkwardness);
    }
    grids.min_by_key(awkwardness)
}

/// Counts the gaps, and the distance from a board that is a little wider than it is tall.
fn awkwardness(grid: &Grid) -> usize {
    let gaps = grid.columns.iter().flatten().filter(|tile| tile.is_none()).count();
    2 * gaps + (2 * grid.columns.len()).abs_diff(2 * grid.values.len() + 1)
}

/// The board on which no group takes more than `width` columns, if it is within the limits.
fn fill(
    questions: &[impl Tagged],
    groups: &[Vec<usize>],
    values: Option<&[u32]>,
    width: usize,
) -> Option<Grid> {
    let groups: Vec<_> = groups.iter().map(|group| bands(questions, group, values)).collect();
    let heights: Vec<usize> = (0..values.map_or(1, <[u32]>::len))
        .map(|band| groups.iter().map(|bands| bands[band].len().div_ceil(width)).max().unwrap_or(0))
        .collect();
    let rows: usize = heights.iter().sum();

    let mut columns = Vec::new();
    for bands in groups {
        let filled = || bands.iter().zip(&heights).filter(|(band, _)| !band.is_empty());
        let span = filled().map(|(band, &height)| band.len().div_ceil(height)).max()?;
        let first = columns.len();
        columns.resize(first + span, vec![None; rows]);
        let mut top = 0;
        for (mut band, &height) in bands.into_iter().zip(&heights) {
            let graded = sort_by_hardness(questions, &mut band);
            for (n, index) in band.into_iter().enumerate() {
                let (column, row) =
                    if graded { (n % span, n / span) } else { (n / height, n % height) };
                columns[first + column][top + row] = Some(index);
            }
            top += height;
        }
    }

    let values = match values {
        Some(values) => {
            values.iter().zip(heights).flat_map(|(&v, n)| std::iter::repeat_n(v, n)).collect()
        }
        None => (1..).take(rows).map(|row| row * VALUE_STEP).collect(),
    };
    (rows <= Board::MAX_SIDE && columns.len() <= Board::MAX_SIDE)
        .then_some(Grid { values, columns })
}

/// Puts the easy questions first, and says whether they differ in that at all.
fn sort_by_hardness(questions: &[impl Tagged], band: &mut [usize]) -> bool {
    // A question that says nothing stays next to the one before it.
    let mut last = (None, None);
    let mut ranked: Vec<_> = band
        .iter()
        .map(|&index| {
            let question = &questions[index];
            last = (question.value().or(last.0), question.difficulty().or(last.1));
            (last, index)
        })
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    for (slot, (_, index)) in band.iter_mut().zip(&ranked) {
        *slot = *index;
    }
    ranked.first().map(|first| first.0) != ranked.last().map(|last| last.0)
}

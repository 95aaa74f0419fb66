//! Makes questions of terms and their definitions, borrowing wrong choices from the other cards.

use std::collections::{HashMap, HashSet};

use super::collect::{Collector, Outcome};
use super::error::ReadError;
use super::limits::{Budget, MAX_QUESTIONS};
use super::options::Pairs;
use super::report::{Format, Place, Reading, SkipReason};
use crate::words::{loosen, number};
use crate::{OpenQuestion, Question, QuestionError};

const WRONG_CHOICES: usize = 3;
/// How many answers of a pool are tried for one card, which keeps a large list linear.
const TRIES: usize = 64;

/// One card: what is asked, and the answer unless the card cannot be played.
pub(super) struct Card<'a> {
    pub front: &'a str,
    pub back: Result<&'a str, SkipReason>,
    pub topic: &'a str,
}

impl Card<'_> {
    fn answer(&self) -> Result<&str, SkipReason> {
        match self.back? {
            _ if self.front.is_empty() => Err(QuestionError::NoText.into()),
            "" => Err(SkipReason::NoKey),
            back => Ok(back),
        }
    }
}

/// The distinct answers of a list of cards.
#[derive(Default)]
pub(super) struct Deck<'a> {
    answers: Vec<&'a str>,
    ids: HashMap<String, usize>,
    /// The answers by topic, if one is named, and by whether they are numbers, if that is.
    pools: HashMap<(Option<&'a str>, Option<bool>), Vec<usize>>,
    /// Each front's right answers: two cards may ask the same thing.
    right: HashMap<String, HashSet<usize>>,
}

impl<'a> Deck<'a> {
    pub fn new(cards: &'a [Card<'a>]) -> Self {
        let mut deck = Self::default();
        let mut pooled = HashSet::new();
        for card in cards {
            let Ok(answer) = card.answer() else { continue };
            let id = *deck.ids.entry(identity(answer)).or_insert(deck.answers.len());
            if id == deck.answers.len() {
                deck.answers.push(answer);
            }
            deck.right.entry(loosen(card.front)).or_default().insert(id);
            for pool in pools(card.topic, answer) {
                if pooled.insert((pool, id)) {
                    deck.pools.entry(pool).or_default().push(id);
                }
            }
        }
        deck
    }

    /// The question for one of the deck's cards. The same file always gives the same choices.
    pub fn question(&self, card: &Card<'a>) -> Outcome {
        let answer = card.answer()?;
        let front = loosen(card.front);
        let seed = scramble(&front);
        let right = &self.right[&front];
        let mut wrong = Vec::new();
        for pool in pools(card.topic, answer) {
            let pool = &self.pools[&pool];
            let from_anywhere = (0..TRIES).map(|n| seed.rotate_right(n as u32 * 7) as usize);
            let in_turn = (0..pool.len().min(TRIES)).map(|n| (seed as usize).wrapping_add(n));
            for id in
                from_anywhere.take(2 * WRONG_CHOICES).chain(in_turn).map(|n| pool[n % pool.len()])
            {
                if wrong.len() == WRONG_CHOICES {
                    break;
                }
                if !right.contains(&id) && !wrong.contains(&id) {
                    wrong.push(id);
                }
            }
        }
        let mut choices: Vec<&str> = wrong.iter().map(|&id| self.answers[id]).collect();
        let place = (seed >> 24) as usize % (choices.len() + 1);
        choices.insert(place, answer);
        Ok(Question::new(card.front, choices, place)?.with_topic(card.topic))
    }
}

/// Where a card's wrong choices come from, the most plausible first.
fn pools<'a>(topic: &'a str, answer: &str) -> [(Option<&'a str>, Option<bool>); 3] {
    let is_number = Some(number(answer).is_some());
    [(Some(topic), is_number), (None, is_number), (None, None)]
}

/// What two answers share if a player would call them the same.
fn identity(answer: &str) -> String {
    number(answer).map_or_else(|| loosen(answer), |number| number.to_string())
}

/// FNV-1a, which unlike the standard hasher stays the same from one Rust to the next.
fn scramble(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Says of a list of terms that its choices were drawn, or takes them off if the user wants none.
pub(super) fn settle(mut reading: Reading, pairs: Pairs) -> Reading {
    if reading.format != Format::TermDefinition || reading.pairs.is_some() {
        return reading;
    }
    if pairs == Pairs::Open {
        let open = |question: Question| {
            let open = OpenQuestion::new(question.text(), question.right_choice()).ok()?;
            Some(open.with_topic(question.topic().unwrap_or_default()))
        };
        reading.open.extend(reading.questions.drain(..).filter_map(open));
    }
    reading.pairs = Some(if reading.questions.is_empty() { Pairs::Open } else { Pairs::Drawn });
    reading
}

impl Reading {
    /// Gives its open questions wrong choices, drawn from each other's answers, and moves them to
    /// the end of [`questions`](Self::questions). One for which none can be drawn stays open.
    ///
    /// ```
    /// let file = b"Q: Who purrs?\nA: A cat\n\nQ: Who barks?\nA: A dog\n";
    /// let reading = questions::read(file)?.with_drawn_choices()?;
    /// assert_eq!(reading.questions[0].choices().len(), 2);
    /// # Ok::<(), questions::ReadError>(())
    /// ```
    pub fn with_drawn_choices(mut self) -> Result<Self, ReadError> {
        let all = std::mem::take(&mut self.open);
        self.open_places.clear();
        let cards = Vec::from_iter(all.iter().map(|open| Card {
            front: open.text(),
            back: Ok(open.answer()),
            topic: open.topic().unwrap_or_default(),
        }));
        let (deck, mut budget) = (Deck::new(&cards), Budget::default());
        for (open, card) in all.iter().zip(&cards) {
            let Ok(question) = deck.question(card) else {
                self.push(open.clone().into());
                continue;
            };
            budget.spend(question.choices().iter().map(String::len).sum())?;
            let question = question.with_value(open.value()).with_difficulty(open.difficulty());
            self.questions.push(question.with_explanation(open.explanation().unwrap_or_default()));
            self.pairs = Some(Pairs::Drawn);
        }
        Ok(self)
    }
}

/// The entries that `end` parts, each with its number, and the mark that most have after the term.
fn entries<'a>(text: &'a str, end: &str) -> Option<(Vec<(usize, &'a str)>, &'static str)> {
    let numbered = text.split(end).scan(1, |next, entry| {
        let number = *next;
        *next += entry.matches('\n').count() + end.len();
        Some((number, entry.trim_matches('\n')))
    });
    let entries = numbered.filter(|(_, entry)| !entry.trim().is_empty());
    let entries: Vec<_> = entries.take(MAX_QUESTIONS + 1).collect();
    let in_most = |mark: &&str| {
        let is_card = |entry: &str| {
            let mut lines = entry.lines();
            lines.next().is_some_and(|line| line.contains(mark))
                && lines.all(|line| !line.contains(mark))
        };
        let marked = entries.iter().filter(|(_, entry)| is_card(entry)).count();
        let is_grouped = || entries.iter().any(|(_, e)| e.contains(mark) && !is_card(e));
        marked >= 2 && marked * 4 >= entries.len() * 3 && !is_grouped()
    };
    let marks = ["\t", " - ", " – ", " — ", " = ", ": "].into_iter();
    let mark = marks.chain((end == ";").then_some(",")).find(in_most)?;
    Some((entries, mark))
}

/// Reads lines of `term - definition`, or Quizlet's export with all cards on one line.
pub(super) fn read_list(text: &str) -> Result<Reading, ReadError> {
    let one_line = !text.trim().contains('\n');
    let found = match one_line {
        true => entries(text, ";"),
        // Definitions of several lines have a blank one between them.
        false => entries(text, "\n\n").or_else(|| entries(text, "\n")),
    };
    let (lines, mark) = found.ok_or(ReadError::Unrecognised)?;

    let cards: Vec<Card> = lines
        .iter()
        .map(|(_, line)| match line.split_once(mark) {
            Some((front, back)) => Card { front: front.trim(), back: Ok(back.trim()), topic: "" },
            None => Card { front: line, back: Err(SkipReason::NoKey), topic: "" },
        })
        .collect();
    let deck = Deck::new(&cards);
    let mut out = Collector::new(Format::TermDefinition);
    for (card, &(number, _)) in cards.iter().zip(&lines) {
        let at = if one_line { Place::Question(number) } else { Place::Line(number) };
        out.add(at, card.front, deck.question(card))?;
    }
    Ok(out.reading)
}

//! Maps a tableau to the models of the card table. A hidden card's face goes into none of them.

mod tableau;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use cards::{Card, CardSet, Suit};
use games::durak::{Move, Outcome, Seat};
use slint::{ComponentHandle, SharedString, VecModel};

pub(super) use self::tableau::{Moment, Tableau};
use super::data::Options;
use super::words::{Words, face, join};
use crate::shell::{count, model, sync};
use crate::ui::{
    AppWindow, DurakCard, DurakFeltAdapter, DurakHeld, DurakMark, DurakPassage, DurakPlace,
    DurakRole, DurakSeat, DurakTarget,
};

/// How the cards of a tableau are shown.
#[derive(Default)]
pub(super) struct Marks {
    /// Every hand lies face up.
    pub(super) open: bool,
    /// Not even the player's own does, because the device is changing hands.
    pub(super) veiled: bool,
    /// The seats of guests who have lost their connection.
    pub(super) away: Vec<Seat>,
    /// What a computer player is saying.
    pub(super) saying: Option<(Seat, SharedString)>,
    /// Play is waiting for the seat to move.
    pub(super) waiting: bool,
    /// `None` while the player has no card to choose.
    pub(super) playable: Option<CardSet>,
    pub(super) picked: CardSet,
    pub(super) advised: CardSet,
    pub(super) cursor: Option<Card>,
    /// What the picked card can do, each with its place on the table.
    pub(super) targets: Vec<(usize, Move)>,
    pub(super) target_cursor: Option<usize>,
}

impl Marks {
    fn of(&self, card: Card) -> DurakMark {
        match self.playable {
            _ if self.picked.contains(card) => DurakMark::Picked,
            Some(playable) if playable.contains(card) => DurakMark::Playable,
            Some(_) => DurakMark::Unplayable,
            None => DurakMark::Plain,
        }
    }
}

pub(super) struct Felt {
    window: AppWindow,
    /// A row for each card, in the order of the deal, so that a card keeps its element as it travels.
    cards: Rc<VecModel<DurakCard>>,
    hand: Rc<VecModel<DurakHeld>>,
    opponents: Rc<VecModel<DurakSeat>>,
    targets: Rc<VecModel<DurakTarget>>,
    aids: Rc<VecModel<DurakPassage>>,
}

impl Felt {
    pub(super) fn connect(window: &AppWindow) -> Rc<Self> {
        let felt = Self {
            window: window.clone_strong(),
            cards: Rc::default(),
            hand: Rc::default(),
            opponents: Rc::default(),
            targets: Rc::default(),
            aids: Rc::default(),
        };
        let adapter = window.global::<DurakFeltAdapter>();
        adapter.set_cards(Rc::clone(&felt.cards).into());
        adapter.set_hand(Rc::clone(&felt.hand).into());
        adapter.set_opponents(Rc::clone(&felt.opponents).into());
        adapter.set_targets(Rc::clone(&felt.targets).into());
        adapter.set_aids(Rc::clone(&felt.aids).into());
        Rc::new(felt)
    }

    /// Takes the cards away, so that those of the next game appear in place.
    pub(super) fn clear(&self) {
        self.cards.clear();
    }

    pub(super) fn draw(
        &self,
        words: &Words,
        options: Options,
        deal: &[Card],
        tableau: &Tableau,
        marks: &Marks,
    ) {
        let layout = Layout { deal, tableau, marks, options, words, you: words.seating.you };
        let cards = layout.cards();
        let lying = |places: &[DurakPlace]| {
            count(cards.iter().filter(|card| places.contains(&card.place)).count())
        };
        let beside = marks.targets.iter().filter(|(spot, _)| *spot >= tableau.pairs.len());

        let adapter = self.window.global::<DurakFeltAdapter>();
        adapter.set_stock(lying(&[DurakPlace::Stock, DurakPlace::Trump]));
        adapter.set_discarded(lying(&[DurakPlace::Discard]));
        adapter.set_trump_suit(count(tableau.position.trump().index()));
        adapter.set_spots(count(tableau.pairs.len() + beside.count()));
        let open = words.seating.opponents().map(|seat| layout.in_sight(seat).len());
        adapter.set_most_open(count(open.max().unwrap_or_default()));
        adapter.set_you(layout.seat(layout.you));
        adapter.set_pairs(model(tableau.pairs.iter().map(|pair| {
            let answer = pair.answer.map(|card| layout.words.spoken(card)).unwrap_or_default();
            layout.words.table.invoke_pair(layout.words.spoken(pair.attack), answer)
        })));
        sync(&self.cards, cards);
        sync(&self.hand, layout.hand());
        sync(&self.opponents, words.seating.opponents().map(|seat| layout.seat(seat)));
        sync(&self.targets, layout.targets());
        sync(&self.aids, layout.aids());
    }
}

struct Layout<'a> {
    deal: &'a [Card],
    tableau: &'a Tableau,
    marks: &'a Marks,
    options: Options,
    words: &'a Words<'a>,
    you: Seat,
}

impl Layout<'_> {
    fn sorted(&self, cards: CardSet) -> Vec<Card> {
        self.options.sorted(cards, self.tableau.position.trump())
    }

    fn is_trump(&self, card: Card) -> bool {
        card.suit() == self.tableau.position.trump()
    }

    /// The part of a hand that the player may see.
    fn in_sight(&self, seat: Seat) -> CardSet {
        let Tableau { hands, known, shown, .. } = self.tableau;
        match seat {
            _ if self.marks.veiled => CardSet::EMPTY,
            _ if seat == self.you || self.marks.open => hands[seat],
            _ if self.options.show_known_cards => hands[seat] & (*known | *shown),
            _ => hands[seat] & *shown,
        }
    }

    fn face_up(&self, card: Card, place: DurakPlace, slot: usize) -> DurakCard {
        let (trump, slot) = (self.is_trump(card), count(slot));
        DurakCard { face: face(card), place, slot, trump, ..DurakCard::default() }
    }

    fn cards(&self) -> Vec<DurakCard> {
        let tableau = self.tableau;
        let face_down =
            |place, slot| DurakCard { face: -1, place, slot: count(slot), ..DurakCard::default() };
        let mut placed: Vec<(Card, DurakCard)> = Vec::new();
        for (seat, &hand) in tableau.hands.iter().enumerate() {
            // Hidden cards stay in the order of the deal: sorting them would tell on them.
            let in_sight = self.in_sight(seat);
            let hidden = self.deal.iter().copied().filter(|&card| (hand - in_sight).contains(card));
            for (slot, card) in hidden.chain(self.sorted(in_sight)).enumerate() {
                let row = match in_sight.contains(card) {
                    true if seat == self.you => DurakCard {
                        mark: self.marks.of(card),
                        advised: self.marks.advised.contains(card),
                        cursor: self.marks.cursor == Some(card),
                        ..self.face_up(card, DurakPlace::Hand, slot)
                    },
                    true => self.face_up(card, DurakPlace::Seat, slot),
                    false if seat == self.you => face_down(DurakPlace::Hand, slot),
                    false => face_down(DurakPlace::Seat, slot),
                };
                let (seat, of) = (count(self.words.seating.place(seat)), count(hand.len()));
                placed.push((card, DurakCard { seat, of, open: count(in_sight.len()), ..row }));
            }
        }
        placed.retain(|(card, _)| !tableau.undealt.contains(*card));
        for (spot, pair) in tableau.pairs.iter().enumerate() {
            let attack = self.face_up(pair.attack, DurakPlace::Attack, spot);
            placed.push((
                pair.attack,
                DurakCard { of: 1 + i32::from(pair.answer.is_some()), ..attack },
            ));
            placed.extend(pair.answer.map(|c| (c, self.face_up(c, DurakPlace::Answer, spot))));
        }
        let row = |(index, &card): (usize, &Card)| match placed.iter().find(|(c, _)| *c == card) {
            Some((_, row)) => row.clone(),
            None if tableau.discard.contains(card) => face_down(DurakPlace::Discard, index),
            None if card == tableau.position.trump_card() => {
                self.face_up(card, DurakPlace::Trump, 0)
            }
            None => face_down(DurakPlace::Stock, self.deal.len() - index),
        };
        self.deal.iter().enumerate().map(row).collect()
    }

    fn hand(&self) -> impl Iterator<Item = DurakHeld> {
        self.sorted(self.in_sight(self.you)).into_iter().map(|card| DurakHeld {
            face: face(card),
            label: self.words.spoken(card),
            mark: self.marks.of(card),
            trump: self.is_trump(card),
        })
    }

    fn seat(&self, seat: Seat) -> DurakSeat {
        let (tableau, position) = (self.tableau, &self.tableau.position);
        let passed = tableau.passed.contains(&seat);
        let role = match position.outcome() {
            _ if !position.is_in(seat) => DurakRole::Out,
            Some(Outcome::Fool(_)) => DurakRole::Fool,
            Some(Outcome::Tie) => DurakRole::Waiting,
            None if seat == position.attacker() => DurakRole::Attacks,
            None if seat == position.defender() && tableau.taking => DurakRole::Takes,
            None if seat == position.defender() => DurakRole::Defends,
            None if passed => DurakRole::Passed,
            None => DurakRole::Waiting,
        };
        DurakSeat {
            name: self.words.label(seat),
            portrait: self.words.portrait(seat),
            cards: count((tableau.hands[seat] - tableau.undealt).len()),
            role,
            passed,
            to_move: self.marks.waiting && position.to_move() == Some(seat),
            away: self.marks.away.contains(&seat),
            partner: seat != self.you && position.rules().are_on_one_side(seat, self.you),
            says: self.marks.saying.clone().filter(|(at, _)| *at == seat).unwrap_or_default().1,
        }
    }

    fn targets(&self) -> impl Iterator<Item = DurakTarget> {
        let words = &self.words;
        self.marks.targets.iter().enumerate().map(|(index, &(spot, mv))| DurakTarget {
            spot: count(spot),
            label: match mv {
                Move::Beat(attack, _) => words.table.invoke_beat(words.signs(attack)),
                Move::Show(_) => words.table.get_show(),
                _ => words.table.get_transfer(),
            },
            beside: spot >= self.tableau.pairs.len(),
            cursor: self.marks.target_cursor == Some(index),
        })
    }

    /// What is face up in the opponents' hands, and the discard if that aid is on, a suit to a line.
    fn aids(&self) -> Vec<DurakPassage> {
        let words = &self.words;
        let passage = |title, cards: CardSet, list: &dyn Fn(CardSet) -> SharedString, between| {
            let suits = Suit::ALL.map(|suit| list(cards & CardSet::of_suit(suit)));
            (!cards.is_empty()).then(|| DurakPassage { title, text: join(suits, between) })
        };
        let listed = self.options.show_known_cards || self.marks.open;
        let hands = words.seating.opponents().filter(|_| listed).filter_map(|seat| {
            passage(words.holds(seat), self.in_sight(seat), &|cards| words.signs(cards), " ")
        });
        let title = words.table.get_discarded();
        let discard = passage(title, self.tableau.discard, &|cards| words.suit_line(cards), "\n");
        hands.chain(discard.filter(|_| self.options.show_discards)).collect()
    }
}

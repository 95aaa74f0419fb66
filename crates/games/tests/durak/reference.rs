//! The rules written a second time, slowly and plainly, with lists and strings. The real engine must
//! agree with it after every move.

use cards::Card;
use games::durak::{Rules, Setup};

pub struct Reference {
    rules: Rules,
    trump: Card,
    pub hands: Vec<Vec<Card>>,
    pub stock: Vec<Card>,
    table: Vec<(Card, Option<Card>)>,
    pub playing: Vec<bool>,
    attacker: usize,
    defender: usize,
    cap: usize,
    to_ask: Vec<usize>,
    taking: bool,
    shown: bool,
    discarded: bool,
    pub idle: usize,
    pub over: bool,
}

impl Reference {
    pub fn new(setup: &Setup) -> Self {
        let (rules, deal) = (setup.rules(), setup.deal());
        let mut game = Self {
            rules,
            trump: *deal.last().unwrap(),
            hands: deal.chunks(6).take(rules.players).map(<[Card]>::to_vec).collect(),
            stock: deal[6 * rules.players..].to_vec(),
            table: Vec::new(),
            playing: vec![true; rules.players],
            attacker: 0,
            defender: 0,
            cap: 0,
            to_ask: Vec::new(),
            taking: false,
            shown: false,
            discarded: false,
            idle: 0,
            over: false,
        };
        game.attack_from(setup.first());
        game
    }

    fn after(&self, seat: usize) -> Vec<usize> {
        let seats = self.rules.players;
        (1..seats).map(|step| (seat + step) % seats).filter(|&other| self.playing[other]).collect()
    }

    pub fn are_opponents(&self, seat: usize, other: usize) -> bool {
        if self.rules.teams { (seat + other) % 2 == 1 } else { seat != other }
    }

    fn next_opponent(&self, seat: usize) -> usize {
        self.after(seat).into_iter().find(|&other| self.are_opponents(seat, other)).unwrap()
    }

    fn attack_from(&mut self, seat: usize) {
        (self.attacker, self.defender) = (seat, self.next_opponent(seat));
        let most = if self.rules.first_cap_five && !self.discarded { 5 } else { 6 };
        self.cap = most.min(self.hands[self.defender].len());
    }

    fn attackers(&self) -> Vec<usize> {
        let others = self.after(self.defender).into_iter().filter(|&seat| seat != self.attacker);
        [self.attacker].into_iter().chain(others).collect()
    }

    fn defends(&self) -> bool {
        !self.taking && self.table.iter().any(|(_, answer)| answer.is_none())
    }

    fn on_table(&self) -> Vec<Card> {
        self.table.iter().flat_map(|&(attack, answer)| answer.into_iter().chain([attack])).collect()
    }

    pub fn seat(&self) -> usize {
        match self.to_ask.first() {
            _ if self.table.is_empty() => self.attacker,
            Some(&seat) if !self.defends() => seat,
            _ => self.defender,
        }
    }

    fn is_trump(&self, card: Card) -> bool {
        card.suit() == self.trump.suit()
    }

    fn beats(&self, attack: Card, answer: Card) -> bool {
        if attack.suit() == answer.suit() {
            answer.rank() > attack.rank()
        } else {
            self.is_trump(answer)
        }
    }

    /// In the order in which the baseline player thinks of them: cheapest first.
    pub fn legal(&self) -> Vec<String> {
        let cheapest_first = |mut cards: Vec<Card>| {
            cards.sort_by_key(|&card| (self.is_trump(card), card.rank(), card.suit()));
            cards
        };
        let hand = cheapest_first(self.hands[self.seat()].clone());
        let fits = |card: &&Card| self.on_table().iter().any(|other| other.rank() == card.rank());
        let mut legal = Vec::new();
        if self.table.is_empty() {
            let mut leads: Vec<Vec<Card>> = hand.iter().map(|&card| vec![card]).collect();
            let mut index = 0;
            while let Some(lead) = leads.get(index).cloned() {
                let last = *lead.last().unwrap();
                let more = hand.iter().filter(|&&card| card.rank() == last.rank() && card > last);
                leads.extend(more.map(|&card| [&lead[..], &[card]].concat()));
                index += 1;
            }
            for lead in leads.iter().filter(|lead| lead.len() <= self.cap) {
                legal.push(lead.iter().fold("lead".into(), |text, card| format!("{text} {card}")));
            }
        } else if self.defends() {
            let next_holds = self.hands[self.next_opponent(self.defender)].len();
            let may_transfer =
                self.rules.transfer && self.table.iter().all(|(_, answer)| answer.is_none());
            for &card in hand.iter().filter(fits).filter(|_| may_transfer) {
                if next_holds > self.table.len() {
                    legal.push(format!("transfer {card}"));
                }
                let may_show = self.rules.transfer_by_showing && !self.shown && self.is_trump(card);
                if may_show && next_holds >= self.table.len() {
                    legal.push(format!("show {card}"));
                }
            }
            let open = self.table.iter().filter(|pair| pair.1.is_none()).map(|pair| pair.0);
            for attack in cheapest_first(open.collect()) {
                let answers = hand.iter().filter(|&&answer| self.beats(attack, answer));
                legal.extend(answers.map(|answer| format!("beat {attack} {answer}")));
            }
            legal.push("take".into());
        } else {
            legal.extend(hand.iter().filter(fits).map(|card| format!("add {card}")));
            legal.push("pass".into());
        }
        legal
    }

    /// The baseline player's move.
    pub fn easy(&self) -> String {
        let open = self.table.iter().filter(|pair| pair.1.is_none()).map(|pair| pair.0);
        let cheapest = open.min_by_key(|&card| (self.is_trump(card), card));
        let liked = |mv: &String| {
            let words: Vec<&str> = mv.split(' ').collect();
            let card = || words[1].parse::<Card>().unwrap();
            match words[0] {
                "show" => false,
                "transfer" => !self.is_trump(card()),
                "beat" => Some(card()) == cheapest,
                "add" => self.stock.is_empty() || !self.is_trump(card()),
                _ => true,
            }
        };
        self.legal().into_iter().find(liked).unwrap()
    }

    pub fn play(&mut self, mv: &str) {
        let (seat, verb) = (self.seat(), mv.split(' ').next().unwrap());
        let cards: Vec<Card> = mv.split(' ').skip(1).map(|card| card.parse().unwrap()).collect();
        self.hands[seat].retain(|card| verb == "show" || !cards.contains(card));
        match verb {
            "lead" | "add" | "transfer" => {
                self.table.extend(cards.iter().map(|&card| (card, None)))
            }
            "beat" => {
                self.table.iter_mut().find(|pair| pair.0 == cards[0]).unwrap().1 = Some(cards[1])
            }
            "show" => self.shown = true,
            "take" => self.taking = true,
            _ => drop(self.to_ask.remove(0)),
        }
        if verb == "transfer" || verb == "show" {
            self.attack_from(seat);
        }
        if !["pass", "beat"].contains(&verb) {
            self.to_ask = self.attackers();
            self.to_ask.truncate(if self.rules.neighbours_only { 2 } else { 7 });
            self.to_ask.retain(|&seat| !self.hands[seat].is_empty());
            self.to_ask.retain(|&seat| !self.rules.teams || seat % 2 == self.attacker % 2);
        }
        if !self.defends() && (self.table.len() == self.cap || self.to_ask.is_empty()) {
            self.end_bout();
        }
    }

    pub fn left(&self) -> Vec<usize> {
        (0..self.playing.len()).filter(|&seat| self.playing[seat]).collect()
    }

    pub fn are_sides_left(&self) -> bool {
        self.left().iter().any(|&seat| self.are_opponents(seat, self.left()[0]))
    }

    fn end_bout(&mut self) {
        let (defender, cards, taken) = (self.defender, self.on_table(), self.taking);
        self.idle += 1;
        if taken {
            self.hands[defender].extend(cards);
        } else {
            (self.discarded, self.idle) = (true, 0);
        }
        (self.table, self.taking, self.shown) = (Vec::new(), false, false);
        for seat in self.attackers().into_iter().chain([defender]) {
            while self.hands[seat].len() < 6 && !self.stock.is_empty() {
                self.hands[seat].push(self.stock.remove(0));
                self.idle = 0;
            }
        }
        let playing: Vec<bool> = self.hands.iter().map(|hand| !hand.is_empty()).collect();
        if playing != self.playing {
            self.idle = 0;
        }
        self.playing = playing;
        self.over = !self.are_sides_left() || self.idle == 60;
        if !self.over {
            let is_heir = |&seat: &usize| !self.rules.teams || seat % 2 == defender % 2;
            self.attack_from(match () {
                () if taken => self.next_opponent(defender),
                () if self.playing[defender] => defender,
                () => self.after(defender).into_iter().find(is_heir).unwrap(),
            });
        }
    }
}

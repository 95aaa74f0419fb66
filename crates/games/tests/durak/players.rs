//! The computer players and the coach: legal, fair, exact where they claim to be, and truthful.

use std::collections::HashMap;

use cards::{Card, CardSet};
use games::durak::{Durak, Level, Move, Player, Reason, Rules, Setup, analyse, hint, judge};
use games::{Game, Record};
use proptest::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::laws::seeded;
use crate::tables::{any_setup, dealt, play, rules};

/// A whole game of mostly sensible moves.
fn some_game(setup: Setup, rng: &mut StdRng) -> Record<Durak> {
    let mut record = Record::<Durak>::new(setup).unwrap();
    while let Some(view) = record.state().view() {
        let random = *view.legal_moves().choose(rng).unwrap();
        record
            .apply(if rng.random_bool(0.1) { random } else { Level::Easy.choose(&view, 0) })
            .unwrap();
    }
    record
}

/// The mover's score under perfect play, by trying every legal move to the end.
fn exhaustive(game: &Durak, seat: usize, memo: &mut HashMap<String, f32>) -> f32 {
    let position = game.position();
    let key = format!("{position:?}");
    if let Some(score) = position.score(seat).or(memo.get(&key).copied()) {
        return score;
    }
    let scores =
        position.legal_moves().into_iter().map(|mv| exhaustive(&after(game, mv), seat, memo));
    let score =
        scores.reduce(if position.to_move() == Some(seat) { f32::max } else { f32::min }).unwrap();
    memo.insert(key, score);
    score
}

fn after(game: &Durak, mv: Move) -> Durak {
    let mut next = game.clone();
    next.apply(&mv).unwrap();
    next
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn rearranging_the_unseen_cards_changes_no_level_s_move(setup in any_setup(), seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        // Which trump was the lowest is itself something seen, so here nobody shows one.
        let mut record = some_game(Setup::new(setup.rules(), setup.deal().into(), 0), &mut rng);
        record.rewind(rng.random_range(0..record.actions().len() * 2 / 3));
        let view = record.state().view().unwrap();

        let mut unseen: Vec<Card> = view.unseen().iter().collect();
        unseen.shuffle(&mut rng);
        let swap = |&card: &Card| if view.unseen().contains(card) { unseen.pop().unwrap() } else { card };
        let other = Setup::new(setup.rules(), setup.deal().iter().map(swap).collect(), 0);
        let other = Record::<Durak>::replay(other, record.actions().to_vec()).unwrap().state().view().unwrap();

        prop_assert_eq!(&view, &other);
        for level in Level::ALL {
            let mv = level.choose(&view, seed);
            prop_assert!(view.legal_moves().contains(&mv), "{level} plays {mv}");
            prop_assert_eq!(level.choose(&other, seed), mv);
        }
    }

    #[test]
    fn every_reason_is_true_of_the_position(setup in any_setup(), seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        let record = some_game(setup, &mut rng);
        let game = record.state_after(rng.random_range(0..record.actions().len()));
        let (position, view) = (game.position(), game.view().unwrap());
        let advice = hint(&view, seed);
        let (cards, legal) = (advice.best.cards(), view.legal_moves());
        let trumps = CardSet::of_suit(position.trump());
        let mut others = legal.iter().filter(|&&mv| mv != advice.best);
        prop_assert!(legal.contains(&advice.best) && (0.0..=1.0).contains(&advice.chance));
        prop_assert!(match advice.reason {
            Reason::OnlyMove => legal.len() == 1,
            Reason::Unbeatable => cards.iter().all(|card| (position.beaters(card) & position.hand(position.defender())).is_empty()),
            Reason::DefenderTakes => position.is_taking(),
            Reason::NoNewRank => position.table().whole_ranks().contains(cards),
            Reason::SavesTrumps => others.all(|mv| !(mv.cards() & trumps).is_empty() && !matches!(mv, Move::Show(_))),
            Reason::GainsTrump => !(position.table() & trumps).is_empty(),
            Reason::GoesOut => cards == view.hand() && position.stock_len() == 0,
            Reason::CostsATrump => cards.iter().all(|card| trumps.contains(position.beaters(card) & position.hand(position.defender()))),
            Reason::HasATwin => !((view.hand() - cards - trumps) & cards.whole_ranks()).is_empty(),
            Reason::LastOfItsRank => (0..7).all(|seat| seat == view.seat() || (position.hand(seat) & cards.whole_ranks()).is_empty()),
            Reason::EndsTheAttack => after(&game, advice.best).position().table().is_empty(),
            Reason::KeepsCards => others.any(|mv| matches!(mv, Move::Add(_))),
            Reason::ShedsCheapest => others.flat_map(|mv| mv.cards()).all(|card| {
                let price = |card: Card| (trumps.contains(card), card);
                cards.iter().all(|shed| price(shed) <= price(card))
            }),
            Reason::ForcedWin | Reason::ForcedTie | Reason::LostAnyway => position.stock_len() <= 1,
            _ => legal.len() > 1,
        }, "{advice:?}");
        prop_assert!(judge(&view, advice.best, seed).unwrap().mistake.is_none());

        // One position has one figure, and one move, whoever asks.
        prop_assert_eq!(Level::Expert.choose(&view, seed), advice.best);
        let played = *legal.choose(&mut rng).unwrap();
        let analysis = analyse(&view, played, seed).unwrap();
        prop_assert_eq!(analysis.judgement.hint, advice);
        prop_assert_eq!(Some(analysis.judgement), judge(&view, played, seed));
        prop_assert_eq!(analysis.candidates[0], (advice.best, advice.chance));
        prop_assert!(analysis.candidates.contains(&(played, analysis.judgement.chance)));
        prop_assert_eq!(analysis.line[0], (view.seat(), advice.best));
    }
}

#[test]
fn the_solver_agrees_with_an_exhaustive_search() {
    let mut rng = StdRng::seed_from_u64(3);
    let mut results = HashMap::new();
    for number in 0..120 {
        let rules = rules([20, 36][number % 2], 2, |rules| {
            (rules.transfer, rules.transfer_by_showing) = (number % 3 == 0, number % 9 == 0);
        });
        let record = some_game(Setup::numbered(rules, number as u64, None).unwrap(), &mut rng);
        // With transfers the cards can go round for sixty bouts, which only a few cards can afford.
        let most = if rules.transfer { 5 } else { 7 };
        let small =
            |game: &Durak| usize::from(rules.deck) - game.position().discard().len() <= most;
        let mut endings = record.history().map(|(_, game)| game).filter(small);
        let Some((view, game)) = endings.find_map(|game| Some((game.view()?, game))) else {
            continue;
        };

        let memo = &mut HashMap::new();
        let truth = exhaustive(&game, view.seat(), memo);
        let advice = hint(&view, 0);
        assert_eq!(advice.chance, truth, "deal {number}");
        for mv in [advice.best, Level::Hard.choose(&view, 0), Level::Expert.choose(&view, 0)] {
            assert_eq!(
                exhaustive(&after(&game, mv), view.seat(), memo),
                truth,
                "deal {number}: {mv}"
            );
        }
        for mv in view.legal_moves() {
            let cost = truth - exhaustive(&after(&game, mv), view.seat(), memo);
            assert_eq!(
                judge(&view, mv, 0).unwrap().mistake,
                (cost > 0.0).then_some(cost),
                "deal {number}: {mv}"
            );
        }
        // Here the expert may set a trap for a player of cheapest cards.
        let plain = Level::Hard.choose(&view, 0);
        if truth == 0.0 && matches!(plain, Move::Lead(_)) {
            let cheapest = Level::Easy.choose(&view, 0).cards();
            assert!(
                plain.cards().whole_ranks().contains(cheapest),
                "a lost game is played naturally"
            );
        }
        *results.entry((2.0 * truth) as u8).or_insert(0) += 1;
    }
    assert!(
        (0..3).all(|result| results.get(&result) > Some(&2)),
        "too few of some result: {results:?}"
    );
}

#[test]
fn the_review_blames_a_thrown_away_trump_ace_but_not_a_choice_between_twins() {
    let game = dealt(Rules::default(), &["6C 6D 9H TH JH AS", "7C 8D 8H QC QD 6S"], "7S");
    let mistake = |mv: &str| judge(&game.view().unwrap(), mv.parse().unwrap(), 1).unwrap().mistake;
    assert!(mistake("lead AS") > Some(0.04));
    assert_eq!((mistake("lead 6C"), mistake("lead 6D")), (None, None));
    assert_eq!(judge(&game.view().unwrap(), Move::Take, 1), None);
}

#[test]
fn the_expert_is_fair_and_legal_against_a_player_of_cheapest_cards() {
    let setup = Setup::numbered(Rules::default(), 5, Some(0)).unwrap();
    let mut record = Record::<Durak>::new(setup.clone()).unwrap();
    while let Some(view) = record.state().view().filter(|view| view.unseen().len() > 8) {
        let level = [Level::Expert, Level::Easy][view.seat()];
        let mut unseen = view.unseen().iter().rev();
        let swap =
            |&card: &Card| if view.unseen().contains(card) { unseen.next().unwrap() } else { card };
        let other = Setup::new(setup.rules(), setup.deal().iter().map(swap).collect(), 0);
        let other = Record::<Durak>::replay(other, record.actions().to_vec()).unwrap();
        let mv = level.choose(&view, 1);
        assert_eq!(level.choose(&other.state().view().unwrap(), 1), mv);
        record.apply(mv).unwrap();
    }
    assert!(record.actions().len() > 20);
}

#[test]
fn normal_takes_on_purpose_to_save_a_trump_ace() {
    let mut game = dealt(Rules::default(), &["6C 7D 9H TH JH QH", "8D 9D TD 6H 7H AS"], "7S");
    play(&mut game, "lead 6C");
    let choice = |level: Level| level.choose(&game.view().unwrap(), 0).to_string();
    assert_eq!([Level::Easy, Level::Normal].map(choice), ["beat 6C AS", "take"]);
}

#[test]
fn the_searchers_keep_the_trump_ace_where_a_low_trump_will_do() {
    // Playouts with `easy` put the ace five points above the eight here; skilled ones twelve below.
    let deal = "AH QD 9D 7D JH 7C QC TC 6C JC 8S 9H 9C TS QS 8H AC AS 6H 7S 9S TD TH KH 8D AD 8C 6S QH \
        6D KC KS JS KD 7H JD";
    let deal = deal.split(' ').map(|card| card.parse().unwrap()).collect();
    let mut game = Durak::start(&Setup::new(Rules::default(), deal, 0)).unwrap();
    play(
        &mut game,
        "lead AH, take, pass, lead 9C, beat 9C JC, pass, lead TC, take, pass, lead 6C, beat 6C \
        TC, pass, lead 7C, beat 7C QC, add 7D, take, pass, lead AC AS, take, pass, lead 6H, beat \
        6H 8H, pass, lead QS, take, pass, lead AH AS, take, pass, lead AC, take, pass, lead 7D, \
        take, pass, lead TD TH, take, pass, lead 7C, beat 7C TD, pass, lead TS",
    );
    let view = game.view().unwrap();
    for seed in 0..8 {
        assert_eq!(Level::Hard.choose(&view, seed).to_string(), "beat TS 8D");
    }
    assert_ne!(Level::Expert.choose(&view, 0).to_string(), "beat TS AD");
}

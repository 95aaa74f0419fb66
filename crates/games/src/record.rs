//! A game as its setup and its actions: the one source of undo, saving and replay.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Game;

/// A game with its history. Its actions are always legal, because the only way in is [`Game::apply`].
///
/// It is serialised as `{"setup": …, "actions": […]}` and checked again when it is read.
///
/// ```
/// use games::Record;
/// use games::durak::{Durak, Rules, Setup};
///
/// let mut record = Record::<Durak>::new(Setup::numbered(Rules::default(), 1, None)?)?;
/// let lead = record.state().position().legal_moves()[0];
/// record.apply(lead)?;
///
/// let mut reloaded: Record<Durak> = serde_json::from_str(&serde_json::to_string(&record)?)?;
/// assert_eq!(reloaded.state(), record.state());
/// assert_eq!(reloaded.undo(), Some(lead));
/// assert_eq!(reloaded.state(), record.opening());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Record<G: Game> {
    setup: G::Setup,
    actions: Vec<G::Action>,
    opening: G,
    state: G,
}

/// Why a setup and a list of actions do not make a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError<S, R> {
    /// The setup cannot be played.
    #[error("{0}")]
    Setup(S),
    /// An action was refused.
    #[error("move {}: {refusal}", index + 1)]
    Action {
        /// Its place in the list, from 0.
        index: usize,
        /// The game's reason.
        refusal: R,
    },
}

impl<G: Game> Record<G> {
    /// Starts a game.
    pub fn new(setup: G::Setup) -> Result<Self, G::SetupError> {
        let opening = G::start(&setup)?;
        Ok(Self { setup, actions: Vec::new(), state: opening.clone(), opening })
    }

    /// Starts a game and plays `actions` in it.
    pub fn replay(
        setup: G::Setup,
        actions: impl IntoIterator<Item = G::Action>,
    ) -> Result<Self, ReplayError<G::SetupError, G::Refusal>> {
        let mut record = Self::new(setup).map_err(ReplayError::Setup)?;
        for (index, action) in actions.into_iter().enumerate() {
            record.apply(action).map_err(|refusal| ReplayError::Action { index, refusal })?;
        }
        Ok(record)
    }

    /// What the game began with.
    pub fn setup(&self) -> &G::Setup {
        &self.setup
    }

    /// Every action so far.
    pub fn actions(&self) -> &[G::Action] {
        &self.actions
    }

    /// The state before the first action.
    pub fn opening(&self) -> &G {
        &self.opening
    }

    /// The state after the last action.
    pub fn state(&self) -> &G {
        &self.state
    }

    /// Plays and remembers `action`. A refusal changes nothing.
    pub fn apply(&mut self, action: G::Action) -> Result<Vec<G::Event>, G::Refusal> {
        let events = self.state.apply(&action)?;
        self.actions.push(action);
        Ok(events)
    }

    /// Takes back the last action and returns it.
    pub fn undo(&mut self) -> Option<G::Action> {
        self.rewind(self.actions.len().saturating_sub(1)).pop()
    }

    /// Keeps the first `count` actions and returns the others, in the order they were played.
    pub fn rewind(&mut self, count: usize) -> Vec<G::Action> {
        self.state = self.state_after(count);
        self.actions.split_off(count.min(self.actions.len()))
    }

    /// The state after the first `count` actions, or after all if there are fewer.
    pub fn state_after(&self, count: usize) -> G {
        let mut state = self.opening.clone();
        for action in self.actions.iter().take(count) {
            play_again(&mut state, action);
        }
        state
    }

    /// The state before the last action, and what that action caused.
    ///
    /// ```
    /// use games::Record;
    /// use games::durak::{Durak, Event, Rules, Setup};
    ///
    /// let mut record = Record::<Durak>::new(Setup::numbered(Rules::default(), 1, Some(0))?)?;
    /// assert!(record.last_step().is_none());
    /// let lead = record.state().position().legal_moves()[0];
    /// record.apply(lead)?;
    /// assert_eq!(record.last_step(), Some((record.opening().clone(), vec![Event::Moved(0, lead)])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_step(&self) -> Option<(G, Vec<G::Event>)> {
        let (last, earlier) = self.actions.split_last()?;
        let before = self.state_after(earlier.len());
        let events = play_again(&mut before.clone(), last);
        Some((before, events))
    }

    /// Goes through the game again: for each action, its events and the state that it led to.
    pub fn history(&self) -> impl Iterator<Item = (Vec<G::Event>, G)> {
        self.actions.iter().scan(self.opening.clone(), |state, action| {
            Some((play_again(state, action), state.clone()))
        })
    }
}

fn play_again<G: Game>(state: &mut G, action: &G::Action) -> Vec<G::Event> {
    state.apply(action).expect("games are deterministic, and this action was accepted before")
}

#[derive(Serialize, Deserialize)]
struct Stored<S, A> {
    setup: S,
    actions: A,
}

impl<G: Game<Setup: Serialize, Action: Serialize>> Serialize for Record<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { setup: &self.setup, actions: &self.actions }.serialize(serializer)
    }
}

impl<'de, G: Game<Setup: Deserialize<'de>, Action: Deserialize<'de>>> Deserialize<'de>
    for Record<G>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<G::Setup, Vec<G::Action>>::deserialize(deserializer)?;
        Self::replay(stored.setup, stored.actions).map_err(de::Error::custom)
    }
}

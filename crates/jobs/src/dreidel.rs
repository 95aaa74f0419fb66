//! Dreidel's simulation.

use games::dreidel::{Setup, Simulation};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};

use crate::Job;

/// About how many seconds a table needs to play to the last token.
#[derive(Serialize, Deserialize)]
pub struct EstimateLength {
    /// The table.
    pub setup: Setup,
    /// Decides the spins.
    pub seed: u64,
}

impl Job for EstimateLength {
    const NAME: &str = "dreidel/estimate-length";
    type Output = Option<u64>;

    fn run(self) -> Self::Output {
        Simulation::usual_seconds(&self.setup, &mut StdRng::seed_from_u64(self.seed)).ok()
    }
}

//! Solves on threads of its own, so that nobody else's move waits for it.
//!
//! No gate may be held while one of these is awaited.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use crate::games::script::Fault;
use crate::games::{FormulaDraws, Game, Move, Opponent};
use crate::model::{GameKind, GameName, Refusal};

const MOST_WAITING: usize = 4096;

pub(crate) struct Solver {
    workers: Arc<Semaphore>,
    places_in_the_queue: Semaphore,
    troubles: Mutex<Vec<Trouble>>,
    stopping: CancellationToken,
}

/// The deals on which one game's script has failed since the server started.
#[derive(Clone, Debug)]
pub(crate) struct Trouble {
    pub game: GameName,
    pub times: u64,
    pub latest: Fault,
}

impl Solver {
    pub(in crate::hall) fn new(stopping: CancellationToken) -> Arc<Self> {
        // One core is left for everyone else.
        let workers =
            std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, 4));
        Arc::new(Self {
            workers: Arc::new(Semaphore::new(workers)),
            places_in_the_queue: Semaphore::new(MOST_WAITING),
            troubles: Mutex::default(),
            stopping,
        })
    }

    pub(crate) async fn deal(
        &self,
        kind: GameKind,
        draws: FormulaDraws,
        opponent: Opponent,
    ) -> Result<Game, Refusal> {
        let mut faults = Vec::new();
        let (game, faults) =
            self.run(move || (Game::open(kind, draws, opponent, &mut faults), faults)).await?;
        for fault in faults {
            self.report(kind.name(), fault);
        }
        game.ok_or(Refusal::ScriptFailed)
    }

    /// Returns the game after the move. It queues only if the deal has to be solved again.
    pub(in crate::hall) async fn play(&self, mut game: Game, made: Move) -> Result<Game, Refusal> {
        let needs_solving = game.needs_solving();
        let play = move || game.play(made).map(|()| game);
        if needs_solving { Box::pin(self.run(play)).await? } else { play() }
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _place = self.places_in_the_queue.try_acquire().map_err(|_| Refusal::SolverBusy)?;
        let worker = self.stopping.run_until_cancelled(self.workers.clone().acquire_owned()).await;
        let worker = worker.and_then(Result::ok).ok_or(Refusal::Closing)?;
        let working = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            work()
        });
        working.await.map_err(|_panicked| Refusal::Failed)
    }

    pub(in crate::hall) fn troubles(&self) -> Vec<Trouble> {
        self.troubles.lock().clone()
    }

    fn report(&self, game: GameName, fault: Fault) {
        tracing::warn!(%game, %fault, "a script failed on a deal, which was thrown away");
        let mut troubles = self.troubles.lock();
        let earlier = troubles.extract_if(.., |trouble| trouble.game == game).next();
        troubles.push(Trouble {
            game,
            times: earlier.map_or(0, |trouble| trouble.times) + 1,
            latest: fault,
        });
    }
}

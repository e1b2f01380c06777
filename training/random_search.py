"""Random search over hyperparameters, which goes on where an earlier run on the same data stopped."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

Space = Mapping[str, tuple[float, float]]
"""Each parameter's range. It is searched on a log scale, in whole numbers if both ends are."""


def random_search(
    score: Callable[[dict[str, Any]], float], space: Space, defaults: Mapping[str, Any],
    trials: int, journal: Path,
) -> list[dict[str, Any]]:  # fmt: skip
    """Each trial's parameters and score, in order. The first has the defaults."""
    import optuna
    from optuna.storages.journal import JournalFileBackend, JournalStorage

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    journal.parent.mkdir(parents=True, exist_ok=True)
    storage = JournalStorage(JournalFileBackend(str(journal)))
    study = optuna.create_study(
        storage=storage, study_name="search", direction="maximize", load_if_exists=True
    )

    def finished() -> list[Any]:
        return study.get_trials(states=[optuna.trial.TrialState.COMPLETE])

    def objective(trial: optuna.Trial) -> float:
        for name, (low, high) in space.items():
            if isinstance(low, int) and isinstance(high, int):
                trial.suggest_int(name, low, high, log=True)
            else:
                trial.suggest_float(name, low, high, log=True)
        return score(trial.params)

    while (done := len(finished())) < trials:
        if not done:
            study.enqueue_trial(
                {name: min(max(defaults[name], low), high) for name, (low, high) in space.items()}
            )
        study.sampler = optuna.samplers.RandomSampler(seed=done)
        study.optimize(objective, n_trials=1)
    return [{"parameters": trial.params, "score": round(trial.value, 4)} for trial in finished()]


def best_parameters(trials: list[dict[str, Any]]) -> dict[str, Any]:
    return max(trials, key=lambda trial: trial["score"])["parameters"] if trials else {}

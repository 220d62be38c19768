"""How a lesson trains: its loss, batch, epochs and rate, chosen where it leaves them out."""

import math
from dataclasses import replace

import numpy as np

from nnlecture import limits
from nnlecture.engine import (
    PROBABILITY_OUTPUTS,
    Array,
    Descent,
    Network,
    Step,
    backpropagate,
    descend,
    mean_loss,
    train,
)
from nnlecture.errors import InputError
from nnlecture.faults import counted
from nnlecture.lesson.dataset import Dataset
from nnlecture.lesson.settings import TrainingSettings

_ROWS_AT_ONCE = 500  # more rows than this train in batches
_SMALLEST_BATCH = 100
_BATCHES = 100  # in an epoch of a long table
_UPDATES = 2000
_FEWEST_EPOCHS = 40  # enough for a loss curve
_MOST_UPDATES = 50_000
_PICTURE_BATCH = 32
_PICTURE_BATCHES = 400
_PICTURE_UPDATES = 5000
_FEWEST_PICTURE_EPOCHS = 10
_PICTURES_IN_TRIAL = 2000
_TRIAL_UPDATES = 60
_ROUNDING = 1e-9
_RATES = [float(f"{digit}e{power}") for power in range(-1, -40, -1) for digit in (5, 2, 1)]


def descent_of(settings: TrainingSettings, seed: int) -> Descent:
    batch = settings.batch if isinstance(settings.batch, int) else None
    return Descent(settings.loss, settings.learning_rate, batch, settings.train_biases, seed)


def check_loss(loss: str, output: str) -> None:
    if loss == "cross-entropy" and output not in PROBABILITY_OUTPUTS:
        raise InputError(
            f"training.loss: cross-entropy needs probabilities, which a {output} output does not "
            'give. Use "squared", or a sigmoid or softmax output.'
        )


def check_length(settings: TrainingSettings, rows: int, neurons: int) -> None:
    batches = _batches(settings.batch if settings.gives("batch") else _default_batch(rows), rows)
    most = min(limits.UPDATES // batches, limits.WORK // (rows * neurons))
    if settings.epochs > most:
        raise InputError(
            f"training.epochs: {settings.epochs:,} is past the limit for {counted(rows, 'row')} "
            f"and this network. Use {most:,} or fewer. Epochs × batches may reach "
            f"{limits.UPDATES:,}, and epochs × rows × neurons {limits.WORK:,}."
        )


def completed_training(
    settings: TrainingSettings, network: Network, data: Dataset
) -> TrainingSettings:
    rows = len(data.raw_x)
    settings = _with_defaults(settings, network, data)
    check_length(settings, rows, neurons=sum(network.sizes[1:]))
    with np.errstate(over="ignore", invalid="ignore"):
        step = backpropagate(network, settings.loss, data.x[data.example], data.y[data.example])
        if not settings.gives("learning_rate"):
            settings = settings.completed(learning_rate=_safe_rate(settings, network, data, step))
        _refuse_overflow(settings, step, data)
    return settings


def trial_run(network: Network, data: Dataset) -> Network:
    """The network after a short run with every default, on a sample of the rows."""
    settings = _with_defaults(TrainingSettings(), network, data)
    x, y = _sample(data, _PICTURES_IN_TRIAL if data.image else _ROWS_AT_ONCE // 2)
    if not math.isfinite(mean_loss(network, settings.loss, x, y)):
        return network
    rate = _safe_rate(settings, network, data, None)
    descent = replace(descent_of(settings, seed=0), rate=rate)
    epochs = math.ceil(_UPDATES / 3 / _batches(settings.batch, len(x)))
    return train(network, x, y, descent, epochs).final


def _with_defaults(settings: TrainingSettings, network: Network, data: Dataset) -> TrainingSettings:
    rows = len(data.raw_x)
    settings = settings.completed(
        loss="cross-entropy" if network.output == "softmax" else "squared",
        batch=_picture_batch(rows) if data.image else _default_batch(rows),
    )
    batches = _batches(settings.batch, rows)
    if data.image:  # an epoch of many pictures is dear, and holds many updates
        epochs = max(_FEWEST_PICTURE_EPOCHS, _round(_PICTURE_UPDATES / batches))
    else:
        epochs = max(_FEWEST_EPOCHS, _round(_UPDATES / batches))
    return settings.completed(epochs=min(epochs, math.ceil(_MOST_UPDATES / batches)))


def _round(value: float) -> int:
    """To one significant digit."""
    return int(float(f"{value:.1g}"))


def _default_batch(rows: int) -> int | str:
    return "all" if rows <= _ROWS_AT_ONCE else max(_SMALLEST_BATCH, _round(rows / _BATCHES))


def _picture_batch(rows: int) -> int | str:
    """Small, since many weights need many updates."""
    return "all" if rows <= _PICTURE_BATCH else max(_PICTURE_BATCH, _round(rows / _PICTURE_BATCHES))


def _batches(batch: int | str, rows: int) -> int:
    """The number of updates in an epoch."""
    return math.ceil(rows / batch) if isinstance(batch, int) else 1


def _sample(data: Dataset, count: int) -> tuple[Array, Array]:
    rows = np.random.default_rng(0).permutation(len(data.x))[:count]
    return data.x[rows], data.y[rows]


def _safe_rate(
    settings: TrainingSettings, network: Network, data: Dataset, step: Step | None
) -> float:
    """The largest round rate at which the worked step, and then a short trial, go downhill."""
    x, y = _sample(data, _ROWS_AT_ONCE)

    def goes_downhill(rate: float) -> bool:
        stepped = network
        if step:
            halfway, stepped = (descend(step, r, settings.train_biases) for r in (rate / 2, rate))
            losses = [mean_loss(n, settings.loss, step.x, step.y) for n in (halfway, stepped)]
            if not step.loss >= losses[0] >= losses[1]:
                return False
        descent = replace(descent_of(settings, seed=0), rate=rate)
        trial = train(stepped, x, y, replace(descent, batch=None), _TRIAL_UPDATES)
        if trial.diverged or np.diff(trial.history).max() > _ROUNDING * trial.history[0]:
            return False
        if descent.batch is None or descent.batch >= len(x):
            return True
        # Batches jolt the loss about, so it need only stay below its start.
        trial = train(stepped, x, y, descent, math.ceil(_TRIAL_UPDATES * descent.batch / len(x)))
        return not trial.diverged and bool(trial.history.max() <= trial.history[0])

    return next(filter(goes_downhill, _RATES), _RATES[-1])


def _refuse_overflow(settings: TrainingSettings, step: Step, data: Dataset) -> None:
    updated = descend(step, settings.learning_rate, settings.train_biases)
    if not math.isfinite(mean_loss(updated, settings.loss, data.x, data.y)):
        raise InputError(
            "training.learning_rate: the very first step overflows, which leaves no numbers to "
            'show. Use a smaller rate, or data.scale = "standard".'
        )

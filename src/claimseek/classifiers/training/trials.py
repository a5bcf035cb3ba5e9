"""What a search for a classifier's settings tried, and found."""

from claimseek.records import Record


class Trial(Record):
    """Some settings, and their macro-F1 on dev after each epoch."""

    settings: dict[str, int | float]
    dev_f1s: tuple[float, ...]
    is_pruned: bool

    @property
    def score(self) -> float:
        """The macro-F1 of the best epoch, which is the one that training keeps."""
        return max(self.dev_f1s)


class Trials(Record):
    """The best trial's settings, and all trials in order. Both are empty without a search."""

    best: dict[str, int | float] = {}
    trials: tuple[Trial, ...] = ()

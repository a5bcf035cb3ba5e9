"""What `score` and `tune` found, for people at a terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from claimseek.console import harmless
from claimseek.evaluation.scorecard import Estimate, Graded, Scorecard, Trial

_ERRORS_SHOWN = 5
_LONGEST_TEXT = 300
_MEASURES = {"supported_or_not": "supported or not", "by_label": "by label"}
_GROUPS = {
    "source": "share no source",
    "best source": "differ in their best source, as too many rows share the others",
    "wording": "differ only in their wording, as too many rows share a source",
}


def print_scorecard(card: Scorecard) -> None:
    """The errors come first, so that the figures stay on the screen."""
    console = Console(highlight=False)
    if shown := card.errors[:_ERRORS_SHOWN]:
        console.print(f"The most confident errors, {len(shown)} of {len(card.errors)}:\n")
    for error in shown:
        heading, *details = _described(error)
        console.print(heading)
        for line in Text("\n").join(details).wrap(console, console.width - 2):
            line.rstrip()
            console.print(Text("  ") + line)
        console.print()
    console.print(_confusion(card))
    if card.calibration:
        console.print(_calibration({"": card}))
    console.print(f"{card.rows} rows, in {card.groups} groups that {_GROUPS[card.grouped_by]}.")
    for name, estimate in card.balanced_accuracy:
        if estimate:
            console.print(f"Balanced accuracy, {_MEASURES[name]}: {_shown(estimate)}", style="bold")
    if not any(estimate for _, estimate in card.balanced_accuracy):
        right = card.rows - len(card.errors)
        console.print(f"{right} are right. Balanced accuracy needs rows with another label.")


def print_trial(trial: Trial, folder: str) -> None:
    """Before and after, and what was written."""
    console, before, after = Console(highlight=False), trial.before, trial.after
    console.print(
        f"{after.rows} rows, in {after.groups} groups that {_GROUPS[after.grouped_by]}. "
        "Each was held out from the weights that judged it."
    )
    if before.calibration or after.calibration:
        console.print(_calibration({", before": before, ", after": after}))
    table = _table("balanced accuracy", "before", "after", "gain (95% interval)")
    for name, gain in trial.gain:
        if gain:
            both = (getattr(card.balanced_accuracy, name).value for card in (before, after))
            table.add_row(_MEASURES[name], *(f"{each:.1%}" for each in both), _gain(gain))
    console.print(table)
    if not trial.has_gained:
        outcome = f"Tuning gained nothing, so {folder} holds the weights as they were."
    elif any(gain and gain.low > 0 for _, gain in trial.gain):
        outcome = f"Tuning gained. Use it with --verifier {folder}"
    else:
        outcome = f"Tuning gained, though that may be chance. Use it with --verifier {folder}"
    console.print(Text(harmless(outcome), "bold"), soft_wrap=True)


def _described(error: Graded) -> Iterator[Text]:
    sure = "" if error.confidence is None else f" ({int(100 * error.confidence)}%)"
    heading = f"{error.id}: {_named(error.verdict)}{sure}, but labelled {_named(error.label)}"
    yield Text(harmless(heading), "bold")
    quote = error.quote and f"“{error.quote}”"
    for text, style in ((error.text, ""), (error.reason, "dim"), (quote, "italic")):
        if text:
            words = " ".join(text.split())
            yield Text(harmless(words[:_LONGEST_TEXT] + "…" * (len(words) > _LONGEST_TEXT)), style)


def _confusion(card: Scorecard) -> Table:
    verdicts = next(iter(card.confusion.values()))
    table = _table("label ↓  verdict →", *map(_named, verdicts))
    for label, counts in card.confusion.items():
        table.add_row(_named(label), *map(str, counts.values()))
    return table


def _calibration(cards: dict[str, Scorecard]) -> Table:
    table = _table("verdict", "rows", "confidence", "right", "calibration error")
    for verdict in dict.fromkeys(each for card in cards.values() for each in card.calibration):
        for when, card in cards.items():
            if own := card.calibration.get(verdict):
                shares = f"{own.confidence:.0%}", f"{own.right:.0%}", f"{own.error:.2f}"
                table.add_row(_named(verdict) + when, str(own.rows), *shares)
    return table


def _table(first: str, *figures: str) -> Table:
    return Table(first, *(Column(name, justify="right") for name in figures))


def _shown(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} (95% interval: {estimate.low:.1%} to {estimate.high:.1%})"


def _gain(gain: Estimate) -> str:
    return f"{100 * gain.value:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"


def _named(label: str) -> str:
    return label.replace("_", " ")

"""Prompt files: text with fields such as `$claim`, whose values are never read as a template."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import Template

from claimseek.classifiers.examples import Example
from claimseek.classifiers.settings import ClassifierSettings
from claimseek.errors import ClaimseekError
from claimseek.models.prompt_files import read_prompt_file
from claimseek.records import TRAIN, Claim, LabelSet
from claimseek.text.language import language_name

_OPTIONAL_FIELDS = ("text", "labels", "language", "doubt", "examples")


def read_prompt(path: Path, *, doubt: str = "", examples: str = "") -> str:
    """A prompt file's checked text, with the fields filled that are the same for every claim."""
    prompt = read_prompt_file(path, ["claim"], _OPTIONAL_FIELDS)
    if len(_halves(prompt)) > 2:
        raise ClaimseekError(f"the prompt {path} may have $text only once")
    fixed = {"doubt": doubt, "examples": examples}
    for name in fixed.keys() - Template(prompt).get_identifiers():
        if fixed[name]:
            raise ClaimseekError(f"the prompt {path} has no ${name}, which the parameters fill")
    escaped = {name: value.replace("$", "$$") for name, value in fixed.items()}
    return Template.pattern.sub(lambda f: escaped.get(f["named"] or f["braced"], f[0]), prompt)


def task_prompt(settings: ClassifierSettings, examples: Sequence[Example], labels: LabelSet) -> str:
    """A classifier's prompt, with its line on doubt and its worked examples if it has any."""
    unsure, shots = settings.when_in_doubt, settings.shots or {}
    if unknown := {*shots, *filter(None, [unsure])} - set(labels.names):
        key = "shots" if min(unknown) in shots else "when_in_doubt"
        raise ClaimseekError(
            f"{settings.section}.{key} names {min(unknown)!r}, "
            f"which is none of {', '.join(labels.names)}"
        )
    prompt = read_prompt(
        settings.prompt,
        doubt=f"If you cannot decide, the label is {unsure}.\n" if unsure else "",
        examples="".join(map(_worked, _draw(examples, shots, settings.seed))),
    )
    if len(_halves(prompt)) < 2 and any(example.texts for example in examples):
        raise ClaimseekError(
            f"the prompt {settings.prompt} has no $text, so what was gathered would go unread"
        )
    return prompt


def around_text(prompt: str, claim: Claim, labels: LabelSet) -> tuple[str, str]:
    """The filled prompt in two parts: before `$text`, and after it."""
    values = {
        "claim": claim.text,
        "labels": "\n".join(f"{name}: {meaning}" for name, meaning in labels.definitions.items()),
        "language": language_name(claim.language or "und"),
    }
    before, *after = (Template(half).substitute(values) for half in _halves(prompt))
    return before, "".join(after)


def _draw(examples: Iterable[Example], shots: Mapping[str, int], seed: int) -> list[Example]:
    training = [example for example in examples if example.claim.split == TRAIN]
    shuffler, drawn = random.Random(seed), []
    for label, count in sorted(shots.items()):
        own = [example for example in training if example.claim.label == label]
        if len(own) < count:
            raise ClaimseekError(
                f"shots asks for {count} examples of {label}, and the split `train` has {len(own)}"
            )
        drawn += shuffler.sample(own, count)
    return shuffler.sample(drawn, len(drawn))


def _worked(example: Example) -> str:
    gathered = f"What is known: {example.text}\n" if example.texts else ""
    return f"Example: {example.claim.text}\n{gathered}Its label: {example.claim.label}\n\n"


def _halves(prompt: str) -> list[str]:
    halves, start = [], 0
    for field in Template.pattern.finditer(prompt):
        if "text" in (field["named"], field["braced"]):
            halves.append(prompt[start : field.start()])
            start = field.end()
    return [*halves, prompt[start:]]

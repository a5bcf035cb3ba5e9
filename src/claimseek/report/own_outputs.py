"""Knowing claimseek's own outputs again: they are no sources, and only they are overwritten."""

import os
import re
from pathlib import Path

from claimseek.errors import ClaimseekError
from claimseek.report.overview import LOOKS

PLOT_TITLE = "A plot by claimseek"
"""Stands in the metadata of PNG, SVG and PDF files."""

# Each mark counts only in its own place: a paper or a deck that holds one of our plots holds its
# metadata too.
_OWN_FILE = re.compile(
    rb"""(?i:\W*<!doctype\ html>).{0,1000}?<meta\ name="generator"\ content="claimseek">
    | <\?xml[^<]*<testsuites\ name="claimseek"
    | \x89PNG.{0,500}?tEXtTitle\0%(title)b
    | <\?xml[^<]*<!DOCTYPE[^<]*<svg[^<]*<title>%(title)b<
    | %%PDF-1\.\d\n%%\xac\xdc\ \xab\xba\n.*/Title\ \(%(title)b\)  # As matplotlib starts one.
    """
    % {b"title": re.escape(PLOT_TITLE.encode())},
    re.DOTALL | re.VERBOSE,
)
_HEAD = 4000
_LARGEST_OUTPUT = 1_000_000_000
_HEADINGS = "|".join(re.escape(f"{look.sign} {look.name}") for look in LOOKS.values())
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_OUTPUT = re.compile(
    "|".join(
        [
            r"A program gave these verdicts, and some will|Made by claimseek, a program",
            r'\{\s*"version": ?\d+,\s*(?:"id": ?"[^"]*",\s*"claim"|"start": ?\d+,\s*"end"): ?',
            # A field that only our results have, however a program has sorted or saved them since.
            r"""\bchecked_as["']?\ ?[:,;\t]""",
            rf"^(?:{_HEADINGS})(?: \(\d+%\))?  \S.*\s+(?:.*\n){{0,9}}?  \S",
            r"^\S.*: (?:did not pass|passed)(?: \(risk \d+%\))?$\s+(?:.*\n){0,9}?  › ",
            r"^(?:Answers that passed: [\d,]+ of |The most confident errors, \d+ of \d+:)",
            r"[┓+]\s+[┃|] (?:source +. quote|id +. checkable +. sentence|start +. end +. ended by)",
        ]
    ),
    re.MULTILINE,
)


def is_own_output(text: str) -> bool:
    """Whether a command printed it, in any form, or it is the text of a report."""
    return bool(_OUTPUT.search(_COLOUR.sub("", text[:_HEAD])))


def is_own_file(content: bytes) -> bool:
    """Whether it is a report or a plot."""
    return bool(_OWN_FILE.match(content))


def require_writable(option: str, path: Path) -> None:
    """Refuse, before any work, a place where an output cannot go or would destroy a file."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    is_special = path.exists() and not path.is_file()
    if is_special or not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ClaimseekError(f"{option} {path}: no file can be written there")
    size = path.stat().st_size if path.exists() else 0
    if size and (size > _LARGEST_OUTPUT or not is_own_file(path.read_bytes())):
        raise ClaimseekError(
            f"{option} {path} would overwrite a file that claimseek did not write: "
            "name another, or move that one away"
        )

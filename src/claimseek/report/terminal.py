"""Results, evidence and chunks, for people at a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from claimseek.console import harmless
from claimseek.records import Chunk, Claim, Findings, Problem
from claimseek.report.overview import LOOKS, leading_quotes, problems, tally, whereabouts
from claimseek.results import Result
from claimseek.storage.cache_folder import KEPT, RECOMPUTABLE, cache_folder, limit_bytes


def print_results(results: Iterable[Result]) -> None:
    """Each claim as it comes, and then the unused sources and the count of each verdict."""
    console, seen = Console(), []
    for result in results:
        seen.append(result)
        if result.verdict:
            name, sign, colour = LOOKS[result.verdict]
            sure = "" if result.confidence is None else f" ({int(100 * result.confidence)}%)"
            heading = Text(f"{sign} {name}{sure}", f"bold {colour}")
            console.print(Text.assemble(heading, "  ", _inert(result.claim, "bold")))
            for line in Text("\n").join(_details(result)).wrap(console, console.width - 2):
                line.rstrip()
                console.print(Text("  ") + line)
            console.print()
    for problem in problems(seen):
        console.print(_inert(f"Not used: {problem.source}: {problem.reason}", "italic"))
    counts = [f"{count} {LOOKS[verdict].name.lower()}" for verdict, count in tally(seen).items()]
    if unchecked := sum(result.verdict is None for result in seen):
        counts.append(f"{unchecked} not checkable")
    console.print(Text(", ".join(counts) + "."))


def _details(result: Result) -> Iterable[Text]:
    if result.checked_as not in (None, result.claim):
        yield _inert(f"Checked as: {result.checked_as}")
    yield _inert(result.reason or "")
    for quote in leading_quotes(result):
        role = "closest" if quote.stance == "neutral" else quote.stance
        about = quote.source, whereabouts(quote), quote.date, _when(quote.fetched)
        place = ", ".join(map(str, filter(None, about)))
        said = _inert(f"“{' '.join(quote.quote.split())}”", "italic")
        yield Text.assemble(f"{role}: ", said, _inert(f" ({place})", "dim"))


def print_detections(answers: Iterable[tuple[Claim, Mapping[str, Any]]]) -> None:
    """A row for each sentence, from the fields of its JSON line."""
    table = Table("id", "checkable")
    table.add_column("sentence", overflow="fold")
    for claim, answer in answers:
        if "reason" in answer:
            said = f"failed: {answer['reason']}"
        else:
            said = f"{'yes' if answer['checkable'] else 'no ':3} {answer['probability']:.2f}"
        sentence = _inert(claim.text)
        for each in answer.get("articles", ()):
            sentence += Text("\n") + _inert(f"{each['entity']} → {each['title']}", "dim")
        table.add_row(_inert(claim.id), _inert(said), sentence)
    Console().print(table)


def print_chunks(text: str, chunks: Iterable[Chunk]) -> None:
    """A row for each chunk."""
    table = Table("start", "end", "ended by", show_lines=True)
    table.add_column("text", overflow="fold")
    for chunk in chunks:
        table.add_row(*map(str, chunk.span), chunk.ended_by, _inert(chunk.span.of(text)))
    Console().print(table)


def print_evidence(claim: Claim, findings: Findings, unread: Sequence[Problem]) -> None:
    """A claim, above a row for each quote and for each source that could not be read."""
    title = _inert(f"{claim.id}: {claim.text}", "bold")
    table = Table(title=title, title_justify="left", show_lines=True, expand=True)
    table.add_column("source", overflow="fold", ratio=1)
    table.add_column("quote", overflow="fold", ratio=3)
    for piece in findings.evidence:
        place = piece.source, whereabouts(piece), f"{piece.start}-{piece.end}", _when(piece.fetched)
        table.add_row(_inert("\n".join(filter(None, place))), _inert(piece.quote))
    for problem in unread:
        table.add_row(_inert(problem.source), _inert(f"not read: {problem.reason}", "italic"))
    if not table.row_count:
        table.add_row("", Text("no evidence", "italic"))
    Console().print(table)


def print_cache(sizes: Mapping[str, int]) -> None:
    """Where the cache is, and the bytes of each kind that it holds."""
    table = Table("kind", "MB", "holds", "evicted")
    for kind in filter(sizes.get, sizes):
        evicted = "oldest first" if kind in RECOMPUTABLE else "never"
        table.add_row(kind, f"{sizes[kind] / 1e6:.1f}", (RECOMPUTABLE | KEPT)[kind], evicted)
    console = Console()
    console.print(_inert(str(cache_folder()), "bold"), soft_wrap=True)
    console.print(table if table.row_count else "Nothing is stored.")
    console.print(f"Eviction starts at {limit_bytes() / 1e6:,.0f} MB (CLAIMSEEK_CACHE_MB).")


def print_claim_groups(groups: Mapping[str, Sequence[tuple[str, str, str]]], read: str) -> None:
    """Each group's claims as id, text and what was `read`, and then the size of every group."""
    sizes = Table("claims", "count")
    for title, rows in groups.items():
        sizes.add_row(_inert(title), str(len(rows)))
        table = Table(title=_inert(title, "bold"), title_justify="left", show_lines=True)
        for column in ("id", "claim", read):
            table.add_column(column, overflow="fold")
        for row in rows:
            table.add_row(*map(_inert, row))
        if rows:
            Console().print(table)
    Console().print(sizes)


def _when(fetched: datetime | None) -> str | None:
    return f"fetched {fetched:%Y-%m-%d %H:%M} UTC" if fetched else None


def _inert(text: str, style: str = "") -> Text:
    """Other people's text is neither markup nor a command to the terminal."""
    return Text(harmless(text), style)

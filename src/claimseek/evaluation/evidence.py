"""Scoring evidence, beside as many words from the top of the claim's pages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple, get_args

from claimseek.classifiers.settings import COMPLETENESS
from claimseek.evaluation.agreement import judges_agreement
from claimseek.evaluation.gold import Coverage, best_coverage
from claimseek.evaluation.metrics import EvidenceMetric
from claimseek.evaluation.outcomes import EvidenceOutcome, claim_hash, short_hash
from claimseek.evidence.candidates import Leak
from claimseek.records import Chunk, Claim, Evidence, Findings, Page, Prediction, Span
from claimseek.text.words import count_words, first_words


class Assessment(NamedTuple):
    """A claim's evidence, and the pages that it could have come from."""

    claim: Claim
    findings: Findings
    pages: Mapping[str, Page]
    dropped: Mapping[str, Leak]
    judgement: Prediction | None

    @property
    def evidence(self) -> Sequence[Evidence]:
        """The quotes."""
        return self.findings.evidence

    @property
    def has_gold(self) -> bool:
        """Whether the evidence can be scored."""
        return any(self.claim.gold)

    @property
    def words(self) -> int:
        """The size of the evidence."""
        return sum(count_words(piece.quote) for piece in self.evidence)

    @property
    def own_pages(self) -> list[Page]:
        """The claim's pages that could be had, and that the guard let through."""
        own = self.claim.page_ids.values()
        return [self.pages[page] for page in own if page in self.pages and page not in self.dropped]

    def coverage(self, pieces: int | None = None) -> Coverage:
        """The gold spans found in the evidence, or in its first `pieces`."""
        spans = defaultdict(list)
        for piece in self.evidence[:pieces]:
            spans[piece.page_id].append(Span(piece.start, piece.end))
        return best_coverage(self.claim, spans, self.pages)

    def lead_coverage(self) -> Coverage:
        """The gold spans found in as many words from the top of the pages, shared equally."""
        pages = self.own_pages
        leads = {
            page.id: [Span(0, len(first_words(page.text, self.words // len(pages))))]
            for page in pages
        }
        return best_coverage(self.claim, leads, self.pages)

    def ceiling(self) -> Coverage:
        """The gold spans found in the whole pages: all that crawl, extraction and guard kept."""
        whole = {page.id: [Span(0, len(page.text))] for page in self.own_pages}
        return best_coverage(self.claim, whole, self.pages)

    def outcome(self) -> EvidenceOutcome:
        """The claim's row."""
        coverage = self.coverage() if self.has_gold else None
        places = sorted((piece.page_id, piece.start, piece.end) for piece in self.evidence)
        return EvidenceOutcome(
            id=self.claim.id,
            split=str(self.claim.split),
            language=str(self.claim.language),
            claim_hash=claim_hash(self.claim),
            gold_spans=coverage.size if coverage else None,
            found_spans=coverage.found if coverage else None,
            words=self.words,
            similarity=self.findings.similarity,
            judged=self.judgement.label if self.judgement else None,
            evidence_hash=short_hash(repr(places)),
        )


@dataclass
class _Tally:
    """The running counts for a split's metrics, so that no evidence is held in memory."""

    coverages: dict[str, list[Coverage]] = field(default_factory=lambda: defaultdict(list))
    words: list[int] = field(default_factory=list)
    cosines: list[float] = field(default_factory=list)
    judged: Counter[str] = field(default_factory=Counter)
    judged_with_gold: list[tuple[Coverage, Prediction]] = field(default_factory=list)
    guarded: Counter[str] = field(default_factory=Counter)
    is_read: dict[str, bool] = field(default_factory=dict)
    without_evidence: int = 0

    def add(self, each: Assessment) -> None:
        if each.has_gold:
            self.coverages["all"].append(coverage := each.coverage())
            self.coverages["first_piece"].append(each.coverage(pieces=1))
            self.coverages["lead"].append(each.lead_coverage())
            self.coverages["ceiling"].append(each.ceiling())
            if each.judgement:
                self.judged_with_gold.append((coverage, each.judgement))
        if each.findings.similarity is not None:
            self.cosines.append(each.findings.similarity)
        if each.judgement:
            self.judged[each.judgement.label or "failed"] += 1
        self.words.append(each.words)
        self.guarded.update(each.dropped.values())
        self.is_read |= {page: page in each.pages for page in each.claim.page_ids.values()}
        self.without_evidence += not each.evidence


def score_evidence(
    assessments: Iterable[Assessment], chunks: Iterable[Chunk], precision: str
) -> dict[str, dict[str, Any]]:
    """The metrics of each split. `precision` is the embedder's."""
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for assessment in assessments:
        tallies[str(assessment.claim.split)].add(assessment)
    cuts: dict[str, Counter[str]] = defaultdict(Counter)
    for chunk in chunks:
        for split, tally in tallies.items():
            cuts[split][chunk.ended_by] += chunk.page_id in tally.is_read
    return {
        split: _gold_scores(tally)
        | _sizes(tally, cuts[split])
        | _proxies(tally)
        | {"model_precision": precision}
        for split, tally in tallies.items()
    }


def _gold_scores(tally: _Tally) -> dict[str, Any]:
    others = {name: _compute(tally.coverages[name]) for name in ("first_piece", "lead", "ceiling")}
    if tally.judged_with_gold:
        others["agreement"] = judges_agreement(tally.judged_with_gold)
    return {"n": len(tally.coverages["all"]), **_compute(tally.coverages["all"]), **others}


def _proxies(tally: _Tally) -> dict[str, Any]:
    """The paper's measures, which need no gold spans."""
    similarity = round(fmean(tally.cosines), 4) if tally.cosines else None
    proxies: dict[str, Any] = {"similarity": similarity}
    if judged := tally.judged.total():
        names = [*COMPLETENESS.names, "failed"]
        shares = {name: round(tally.judged[name] / judged, 4) for name in names}
        proxies["judged"] = {"n": judged, **shares}
    return proxies


def _compute(coverages: Sequence[Coverage]) -> dict[str, float | None]:
    if not coverages:
        return {"complete": None, "recall": None}
    found, sizes = zip(*coverages, strict=True)
    return dict(EvidenceMetric(keep_in_memory=True).compute(predictions=found, references=sizes))


def _sizes(tally: _Tally, cuts: Counter[str]) -> dict[str, Any]:
    read = sum(tally.is_read.values())
    return {
        "claims": len(tally.words),
        "without_evidence": tally.without_evidence,
        "mean_words": round(fmean(tally.words), 1),
        "pages": {"read": read, "failed": len(tally.is_read) - read},
        "guarded": {leak: tally.guarded[leak] for leak in get_args(Leak)},
        "chunks": cuts.total(),
        "cuts": {"threshold": cuts["threshold"], "budget": cuts["budget"]},
    }

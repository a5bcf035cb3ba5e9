"""Scoring evidence, beside as many words from the top of the claim's pages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple, get_args

from claimseek.classifiers.settings import COMPLETENESS
from claimseek.evaluation.gold import Coverage, best_coverage
from claimseek.evaluation.metrics import EvidenceMetric
from claimseek.evaluation.outcomes import EvidenceOutcome, claim_hash, short_hash
from claimseek.evidence.chunks import Chunk, Leak
from claimseek.records import Claim, Evidence, Findings, Page, Prediction, Span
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
        """The claim's pages that could be had."""
        return [self.pages[page] for page in self.claim.page_ids.values() if page in self.pages]

    def coverage(self, pieces: int | None = None) -> Coverage:
        """That of the evidence, or of its first `pieces`."""
        spans = defaultdict(list)
        for piece in self.evidence[:pieces]:
            spans[piece.page_id].append(Span(piece.start, piece.end))
        return best_coverage(self.claim, spans, self.pages)

    def lead_coverage(self) -> Coverage:
        """That of as many words from the top of the pages, shared equally among them."""
        pages = self.own_pages
        leads = {
            page.id: [Span(0, len(first_words(page.text, self.words // len(pages))))]
            for page in pages
        }
        return best_coverage(self.claim, leads, self.pages)

    def ceiling(self) -> Coverage:
        """That of the whole pages, which is short of complete only if crawl or extraction is."""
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


def score_evidence(
    assessments: Iterable[Assessment], chunks: Iterable[Chunk], precision: str
) -> dict[str, dict[str, Any]]:
    """The metrics of each split. `precision` is the embedder's."""
    cuts: dict[str, Counter[str]] = defaultdict(Counter)
    for chunk in chunks:
        cuts[chunk.page_id][chunk.ended_by] += 1
    by_split = defaultdict(list)
    for assessment in assessments:
        by_split[str(assessment.claim.split)].append(assessment)
    return {
        split: _gold_scores(own)
        | _sizes(own, cuts)
        | _proxies(own)
        | {"model_precision": precision}
        for split, own in by_split.items()
    }


def _gold_scores(assessments: Sequence[Assessment]) -> dict[str, Any]:
    with_gold = [assessment for assessment in assessments if assessment.has_gold]
    return {
        "n": len(with_gold),
        **_compute([assessment.coverage() for assessment in with_gold]),
        "first_piece": _compute([assessment.coverage(pieces=1) for assessment in with_gold]),
        "lead": _compute([assessment.lead_coverage() for assessment in with_gold]),
        "ceiling": _compute([assessment.ceiling() for assessment in with_gold]),
    }


def _proxies(assessments: Sequence[Assessment]) -> dict[str, Any]:
    """The paper's measures, which need no gold spans."""
    cosines = [a.findings.similarity for a in assessments if a.findings.similarity is not None]
    proxies: dict[str, Any] = {"similarity": round(fmean(cosines), 4) if cosines else None}
    if labels := [each.judgement.label or "failed" for each in assessments if each.judgement]:
        names = [*COMPLETENESS.names, "failed"]
        shares = {name: round(labels.count(name) / len(labels), 4) for name in names}
        proxies["judged"] = {"n": len(labels), **shares}
    return proxies


def _compute(coverages: Sequence[Coverage]) -> dict[str, float | None]:
    if not coverages:
        return {"complete": None, "recall": None}
    found, sizes = zip(*coverages, strict=True)
    return dict(EvidenceMetric(keep_in_memory=True).compute(predictions=found, references=sizes))


def _sizes(assessments: Sequence[Assessment], cuts: Mapping[str, Counter[str]]) -> dict[str, Any]:
    wanted = {page for each in assessments for page in each.claim.page_ids.values()}
    read = {page.id for each in assessments for page in each.own_pages}
    guarded = Counter(leak for each in assessments for leak in each.dropped.values())
    total: Counter[str] = sum((cuts[page] for page in read), Counter())
    return {
        "claims": len(assessments),
        "without_evidence": sum(not each.evidence for each in assessments),
        "mean_words": round(fmean(each.words for each in assessments), 1),
        "pages": {"read": len(read), "failed": len(wanted - read)},
        "guarded": {leak: guarded[leak] for leak in get_args(Leak)},
        "chunks": total.total(),
        "cuts": {"threshold": total["threshold"], "budget": total["budget"]},
    }

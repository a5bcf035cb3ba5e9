"""What the parts hand to each other. Offsets count Unicode code points."""

import datetime
from bisect import bisect_left, bisect_right
from hashlib import sha256
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

TRAIN, DEV, TEST = "train", "dev", "test"

Relation = Literal["entailment", "neutral", "contradiction"]
Cut = Literal["threshold", "budget", "end"]


class Record(BaseModel):
    """A frozen value that survives a round trip through JSON."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"
    )


class Span(NamedTuple):
    """A stretch of a text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        """The part of `text` that this span covers."""
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        """Whether each starts before the other ends."""
        return self.start < other.end and other.start < self.end


class GoldSpan(Record):
    """Part of the right evidence, given by offsets or by a quote, which outlives the extractor."""

    source: str
    start: NonNegativeInt | None = None
    end: NonNegativeInt | None = None
    quote: str | None = None

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        has_offsets = self.start is not None and self.end is not None and self.start < self.end
        if not has_offsets and not (self.quote and self.quote.strip()):
            raise ValueError("a gold span needs a quote, or a start below its end")
        return self


class Claim(Record):
    """A statement, where to look for its evidence and, in a dataset, the right answers."""

    id: str
    text: str
    language: str | None = None
    date: datetime.date | None = None
    context: str = ""
    question: str | None = Field(None, exclude_if=lambda question: question is None)
    """What it answers. Without one it is not written, as trainings are stored by their claims."""
    sources: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    label: str | None = None
    split: str | None = None
    gold: tuple[tuple[GoldSpan, ...], ...] = ()

    @property
    def named_passages(self) -> dict[str, str]:
        """The passages by the source names that evidence and gold spans use."""
        return {f"passage:{number}": text for number, text in enumerate(self.passages)}

    @property
    def page_ids(self) -> dict[str, str]:
        """Each source's page id. Claims share a URL's page, but `passage:0` is a claim's own."""
        shared = {source: source for source in self.sources}
        return shared | {source: f"{self.id}/{source}" for source in self.named_passages}


class Passage(Record):
    """A text that an answer was written from. Without an id, it is known by its place."""

    id: str | None = None
    text: str


class AnswerRow(Record):
    """A generated answer, what it was written from and, in a labelled file, the right decision."""

    id: str
    answer: str
    question: str | None = None
    passages: tuple[Passage, ...] = ()
    label: str | None = None
    """As the file spells it."""


class BadRow(Record):
    """A row of a file that cannot be used. The reason says where it is."""

    id: str
    reason: str


class LabelSet(Record):
    """The classes of a task."""

    definitions: dict[str, str]
    positive: str | None = None
    """The class whose F1 is reported. Without one, F1 is the mean over classes."""
    relations: dict[Relation, str] = {}
    """The class that each answer of an NLI model stands for."""

    @property
    def names(self) -> list[str]:
        """The classes, in the order of a classifier's outputs."""
        return list(self.definitions)


class RawPage(Record):
    """A source's bytes, as they came."""

    source: str
    url: str | None = None
    """Where the redirects ended."""
    content_type: str = ""
    body: bytes
    fetched: datetime.datetime | None = None
    """When the server last gave or confirmed it."""
    etag: str | None = None
    last_modified: str | None = None


BlockKind = Literal["heading", "paragraph", "item", "note", "quoted", "row"]


class Block(NamedTuple):
    """A heading, paragraph, list item, footnote, piece of earlier mail, or line of a table."""

    kind: BlockKind
    span: Span
    headings: tuple[str, ...] = ()
    """Those that it stands under, outermost first. A heading's end with its own."""
    level: int = 1
    """How deep a heading or an item lies."""
    page: int | None = None
    """The 1-based page or slide on which it starts."""
    page_breaks: tuple[int, ...] = ()
    """The offsets at which its further pages begin."""
    location: str | None = None
    written: Span | None = None
    """Where it stands in the passage, if that has a table and so is not read as it was written."""


class Place(NamedTuple):
    """Where a person finds the text from the offset `start` on."""

    start: int
    page: int | None = None
    location: str | None = None


class Page(Record):
    """A source's main text, to which all offsets refer."""

    id: str
    source: str
    text: str
    language: str
    title: str | None = None
    date: datetime.date | None = None
    url: str | None = None
    fetched: datetime.datetime | None = None
    original: "Original | None" = None
    """What the page was before it was translated."""
    blocks: tuple[Block, ...] = ()
    unread: tuple[str, ...] = ()
    """The parts of the source that `text` lacks, each with the reason."""
    typed: str | None = None
    """A draft in plain text or Markdown, with its own line breaks and the offsets of `text`."""

    def places(self, span: Span) -> list[Place]:
        """Where a span starts, and each other page or location that it reaches."""
        first = bisect_right(self.blocks, span.start, key=lambda block: block.span.end)
        last = bisect_left(self.blocks, span.end, key=lambda block: block.span.start)
        found = [Place(span.start)]
        for block in self.blocks[first:last]:
            for turned, start in enumerate((block.span.start, *block.page_breaks)):
                place = Place(start, block.page and block.page + turned, block.location)
                if start <= span.start:
                    found = [place._replace(start=span.start)]
                elif start < span.end and place[1:] != found[-1][1:]:
                    found.append(place)
        return found

    @property
    def problems(self) -> list["Problem"]:
        """The unread parts."""
        return [Unread(source=self.source, reason=reason) for reason in self.unread]

    @property
    def urls(self) -> list[str]:
        """The source as it was named, and where its redirects ended."""
        return [self.source, *filter(None, [self.url])]

    @property
    def text_sha256(self) -> str:
        """Tells whether offsets still refer to the same text."""
        return sha256(self.text.encode()).hexdigest()


class Original(Record):
    """A page, and each sentence's span in its translation with its span in the page."""

    page: Page
    sentences: tuple[tuple[Span, Span], ...]

    def behind(self, span: Span) -> Span:
        """The page's whole sentences from which a span of the translation was made."""
        own = [old for new, old in self.sentences if new.overlaps(span)]
        return Span(own[0].start, own[-1].end)


class Chunk(Record):
    """A stretch of a page, and the reason why it ends where it does."""

    page_id: str
    span: Span
    ended_by: Cut


class Hit(Record):
    """A chunk, and how well it matches a claim."""

    chunk: Chunk
    score: float


class Article(Record):
    """The lead of an encyclopedia article."""

    title: str
    extract: str
    url: str | None = None


class Failure(Record):
    """Why a model gave no answer for one input."""

    reason: str


class Problem(Record):
    """Why a source gave no page."""

    source: str
    reason: str


class Skipped(Problem):
    """A source that the parameters left out, which is no failure."""


class Unread(Problem):
    """A part that is missing from a source's page."""


class Evidence(Record):
    """A quote from a page: `page.text[start:end]`."""

    page_id: str
    source: str
    text_sha256: str
    date: datetime.date | None
    fetched: datetime.datetime | None = None
    start: int
    end: int
    quote: str
    translation: str | None = None
    score: float
    page: int | None = None
    location: str | None = None
    later_places: tuple[Place, ...] = ()
    """The other pages and locations that it reaches, for those who cut it."""


class Findings(Record):
    """A claim's evidence, best first."""

    claim_id: str
    evidence: tuple[Evidence, ...]
    similarity: float | None = None
    """The mean cosine between the claim and the pieces of evidence."""
    failure: str | None = None
    """Why the claim can get no verdict, if none of its pages could be searched."""

    @property
    def texts(self) -> list[str]:
        """What a classifier reads."""
        return [piece.translation or piece.quote for piece in self.evidence]


class Prediction(Record):
    """A classifier's answer, or the reason why it has none."""

    claim_id: str
    classifier: str
    precision: str | None
    """That of the model's arithmetic, where it is known."""
    label: str | None = None
    probabilities: dict[str, float] = {}
    threshold: float | None = None
    """What the positive class's probability had to reach, if the likeliest class did not win."""
    trimmed_tokens: int = 0
    """How much of the input did not fit into the model."""
    failure: str | None = None


class Judgements(Record):
    """What a judge made of the evidence. There are none if it is switched off."""

    predictions: tuple[Prediction, ...] = ()

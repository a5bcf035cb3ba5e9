"""What is gathered about a claim before it is classified, step by step."""

from claimseek.records import Record


class Entity(Record):
    """A name in a claim: `claim.text[start:end]`."""

    text: str
    type: str
    start: int
    end: int


class Mentions(Record):
    """A claim's entities, in order."""

    claim_id: str
    entities: tuple[Entity, ...]


class Article(Record):
    """The lead of an encyclopedia article."""

    title: str
    extract: str
    url: str | None = None


class Link(Record):
    """An entity's best article, if it has any, and whether that passed the filter."""

    entity: Entity
    article: Article | None = None
    score: float | None = None
    kept: bool = False


class Background(Record):
    """A link for each of a claim's distinct entities."""

    claim_id: str
    links: tuple[Link, ...]

    @property
    def articles(self) -> list[Article]:
        """The paper's knowledge base: each article that was kept, once."""
        return list(
            dict.fromkeys(link.article for link in self.links if link.article and link.kept)
        )


class Summary(Record):
    """The context that a detector reads beside the claim. It is empty without articles."""

    claim_id: str
    text: str

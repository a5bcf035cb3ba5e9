"""What is gathered about a claim before it is classified, step by step."""

from claimseek.records import Article, Record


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


class Link(Record):
    """An entity's best article, if it has any, and whether that passed the filter."""

    entity: Entity
    article: Article | None = None
    score: float | None = None
    kept: bool = False
    failure: str | None = None
    """Why the encyclopedia could not be asked, which is not the same as having no article."""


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

    @property
    def extracts(self) -> str:
        """The knowledge base as one text."""
        return "\n".join(article.extract for article in self.articles)


class Summary(Record):
    """The context that a detector reads beside the claim. It may be empty."""

    claim_id: str
    text: str
    is_cut_off: bool = False
    failure: str | None = None

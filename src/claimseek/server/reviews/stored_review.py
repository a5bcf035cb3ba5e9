"""One review's rows, for the length of a transaction."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from claimseek.records import Page, RawPage
from claimseek.server.reviews.records import ConflictError, MissingError, Review, Sentence, Upload
from claimseek.server.reviews.reopening import why_reopened


class StoredReview:
    """`revision` counts the review's changes, so that a page can ask for the ones that it lacks."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self.id = database, name
        row = self._one("the review", "SELECT revision, review FROM reviews WHERE id = ?")
        self.revision: int = row[0]
        self.review = Review.model_validate_json(row[1])

    def require_unsigned(self) -> None:
        """What is signed stays as it was signed."""
        if self.review.sign_off:
            raise ConflictError("the review is signed off: withdraw that to change it")

    def update(self, **changes: object) -> None:
        """Change some fields of `review`."""
        self.review = self.review.model_copy(update=changes)
        self._run("UPDATE reviews SET review = ?2 WHERE id = ?1", self.review.model_dump_json())

    def delete(self) -> None:
        """With all that belongs to it."""
        self._run("DELETE FROM reviews WHERE id = ?")

    def draft(self) -> Page:
        """As it is now."""
        (draft,) = self._one("the review", "SELECT draft FROM reviews WHERE id = ?")
        return Page.model_validate_json(draft)

    def put_draft(self, draft: Page, sentences: Iterable[Sentence]) -> None:
        """In place of the old draft and all its sentences."""
        self._run("UPDATE reviews SET draft = ?2 WHERE id = ?1", draft.model_dump_json())
        self._run("DELETE FROM sentences WHERE review = ?")
        self.update(draft_version=self.review.draft_version + 1)
        self.put(*sentences)

    def sentences(self, since: int = -1, *, with_removed: bool = False) -> list[Sentence]:
        """In the draft's order, those that changed after a revision."""
        rows = self._run("SELECT sentence FROM sentences WHERE review = ? AND revision > ?", since)
        found = (Sentence.model_validate_json(each) for (each,) in rows)
        wanted = (each for each in found if with_removed or not each.is_removed)
        return sorted(wanted, key=lambda each: int(each.result.id))

    def sentence(self, key: int) -> Sentence:
        """By its key."""
        query = "SELECT sentence FROM sentences WHERE review = ? AND key = ?"
        return Sentence.model_validate_json(self._one("the sentence", query, key)[0])

    def put(self, *sentences: Sentence) -> None:
        """Each decision is reopened or closed on the way."""
        for each in sentences:
            each = each.but(reopened=why_reopened(each, self.review.outdated))
            counts = each.is_claim and not each.is_removed
            self._run(
                "REPLACE INTO sentences VALUES (?, ?, ?, ?, ?, ?)",
                *(each.key, self.revision + 1, counts, counts and bool(each.decision)),
                each.model_dump_json(),
            )

    def uploads(self) -> list[Upload]:
        """In the order in which they came."""
        rows = self._run("SELECT upload FROM uploads WHERE review = ? ORDER BY rowid")
        return [Upload.model_validate_json(each) for (each,) in rows]

    def raw_uploads(self) -> list[RawPage]:
        """The same, as the checker reads them."""
        bodies = dict(self._run("SELECT name, body FROM uploads WHERE review = ?").fetchall())
        facts = {"url", "content_type", "fetched"}
        return [
            RawPage(source=each.name, body=bodies[each.name], **each.model_dump(include=facts))
            for each in self.uploads()
        ]

    def put_upload(self, upload: Upload, body: bytes) -> None:
        """In place of one with the same name."""
        row = upload.name, upload.model_dump_json(), body
        self._run("REPLACE INTO uploads VALUES (?, ?, ?, ?)", *row)

    def remove_upload(self, name: str) -> None:
        """What was quoted from it stays on record."""
        self._run("DELETE FROM uploads WHERE review = ? AND name = ?", name)

    def quoted(self) -> dict[str, tuple[str, str]]:
        """By the hash of each quoted text, its source's name and the hash of that one's bytes."""
        rows = self._run("SELECT text_sha256, source, body_sha256 FROM quoted WHERE review = ?")
        return {text: (source, body) for text, source, body in rows}

    def page(self, text_sha256: str) -> Page:
        """A source as it was when it was quoted."""
        query = "SELECT page FROM quoted WHERE review = ? AND text_sha256 = ?"
        return Page.model_validate_json(self._one("the source", query, text_sha256)[0])

    def pdf(self, text_sha256: str) -> bytes | None:
        """Its bytes, if it is a PDF."""
        query = "SELECT pdf FROM quoted WHERE review = ? AND text_sha256 = ?"
        return self._one("the source", query, text_sha256)[0] or None

    def put_page(self, page: Page, body: bytes) -> None:
        """Keep a quoted source, so that the review outlives it."""
        pdf = body if body[:8192].lstrip().startswith(b"%PDF-") else None
        row = page.text_sha256, page.source, sha256(body).hexdigest(), page.model_dump_json(), pdf
        self._run("REPLACE INTO quoted VALUES (?, ?, ?, ?, ?, ?)", *row)
        if row[0] in self.review.outdated:  # The same text has come back under another name.
            self.update(outdated=tuple(each for each in self.review.outdated if each != row[0]))
            self.put(*self.sentences(with_removed=True))

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        """The first parameter of every query is the review's id."""
        return self._database.execute(query, (self.id, *values))

    def _one(self, what: str, query: str, *values: object) -> Any:
        if row := self._run(query, *values).fetchone():
            return row
        raise MissingError(f"{what} does not exist, or has been deleted")

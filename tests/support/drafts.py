"""Drafts that a test types or builds, and their claims."""

from claimseek.check.inputs import Claims, text_page
from claimseek.claims.subjects import standalone_claim
from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.records import RawPage


def typed(text, language="en"):
    return Claims.of_draft(text_page(text).model_copy(update={"language": language}))


def opened(name, body):
    page = extract_page(RawPage(source=name, body=body), ExtractSettings(), is_draft=True)
    return Claims.of_draft(page)


def checked_as(given):
    return [standalone_claim(claim).text for claim in given.claims]


def citations(given):
    return [citation for written in given.written.values() for citation in written.citations]

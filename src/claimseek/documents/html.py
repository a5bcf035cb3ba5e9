"""The main text of an HTML page, without menus, notices and comments."""

import datetime

from trafilatura import bare_extraction
from trafilatura.settings import Document

from claimseek.documents.content import Content

# The extensive search takes any date in the text for the page's own.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}


def read_html(html: str) -> Content:
    """Extract with trafilatura."""
    document = bare_extraction(
        html, include_comments=False, with_metadata=True, date_extraction_params=dict(_DATE_SEARCH)
    )
    if not isinstance(document, Document):
        return Content("")
    date = datetime.date.fromisoformat(document.date) if document.date else None
    return Content(document.text or "", document.title, date)

"""The parameters that each command takes, and where their defaults depart from the pipeline's."""

from collections.abc import Mapping, Sequence
from typing import Any

from claimseek.classifiers.settings import DetectSettings, NliSettings
from claimseek.config.overrides import Overrides
from claimseek.config.settings import Settings
from claimseek.context.settings import EntitySettings, LookupSettings, SummarySettings
from claimseek.corpus.settings import IndexSettings
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.evidence.settings import (
    GuardSettings,
    RetrieveSettings,
    SeekSettings,
    SelectSettings,
    ShortlistSettings,
)
from claimseek.models.settings import ChatSettings, EmbedderSettings, RuntimeSettings
from claimseek.web.settings import CrawlSettings, SearxngSettings, WikipediaSettings

READING = (CrawlSettings, ExtractSettings)
INDEXING = (*READING, RuntimeSettings, EmbedderSettings)
CHUNKING = (*INDEXING, SeekSettings)
_DETECTOR = (ChatSettings, DetectSettings, EntitySettings, LookupSettings, SummarySettings)
DETECTING = (*READING, RuntimeSettings, WikipediaSettings, *_DETECTOR)
GATHERING = (
    *CHUNKING,
    *(ShortlistSettings, IndexSettings, RetrieveSettings, GuardSettings, SelectSettings),
    *(WikipediaSettings, SearxngSettings),
)
CHECKING = (*GATHERING, *_DETECTOR, NliSettings)

# The pipeline's defaults are the papers' ways.
OUR_WAY = {
    "index.vectors": "pooled",
    "retrieve.candidates": 50,
    "select.method": "cover",
    "nli.method": "check",
    "crawl.max_age_hours": 1,
}


def settings_for(sections: Sequence[type[Settings]], given: Mapping[str, Any]) -> Overrides:
    """The settings of a command."""
    if given.get("runtime.engine", "plain") != "plain":
        raise ClaimseekError("runtime.engine is for the pipeline: a command runs in one process")
    names = {section.section for section in sections}
    ours = {name: value for name, value in OUR_WAY.items() if name.partition(".")[0] in names}
    return Overrides(ours | dict(given), sections)

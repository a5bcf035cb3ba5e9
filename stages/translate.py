"""The stage `translate`."""

from pathlib import Path

from claimseek.models.settings import ChatSettings, RuntimeSettings, TranslateSettings
from claimseek.records import Claim, Page
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    pages: Path = Path("artifacts/verification/pages.jsonl"),
    translated_claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    translated_pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
) -> None:
    """Put claims and pages into English, or pass them through if no model is named."""
    settings = params(TranslateSettings)
    if settings.model is None:
        write_records(translated_claims, read_records(claims, Claim))
        write_records(translated_pages, read_records(pages, Page))
        return
    from claimseek.models.runtime import Runtime
    from claimseek.models.translation import Translation
    from claimseek.models.translators import make_translator

    translator = make_translator(settings, Runtime(params(RuntimeSettings), params(ChatSettings)))
    translation = Translation(translator)
    write_records(translated_claims, translation.claims(read_records(claims, Claim)))
    write_records(translated_pages, translation.pages(read_records(pages, Page)))
    translation.limit_failures(settings.max_failure_share)


if __name__ == "__main__":
    run(main)

"""The stage `fingerprint_pages`."""

from hashlib import sha256
from pathlib import Path

from claimseek.datasets.settings import VerificationData
from claimseek.records import Claim, RawPage
from claimseek.storage.jsonl import read_records, write_json
from claimseek.web.crawl import is_url, read_file
from claimseek.web.settings import CrawlSettings
from stages._fingerprints import set_trigger
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    fingerprint: Path = Path("artifacts/fingerprints/pages"),
    trigger: Path = Path("stages/triggers/pages.yaml"),
) -> None:
    """Hash the local sources that lie outside `verification.path`. A missing one may yet come."""
    data, crawl = params(VerificationData), params(CrawlSettings)

    def is_outside(source: str) -> bool:
        path = data.folder / source
        return "\0" not in source and not path.resolve().is_relative_to(data.path.resolve())

    def page_hash(source: str) -> str | None:
        page = read_file(source, data.folder / source, crawl, inside=data.folder)
        return sha256(page.body).hexdigest() if isinstance(page, RawPage) else None

    files = {s for claim in read_records(claims, Claim) for s in claim.sources if not is_url(s)}
    hashes = {source: page_hash(source) for source in sorted(filter(is_outside, files))}
    if data.evidence == "corpus" and is_outside(data.corpus):
        hashes[data.corpus] = sha256(data.corpus_path.read_bytes()).hexdigest()
    write_json(fingerprint, hashes)
    set_trigger(trigger, has_local_inputs=bool(hashes))


if __name__ == "__main__":
    run(main)

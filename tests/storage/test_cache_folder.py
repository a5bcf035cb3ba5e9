"""The cache's folder may be one that holds the user's files too."""

from claimseek.storage import cache_folder
from claimseek.storage.cache import Cache


def test_clearing_removes_only_what_the_cache_made(cache):
    theirs = [cache / "pages" / f"{'ab' * 16}.html", cache / "pages.sqlite.backup"]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("Mine.")
    Cache("pages").put({"a": b"b"})
    (cache_folder.subfolder("checkpoints") / ("cd" * 32)).mkdir()
    for kind in ("pages", "checkpoints"):
        cache_folder.remove(kind)
    assert set(cache.rglob("*")) == {*theirs, cache / "pages", cache / "checkpoints"}

"""The leakage guard: keeping from a claim the pages that give its verdict away."""

import datetime
import re
from collections.abc import Container, Iterable
from urllib.parse import unquote

from claimseek.evidence.candidates import Candidates, Leak
from claimseek.evidence.settings import GuardSettings
from claimseek.records import Claim, Page

_FACT_CHECKERS = (
    "africacheck.org altnews.in aosfatos.org boatos.org boomlive.in checkyourfact.com "
    "chequeado.com colombiacheck.com correctiv.org demagog.cz demagog.org.pl demagog.sk "
    "dogrulukpayi.com e-farsas.com factcrescendo.com factly.in facta.news factual.ro faktisk.no "
    "faktoje.al faktyoxla.info fatabyyano.net fullfact.org healthfeedback.org istinomer.rs "
    "leadstories.com lupa.uol.com.br maldita.es mimikama.at mimikama.org misbar.com "
    "mythdetector.com mythdetector.ge newschecker.in newtral.es nieuwscheckers.nl "
    "pagellapolitica.it poligrafo.sapo.pt politifact.com raskrikavanje.rs snopes.com "
    "stopfake.org teyit.org truthorfiction.com turnbackhoax.id vishvasnews.com voxukraine.org "
    "youturn.in factuel.afp.com factual.afp.com checamos.afp.com"
)
# Many outlets keep their fact checks under a host or path of this kind.
_SECTION = (
    r"fact[-_]?check|fakten[-_]?(?:check|finder)|cek[-_]?fakta|periksa[-_]?fakta|fato-ou-fake"
    r"|/hoaks|/hoax|/verifica(?:cion|dor)?/|/les-decodeurs"
)
_HOST_PREFIX = re.compile(r"^(?:\w+://)?(?:www\.)?")


class LeakageGuard:
    """A page without a date, or a claim without one, cannot be judged by date and passes."""

    def __init__(self, pages: Iterable[Page], settings: GuardSettings) -> None:
        self._later_pages = settings.later_pages
        sites = [_HOST_PREFIX.sub("", site).rstrip("/") for site in settings.more_sites]
        sites += _FACT_CHECKERS.split() if settings.fact_checks else []
        # A site counts anywhere in a URL, as archives put the original URL into their own.
        signs = [rf"[/.]{re.escape(site)}(?:[/:?#]|$)" for site in sites]
        pattern = re.compile("|".join(signs + [_SECTION] * settings.fact_checks), re.IGNORECASE)
        self._dates: dict[str, datetime.date | None] = {}
        self._fact_checks: set[str] = set()
        for page in pages if signs or settings.later_pages else ():
            self._dates[page.id] = page.date
            if signs and any("://" in url and pattern.search(unquote(url)) for url in page.urls):
                self._fact_checks.add(page.id)

    def leak(self, claim: Claim, page_id: str) -> Leak | None:
        """Why the claim must not see the page, if so."""
        if page_id in self._fact_checks:
            return "fact_check"
        published = self._dates.get(page_id)
        if self._later_pages and published and claim.date and published > claim.date:
            return "later"
        return None


def why_no_page(claim: Claim, read: Container[str], searched: Candidates) -> str | None:
    """Why a claim is left without pages, so that a verdict would be a guess, if it is."""
    own = {page for page in claim.page_ids.values() if page in read}
    if claim.page_ids and not own:
        return "none of its sources could be read"
    if searched.dropped and not searched.hits and own <= set(searched.dropped):
        return "the guard dropped all of its pages, as fact checks or as later than the claim"
    return None

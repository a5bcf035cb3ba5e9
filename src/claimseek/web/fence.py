"""URLs from datasets and pages may reach public http(s) addresses only."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote, urljoin

from aiohttp import AddrInfoType
from w3lib.url import safe_url_string
from yarl import URL

from claimseek.errors import ClaimseekError

_NAT64 = ip_network("64:ff9b::/96")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")


class PrivateAddressError(OSError):
    """An OSError, so that the client goes on to the host's next address."""


def web_url(url: str, base: URL | None = None) -> URL:
    """Parse a URL, or a link on the page `base`, and refuse all but http and https."""
    url = _STRAY_BYTES.sub(lambda stray: quote(stray[0], errors="surrogateescape"), url)
    try:
        # Left to itself, yarl turns `%2F` into `/`, which is another address to many servers.
        parsed = URL(safe_url_string(urljoin(str(base or ""), url)), encoded=True)
        has_host = bool(parsed.host)
    except ValueError as error:
        raise ClaimseekError(f"not a valid URL ({error})") from None
    if parsed.scheme not in ("http", "https") or not has_host:
        raise ClaimseekError("not an http or https URL")
    return parsed


def is_public(address: str) -> bool:
    """Whether an IP address, or the IPv4 address wrapped in it, is on the public internet."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        translated = IPv4Address(parsed.packed[-4:]) if parsed in _NAT64 else None
        parsed = parsed.ipv4_mapped or parsed.sixtofour or translated or parsed
    return parsed.is_global and not parsed.is_multicast


def public_socket(target: AddrInfoType) -> socket.socket:
    """A socket factory. It sees the very address to be connected, which DNS cannot then change."""
    family, kind, protocol, _, address = target
    if not is_public(str(address[0])):
        raise PrivateAddressError
    return socket.socket(family, kind, protocol)

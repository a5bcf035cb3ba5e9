"""Unpacking a reply's body. aiohttp would pass one that was cut short as whole."""

import gzip
import zlib
from io import BytesIO

import brotli
from aiohttp import ClientPayloadError


def unpack(body: bytes, coding: str, limit: int) -> bytes:
    """The content, or more than `limit` bytes of it. A broken or partial stream is an error."""
    try:
        if coding in ("gzip", "x-gzip"):
            return gzip.GzipFile(fileobj=BytesIO(body)).read(limit + 1)
        if coding == "deflate":
            has_header = body[0] & 0xF == zlib.DEFLATED  # Some servers leave it out.
            stream = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
            content, is_whole = stream.decompress(body, limit + 1), stream.eof
        elif coding == "br":
            brotli_stream = brotli.Decompressor()
            content = brotli_stream.process(body, output_buffer_limit=limit + 1)
            is_whole = brotli_stream.is_finished()
        else:
            content, is_whole = body, coding != "zstd"
    except (EOFError, IndexError, gzip.BadGzipFile, zlib.error, brotli.error) as error:
        raise ClientPayloadError from error
    if not is_whole and len(content) <= limit:
        raise ClientPayloadError
    return content

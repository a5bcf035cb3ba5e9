"""Compressed files, which are measured before they are unpacked."""

import gzip
from io import BytesIO
from zipfile import ZipFile

from claimseek.errors import ClaimseekError

MAX_UNPACKED_MEGABYTES = 500
_MAX_OFFICE_MEGABYTES = 200
_MEGABYTE = 1_000_000


def gunzip(data: bytes) -> bytes:
    """The content of a gzip file."""
    with gzip.open(BytesIO(data)) as file:
        file.seek(MAX_UNPACKED_MEGABYTES * _MEGABYTE)  # Unpacks, and keeps nothing.
        if file.read(1):
            raise ClaimseekError(f"larger than {MAX_UNPACKED_MEGABYTES} MB when unpacked")
    return gzip.decompress(data)


def limit_office_file(data: bytes) -> None:
    """Refuse a docx or xlsx file that holds too much. Its pictures are never unpacked."""
    parts = (part for part in ZipFile(BytesIO(data)).infolist() if "/media/" not in part.filename)
    if sum(part.file_size for part in parts) > _MAX_OFFICE_MEGABYTES * _MEGABYTE:
        raise ClaimseekError(f"larger than {_MAX_OFFICE_MEGABYTES} MB when unpacked")

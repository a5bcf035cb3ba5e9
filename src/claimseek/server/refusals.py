"""How the server says no: a status, and one line that names the cause."""

import json
from collections.abc import Mapping

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel

from claimseek.server.reviews.records import ConflictError, MissingError
from claimseek.server.turns import BusyError

_STATUSES = {MissingError: 404, ConflictError: 409, BusyError: 429}
_FAULTS_NAMED = 5


class Refusal(BaseModel):
    """Why a request was refused."""

    detail: str


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, as the detail may repeat text that is not valid Unicode."""
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


async def refuse_input(request: Request, error: Exception) -> Response:
    """The answer to a `ClaimseekError`."""
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    return refusal(status, str(error), {"Retry-After": "5"} if status == 429 else None)


async def refuse_fields(request: Request, error: RequestValidationError) -> Response:
    """The bad fields by name, without their values."""
    faults = [
        f"the body is not JSON ({fault['ctx']['error']})"
        if fault["type"] == "json_invalid"
        else "the body should be a JSON object, sent as application/json"
        if tuple(fault["loc"]) == ("body",)
        else f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}"
        for fault in error.errors()[:_FAULTS_NAMED]
    ]
    return refusal(422, "; ".join(faults))

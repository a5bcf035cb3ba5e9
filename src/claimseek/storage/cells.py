"""Text in a CSV cell, where a spreadsheet must not run it as a formula."""

_ESCAPE = "'"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def inert(cell: object) -> object:
    """An apostrophe goes before such a text, and before one that looks as if it had got one."""
    is_risky = isinstance(cell, str) and cell.lstrip(_ESCAPE).startswith(_FORMULA_STARTS)
    return f"{_ESCAPE}{cell}" if is_risky else cell


def original(cell: str) -> str:
    """The text that `inert` was given."""
    return cell.removeprefix(_ESCAPE) if inert(cell) != cell else cell

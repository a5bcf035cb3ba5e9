"""Model cards, and self-contained HTML pages in one style, in which every value is escaped."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=lambda name: not str(name).endswith((".md", ".txt")),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    """Fill one of the templates."""
    return _TEMPLATES.get_template(template).render(values) + "\n"

"""Evaluation reports, as HTML files that stand alone."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from outcrop.errors import BadInput


def write_report(path: Path, kind: str, **values: Any) -> None:
    template = Environment(loader=PackageLoader("training"), autoescape=True).get_template(
        f"{kind}.html"
    )
    try:
        path.write_text(template.render(values), "utf-8", "replace")
    except OSError as error:
        raise BadInput(
            f"{path} cannot be written: {error.strerror}.", "Choose another place."
        ) from None

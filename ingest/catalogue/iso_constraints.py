"""Sorts what an ISO record says of constraints into access, use, and what may be either."""

import re
from typing import Any

HREF = "{http://www.w3.org/1999/xlink}href"
CODE_LIST = re.compile(
    r"LimitationsOnPublicAccess|ConditionsApplyingToAccessAndUse|/access-right/", re.I
)
OTHER = "otherRestrictions"
NOT_OF_ACCESS = {
    OTHER, "copyright", "license", "licence", "licenceUnrestricted", "intellectualPropertyRights",
    "trademark", "unclassified",
}  # fmt: skip
"""These codes only point to the words that follow, are about use, or deny that there is a secret."""


def constraints(record: Any) -> dict[str, list[str]]:
    """As cells of a row."""
    row: dict[str, list[str]] = {"access": [], "constraints": [], "terms of use": []}
    holders = record.findall("{*}identificationInfo/*/{*}resourceConstraints")
    blocks = [block for holder in holders for block in holder.findall("{*}*")]
    for block in blocks:
        _sort(block, row)
    # The constraints may stand in another file, or be announced and then left out.
    row["access"] += [one.get(HREF) for one in holders if one.get(HREF) and not len(one)]
    is_announced = any(OTHER in _codes(block, "accessConstraints") for block in blocks)
    if is_announced and not row["access"] and not row["constraints"]:
        row["access"].append(OTHER)
    # Outcrop shows the metadata too. That they are open does not open what they describe.
    for block in record.findall("{*}metadataConstraints/*"):
        row["access"] += [code for code in _access_codes(block) if code != "unrestricted"]
    # Under this name, "none" denies a constraint rather than access.
    row["access constraints"] = row.pop("access")
    return {name: list(dict.fromkeys(texts)) for name, texts in row.items()}


def _sort(block: Any, row: dict[str, list[str]]) -> None:
    access, use = _codes(block, "accessConstraints"), _codes(block, "useConstraints")
    row["access"] += _access_codes(block)
    row["terms of use"] += [code for code in use if code not in {*NOT_OF_ACCESS, "restricted"}]
    if (use and not access) or (OTHER in use and OTHER not in access):
        column = "terms of use"
    else:
        column = "access" if OTHER in access and not use else "constraints"
    others, limitations = block.findall("{*}otherConstraints"), block.findall("{*}useLimitation")
    is_explained_by_limitation = OTHER in access and not any(map(_wordings, others))
    for elements, own in (
        (others, column),
        (limitations, "constraints" if is_explained_by_limitation else "terms of use"),
    ):
        for first, *further in filter(None, map(_wordings, elements)):
            row["access" if "limitationsonpublic" in first.lower() else own].append(first)
            # A label or a translation need not be understood, but it may still close the record.
            row["terms of use"] += further


def _access_codes(block: Any) -> list[str]:
    codes = _codes(block, "accessConstraints") + _codes(block, "classification")
    return [code for code in codes if code not in NOT_OF_ACCESS]


def _codes(block: Any, name: str) -> list[str]:
    values = []
    for element in block.findall(f"{{*}}{name}"):
        code = next((one.get("codeListValue") for one in element.findall("{*}*")), None)
        is_withheld = {"withheld", "unknown"} & set(element.attrib.values())
        values.append(code or "".join(element.itertext()) or "".join(is_withheld))
    return list(filter(None, map(str.strip, values)))


def _wordings(element: Any) -> list[str]:
    """All ways in which it says one thing: a code list's address, its text, and translations."""
    parts = list(element.iter("{*}*"))
    links = [link for part in parts if (link := part.get(HREF, "").strip())]
    texts = [text for part in parts if (text := " ".join((part.text or "").split()))]
    return [*filter(CODE_LIST.search, links), *texts] or links

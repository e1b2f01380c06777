"""The text in which a document speaks of its subject, rather than of its makers and sources."""

import re
from collections.abc import Callable, Iterator, Sequence

REFERENCES = re.compile(
    r"[\dIVX. ]*(?:(?:selected |list of )?references?(?: cited)?|bibliogra\w+|literature?(?: cited)?"
    r"|literatur\w*|quellen\w*|références(?: bibliographiques)?|riferimenti bibliografici"
    r"|acknowledge?ments?|danksagung|remerciements|ringraziamenti)[ :.]*",
    re.IGNORECASE,
)
CITATION = re.compile(
    r"^[A-ZÀ-Ž][\w'’ -]+,? (?:[A-Z]\.?[ ,-]*){1,3}[,(&a ].*\b(?:1[89]|20)\d\d|\bpp?\. ?\d+ ?[-–]\d"
    r"|\bv(?:ol)?\. ?\d+, |\bdoi\b"
)
CONTACT = re.compile(
    r"\b(?i:tel|tél|telefono?|telephone|phone|fax|facsimile|telex)\b\W{0,4}[\d(+]|\w@\w|\bwww\.|e-?mail"
    r"|\b(?i:P\.? ?O\.? Box|GPO Box|Postfach|Postbus|Case postale|Casella postale)\b"
)
ADDRESS = re.compile(
    r"\b\d{1,5},? (?:[A-Z]\w+ ){1,3}(?i:street|st|road|rd|avenue|ave|terrace|drive|boulevard)\b"
    r"|\w(?i:strasse|straße|str\.|gasse|weg|laan|straat|platz) \d|\b(?i:rue|via|viale|avenue|chemin) [\w' ]+,? \d"
    r"|^(?:[A-Z]{1,2}-)?\d{4,5}(?: [A-Z]{2})? [A-ZÀ-Ž][a-zà-ž]+\W*$|\b(?:QLD|Qld|NSW|VIC|WA|[A-Z]{2}),? \d{4,5}\W*$"
)
AFFILIATION = re.compile(
    r"\b(?:Universi\w+|Dep(?:t|artment|artement)|Département|Dipartimento|Institut\w*|Istituto|Faculty"
    r"|School of|Laborato\w+|Muse(?:um|o)|Academy|Geological Survey)\b.*,"
)
FIRM = re.compile(
    r"\b(?:AG|GmbH|S\.?A\.?|Sàrl|S\.p\.A\.|S\.r\.l\.|(?i:Ltd|Limited|Inc)|B\.V\.)(?:,|$| [-–|])"
)
NEAR, GAP = 2, 12


def body_text(pages: Sequence[str]) -> list[str]:
    """Each page with its letterheads, addresses and reference lists blanked out."""
    return _blanked(pages, _addresses, _references)


def without_references(pages: Sequence[str]) -> list[str]:
    return _blanked(pages, _references)


def _blanked(pages: Sequence[str], *finders: Callable[[list[str]], Iterator[int]]) -> list[str]:
    lines = [page.split("\n") for page in pages]
    flat = [line for page in lines for line in page]
    left_out = {place for find in finders for place in find(flat)}
    kept = iter(" " * len(line) if place in left_out else line for place, line in enumerate(flat))
    return ["\n".join(next(kept) for _ in page) for page in lines]


def _addresses(lines: list[str]) -> Iterator[int]:
    for place, line in enumerate(lines):
        if len(line) > 250:
            continue
        # A site has an address too, but only a firm's stands beside a phone number.
        is_contact = CONTACT.search(line) or (ADDRESS.search(line) and _near(lines, place, FIRM))
        if is_contact:
            yield place
            near = range(max(0, place - NEAR - 2), min(len(lines), place + NEAR + 1))
            yield from (other for other in near if _is_address_line(lines[other]))
        elif not _is_prose(line) and (
            AFFILIATION.search(line) or (FIRM.search(line) and len(line) < 60)
        ):
            yield place
            if (
                place + 1 < len(lines)
                and AFFILIATION.search(line)
                and _is_address_line(lines[place + 1])
            ):
                yield place + 1


def _near(lines: list[str], place: int, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, lines[max(0, place - NEAR) : place + 1]))


def _is_address_line(line: str) -> bool:
    is_short = len(line.split()) < 5 and not re.search(r"[:/°]", line)
    return bool(ADDRESS.search(line)) or (is_short and not _is_prose(line))


def _is_prose(line: str) -> bool:
    return len(re.findall(r"\b[a-zà-ž]{4,}", line)) > 0.35 * len(line.split())


def _references(lines: list[str]) -> Iterator[int]:
    """From a heading, or from several citations in a row, to the last citation that follows."""
    run: list[int] = []
    for place, line in enumerate([*lines, *[""] * (GAP + 1)]):
        if run and place - run[-1] > (GAP if _is_list(run, lines) else 4):
            if _is_list(run, lines):
                yield from range(run[0], run[-1] + 2)
            run = []
        if len(line) < 400 and (CITATION.search(line) or REFERENCES.fullmatch(line.strip())):
            run.append(place)


def _is_list(run: list[int], lines: list[str]) -> bool:
    has_heading = REFERENCES.fullmatch(lines[run[0]].strip())
    return len(run) >= (2 if has_heading else 4)

"""The number, or the list of numbers, that follows a type of tenure."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MEASURES = (
    r"k?m|[cm]m|ft|feet|foot|met(?:re|er)s?|miles?|ha|hectares?|acres?|sq|square|km2|[mµk]?g|m?l|ppm|ppb|[kM]Pa"
    r"|m?(?:AHD|ASL|asl|PD|OD)|MSL|t|tonnes|(?:sub-?\s?)?blocks|samples|holes|days|months|years|blows"
)
_MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
NUMBER = re.compile(
    r"(?P<digits>\d{1,6})(?:/(?P<second>\d{1,5}))?(?:(?P<suffix>[MCP])"
    r"|[ -](?P<apart>[MCP])(?![.'’-]\w)|\((?P<bracketed>[MCP])\))?"
    rf"(?![\w%°'’′+]|[.,:/]\d(?!\d{{3}})|\.\d| ?(?:(?:{_MEASURES})\b|[%°]))"
)
DATE = re.compile(rf"\d\d? (?i:{_MONTHS})")
_NAME = r"(?:\s(?:[\"“‘'][^\"”’'\d]{1,40}[\"”’']|\([^()\d]{1,40}\)))?"
SEPARATOR = re.compile(rf"{_NAME}(?:\s?,?\s(?:and|AND|&)\s|\s?[,&]\s{{0,2}})")
UP_TO = re.compile(r" ?[-–] ?| to ")
YEAR = re.compile(r"(?:19|20[0-4](?=\d$))\d\d?")
LONGEST_RANGE = 20


class Number(NamedTuple):
    digits: str
    second: str | None
    """After a slash: a year in Tasmania, and the number itself in Western Australia."""
    suffix: str

    @classmethod
    def of(cls, found: re.Match[str]) -> Number:
        suffix = found["suffix"] or found["apart"] or found["bracketed"] or ""
        return cls(found["digits"], found["second"], suffix)

    @property
    def is_year(self) -> bool:
        return len(self.digits) == 4 and not self.suffix and bool(YEAR.fullmatch(self.digits))


def numbers_at(text: str, place: int, *, is_plural: bool) -> list[Number]:
    if not (found := NUMBER.match(text, place)) or DATE.match(text, place):
        return []
    first = Number.of(found)
    if first.second and len(first.digits) == len(first.second) > 3:  # EPM 7982/7983
        return [first._replace(second=None), first._replace(digits=first.second, second=None)]
    numbers = [first, *_further(text, found, is_plural)]
    # In "79, 80 and 81C" the letter holds for all.
    suffixes = {number.suffix for number in numbers} - {""}
    return [n._replace(suffix=min(suffixes)) for n in numbers] if len(suffixes) == 1 else numbers


def _further(text: str, found: re.Match[str], is_plural: bool) -> Iterator[Number]:
    first = last = Number.of(found)
    while gap := SEPARATOR.match(text, found.end()) or UP_TO.match(text, found.end()):
        following = NUMBER.match(text, gap.end())
        if not following or DATE.match(text, gap.end()):
            return
        found, number = following, Number.of(following)
        if not _is_sibling(first, number, is_plural):
            return
        if gap.re is UP_TO:
            span = range(int(last.digits) + 1, int(number.digits))
            if number.second or not 0 <= span.stop - span.start < LONGEST_RANGE:
                return
            yield from (number._replace(digits=str(between)) for between in span)
        yield (last := number)


def _is_sibling(first: Number, number: Number, is_plural: bool) -> bool:
    """A year, a count or the next column of a table may also follow a comma."""
    if bool(first.second) != bool(number.second):
        return False
    if first.second or (number.suffix and number.suffix == first.suffix):
        return True
    if number.is_year and not (is_plural and abs(int(first.digits) - int(number.digits)) < 500):
        return False
    difference = abs(len(first.digits) - len(number.digits))
    return difference <= 1 if is_plural else not difference and len(first.digits) > 2

"""Finds tenures in text, and gives each in its normal form."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from enrichers.permits.numbers import Number, numbers_at
from enrichers.permits.tenures import BY_CODE, FULL_NAMES, SUFFIXES, WESTERN_CODES, Needs

_NUMBER_WORD = r"(?:(?i:n[o°º]s?|numbers?)\b ?[.:]? ?|#)"
ABBREVIATED = re.compile(
    r"(?=[A-Z])(?<![\w/.-])(?:(?P<prospect>A(?:\.?['’]?s)?\.? ?(?:to|TO|To|[-/])\s?P\.?)"
    r"|(?P<letters>[A-Z]{2,4}|[A-Z](?:\. ?[A-Z]){1,3}\.?))(?P<plural>['’]?s|['’]S)?"
    rf"(?P<gap>(?:[ \xa0]{{1,2}}|[-_]|: ?|\n)?{_NUMBER_WORD}?)(?=\d)"
)
NOUN = re.compile(r"permit|lease|licen[cs]e|claim|authorit")
AFTER_NAME = re.compile(
    rf"(?: ?\([\"“]?[A-Z][A-Za-z.' ]{{1,8}}[\"”]?\))?(?P<gap>:?\s{{1,2}}\(?{_NUMBER_WORD}?)(?=\d)"
)
WESTERN = re.compile(r"(?=[EMP])(?<![\w/.-])([EMP]) ?(\d\d)/(\d{1,5})(?![\w/]|[.,'’ ]\d{3}\b|\.\d)")
OFFSHORE = re.compile(
    r"(?=[WANVTO])(?<![\w/])(?:WA[- ]?(?P<western>\d{1,3})[- ]?(?P<kind>[PLR])"
    r"|(?P<area>AC|NT|VIC|Vic) ?/ ?(?P<title>P|R?L)[ -]?(?P<number>\d{1,3})"
    r"|T/(?P<tasmanian>\d\d?) ?P|OCS[- ]?(?P<shelf>[GPYA])[- ]?(?P<lease>\d{3,5}))(?![\w/])"
)
CONTEXT = re.compile(
    r"tenement|tenure|licen[cs]e|\blease|\bpermit(?!t)|relinquish|surrender|granted|sub-?block|joint venture"
    r"|exploration|prospect|annual report|final report|well completion|title holder",
    re.IGNORECASE,
)
LEVEL_BEFORE = re.compile(
    r"(?i:\b(?:at|to|from|above|below|about|between|elevation|level|crest|invert|top|bottom"
    r"|surface|silt)|[@=(])\W{0,2}$"
)
NEAR, RARER = 100, 5


class Mention(NamedTuple):
    code: str
    number: Number
    is_sure: bool


def find_permits(text: str) -> list[str]:
    """The most often named first."""
    names = list(_full_names(text))
    spelled_out = {code for code, _ in names}
    mentions = [*_after_names(text, names), *_abbreviated(text, spelled_out), *_western(text)]
    # One that is beyond doubt shows that the document is about tenures.
    has_tenures = any(mention.is_sure for mention in mentions)
    counts = Counter(
        form
        for code, number, is_sure in mentions
        if is_sure or (has_tenures and len(number.digits) > 3)
        if (form := _normal_form(code, number))
    )
    counts.update(map(_offshore_form, OFFSHORE.finditer(text)))
    variants = _variants(counts)
    return [form for form, _ in counts.most_common() if form not in variants]


def _full_names(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for noun in NOUN.finditer(text.replace("İ", "I").lower()):
        start, end = max(0, noun.start() - 45), noun.end() + 35
        found = (
            (code, name)
            for code, pattern in FULL_NAMES.items()
            if noun[0][:5] in pattern.pattern
            for name in pattern.finditer(text, start, end)
            if name.start() <= noun.start() < name.end()
        )
        if longest := max(found, key=lambda one: len(one[1][0]), default=None):
            yield longest


def _after_names(text: str, names: list[tuple[str, re.Match[str]]]) -> Iterator[Mention]:
    for code, name in names:
        if after := AFTER_NAME.match(text, name.end()):
            is_plural = bool(re.search("(?i)(?:permit|lease|licen.e|claim|authoritie)s", name[0]))
            numbers = _numbers(text, after, is_plural)
            yield from (Mention(code, number, is_sure=True) for number in numbers)


def _abbreviated(text: str, spelled_out: set[str]) -> Iterator[Mention]:
    for found in ABBREVIATED.finditer(text):
        code = re.sub(r"\W", "", found["letters"] or "ATP")
        is_plural = bool(found["plural"]) or "s" in found[0]
        if code not in BY_CODE and code.endswith("S"):
            code, is_plural = code[:-1], True
        tenure = BY_CODE.get(code)
        if not tenure or (tenure.needs == Needs.FULL_NAME and code not in spelled_out):
            continue
        # With a hyphen, two letters and a number are more often a hole or a sample.
        is_like_hole = found["gap"] in ("-", "_") and tenure.needs != Needs.NOTHING
        numbers = _numbers(text, found, is_plural)
        if not numbers or (is_like_hole and not (code == "ATP" and numbers[0].suffix)):
            continue
        lead = text[max(0, found.start() - 20) : found.start()]
        if code in ("EL", "RL", "ML") and LEVEL_BEFORE.search(lead):
            if code != "RL" and code in spelled_out and len(numbers[0].digits) > 3:
                yield from (Mention(code, number, is_sure=True) for number in numbers)
            continue
        is_distinct = (code == "ATP" and numbers[0].suffix) or "to" in found[0].lower()
        is_long = len(numbers[0].digits) > 2 or numbers[0].second or len(code) > 2
        is_sure = (
            tenure.needs == Needs.NOTHING
            or is_distinct
            or (code in spelled_out and (is_long or _has_context(text, found)))
            or (is_long and _has_context(text, found))
        )
        yield from (Mention(code, number, bool(is_sure)) for number in numbers)


def _numbers(text: str, found: re.Match[str], is_plural: bool) -> list[Number]:
    numbers = numbers_at(text, found.end(), is_plural=is_plural)
    # The next line may begin with the number of a section, or with a year.
    if numbers and "\n" in found["gap"] and not numbers[0].suffix:
        return [] if len(numbers[0].digits) < 4 or numbers[0].is_year else numbers
    return numbers


def _western(text: str) -> Iterator[Mention]:
    for found in WESTERN.finditer(text):
        if _has_context(text, found):
            yield Mention(found[1], Number(found[2], found[3], ""), is_sure=True)


def _has_context(text: str, found: re.Match[str]) -> bool:
    return bool(CONTEXT.search(text, max(0, found.start() - NEAR), found.end() + NEAR))


def _normal_form(code: str, number: Number) -> str | None:
    digits, second, suffix = number
    if second:
        is_dated = code in ("EL", "RL") and re.fullmatch(r"(?:19[5-9]|20[0-4])\d|[5-9]\d", second)
        if is_dated:
            return f"{code} {int(digits)}/{second if second[2:] else f'19{second}'}"
        if code in (*WESTERN_CODES, *WESTERN_CODES.values()) and len(digits) <= 2:
            return f"{WESTERN_CODES.get(code, code)} {digits:0>2}/{int(second)}"
        return None
    code = SUFFIXES[suffix] if code == "EP" and suffix else code
    if not 0 < int(digits) < 10 ** BY_CODE[code].digits:
        return None
    if suffix and code in ("EL", "RL"):
        return None  # metres, in capitals
    return f"{code} {int(digits)}{suffix if code == 'ATP' else ''}"


def _offshore_form(found: re.Match[str]) -> str:
    if found["western"]:
        return f"WA-{int(found['western'])}-{found['kind']}"
    if found["area"]:
        return f"{found['area'].upper()}/{found['title']}{int(found['number'])}"
    if found["shelf"]:
        return f"OCS-{found['shelf']} {int(found['lease'])}"
    return f"T/{int(found['tasmanian'])}P"


def _variants(counts: Counter[str]) -> set[str]:
    """Shorter spellings of a tenure that the document also gives in full, and misreadings."""
    variants = set()
    for form, count in counts.items():
        code, _, number = form.partition(" ")
        if code in SUFFIXES.values():
            variants.add(f"EP {number}")
        elif code == "ATP" and not number.isdigit():
            variants.add(form[:-1])
        if count >= RARER:  # a label on a map may be cut short
            variants |= {form[:-cut] for cut in range(1, len(number)) if counts[form[:-cut]] == 1}
        # OCR adds or drops a digit. A digit that differs is as likely the permit next door.
        for shorter in (f"{code} {number[:at]}{number[at + 1 :]}" for at in range(len(number))):
            if count == 1 and counts[shorter] >= RARER:
                variants.add(form)
            elif count >= RARER and counts[shorter] == 1:
                variants.add(shorter)
    return variants

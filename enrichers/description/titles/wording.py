"""Joins rows into one line that reads well, and judges words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise

from enrichers.description.roles import LETTERS, Role, role_of
from enrichers.description.rows import Row
from enrichers.description.vocabulary import KIND, LINK, SUBJECT
from enrichers.hyphens import join_hyphens
from outcrop.text.lexicon import WORD, zipf

LONGEST = 260
DANGLING = re.compile(rf"(?i)(?:,? (?=\S\S){LINK.pattern})+$")
ARTICLES = {"the", "la", "le", "het", "de", "der"}


def is_linked(upper: str, lower: str) -> bool:
    """Whether the wording runs from one row into the next."""
    last, first = upper.rpartition(" ")[2], lower.partition(" ")[0]
    is_article = first.lower() in ARTICLES and first[0].isupper()
    is_open = upper.endswith((",", "-", ":", "–")) or (LINK.fullmatch(last) and last not in "AE")
    return bool(is_open or (LINK.fullmatch(first) and not is_article and first not in "AE"))


def joined(blocks: Sequence[Sequence[Row]]) -> str:
    """A comma stands where the page has only space between two parts."""
    text = blocks[0][0].text
    starts = {block[0] for block in blocks}
    rows: dict[str, Row] = {}
    for row in chain(*blocks):
        rows.setdefault(row.text if len(row.text) > 8 else str(len(rows)), row)
    for upper, lower in pairwise(rows.values()):
        is_new = lower in starts or _starts_a_part(upper.text, lower.text)
        is_marked = is_linked(upper.text, lower.text) or text[-1] in ".;?" or lower.text[0] in "(-–"
        text += (",\n" if is_new and not is_marked else "\n") + lower.text
    return join_hyphens(text).replace("\n", " ")


def _starts_a_part(upper: str, lower: str) -> bool:
    if " " not in upper or not lower[0].isupper():
        return False
    # A row that stops short of the next was broken on purpose.
    is_short = len(upper) + len(lower.split()[0]) < 0.9 * len(lower)
    is_subject = SUBJECT.search(upper) and not KIND.search(upper)
    return bool(
        is_short
        or KIND.search(upper.rpartition(" ")[2])
        or (is_subject and " " in lower and KIND.search(lower))
    )


def tidied(text: str) -> str:
    """Without marks at its ends, the date of issue, or a last word that leads to nothing."""
    text = text[: LONGEST + 1].rpartition(" ")[0] if len(text) > LONGEST else text
    text = re.sub(r"(?i) (?:bore|drill)? ?hole n[or]\.?(?=,|$)", "", text)
    head, comma, last = text.rpartition(", ")
    if comma and not last.isdigit() and role_of(last) is Role.DATE and not is_linked(head, ""):
        text = head
    text = text.strip("#=*_†,:;–-'‘ ").replace(" :", ":")
    return DANGLING.sub("", text)


@lru_cache(1024)
def readability(text: str) -> float:
    """The share of its letters that stand in words, known ones or such as can be spoken."""
    if not WORD.search(text):
        return 0.4 * bool(SUBJECT.search(text))
    good = sum(len(word) for word in LETTERS.findall(text) if _is_word(word))
    noise = len(re.findall(r"[^\w ,.:–()'’/&\"#-]", text))
    codes = sum(map(len, re.findall(r"\b[A-Z]{2,4}(?=[ -]?\d|-[A-Z])", text)))
    return min(1.0, (good + codes / 2) / (sum(map(str.isalpha, text)) + 2 * noise or 1))


def _is_word(word: str) -> bool:
    if zipf(word) > (3 if len(word) < 4 else 0):
        return True
    vowels = len(re.findall(r"[aeiouyà-æè-ïò-öù-ü]|[^\x00-ɏ]", word.lower())) / len(word)
    return len(word) > 4 and vowels >= 0.22 and (word.isupper() or word[1:].islower())

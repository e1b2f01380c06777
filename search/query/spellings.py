"""The other ways in which what was typed may be printed.

The index has a hyphenated word both whole and in parts, so `sandstone` finds sand-stone unaided.
What is left is the other direction, phrases, and spellings that differ by country.
"""

import re
from functools import lru_cache
from itertools import islice, product

from outcrop.text.lexicon import zipf

MOST = 12
# The one group of each has the British spelling, and then the American. The last line is neither.
CHOICES = r"""
    pal(ae|e)(?=o|arc) h(ae|e)(?=mat|mo) arch(ae|e)(?=an|o) \b(ae|e)oli(?=an|c) \b(ae|e)ons?\b
    \bc(ae|e)sium \bf(ae|e)c(?=al|es) \bf(oe|e)tid medi(ae|e)val sul(ph|f) alumin(ium|um) gr(e|a)y
    d(y|i)k(?=es?\b|ing) \bbar(y|i)t(?=es?\b|ic) \bm(ou|o)ld \bg(au|a)g(?=e[ds]?\b|ing) \bdra(ugh|f)t
    \bpl(ough|ow) art(e|i)fact \bdis(c|k)s?\b \bt(y|i)res?\b \b(ke|cu)rbs?\b \bs(c|k)eptic
    (?:col|vap|harb|behavi|neighb|fav|\bod|arm|hon|vig|rig|flav|endeav)(our|or)
    \blab(our|or)(?:s|ed|ers?)?\b (?:met|cent|lit|fib|och|calib|\bnit|meag|lust|somb|theat)(re|er)s?\b
    cent(r|er)(?=ed|ing) man(oeuvre|euver) (?:li|de|of)[cf]en(c|s)es?\b \bprogra(mme|m)s?\b
    (?:cat|an|di)alo(gue|g)s?\b (?:[a-z][bcdnv]e|\bfue|signa|tota)(ll|l)(?:ed|ing)\b
    (?:[a-z]{2}[^\Waeiouw]i|[a-z]{2}ly)(s|z)(?:e[drs]?|ing|ations?|able)\b
    gra(ph|f)i[et] \b(ph|f)oto \b(δ|d)(?:13c|18o|34s|15n|¹³c|¹⁸o|³⁴s|¹⁵n) \b(μ|u)g\b
""".split()
RULES = [(re.compile(rule), re.findall(r"\((\w+)\|(\w+)\)", rule)[0]) for rule in CHOICES]
LETTERS = r"[^\W\d_²³¹⁰-₉]+"
PIECE = re.compile(
    rf"((?:[A-Z]\.)+[A-Z]\b|{LETTERS}(?:[-–']{LETTERS})*"
    r"|(?<!\d[.,])[1-9]\d{0,2}(?:[\s'.,]\d{3}(?!\d))+|\d+)"
)
HAS_PARTS = re.compile(r"\W|[a-z]{3}[A-Z]|.[A-Z][a-z]{2}")
PREFIX = re.compile(
    r"(?:O|[DL](?=[aeiou])|(?i:co|re|un|non|pre|post|sub|semi|meta|micro|inter|intra|ultra|pala?eo))"
    r"(?=\w{4})"
)
LEAST_ZIPF, LONGEST = 2.3, 50


@lru_cache(4096)
def spellings(text: str) -> tuple[str, ...]:
    """The text itself comes first, and for most words alone."""
    each = [_jointed(form) for form in _national(text)]
    # So that, where there are too many, each country keeps its likeliest.
    ranked = sorted(
        (rank, n, form) for n, forms in enumerate(each) for rank, form in enumerate(forms)
    )
    return tuple(dict.fromkeys(form for *_, form in ranked))[:MOST]


def _national(text: str) -> list[str]:
    forms = [text.lower().replace("µ", "μ")]
    for rule, choices in RULES:
        if rule.search(forms[0]) and len(forms) < MOST:
            others = [_with(choice, rule, form) for form in forms for choice in choices]
            forms = list(dict.fromkeys(forms + others))
    return [text, *forms[1:]]


def _with(choice: str, rule: re.Pattern[str], text: str) -> str:
    return rule.sub(
        lambda m: text[m.start() : m.start(1)] + choice + text[m.end(1) : m.end()], text
    )


def _jointed(text: str) -> list[str]:
    """With each piece as typed, joined or apart. Those with the fewest changes come first."""
    pieces = PIECE.split(text)
    options = [[piece] for piece in pieces]
    for place in range(1, len(pieces), 2):
        piece = pieces[place]
        if HAS_PARTS.search(piece):
            options[place].append(re.sub(r"\W", "", piece).lower())
        # A whole word stands at its first part's position, which only matters to what follows.
        elif place < len(pieces) - 2 or pieces[-1]:
            options[place] += _apart(piece)
    single = [
        "".join([*pieces[:place], other, *pieces[place + 1 :]])
        for place, own in enumerate(options)
        for other in own[1:]
    ]
    return list(dict.fromkeys([text, *single, *map("".join, islice(product(*options), MOST))]))


def _apart(piece: str) -> list[str]:
    if piece.isdecimal():
        return [f"{int(piece):,}"] if 3 < len(piece) < 13 and piece[0] != "0" else []
    if piece.isupper() and 1 < len(piece) < 5:
        return [".".join(piece)]
    owned = [f"{piece[:-1]}'s"] if piece.istitle() and piece.endswith("s") and piece[3:] else []
    return owned + [f"{piece[:cut]}-{piece[cut:]}" for cut in _cuts(piece[:LONGEST])]


def _cuts(word: str) -> list[int]:
    """After a prefix, and where it best falls into two known words."""
    prefix = PREFIX.match(word)
    cuts = [prefix.end()] if prefix else []
    each = {cut: min(zipf(word[:cut]), zipf(word[cut:])) for cut in range(3, len(word) - 2)}
    # Nearly any three letters are some word, so an even cut is likelier.
    known = [(z + min(cut, len(word) - cut, 5), cut) for cut, z in each.items() if z >= LEAST_ZIPF]
    return cuts + [cut for _, cut in sorted(known)[-1:] if cut not in cuts]

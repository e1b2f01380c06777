"""The patterns by which the engine cuts text into words, in Java's dialect.

They stand here rather than in settings.json, which can hold no comment. Every repetition is
bounded, since a long run would overflow the engine's stack or its longest term.

The character filter `plain_signs` runs first. It keeps the text's length, so that each part of a
word is marked where it stands: what should vanish becomes U+034F, which `no_marks` then drops.
"""

from mappings.overrides import Json

LETTERS = r"[a-zA-Z[\p{L}\p{M}&&[^\u3040-\u9fff]]]{1,255}+"
RAISED = r"\u2070\u00b9\u00b2\u00b3\u2074-\u2079"
JOINTS = (
    r"-(?:[ ]?\r?\n?(?=\p{Ll}))?",  # sand-stone, also at the end of a line
    r"'(?=[sS](?!\p{L})|\p{Lu}\p{Ll})",  # John's and D'Arcy, but d'une is no dune
    r"(?<=[aeioAEIO])'",  # O'BRIEN and Hawai'i
)
WORDS = (
    r"[a-zA-Zäöüéè]{1,255}+(?=[ ,)\n]|\. )",  # most words, which the next but one finds more slowly
    r"\p{Lu}(?:\.\p{Lu}(?!\p{L})){1,8}+",  # U.S.G.S.
    rf"{LETTERS}(?:(?:{'|'.join(JOINTS)}){LETTERS}){{0,8}}+",
    r"(?<!\d[.,])[1-9]\d{0,2}+(?=([ '.,]))(?:\1\d{3}(?!\d)){1,4}+",  # 1'250 and 35 000
    r"(?<=\d)[.,]0\d{0,254}+(?!\.\d)",  # with its point, 0.05 keeps the zero that BH-05 loses
    r"\p{Nd}{1,255}+",
    rf"(?<![{RAISED}]|\p{{Ll}}{{4}}[.,]?)[{RAISED}]{{1,9}}+",  # m³, but no footnote's mark
    r"[\u2080-\u2089]{1,9}+",
    r"[\p{L}\p{Nl}]",  # Chinese and Japanese have no spaces
)
"""What is joined here is indexed both whole and in parts. The parts keep their positions."""

UNIT = r"(?:(?i:pp[mbt]|[mµμu]g/|g/t|oz/|wt\b)|%)"
IS_MEASURED = rf"(?=[ _]?[(\[]?{UNIT})"
ALSO_WORDS = "A[lsu]|Be|C[ae]|In|L[aei]|Ni|S[ei]|Te"
AS_IN_PROSE = (
    r"['’]|-(?:\s|de[sl]|situ)|\.\s?\d|\sI\b",  # Au-dessus, Ca. 5 m
    r"(?<=In):|(?<=S[ei])\s?,\s[a-z]",  # a cited book, and "if"
    rf"\s{{1,3}}(?:\d{{4}}\b|\d[\d.,]{{0,9}}+\s?(?!{UNIT}|[A-Z][a-z]?\b)\p{{L}})",  # In 5 m Tiefe
    r"\s{1,3}(?![A-Z][a-z]?\b|(?:and|und|et|in|content|concentration|grade|value)s?\b)\p{L}",
)
"""What follows As, In or Au where it opens a sentence."""
PARTNER = "(?:A[grsu]|Bi|C[oru]|Fe|M[gno]|N[abi]|Pb|S[bn]|T[ahi]|Zn)"
SYMBOLS = (
    rf"[A-Z]{{1,2}}{IS_MEASURED}",  # AU (ppm)
    rf"(?!{ALSO_WORDS}|Co|(?<=\d\s)Ga)[A-Z][a-z]",  # 2.5 Ga is an age
    r"(?<=[-/])Co|(?<!&\s)Co(?!\.|-o[pr])",  # no company, county or co-ordinate
    # Within a sentence, a capital is sign enough, unless a name or a cited title begins.
    rf"(?<=[\p{{Ll}}\d%] |\p{{L}}, )(?:{ALSO_WORDS})(?![ -]\p{{Lu}}\p{{Ll}}{{2}}|\.\s?\d|-\s|:)",
    rf"(?:{ALSO_WORDS})(?:{IS_MEASURED}|(?!{'|'.join(AS_IN_PROSE)}))",
    # A single letter is mostly an initial or a direction, so it needs a formula or a partner.
    rf"[A-Z](?=[2-3₂₃]O|(?:[-–/\t]|, ){PARTNER}\b)|(?<=\b{PARTNER}(?:[-–/\t]|, ))[A-Z](?!\.)",
    r"(?<=pp[mb] )[A-Z]|[A-Z](?= (?:content|concentration|anomal)|-Gehalt)",
)
"""Where one or two letters may be an element's symbol."""


def tokenizers() -> Json:
    patterns = {
        "words": f"(?! )(?:{'|'.join(WORDS)})",
        "symbols": rf"(?=[A-Z])(?<!\p{{L}})(?:{'|'.join(SYMBOLS)})(?![\p{{L}}\p{{M}}])",
    }
    return {
        name: {"type": "pattern", "pattern": pattern, "group": 0}
        for name, pattern in patterns.items()
    }

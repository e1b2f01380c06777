"""What kind of answer a question asks for: a date, an amount or a reason."""

import re
from collections.abc import Sequence

from search.query.cues import Cue

ASKS_REASON = re.compile(
    r"\b(?:why|reasons?|purpose|warum|wes(?:halb|wegen)|wieso|wozu|zweck|pourquoi|raisons?"
    r"|perch[eéè]|motivo|scopo)\b",
    re.IGNORECASE,
)
ASKS_DATE = re.compile(
    r"\b(?:when|wann|quand|quando|(?:what|which|welche[mrs]?|quelle|quale|che) "
    r"(?:date|year|day|datum|jahr|tag|année|data|anno))\b",
    re.IGNORECASE,
)
ASKS_AMOUNT = re.compile(
    r"\b(?:how (?:many|much|long|far|old|often|\w+ly)|wie ?(?:viele?n?|lange?|weit|alt|oft)"
    r"|combien|quant[oaie])\b",
    re.IGNORECASE,
)
QUANTITIES = frozenset(
    """
    depth thickness length width height elevation altitude diameter distance size area volume weight
    grade content concentration value amount number total cost price temperature pressure density
    porosity permeability frequency velocity speed rate dip slope angle interval percentage strength
    capacity yield scale magnitude spacing resolution
    """.split()
)
REASON = re.compile(
    r"\b(?:because|due to|owing to|since|as a result|in order to|so that|therefore|reason|purpose"
    r"|weil|wegen|aufgrund|infolge|deshalb|daher|damit|parce qu|en raison|à cause|afin d|car"
    r"|perché|poiché|a causa|al fine|quindi)",
    re.IGNORECASE,
)
DATE = re.compile(r"\b(?:(?:1[6-9]|20)\d\d|\d\d?[./-]\d\d?[./-]\d\d)\b")
AMOUNT = re.compile(
    r"(?<![\w.])(?:\d[\d.,']{0,15}|two|three|four|five|six|seven|eight|nine|ten|twelve|zwei|drei|vier"
    r"|fünf|sechs|sieben|acht|neun|zehn|deux|trois|quatre|cinq|sept|huit|dix|tre|quattro|cinque)"
    r"(?:[\s-]?(?:[%°‰]|(?:[mckµμ]?m[²³23]?|met(?:er|re|ri)\w*|mètres?|f[oe]+t|ft|inch\w*|miles?|ha"
    r"|[kmµ]?g|[Mk]?t|ton\w+|pp[mb]|[kM]?Pa|ps[if]|bar|Hz|[Mk]a|mD|l/\w+|millio\w+|degrees|Grad)\b)"
    r"|(?P<bare>(?!\w)))"
)
METRES = re.compile(r"(?<![\w.,])(\d+(?:[.,]\d\d?)?) ?(?:m|met(?:er|re|ri)\w?|mètres?)\b")
BARE_NUMBER, LEAST_QUESTION = 0.5, 4


class Expectation:
    def __init__(self, question: str, cues: Sequence[Cue]) -> None:
        names = {word for cue in cues for word in cue.words_in("en")[:2]}
        self._pattern = None
        if ASKS_REASON.search(question):
            self._pattern = REASON
        elif ASKS_DATE.search(question):
            self._pattern = DATE
        elif ASKS_AMOUNT.search(question) or names & QUANTITIES:
            self._pattern = AMOUNT
        self._known = set(re.findall(r"\d+", question))
        self.is_question = len(cues) >= LEAST_QUESTION
        """Fewer words ask for a subject, which a title page shows as well as any."""
        metres = METRES.findall(question)
        self.depths = {
            place: float(number.replace(",", "."))
            for place, cue in enumerate(cues)
            if (number := cue.term.text.removesuffix("m")) in metres
        }
        """By the place of each cue that is a number of metres."""

    def met_by(self, text: str) -> float:
        """From 0 to 1. A number that the question has itself is no answer."""
        found = self._pattern.finditer(text) if self._pattern else ()
        worths = (
            BARE_NUMBER if one.lastgroup == "bare" else 1.0
            for one in found
            if one[0].rstrip(".,") not in self._known
        )
        return max(worths, default=0.0)

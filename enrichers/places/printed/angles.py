"""Single angles, as reports print them and OCR garbles them."""

import re
from dataclasses import dataclass

SIDES = {
    "N": "north nord nördl noord",
    "S": "south süd sud südl",
    "E": "east est ost östl oost",
    "W": "west ouest ovest westl",
}
_SIDE_OF = {word: side for side, words in SIDES.items() for word in words.split()}
SIDE = (
    rf"(?:(?i:{'|'.join(_SIDE_OF)})(?:icher?)?|[NSEWO]|(?:(?<=\d )|(?<=\W))(?:NB|OL))(?![^\W\d_])"
)
_DEGREE, _MINUTE, _SECOND = r"(?:[°º˚⁰*]|deg(?:rees?)?\b\.?)", "['′’‘´`]", "(?:[\"″”“]|['′’´`]{2})"
_PART = r"\d{1,2}(?:[.,]\d+)?"
ANGLE = re.compile(
    rf"""(?=[-−–\d])(?<![\d.])(?<!\d,)(?P<sign>(?<!\w)[-−–])?
    (?: (?P<d>\d{{1,3}})\ ?(?:{_DEGREE},?|o(?=\ ?\d))\s?(?P<m>{_PART})\ ?
        (?:(?:{_MINUTE}|{_SECOND}(?=\ ?\d)|min(?:utes?)?\b[.,]?)\ ?
           (?:(?P<s>{_PART})(?!\d|\ ?{_DEGREE})\ ?(?:{_SECOND}|{_MINUTE}|sec(?:onds?)?\b\.?)?)?
         |(?P<spaced_s>(?<=\ ){_PART})\ ?(?:{_SECOND}|(?={SIDE}))
         |(?={SIDE}))
      | (?P<run_d>\d{{1,3}}){_DEGREE}(?P<run_m>\d\d)(?P<run_s>\d\d(?:\.\d+)?){_SECOND}?(?=\ ?{SIDE})
      | (?P<zero_d>1\d\d|19|[2-9]\d)(?:0\ |0(?=\d\d)|['"*]\ ?(?:0\ )?)
        (?P<zero_m>\d\d?){_MINUTE}\ ?(?P<zero_s>{_PART})(?:{_SECOND}|\?)
      | (?P<lost_d>\d{{1,3}})\ ?(?P<lost_m>\d\d){_MINUTE}\ ?(?P<lost_s>{_PART})\ ?{_SECOND}
      | (?P<plain_d>\d{{1,3}})[ :.-](?P<plain_m>\d\d)[ :.-](?P<plain_s>\d\d(?:[.,]\d+)?)(?!\d)
      | (?<![A-Za-z])(?P<packed_d>[01]?\d\d)(?P<packed_m>\d\d)(?P<packed_s>\d\d(?:\.\d+)?)(?=[NSEW]\b)
      | (?:(?<=\b[NSEW])|(?<=\b[NSEW]\ ))(?P<gps_d>\d{{1,3}})\ (?P<gps_m>\d\d?[.,]\d{{2,}})
      | (?P<decimal_d>\d{{1,3}}[.,]\d+)\ ?(?P<marked>{_DEGREE})?
      | (?P<whole_d>\d{{1,3}})\ ?{_DEGREE} )""",
    re.VERBOSE,
)
"""OCR reads a degree sign as a zero or a prime (`zero`), or loses it (`lost`) or the primes (`run`)."""
_UNMARKED = ("plain_d", "packed_d", "gps_d", "decimal_d")
AFTER = re.compile(rf" {{0,2}}\(?({SIDE})")
BEFORE = re.compile(rf"(?<![^\W\d_])({SIDE})[ :=.]{{0,3}}$")
LATITUDE, LONGITUDE = r"lat(?:itud\w*)?|breite\w*", r"long?(?:itud\w*)?|länge\w*|lng"


@dataclass
class Angle:
    start: int
    end: int
    value: float
    marked: bool
    """By a degree sign or primes."""
    step: float
    """The degrees that its last digit counts."""
    is_packed: bool
    side: str | None = None

    @property
    def signed(self) -> float:
        return -abs(self.value) if self.side in ("S", "W") else self.value

    @property
    def is_round(self) -> bool:
        """In whole quarters of a minute, as the ticks of a map are."""
        return abs(self.value * 240 - round(self.value * 240)) < 1e-6


def find_angles(text: str) -> list[Angle]:
    return [angle for match in ANGLE.finditer(text) if (angle := _angle(match))]


def side_named(word: str, language: str | None) -> str:
    if word == "O":  # Ost and oost, but ouest, ovest and oeste
        return "W" if language in ("fr", "it", "es", "pt") else "E"
    return _SIDE_OF.get(re.sub("icher?$", "", word.lower()), word[0].replace("O", "E"))


def _angle(match: re.Match[str]) -> Angle | None:
    groups = {name: part for name, part in match.groupdict().items() if part}
    parts = [part.replace(",", ".") for n, part in groups.items() if n not in ("sign", "marked")]
    if any(float(part) >= 60 for part in parts[1:]) or float(parts[0]) > 180:
        return None
    value = sum(float(part) / 60**place for place, part in enumerate(parts))
    step = 60.0 ** (1 - len(parts)) / 10 ** len(parts[-1].partition(".")[2])
    marked = "marked" in groups or groups.keys().isdisjoint(_UNMARKED)
    end = match.start() + len(match[0].rstrip())
    value = -value if "sign" in groups else value
    return Angle(match.start(), end, value, marked, step, "packed_d" in groups)

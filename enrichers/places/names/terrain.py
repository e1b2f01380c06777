"""Words for the lie of the land. Many are also towns, such as Riverbank in California."""

import re

TERRAIN = re.compile(
    r"(?:river|hill|lake|sea|bay|brook|creek|park|wood|forest|mountain|valley|ridge|cliff|water|road|way)"
    r"(?:bank|side|view|crest|top|front|shore|bend|edge|fall)s?|(?:up|low|high|wood|grass|marsh|moor)lands?"
    r"|(?:river|hill|lake|creek|forest|mountain|valley|ridge|cliff|meadow|spring|terrace|summit|canyon|bluff"
    r"|plain|marsh|beach|harbou?r|bridge|dam|tunnel|boulder|rock|stone|gravel|flint|slate|marble|limestone)s?"
    r"|sandy|rocky|stony"
    r"|hang|halde|berg|tal|aue?|bach|wald|wiesen?|ried|moos|moor|feld|fels|stein|grube|graben|brücke|brunnen"
    r"|carrières?|rivières?|ruisseau|colline|vallée|vallon|plaine|falaise|marais|roches?|rocher|pont|sources?"
    r"|cava|ponte|fiume|torrente|colle|collina|valle|piana|monte|lago|riva|rocca|bosco|sorgente",
    re.IGNORECASE,
)
SETTLEMENT = re.compile(r"city|town|township|village|county|district|municipal\w*", re.IGNORECASE)
SMALL_WORD = re.compile(r"\b[a-zà-ž]{6,}")
LONGEST_HEADING = 100


def is_mere_terrain(text: str, start: int, end: int, following: str) -> bool:
    """Whether such a word owes its capital to a heading, or to the name of a site.

    `following` is the next word in its run of capitalised words, if there is one.
    """
    if not TERRAIN.fullmatch(text, start, end) or SETTLEMENT.fullmatch(following):
        return False
    if following[:1].isupper() and text[end] != "\n":
        return True
    before = text[max(0, start - LONGEST_HEADING) : start].rpartition("\n")[2]
    line = before + text[start : start + LONGEST_HEADING].partition("\n")[0]
    is_label_or_sentence = ":" in before or line.rstrip().endswith(".")
    return len(line) < LONGEST_HEADING and not is_label_or_sentence and not SMALL_WORD.search(line)

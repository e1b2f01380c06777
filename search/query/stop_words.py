"""The small words of a question, which a document need not contain."""

STOP_WORDS = frozenset(
    """
    a about after all also an and any are as at be been before between but by can could did do does
    during for from had has have how in into is it its many much near not of on or our over than
    that the their there these they this those to under was we were what when where which who whose
    why will with within would
    aber als am auch auf aus bei beim bis das dass dem den der des die durch ein eine einem einen
    einer eines es für gibt haben hat im ist man mit nach nicht oder sich sind um und vom von vor
    wann war waren warum welche welchem welchen welcher welches wer werden wie wird wo wurde wurden
    zu zum zur zwischen über
    au aux avec ce ces cette combien comment dans de du en entre est et il la le les ne ont ou où par
    pas pour pourquoi quand que quel quelle quelles quels qui sa se ses sont sur un une y à été
    ai al alla alle che chi come con da dal dalla degli dei del della delle di dove e gli i lo nei
    nel nella non o per quale quali quando si sono su sul sulla tra una uno è
    """.split()
)


def is_stop_word(word: str, *, is_first: bool) -> bool:
    """Capitals make a symbol or a name of it: Au, As, DES."""
    return word.lower() in STOP_WORDS and (word.islower() or (is_first and len(word) > 2))

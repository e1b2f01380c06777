"""The small words of a question, which a document need not contain."""

import re
from collections.abc import Collection, Iterable

LISTS = {
    "en": """
    a about above according across after against all along also am among amongst an and another any
    anyone anything anywhere are around as at be because been before behind being below beneath
    beside besides between beyond both but by can cannot could did do does doing during each either
    for from had has have having he her here him his how i if in inside into is it its itself many
    me might much must my near neither no nor not of off on onto or our out outside over per please
    shall she should since so some such than that the their them then there these they this those
    through throughout to toward towards under underneath until up upon us versus via vs was we were
    what when where whereabouts whether which while who whom whose why will with within without
    would you your
    """,
    "de": """
    ab aber alle allen aller alles als am an ans auch auf aufs aus ausser ausserhalb außer außerhalb
    bei beim bereits bis bzw da dabei darf darin darüber das dass daß dem den denen denn der deren
    des dessen die dies diese diesem diesen dieser dieses dort durch dürfen ein eine einem einen
    einer eines entlang er es etwa etwas für fuer gab gegen gegenüber gemäss gemäß gewesen gibt
    haben hat hatte hatten hier hinter ich ihm ihn ihr ihre ihrem ihren ihrer ihres im in innerhalb
    ins ist jede jedem jeden jeder jedes kann kein keine keinen können konnte konnten könnte laut
    man mir mit muss muß müssen musste mussten nach nahe neben nicht noch nur ob oberhalb oder ohne
    pro sei sein seine seinem seinen seiner seit sich sie sind so soll sollen sollte sollten sowie
    über ueber um und uns unter unterhalb viel viele vielen vom von vor während wann war wäre waren
    warum was wegen weil welch welche welchem welchen welcher welches wem wen wenn wer werden
    weshalb wessen wie wieso wieviel wieviele wir wird wo wobei wodurch wofür woher wohin womit
    wonach woran worauf woraus worden worin worüber worum wovon wozu wurde wurden würde würden zu
    zum zur zwischen
    """,
    "fr": """
    a à afin ai après au auprès auquel aussi autour aux auxquelles auxquels avaient avait avant avec
    avoir avons ayant ça ce ceci cela celle celles celui ces cet cette ceux chaque chez combien
    comme comment contre dans de depuis des dès desquelles desquels dessous dessus doit doivent donc
    dont du duquel durant elle elles en entre est et étaient était étant été ete être eu furent fut
    il ils je jusque la là laquelle le lequel les lesquelles lesquels leur leurs lors lorsque lui
    mais ne ni nous on ont ou où par parmi pas pendant peut peuvent pour pourquoi près quand que
    quel quelle quelles quelque quelques quels qui quoi sa sans se selon sera seront ses si soit
    sont sous sur tous tout toute toutes un une vers vous y
    """,
    "it": """
    a ad agli ai al all alla alle allo anche attraverso aveva avevano che chi ci circa coi col come
    con cosa così cui da dagli dai dal dall dalla dalle dallo degli dei del dell della delle dello
    deve devono di dopo dove durante e è ed erano essere fra fu furono gli ha hanno i il in la le lo
    loro ma ne negli nei nel nell nella nelle nello non o ogni oppure per perché perchè più possono
    presso può qual quale quali quando quanta quante quanti quanto quel quella quelle quelli quello
    questa queste questi questo sarà se senza si sia sono sopra sotto su sua sue sugli sui sul sull
    sulla sulle sullo suo suoi tra tutte tutti un una uno venne vennero vengono verso vi vicino viene
    """,
}
STOP_WORDS_OF = {language: frozenset(words.split()) for language, words in LISTS.items()}
STOP_WORDS = frozenset().union(*STOP_WORDS_OF.values())
HOMONYMS = {
    "en": {"may", "down"},
    "fr": {"son", "car"},
    "it": {"era", "stato", "stata", "stati", "state", "secondo", "lungo"},
}
"""These are small words only in a question that others show to be in their language."""
NAMES = {"Ins", "May", "Pro", "Sera", "Vi", "Ma", "E", "O"}
"""With a capital, these are more than small words even at the start."""

ELIDED = r"[cdjlmnst]|(?:jus|lors|puis)?qu|(?:a|da|de|ne|su|que)ll|quest|un|com|cos|dov|qual|quant"
ELISION = re.compile(rf"^(?:{ELIDED})'(?=\w)", re.IGNORECASE)
PRONOUNS = r"(?:-t)?-(?:ils?|elles?|on|ce|nous|vous)"
INVERSION = re.compile(r"(?:-t-(?:il|elle|on)|(?<=[td])-(?:ils?|elles?)|(?<=ez)-vous)$")
"""As in trouve-t-on and contient-il."""
CONTRACTION = re.compile(r"(?:(?<=can)'t|n't|'(?:s|re|ve|ll|d))$")
ELIDED_NOUN = re.compile(r"(?:l|d|\w+ll)'(?:est|été|era)")
COMPOUND = re.compile(r"(?:d'|jusqu')?(?:au|en|ci|là)-(?:dessus|dessous|delà)")


def is_stop_word(word: str, *, is_first: bool, languages: Collection[str] = ()) -> bool:
    """Capitals make a symbol or a name of it: Au, As, DES. `languages` are the question's."""
    if is_first and word not in NAMES:
        word = word[:1].lower() + word[1:]
    if word in STOP_WORDS or COMPOUND.fullmatch(word):
        return True
    if ELIDED_NOUN.fullmatch(word):
        return False
    rest = re.sub(f"{PRONOUNS}$", "", ELISION.sub("", word))
    if rest != word:  # d'un is nothing, but d'or is of gold
        return rest in STOP_WORDS_OF["fr"] or rest in STOP_WORDS_OF["it"] or rest == "era"
    if CONTRACTION.sub("", word) in STOP_WORDS:
        return True
    return any(word in HOMONYMS.get(language, ()) for language in languages)


def languages_of(words: Iterable[str]) -> set[str]:
    """Those of which the words hold a small word that no other of the four has."""
    owners = (
        [language for language, own in STOP_WORDS_OF.items() if word.lower() in own]
        for word in words
    )
    return {languages[0] for languages in owners if len(languages) == 1}

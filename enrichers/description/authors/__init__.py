"""Finds who wrote a document: the people of its byline, and the firm or agency that issued it."""

import re

from enrichers.description.authors import credits
from enrichers.description.authors.clients import rows_of_others
from enrichers.description.authors.credits import Credit
from enrichers.description.front import Front
from enrichers.description.names import body_in
from enrichers.description.titles import Title
from outcrop.text.lexicon import WORD, squeezed, zipf

LEAST_SCORE, SURE = 1.3, 3.0
MOST_NAMES = 30
DOMAIN = re.compile(r"(?:www\.|@)([a-z][\w-]{2,40})\.[a-z]{2}")


def find_authors(front: Front, title: Title | None, stated: str) -> list[str]:
    """`stated` is the file's own author, who is often only the typist."""
    domains = {squeezed(name) for text in front.folded[:5] for name in DOMAIN.findall(text)}
    home = title.face if title else None
    found: list[Credit] = []
    clients: set[str] = set()
    for face in (*front.faces, *front.excerpts):
        own = [*credits.under_labels(face), *credits.signatures(face)]
        if face in front.faces:
            others = set(rows_of_others(face))
            clients |= {_key(body) for row in others if (body := body_in(row.text))}
            own += credits.unlabelled(face, others, domains)
            own += credits.beside_title(title.rows, face, others) if title and face is home else ()
        # Further on, an appended letter or log has authors of its own.
        handicap = 0 if face is home else min(0.4 * face.place, 2.0) + 0.4 * (not face.is_main)
        handicap += 1.0 * (face.place > 5 and any(credit.score > 4 for credit in own))
        found += [credit._replace(score=credit.score - handicap) for credit in own]

    def weighed(credit: Credit) -> Credit:
        name = credit.names[0]
        key = _key(name) if credit.is_body else name.split()[-1].lower()
        score = credit.score + 0.8 * (key in WORD.findall(stated.lower()))
        if credit.is_body:
            credit = credit._replace(names=[_without_debris(name, front.folded)])
            score += 0.2 * min(sum(key in text for text in front.folded) - 1, 4)
            score += 0.8 * any(key in domain for domain in domains) - 1.5 * (key in clients)
        return credit._replace(score=score)

    return _chosen(sorted(map(weighed, found), key=lambda credit: -credit.score))


def _chosen(ranked: list[Credit]) -> list[str]:
    """The best names, with the best of the other sort if those are sure too. People come first."""
    if not ranked or ranked[0].score < LEAST_SCORE:
        return []
    best = ranked[0]
    other = next((c.names for c in ranked if c.is_body != best.is_body and c.score >= SURE), [])
    names = [*other, *best.names] if best.is_body else [*best.names, *other]
    return list(dict.fromkeys(names))[:MOST_NAMES]


def _without_debris(body: str, texts: list[str]) -> str:
    """OCR may read a logo into the name beside it, but not in the same way on each page."""
    parts = body.split()
    tails = (" ".join(parts[n:]) for n in range(len(parts) - 2) if not n or zipf(parts[n]) < 2.5)
    return next((tail for tail in tails if sum(tail.lower() in text for text in texts) > 1), body)


def _key(body: str) -> str:
    """The word by which a firm is known."""
    return next((word for word in WORD.findall(body.lower()) if zipf(word) < 4.5), body.lower())

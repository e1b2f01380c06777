"""Tells from their paths alone which files are parts of a report. In doubt a file stands alone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from outcrop.model.parts import names
from outcrop.model.parts.names import Words

REPORT_ENDINGS = ("pdf", "docx", "doc", "odt", "rtf", "tif", "tiff", "txt")
"""Of what can be a report. Where one exists in several formats, the first stands for it."""
IMAGE_ENDINGS = ("jpg", "jpeg", "png", "jp2")
RANKS = {ending: rank for rank, ending in enumerate((*REPORT_ENDINGS, *IMAGE_ENDINGS))}
SMALL_FOLDER = 10
NOTES = {("readme",), ("read", "me"), ("liesmich",), ("index",), ("license",), ("licence",)}


class File(NamedTuple):
    path: str
    words: Words
    rank: int | None
    """None for a file of data, which is no report."""


def reports_of(paths: Iterable[str]) -> dict[str, str]:
    """The path of each part, with that of its report. No report is itself a part.

    Give all files of a folder, with `/` between folders. The time is linear in their number.
    """
    return Grouping().reports_of(paths)


class Grouping:
    """Keeps what it has found in each folder, and looks again only at those that have changed."""

    def __init__(self) -> None:
        self._before: dict[str, _Finding] = {}

    def reports_of(self, paths: Iterable[str]) -> dict[str, str]:
        listed = defaultdict(list)
        for path in paths:
            listed[path[: path.rfind("/") + 1]].append(path)
        folders = {name: _Folder(name, own) for name, own in listed.items()}
        self._before = {
            name: self._finding(folder, folders.get(folder.outer_path) if name else None)
            for name, folder in folders.items()
        }
        found = {p: r for finding in self._before.values() for p, r in finding.reports.items()}
        return {part: report for part in found if (report := _whole(part, found))}

    def _finding(self, folder: _Folder, outer: _Folder | None) -> _Finding:
        around, old = outer.state if outer else 0, self._before.get(folder.path)
        if old and old.state == folder.state and old.around in (None, around):
            return old
        reports = {f.path: r.path for f in folder.files if (r := folder.report_of(f, outer))}
        return _Finding(reports, folder.state, around if folder.may_look_outside else None)


class _Finding(NamedTuple):
    reports: dict[str, str]
    state: int
    around: int | None
    """The state of the folder around it, if that matters."""


def _whole(part: str, found: dict[str, str]) -> str | None:
    """An appendix may have plates of its own."""
    for _ in range(5):
        if (part := found[part]) not in found:
            return part
    return None


class _Folder:
    def __init__(self, path: str, paths: list[str]) -> None:
        self.path, self._paths, self.state = path, paths, hash(frozenset(paths))
        outer, slash, name = path[:-1].rpartition("/")
        self.outer_path, self._words = outer + slash, names.words_of(name)

    @cached_property
    def files(self) -> list[File]:
        return list(map(_file, self._paths))

    @property
    def may_look_outside(self) -> bool:
        return self._holds_parts or any(names.is_unnamed_part(file.words) for file in self.files)

    def report_of(self, file: File, outer: _Folder | None) -> File | None:
        if report := self._named_by(file):
            return report
        if names.is_unnamed_part(file.words) and self._only_report and not self._holds_parts:
            return _unless_of_another(file, self._only_report, self._words)
        if not outer:
            return None
        if self._holds_parts and (report := outer._named_by(file)):
            return report
        if not self._holds_parts and not names.is_unnamed_part(file.words):
            return None
        for name in (self._words, *names.named_reports(self._words)):
            if report := outer._called(name):
                return report
        if self._is_for_parts and outer._only_report:
            return _unless_of_another(file, outer._only_report, outer._words)
        return None

    def _named_by(self, file: File) -> File | None:
        wanted = names.named_reports(file.words)
        wanted += [one.report] if (one := names.numbered(file.words)) else []
        reports = (self._called(name) for name in wanted)
        return next((one for one in reports if one and one.words != file.words), None)

    def _called(self, name: Words) -> File | None:
        exact, loose = self._by_name
        return exact.get(name) or loose.get(names.without_report_words(name))

    @cached_property
    def _by_name(self) -> tuple[dict[Words, File], dict[Words, File | None]]:
        """The possible reports by their names, and by those without words such as "report"."""
        ranked = sorted((f for f in self.files if f.rank is not None), key=lambda f: (f.rank, f))
        exact = {file.words: file for file in reversed(ranked) if file.words}
        loose: dict[Words, File | None] = {}
        for words, file in exact.items():
            if names.is_telling(bare := names.without_report_words(words)):
                loose[bare] = None if bare in loose else file
        for file in ranked:
            if (one := names.numbered(file.words)) and one.number == 1:
                exact.setdefault(one.report, loose.get(one.report) or file)
        return exact, loose

    @cached_property
    def _only_report(self) -> File | None:
        """The one file that is no part, or else the one called just "Report", or as the folder."""
        whole = {
            file.words: self._called(file.words)
            for file in self.files
            if file.rank is not None and file.words not in NOTES
            if not names.is_unnamed_part(file.words) and not self._named_by(file)
        }
        if 1 < len(whole) <= SMALL_FOLDER:
            bare = names.without_report_words
            whole = {w: file for w, file in whole.items() if bare(w) in ((), bare(self._words))}
        report = next(iter(whole.values())) if len(whole) == 1 else None
        return report if report and report.rank in range(len(REPORT_ENDINGS)) else None

    @cached_property
    def _is_for_parts(self) -> bool:
        """As a folder called `Plates`, `02 Beilagen` or `Appendix A` is."""
        words = self._words[1:] if self._words and self._words[0].isdecimal() else self._words
        return names.is_unnamed_part(words) and words[0] in names.ATTACHED

    @cached_property
    def _holds_parts(self) -> bool:
        return self._is_for_parts or bool(self._words and self._words[-1] in names.ATTACHED)


def _unless_of_another(file: File, report: File, folder: Words) -> File | None:
    """`Plate 2 of 456` does not belong to the only report at hand, which is 123."""
    ours = names.identifiers((*report.words, *folder))
    return report if names.identifiers(file.words) <= ours else None


def _file(path: str) -> File:
    name = path[path.rfind("/") + 1 :]
    stem, dot, ending = name.rpartition(".")
    return File(path, names.words_of(stem if dot else name), RANKS.get(ending.lower()))

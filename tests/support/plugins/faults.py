"""Misbehaves where a page says so."""

import os
import time

from outcrop import Keywords, Number, PageEnricher


class Faults(PageEnricher):
    name, version = "faults", 1
    requires = {"text"}
    provides = {"marks": Keywords(), "size": Number()}

    def enrich(self, page):
        if "HANG" in page.text:
            time.sleep(600)
        if "CRASH" in page.text:
            os.abort()
        if "BLOAT" in page.text:
            hoard = b"x" * 900_000_000
            time.sleep(600 + len(hoard))
        if "RAISE" in page.text:
            raise ZeroDivisionError("on purpose")
        if "FAIL WHILE" in page.text and os.path.exists(page.text.split()[-1]):
            raise OSError("a passing fault")
        if "SLOW" in page.text:
            time.sleep(0.05)
        return {"marks": 7 if "SHAPE" in page.text else ["fine"]}

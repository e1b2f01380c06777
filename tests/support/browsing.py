"""A browser tab that fails its test on a script's error or a refusal by the page's policy."""

from contextlib import contextmanager

WIDE, PHONE = {"width": 1400, "height": 900}, {"width": 375, "height": 800}


@contextmanager
def tab(browser, address, **options):
    page, errors = browser.new_page(base_url=address, **{"viewport": WIDE} | options), []
    page.on("pageerror", errors.append)
    page.on(
        "console",
        lambda message: "Content Security" in message.text and errors.append(message.text),
    )
    yield page
    page.close()
    assert errors == []

"""The docs name every setting and command, and their links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from pydantic import BaseModel

from mappings.tuning import Tuning
from outcrop.chain.loading import load_plugins
from outcrop.cli import outcrop

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def names(model, prefix=""):
    for name in type(model).model_fields:
        value = getattr(model, name)
        yield from (
            names(value, f"{prefix}{name}.") if isinstance(value, BaseModel) else [prefix + name]
        )


def commands(group, words):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from (
            commands(command, f"{words} {name}")
            if isinstance(command, click.Group)
            else [f"{words} {name}"]
        )


def test_every_setting_is_documented(settings):
    expected = set(names(settings)) - {"data", "enrichers"}
    for plugin in load_plugins(settings):
        expected |= {plugin.name, *names(plugin.options, f"enrichers.{plugin.name}.")}
    assert (
        expected - set(re.findall(r"`([\w.]+)`", (ROOT / "docs/settings.md").read_text())) == set()
    )
    assert (
        set(Tuning.model_fields)
        - set(re.findall(r"`(\w+)`", (ROOT / "docs/admins.md").read_text()))
        == set()
    )


def test_the_documented_commands_are_the_real_ones():
    documented = re.findall(r"`(outcrop(?: [a-z-]+)+)", (ROOT / "docs/commands.md").read_text())
    assert set(documented) == set(commands(outcrop, "outcrop"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text().lower()


def test_help_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "outcrop", "--help"],
        capture_output=True,
        text=True,
    )
    assert "catalogue" in done.stdout
    assert not re.search(r"\| +(numpy|torch|pydantic|flask)$", done.stderr, re.MULTILINE)

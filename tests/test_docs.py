import re
import subprocess
import sys
from pathlib import Path

import pytest

from afad.cli import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")])
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text("utf-8")


@pytest.mark.parametrize(
    "page", [x for x in PAGES if EXAMPLE.search(text_of(x))], ids=lambda x: x.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.setenv("AFAD_USER_DB", str(tmp_path / "lexicon.sqlite"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    (tmp_path / "example.py").write_text("\n".join(EXAMPLE.findall(text_of(page))), "utf-8")
    result = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda x: x.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [x for x in targets if not (page.parent / x).exists()] == []


def test_every_command_has_help_and_is_in_the_manual(afad):
    listing, manual = afad("--help").stdout.decode(), text_of(ROOT / "docs" / "commands.md")
    assert [x for x in COMMANDS if x not in listing or f"`afad {x}" not in manual] == []

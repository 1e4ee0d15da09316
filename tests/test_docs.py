"""The manual's examples are run, page by page, in an empty folder."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND, run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run -->\s*)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page):
    blocks = BLOCK.findall(page.read_text())
    return [(kind, text) for skip, kind, text in blocks if not skip and kind in ("python", "sh")]


def run_line(line):
    arguments = shlex.split(line, comments=True)[1:]
    if {">", "|"} & set(arguments):
        subprocess.run(line.replace("scripts/run", shlex.join(COMMAND)), shell=True, check=True)
    else:
        result = run(arguments)
        assert result.code == 0, f"{line}\n{result.out}{result.err}"


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    namespace = {"__name__": "example"}
    for kind, text in examples(page):
        if kind == "python":
            exec(compile(text, page.name, "exec"), namespace)
        else:
            for line in text.replace("\\\n", " ").splitlines():
                if line.startswith("scripts/run "):
                    run_line(line)


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    """GitHub's name for each heading. A repeated one is known only by its first."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []

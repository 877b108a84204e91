"""The examples in the manual, read from its own text. tests/docs holds each to a test."""

import fnmatch
import functools
import itertools
import re
import shlex
from dataclasses import dataclass, field

import pytest
from markdown_it import MarkdownIt

from support.needs import REPOSITORY

PAGES = [
    path.relative_to(REPOSITORY).as_posix()
    for pattern in ("*.md", "docs/*.md", "games/*.md", "songs/*.md")
    for path in sorted(REPOSITORY.glob(pattern))
]
SHELLS = {"sh", "bash", "shell", "console", "powershell"}
PROGRAMS = "greenroom|uvx?|pip|python3?|pytest|curl|git|npm"
INLINE = {
    "command": rf"(\w+=\S+ )*(({PROGRAMS}) |\.ci/run|bench/\w+(\.py| ))",
    "route": r"(GET|POST|PUT|PATCH|DELETE|WS) /|/api/",
    "setting": r"(\[[\w.]+\] )?[a-z_.]+ = ",
}
INLINE_TABLE = re.compile(r"\{ \w+ = .* \}")
LAUNCHER = re.compile(r"uv run( --(extra|group) \w+| --no-sync)*")
PLACEHOLDER = re.compile(r"(?<![\w-])[A-Z][A-Z_]*(\.\.\.|(?![\w=:]))")


@dataclass(frozen=True)
class Example:
    kind: str  #: "command", "route", "setting", or the language of a fenced block
    text: str
    page: str = field(compare=False)
    comment: str = field(default="", compare=False)  #: after a command
    beside: tuple = field(default=(), compare=False)  #: the code in its paragraph or row

    def __str__(self):
        return f"{self.page}: {self.text.splitlines()[0]}"

    def arguments(self, **values):
        """What follows the program's name. An [OPTION] stays if its placeholder has a value."""

        def option(match):
            names = {each[0].rstrip(".") for each in PLACEHOLDER.finditer(match[1])}
            return f" {match[1]}" if names <= values.keys() else ""

        def filled(word):
            return PLACEHOLDER.sub(lambda match: str(values[match[0].rstrip(".")]), word)

        return [*map(filled, shlex.split(re.sub(r" \[([^]]+)\]", option, self.text))[1:])]


def text(page):
    return (REPOSITORY / page).read_text(encoding="utf-8")


@functools.cache
def tokens(page):
    return MarkdownIt().enable("table").parse(text(page))


def code(*inlines):
    return [
        part.content for each in inlines for part in each.children if part.type == "code_inline"
    ]


def passages(page):
    """Each paragraph and table row as its cells, with the header of its table if it has one."""
    header, row = [], None
    for before, token in itertools.pairwise(tokens(page)):
        if token.type == "tr_open":
            row = []
            header = row if before.type == "thead_open" else header
        elif token.type == "tr_close":
            yield row, header
            row = None
        elif token.type == "inline" and row is None:
            yield [token], []
        elif token.type == "inline":
            row.append(token)


def shapes(page):
    """The keys of each JSON object that the page sketches, as in `{"user", "text"}`."""
    spans = (span for cells, _ in passages(page) for span in code(*cells))
    sketches = (re.sub(r":\s*\[.*?\]", "", span) for span in spans if re.match(r'\[?\{"', span))
    return [set(re.findall(r'[{,] ?"(\w+)"', each)) for each in sketches]


def _inline(page):
    for cells, header in passages(page):
        spans = beside = code(*cells)
        # Under a header such as `greenroom memory ...`, the first cell has the rest of a command.
        if header and (stem := "".join(code(header[0]))).endswith(" ..."):
            ends = [] if cells is header else code(cells[0])
            spans = [stem.removesuffix("...") + end for end in ends] + code(*cells[1:])
        for span in spans:
            if header and INLINE_TABLE.fullmatch(span):  # the value of its row's key
                span = f"{beside[0]} = {span}"
            for kind in (kind for kind, start in INLINE.items() if re.match(start, span)):
                yield Example(kind, span, page, beside=tuple(beside))


def _fenced(page):
    for block in (each for each in tokens(page) if each.type in {"fence", "code_block"}):
        if block.info not in SHELLS:
            yield Example(block.info or "plain", block.content, page)
            continue
        for line in filter(None, block.content.splitlines()):
            command, _, comment = line.partition("  # ")
            yield Example("command", command.strip(), page, comment)


def _unwrapped(example):
    """`uv run --extra mic greenroom run mic` is two examples: a launcher, and what it launches."""
    if example.kind != "command" or not (launcher := LAUNCHER.match(example.text)):
        return [example]
    parts = launcher[0], example.text[launcher.end() :].strip()
    return [Example(**vars(example) | {"text": part}) for part in parts if part]


@functools.cache
def examples():
    found = (each for read in (_fenced, _inline) for page in PAGES for each in read(page))
    return [*dict.fromkeys(part for each in found for part in _unwrapped(each))]


def matching(*patterns, kind="command", page="*", but=()):
    """A pattern is an example's whole text, in which `*` stands for anything."""

    def fits(text, patterns):
        return any(fnmatch.fnmatchcase(text, each.replace("[", "[[]")) for each in patterns)

    return [
        each
        for each in examples()
        if each.kind == kind and fits(each.page, [page])
        if fits(each.text, patterns or ["*"]) and not fits(each.text, but)
    ]


def covers(*patterns, **filters):
    """Gives the test each matching example in turn, as `example`, and so counts them as run."""
    return pytest.mark.parametrize("example", matching(*patterns, **filters) or [None], ids=str)


def covers_together(*patterns, **filters):
    """The same, but all at once and in the order of the patterns, as `examples`."""
    found = [matching(each, **filters) or [None] for each in patterns]
    steps = [*dict.fromkeys(itertools.chain(*found))]
    return pytest.mark.parametrize("examples", [steps], ids=[str(steps[0])])

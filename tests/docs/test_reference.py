"""The manual and the product name the same things, and the manual's links lead somewhere."""

import dataclasses
import os
import re
import tomllib

import pytest
from pydantic import TypeAdapter, ValidationError

from docs import surface
from greenroom import events
from support import manual
from support.needs import REPOSITORY

OTHER_PROGRAMS = {"--device"}  # rvc-python's


def written(*pages):
    """All that is set as code."""
    for page in pages or manual.PAGES:
        yield from (span for cells, _ in manual.passages(page) for span in manual.code(*cells))
        yield from (each.content for each in manual.tokens(page) if each.type == "fence")


def anchors(page):
    tokens = manual.tokens(page)
    titles = (tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The (file, anchor) of each link and picture that stays in the repository."""
    for part in (part for token in manual.tokens(page) for part in token.children or ()):
        target = part.attrs.get("href") or part.attrs.get("src")
        if target and "://" not in target:
            file, _, anchor = target.partition("#")
            path = (
                os.path.normpath((REPOSITORY / page).parent / file) if file else REPOSITORY / page
            )
            yield os.path.relpath(path, REPOSITORY).replace(os.sep, "/"), anchor


@pytest.mark.parametrize("page", manual.PAGES)
def test_links_and_named_files_exist(page):
    named = (each for each in written(page) if re.fullmatch(r"(host|bench|tests)/[\w./-]*", each))
    targets = [*links(page), *((each, "") for each in named)]
    assert [file for file, _ in targets if not (REPOSITORY / file).exists()] == []
    assert [(file, part) for file, part in targets if part and part not in anchors(file)] == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    def in_docs(pattern):
        return {f"docs/{path.name}" for path in (REPOSITORY / "docs").glob(pattern)}

    assert in_docs("*.md") - {file for file, _ in links("README.md")} == set()
    assert in_docs("*.png") - {file for page in manual.PAGES for file, _ in links(page)} == set()


def test_every_command_has_an_example():
    ours = manual.matching("greenroom *")
    called = [surface.command_for(each.text.split()[1:])[0] for each in ours]
    leaves = {words: each for words, each in surface.commands().items() if each.callback and words}
    assert [words for words, each in leaves.items() if each not in called] == []


def test_every_option_is_named_on_a_page_with_its_command():
    missing, code = [], [" ".join(written(page)) for page in manual.PAGES]
    for words, command in surface.commands().items():
        name, pages = " ".join(words), (each for each in code if words and words[0] in each)
        named = set(re.findall(r"-[\w-]+", " ".join(pages)))
        missing += [f"{name} {max(each)}" for each in surface.options(command) if not each & named]
    assert missing == []


def test_every_option_that_is_named_exists():
    real = {
        name for each in surface.commands().values() for o in surface.options(each) for name in o
    }
    named = {match[0] for each in written() if (match := re.match(r"--[\w-]+", each))}
    benchmarks = " ".join(path.read_text("utf-8") for path in REPOSITORY.glob("bench/**/*.py"))
    assert {each for each in named - real - OTHER_PROGRAMS if each not in benchmarks} == set()


def test_every_setting_is_named():
    named = set(re.findall(r"\w+", " ".join(written())))
    keys = [(model.__name__, key) for model in surface.models() for key in model.model_fields]
    assert [(model, key) for model, key in keys if key not in named] == []


def test_every_event_is_listed_with_its_fields():
    rows = [manual.code(*cells) for cells, _ in manual.passages("docs/api.md")]
    for kind in events.Event.__subclasses__():
        wanted = {kind.__name__.lower(), *(field.name for field in dataclasses.fields(kind))}
        assert any(wanted <= set(row) for row in rows), wanted


def stated_defaults(page):
    """Each table with a column of defaults, as its keys and the values that are plain TOML."""
    tables = {}
    for cells, header in manual.passages(page):
        titles = [cell.content for cell in header]
        if "Default" in titles and cells is not header:
            keys, stated = manual.code(cells[0]), cells[titles.index("Default")].content
            table = tables.setdefault(id(header), {})
            table |= dict.fromkeys(keys)
            try:
                values = tomllib.loads(f"all = [{stated.replace('`', '')}]")["all"]
            except tomllib.TOMLDecodeError:
                continue
            table |= zip(keys, values, strict=True) if len(keys) == len(values) else {}
    return tables.values()


def is_default(model, key, value):
    field = model.model_fields[key]
    try:
        stated = TypeAdapter(field.rebuild_annotation()).validate_python(value)
    except ValidationError:
        stated = value
    default = field.get_default(call_default_factory=True)
    return default == stated or str(default).lower() == str(value).lower()


@pytest.mark.parametrize("page", manual.PAGES)
def test_stated_defaults_are_the_real_ones(page):
    for table in stated_defaults(page):
        table = {key.split(".")[-1]: value for key, value in table.items()}
        shared = {each: table.keys() & each.model_fields.keys() for each in surface.models()}
        for key, value in table.items():
            if value is not None and (holders := [each for each in shared if key in shared[each]]):
                closest = max(len(shared[each]) for each in holders)
                models = [each for each in holders if len(shared[each]) == closest]
                assert any(is_default(each, key, value) for each in models), f"{key} = {value}"

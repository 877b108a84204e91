"""Ways to spoil a good file: by its bytes, by its words and lines, or by its structure."""

import copy
import json
import re
import tomllib
from xml.etree import ElementTree

import yaml

NUMBERS = [
    *("0", "-1", "1", "2", "3", "0.5", "1,5", "127", "128", "255", "65536", "99999999"),
    *("1e-9", "1e-320", "1e11", "1e308", "-1e308", "1e999", "nan", "inf", "²", "٣", "9" * 5000),
]
MARKS = [
    *"\0\t\n\r \"'#$%&()*+,-./:;<=>?@[\\]^_`{|}~\x0b\x1c\x85\xa0\u200b\u2028\u3000\u0301\ufeff",
    *(
        "ß",
        "İ",
        "ſ",
        "ﷺ",
        "あ",
        "ー",
        "한",
        "🪿",
        "\ud83d",
        "\\ud83d",
        "\\0",
        "{{",
        "}}",
        "..",
        "~/",
    ),
]
VALUES = [
    *(None, True, False, 0, -1, 0.5, 1e308, float("inf"), float("nan"), 2**64, 10**400),
    *("", " ", "a", "a\0b.png", "\ud83d", [], [[]], [None], [""], [1], {}, {"": {}}, {"a": None}),
    *NUMBERS,
]
NESTS = [("[", "]"), ("(", ")"), ("{", "}"), ('{"a":', "}"), ("<a>", "</a>"), ("{{", "}}")]
_TOKEN = re.compile(r"\d+(?:\.\d+)?|\w+|.", re.DOTALL)


def encoded(text):
    return text.encode(errors="surrogatepass")


def by_bytes(data, chance, run):
    at = chance.randrange(len(data) + 1)
    size = chance.choice([1, 1, 1, 2, 4])
    piece = chance.choice([chance.randbytes(size), bytes(size), b"\xff" * size, b"\x7f", b"\x80"])
    match chance.randrange(8):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + data[at + size :]
        case 2:
            return data[:at] + chance.choice([piece, data[at : at + 8]]) * run + data[at:]
    return data[:at] + piece + data[at + len(piece) :]


def by_words(data, chance, run):
    words = _TOKEN.findall(data.decode(errors="replace")) or [""]
    at = chance.randrange(len(words))
    match chance.randrange(7):
        case 0:
            at = chance.choice([n for n, word in enumerate(words) if word.isdigit()] or [at])
            words[at] = chance.choice(NUMBERS)
        case 1:
            words[at] = chance.choice([*MARKS, *words])
        case 2:
            words[at] += chance.choice(MARKS) * chance.choice([1, run])
        case 3:
            del words[at : at + chance.randint(1, 5)]
        case 4:
            words[at] += ("".join(words[at : at + chance.randint(1, 4)]) * run)[: 4 * run]
        case 5:
            opening, closing = chance.choice(NESTS)
            words[at] = opening * run + words[at] + closing * chance.choice([0, run])
        case 6:
            words[at] += "".join(chance.choices([*MARKS, *words[at : at + 9]], k=2))[:9] * run
    return encoded("".join(words))


def by_lines(data, chance, run):
    lines = data.split(b"\n")
    line = lines.pop(chance.randrange(len(lines)))
    at = chance.randrange(len(lines) + 1)
    lines[at:at] = [line] * chance.choice([0, 1, 2, 20 * run // (len(line) + 20)])
    return b"\n".join(lines)


def by_elements(data, chance, run):
    root = ElementTree.fromstring(data)
    parent = chance.choice([each for each in root.iter() if len(each)] or [root])
    child = chance.choice(list(parent) or [parent])
    match chance.randrange(5):
        case 0:
            parent[:] = [each for each in parent if each is not child]
        case 1:
            size = len(ElementTree.tostring(child))
            parent.extend([copy.deepcopy(child)] * chance.choice([1, 100 * run // size]))
        case 2:
            parent.append(copy.deepcopy(chance.choice(list(root.iter()))))
        case 3:
            child.set(chance.choice(child.keys() or ["number"]), chance.choice(NUMBERS))
        case 4:
            child.text = chance.choice([*NUMBERS, "", "-", "_", "a b c"])
    return ElementTree.tostring(root)


def by_values(load, dump):
    def mutate(data, chance, run):
        tree = load(data.decode())
        places = list(_places(tree))
        holder, key = chance.choice(places)
        match chance.randrange(6):
            case 0:
                del holder[key]
            case 1:
                other, name = chance.choice(places)
                holder[key] = copy.deepcopy(other[name])
            case 2:
                holder[key] = [holder[key]] * (1 + 20 * run // len(repr(holder[key]) + " " * 20))
            case 3 if isinstance(holder[key], str):
                holder[key] = by_words(encoded(holder[key]), chance, run).decode(errors="replace")
            case _:
                holder[key] = copy.deepcopy(chance.choice(VALUES))
        return encoded(dump(tree))

    return mutate


def _places(tree):
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from _places(tree[key])


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _toml_file(tree):
    return "\n".join(f"{key} = {_toml(value)}" for key, value in tree.items())


#: The first of each needs a well-formed file, so it is used first or not at all.
BYTES = [by_bytes]
TEXT = [by_words, by_words, by_lines, by_bytes]
XML = [by_elements, by_words]
JSON = [by_values(json.loads, json.dumps), by_words]
YAML = [by_values(yaml.safe_load, lambda tree: yaml.dump(tree, sort_keys=False)), *TEXT]
TOML = [by_values(tomllib.loads, _toml_file), *TEXT]


def spoilt(data, ways, chance, run):
    """After one to four changes. One of them may repeat something `run` times."""
    first, *others = ways
    structural = chance.choice([1, 1, 0])
    changes = [first] * structural
    changes += chance.choices(others or ways, k=chance.choice([0, 0, 1, 2]) + 1 - structural)
    long = chance.randrange(len(changes))
    for index, change in enumerate(changes):
        data = change(data, chance, run if index == long else 2)
    return data

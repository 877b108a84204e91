"""Invented text. All of it is harmless, so that the gate lets it through."""

# ruff: noqa: SIM905

PLAIN = """rain light road home bird stone tree night wind sea star hill bread door moon snow
    boat bell field song lamp tea leaf sand cloud bridge gate spring fox coat map well""".split()
QUALITIES = "old new bright quiet small long warm green slow tall soft round".split()
DEEDS = "found painted mended carried counted drew built borrowed watched followed".split()
SYLLABLES = [first + vowel for first in "bdfhlmnprstvz" for vowel in "aeiou"]


def name(chance):
    return "".join(chance.choices(SYLLABLES, k=chance.randint(3, 4))).title()


def thing(chance):
    return f"{chance.choice(QUALITIES)} {chance.choice(PLAIN)}"


def sentence(chance):
    return f"{name(chance)} {chance.choice(DEEDS)} the {thing(chance)} by the {thing(chance)}."


def paragraph(chance, sentences):
    return " ".join(sentence(chance) for _ in range(sentences))


def message(chance):
    """As in a busy chat, many are short and alike."""
    if chance.random() < 0.3:
        return chance.choice(["lol", "hi!", "gg", "nice one", "LOL", "good evening"])
    return f"Have you ever {chance.choice(DEEDS)} a {thing(chance)} in {name(chance)}?"

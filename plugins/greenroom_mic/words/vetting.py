"""Tells what the streamer said from what Whisper made up, and from the cast's own lines."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

#: What Whisper learnt from subtitles to write when it hears no words.
STOCK = re.compile(
    r"you|the end|(thanks|thank you)( so much| very much| all)? for (watching|listening).*"
    r"|(please |dont forget to )?(like and )?subscribe.*|.*\bamara ?org\b.*"
    r"|(sub(title)?s|captions|captioning|transcri\w+|translat\w+) (provided )?by .*"
    r"|((h*m+|u+[hm]+|a+h+|o+h+|ugh|ahem|(h[ae])+h?|coughs?|coughing)( |$))*"
)
#: Whisper also writes stars inside a swear word, and those open nothing.
NOISES = re.compile(r"\[.*?\]|\(.*?\)|(?<![\w*])\*+ ?\w[^*]*\*+(?!\w)|♪.*?(♪|$)")
LONGEST = 2000  # characters, which no phrase comes near
FASTEST = 35  # letters a second; a quick talker manages 20
SHORTEST_QUOTE = 3  # words; anyone might say fewer by chance
MOSTLY = 0.7


def hint_for(cast: Sequence[str]) -> str:
    """Given to the transcriber, so that it spells their names as they do."""
    return f"Talking with {', '.join(cast)}."


def real_words(transcript: str, seconds: float, cast: Sequence[str]) -> str:
    """What was said in `seconds` of speech. A streamer may well thank people for watching."""
    text = " ".join(NOISES.sub(" ", transcript[:LONGEST]).split())
    words = _words(text)
    too_many = len("".join(words)) > FASTEST * seconds
    line = " ".join(words)
    named = any(f" {' '.join(_words(name))} " in f" {line} " for name in cast)
    stock = STOCK.fullmatch(line) and not named
    return "" if too_many or stock or words == _words(hint_for(cast)) else text


def repeats(text: str, aired: Sequence[str]) -> bool:
    """Whether it is mostly taken from these pieces, in their order."""
    words, pieces = _words(text), [_words(piece) for piece in aired]
    if len(words) < SHORTEST_QUOTE:
        return words in pieces
    theirs = [word for piece in pieces for word in piece]
    runs = SequenceMatcher(None, words, theirs, autojunk=False).get_matching_blocks()
    return sum(run.size for run in runs if run.size > 1) >= MOSTLY * len(words)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", text.casefold()))

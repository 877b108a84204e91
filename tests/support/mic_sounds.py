"""What a microphone might pick up, as mono float32 at 16 kHz."""

import functools
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy.signal import fftconvolve, iirpeak, lfilter

from greenroom.speech.piper import PiperVoice
from greenroom_mic.audio import FRAME, RATE
from greenroom_mic.ear.phrases import Ear
from greenroom_mic.settings import MicSettings
from support import needs

CAST = ("en_US-ljspeech-medium", "en_US-john-medium")
STREAMER = "en_GB-cori-high"
LINES = (needs.REPOSITORY / "bench" / "replies.txt").read_text(encoding="utf-8").splitlines()
RECORDINGS = Path("/usr/share/pocketsphinx/test/data")  # Debian's pocketsphinx-testdata
KEYS = Path("/usr/share/buckle/wav")  # Debian's bucklespring-data
SPEAKING_LEVEL = 0.077  # RMS, which is the cast's own


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def hiss(seconds, chance):
    return 3e-4 * chance.standard_normal(round(seconds * RATE), np.float32)


def loudness(sound):
    """The RMS of its 20 ms frames that are not pauses."""
    power = np.square(sound[: len(sound) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    return float(np.sqrt(power[power > power.max() / 1000].mean()))


def levelled(sound):
    """At the speaking level, and beginning where it first comes within 20 dB of its peak."""
    start = np.argmax(np.abs(sound) > np.abs(sound).max() / 10)
    return (sound[start:] * SPEAKING_LEVEL / loudness(sound)).astype(np.float32)


def read(path):
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE)


def spoken(text, voice=STREAMER):
    """Piper's noise cannot be seeded, so this is its likeliest reading, with none."""
    speaker = _voice(voice)
    samples, _ = speaker.pronounce(speaker.phonemize(text), noise=0)
    return levelled(soxr.resample(samples, speaker.sample_rate, RATE))


@functools.cache
def cast_lines(count=None):
    return [spoken(text, CAST[number % 2]) for number, text in enumerate(LINES[:count])]


@functools.cache
def people():
    """Ten recordings of two men, each with its words."""
    if not RECORDINGS.exists():
        needs.missing("pocketsphinx-testdata is not installed")
    found = []
    for listing in ("librivox/transcription", "cards/cards.transcription"):
        for line in (RECORDINGS / listing).read_text(encoding="utf-8").splitlines():
            words, name = line.removeprefix("<s>").split("</s>")
            path = (RECORDINGS / listing).with_name(f"{name.strip(' ()')}.wav")
            found.append((levelled(read(path)), words.strip()))
    return found


def typing(seconds, chance):
    """A mechanical keyboard at about eight keys a second."""
    if not KEYS.exists():
        needs.missing("bucklespring-data is not installed")
    keys, sound, at = sorted(KEYS.glob("*.wav")), silence(seconds + 2), 0.0
    while at < seconds:
        mix_in(sound, read(keys[chance.integers(len(keys))]), at)
        at += chance.uniform(0.03, 0.1)
    return levelled(sound)


def breath(chance):
    """Simulated: noise through a mouth's resonances, which swells and fades."""
    air = hiss(chance.uniform(0.3, 1), chance)
    formants = chance.uniform([300, 1100, 2200, 3300], [900, 1900, 3000, 4500])
    shaped = sum(lfilter(*iirpeak(each, chance.uniform(2, 8), RATE), air) for each in formants)
    return levelled(shaped * np.hanning(len(air)))


def listen(ear, heard, programme=None):
    """When the ear took someone to start talking, and the phrases that it gave."""
    programme = np.zeros_like(heard) if programme is None else programme
    onsets, phrases = [], []
    for end in range(FRAME, len(heard) + 1, FRAME):
        was_talking = ear.talking
        if phrase := ear.hear(heard[end - FRAME : end], programme[end - FRAME : end]):
            phrases.append(phrase)
        if ear.talking and not was_talking:
            onsets.append(end / RATE)
    return onsets, phrases


def open_ear(**settings):
    (ear := Ear(MicSettings(**settings))).switch("open")
    return ear


def mix_in(track, sound, at):
    part = track[round(at * RATE) :][: len(sound)]
    part += sound[: len(part)]


def room(reverberation, chance):
    """An impulse response with as much energy in its tail as in the direct sound."""
    if not reverberation:
        return np.ones(1, np.float32)
    times = np.arange(round(reverberation * RATE)) / RATE
    tail = chance.standard_normal(len(times)) * 10 ** (-3 * times / reverberation) * (times > 0.003)
    tail /= np.linalg.norm(tail)
    tail[0] = 1
    return (tail / np.sqrt(2)).astype(np.float32)


def talk_with_echo(lines, chance, *, gain=-12.0, delay=0.15, reverberation=0.0, slip=0.0):
    """The programme of these lines, what the microphone gets of it, and when each line starts.

    With a `slip`, each line may come that many seconds early or late, the device's clock is
    100 ppm out, and its loudspeaker distorts.
    """
    starts = np.cumsum([0.5, *(len(line) / RATE + chance.uniform(0.2, 1.5) for line in lines)])
    programme, played = silence(starts[-1] + 1), silence(starts[-1] + 1)
    for line, start in zip(lines, starts, strict=False):
        mix_in(programme, line, start)
        mix_in(played, line, start + delay + slip * chance.integers(-1, 2))
    if slip:
        played = np.tanh(2 * soxr.resample(played, RATE, RATE * 1.0001)) / 2
    echo = fftconvolve(played, room(reverberation, chance))[: len(programme)] * 10 ** (gain / 20)
    return programme, echo.astype(np.float32) + hiss(len(echo) / RATE, chance), starts[:-1]


@functools.cache
def _voice(name):
    return PiperVoice(name)

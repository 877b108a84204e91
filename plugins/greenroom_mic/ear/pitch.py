"""How clearly a sound has a pitch. A vowel does; a cough, a breath or a key does not."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from greenroom_mic.audio import RATE, Samples

SPAN = 384  # samples that are compared with those a period before them
SHORTEST, LONGEST = RATE // 500, RATE // 70  # periods of a voice
#: Passes 70 to 900 Hz. The harmonics above that blur as soon as the pitch glides.
_TIMES = np.arange(-127, 128) / RATE
LOW_HARMONICS = np.hamming(255) * (900 * np.sinc(1800 * _TIMES) - 70 * np.sinc(140 * _TIMES))


def periodicity(sound: Samples) -> float:
    """From 0 to 1: the best correlation of its end with what came a period earlier."""
    low = np.convolve(sound[-(SPAN + LONGEST + len(LOW_HARMONICS) - 1) :], LOW_HARMONICS, "valid")
    spans = sliding_window_view(low, SPAN)[::-1]
    energies = np.einsum("ij,ij->i", spans, spans)
    alike = spans @ spans[0] / np.sqrt(energies * energies[0] + 1e-9)
    # A rumble is like itself at every short lag, so only what follows a dip is a period.
    dipped = np.minimum.accumulate(alike) < 0
    return float(alike[SHORTEST:].max(where=dipped[SHORTEST:], initial=0))

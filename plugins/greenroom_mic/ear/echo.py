"""Takes the programme out of what the microphone hears.

It works on the power in each cell of a spectrogram, and ignores phase. A filter on the waveform
cancels more, but loses its hold whenever a device slips a block, and leaks whole words until it
has found it again. Here a slip, a drifting clock or a moved chair changes almost nothing.
"""

import numpy as np
from numpy.typing import NDArray

from greenroom_mic.audio import FRAME, RATE, Samples

Powers = NDArray[np.float64]

HOP = FRAME // 2
BINS = FRAME // 2 + 1
WINDOW = np.sin(np.pi * (np.arange(FRAME) + 0.5) / FRAME)
#: The first bin of each band in which the loudspeaker's strength is learnt.
BANDS = np.array([0, 6, 12, 20, 30, 44, 62, 86, 118, 160, 208])
WIDTHS = np.diff(BANDS, append=BINS)

LAGS = RATE // HOP  # the echo may come up to a second late
LINGERS = 2 * LAGS  # hops after the programme stops, by when the room is silent too
SLIP = 3  # hops either side of the usual lag
DECAY = 10 ** (-6 * HOP / RATE / 0.7)  # of a room that rings for 0.7 s
MARGIN = 4.0  # times the expected echo, below which a cell is all echo
LOUDER = 2.5
DISTORTION = 0.003  # the share of the echo that may turn up at any frequency
MEMORY = 128  # hops of programme from which the strength is learnt
AT_FIRST = 100.0  # the strength that is assumed until half of those have been heard
PATIENCE = 10 * LAGS  # hops of programme without an echo, before it is more than a dropout
ALIKE = 0.3  # a correlation above which the microphone is hearing mostly the programme
FAINT = 0.01  # a band's power, below which it teaches nothing


class EchoRemover:
    def __init__(self) -> None:
        self._sound = np.zeros((2, FRAME))  # the microphone's latest, and the programme's
        self._overlap = np.zeros(HOP)
        # The programme's history, newest first: as played, and as a room would prolong it.
        self._played = np.zeros((LAGS, BINS))
        self._ringing = np.zeros((LAGS, BINS))
        self._quiet_for = LINGERS
        self._lag = Lag()
        self._strength = Strength()
        self.echoing = False  #: the last quarter of a second sounded like the programme
        self.outshouted = True  #: the last hop cannot have been its echo, at any lag

    def remove(self, heard: Samples, programme: Samples) -> Samples:
        """Both are whole hops, of one length. The result runs a hop late."""
        hops = np.stack([heard, programme]).reshape(2, -1, HOP).swapaxes(0, 1)
        return np.concatenate([self._step(hop) for hop in hops], dtype=np.float32)

    def _step(self, hop: Samples) -> Powers:
        self._sound = np.concatenate([self._sound[:, HOP:], hop], axis=1)
        self._quiet_for = 0 if hop[1].any() else self._quiet_for + 1
        self.echoing, self.outshouted = False, True
        sound = self._sound * WINDOW
        kept = (self._without_echo(sound) if self._quiet_for < LINGERS else sound[0]) * WINDOW
        finished, self._overlap = self._overlap + kept[:HOP], kept[HOP:]
        return np.asarray(finished)

    def _without_echo(self, sound: Powers) -> Powers:
        spectra = np.fft.rfft(sound)
        heard, played = np.abs(spectra) ** 2
        push(self._played, played)
        push(self._ringing, DECAY * self._ringing[0] + (1 - DECAY) * played)
        share = np.maximum(0, 1 - MARGIN * self._expected_echo(heard) / (heard + 1e-12))
        return np.fft.irfft(spectra[0] * share)

    def _expected_echo(self, heard: Powers) -> Powers:
        lag = self._lag.follow(heard, self._played[0])
        near = slice(max(0, lag - SLIP), lag + SLIP + 1)
        alike = self._lag.likeness > ALIKE
        self.echoing = bool(alike[near].any())
        direct, ringing = self._played[near], self._ringing[lag]
        strength = self._strength.follow(heard, (direct.mean(axis=0) + ringing) / 2, self.echoing)
        self.outshouted = self._is_beyond_any_echo(heard, strength)
        # After a larger slip the usual lag is wrong for a while, so any that fits now counts too.
        alike[near] = True
        echo: Powers = strength * (self._played[alike].max(axis=0) + ringing)
        return _distorted(echo)

    def _is_beyond_any_echo(self, heard: Powers, strength: Powers) -> bool:
        """It is louder than the programme has been, or mostly at pitches where that was faint."""
        foreign = heard[heard > MARGIN * _distorted(strength * self._played.max(axis=0))]
        loudest = (self._played @ strength).max()
        return bool(heard.sum() > LOUDER * loudest or foreign.sum() > heard.sum() / 2)


class Lag:
    """How many hops late the echo comes: the lag at which the two spectra rise and fall as one."""

    def __init__(self) -> None:
        self._levels = np.zeros((2, BINS))
        self._rises = np.zeros((LAGS, BINS))
        self._scores = np.zeros(LAGS)
        self._recent = np.zeros((3, LAGS))

    @property
    def likeness(self) -> Powers:
        """Their correlation of late, at each lag."""
        both, heard, played = self._recent
        return np.asarray(both / np.sqrt(heard * played + 1e-9))

    def follow(self, heard: Powers, played: Powers) -> int:
        levels = np.stack([heard, played]) ** 0.25
        (rise, played_rise), self._levels = levels - self._levels, levels
        push(self._rises, played_rise)
        both = self._rises @ rise
        self._scores += both - self._scores / MEMORY
        self._recent *= 0.93
        self._recent += [both, np.full(LAGS, rise @ rise), np.square(self._rises).sum(axis=1)]
        return int(self._scores.argmax())


class Strength:
    """How loud the programme is at the microphone: in each band, the median of recent hops."""

    def __init__(self) -> None:
        self._ratios = np.full((len(BANDS), MEMORY), AT_FIRST)
        self._median = np.full(len(BANDS), AT_FIRST)
        self._counts = np.zeros(len(BANDS), int)
        self._peaks = np.zeros(len(BANDS))
        self._missed_for = PATIENCE

    def follow(self, heard: Powers, played: Powers, echoing: bool) -> Powers:
        got, sent = np.add.reduceat([heard, played], BANDS, axis=1)
        self._peaks = np.maximum(sent, 0.99 * self._peaks)
        (telling,) = np.nonzero(sent > np.maximum(self._peaks / 30, FAINT))
        present = echoing and got.sum() > self._median @ sent / 10
        self._missed_for = 0 if present else self._missed_for + bool(len(telling))
        if present or self._missed_for > PATIENCE:
            ratios = got[telling] / sent[telling]
            if not echoing:  # or someone who talks over the programme would be learnt as its echo
                ratios = np.minimum(ratios, self._median[telling])
            self._ratios[telling, self._counts[telling] % MEMORY] = ratios
            self._counts[telling] += 1
            self._median = np.sort(self._ratios)[:, MEMORY // 2]
        return np.repeat(self._median, WIDTHS)


def _distorted(echo: Powers) -> Powers:
    return echo + DISTORTION * float(echo.mean())


def push(history: Powers, newest: Powers) -> None:
    history[1:], history[0] = history[:-1], newest

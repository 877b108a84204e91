"""A small DeBERTa that judges whether one sentence contradicts another, run on NumPy."""

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from greenroom import download

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
LAYERS, HEAD_WIDTH = 12, 64
LONGEST_PAIR = 128  # tokens; within it, each distance has a position vector of its own
_NO_DISTANCE = 256  # the middle row of the position vectors
_WORDS = "deberta.embeddings.word_embeddings.weight"

Array = NDArray[np.float32]


class Inference:
    def __init__(self) -> None:
        self._tokenizer = Tokenizer.from_file(str(download(MODEL, "tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST_PAIR)
        self._checkpoint = download(MODEL, "model.safetensors")
        with safe_open(self._checkpoint, framework="numpy") as tensors:
            self._weights: dict[str, Array] = {
                name.removeprefix("deberta."): tensors.get_tensor(name)
                for name in set(tensors.keys()) - {_WORDS}
            }
        places = self._weights["encoder.rel_embeddings.weight"]
        places = self._normalise(places, "encoder")
        self._layers = {
            name: [self._view(places, name, view) for view in ("query", "key")]
            for name in (f"encoder.layer.{layer}" for layer in range(LAYERS))
        }

    def conflict(self, premise: str, sentence: str) -> float:
        """The log odds that `sentence` contradicts `premise`."""
        ids = self._tokenizer.encode(premise, sentence).ids
        states = self._normalise(self._look_up(ids), "embeddings")
        for name in self._layers:
            states = self._add(states, self._attend(states, name), f"{name}.attention.output")
            wide = _gelu(self._linear(states, f"{name}.intermediate.dense"))
            states = self._add(states, wide, f"{name}.output")
        pooled = _gelu(self._linear(states[0], "pooler.dense"))
        contradiction, entailment, neutral = self._linear(pooled, "classifier")
        return float(contradiction - np.logaddexp(entailment, neutral))

    def _look_up(self, ids: list[int]) -> Array:
        """The words are two thirds of the file. While it is open, each page read stays in RAM."""
        with safe_open(self._checkpoint, framework="numpy") as tensors:
            words = tensors.get_slice(_WORDS)
            return np.vstack([words[i : i + 1] for i in ids])

    def _attend(self, states: Array, name: str) -> Array:
        count = len(states)
        query, key, value = (self._view(states, name, view) for view in ("query", "key", "value"))
        near = slice(_NO_DISTANCE - count, _NO_DISTANCE + count)
        place_query, place_key = (places[:, near] for places in self._layers[name])
        here, there = np.indices((count, count))
        distance = here - there + count
        scores = query @ key.mT
        scores += (query @ place_key.mT)[:, here, distance]
        scores += (key @ place_query.mT)[:, there, distance]
        weights = np.exp((scores - scores.max(-1, keepdims=True)) / (3 * HEAD_WIDTH) ** 0.5)
        mixed: Array = weights / weights.sum(-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(count, -1)

    def _view(self, states: Array, name: str, view: str) -> Array:
        projected = self._linear(states, f"{name}.attention.self.{view}_proj")
        return projected.reshape(len(states), -1, HEAD_WIDTH).swapaxes(0, 1)

    def _add(self, states: Array, update: Array, name: str) -> Array:
        return self._normalise(states + self._linear(update, f"{name}.dense"), name)

    def _linear(self, values: Array, name: str) -> Array:
        return (self._weights[f"{name}.weight"] @ values.T).T + self._weights[f"{name}.bias"]

    def _normalise(self, values: Array, name: str) -> Array:
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        centred = values - values.mean(-1, keepdims=True)
        normal: Array = centred / np.sqrt(centred.var(-1, keepdims=True) + 1e-7)
        return normal * gain + bias


def _gelu(x: Array) -> Array:
    gated: Array = 0.5 * x * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x)))
    return gated

"""The RVC worker, with the same noise for every line, and a CPU session standing in for a card.

It runs in the engine's environment. RVC_CARD holds the card's provider, and any fault that it has.
"""

import os
import runpy
from pathlib import Path

import onnxruntime
import torch

import greenroom

WORKER = Path(__file__).parents[2] / "plugins/greenroom_karaoke/rvc/engine_worker.py"
provider, _, fault = os.environ.get("RVC_CARD", "").partition(" ")
answer_calls, answering = greenroom.answer_calls, False


class Card(onnxruntime.InferenceSession):
    def __init__(self, path, options, providers, **keywords):
        assert providers[0][0] == provider
        assert not options.enable_mem_pattern
        assert options.execution_mode == onnxruntime.ExecutionMode.ORT_SEQUENTIAL
        super().__init__(path, options, providers[1:], **keywords)
        if provider.startswith("CoreML"):
            assert max(n for each in self.get_inputs() for n in each.shape) <= 16_384

    def get_providers(self):
        return [] if fault == "libraries" else [provider]

    def run(self, outputs, feeds):
        if fault == "memory" and answering:
            raise RuntimeError("[ONNXRuntimeError] : 1 : FAIL : out of memory")
        results = super().run(outputs, feeds)
        return [each / 2 for each in results] if fault == "arithmetic" else results


def seeded(answer):
    def again(request):
        global answering
        answering = True
        torch.manual_seed(0)
        return answer(request)

    return again


torch.set_num_threads(1)
if provider:
    onnxruntime.get_available_providers, onnxruntime.InferenceSession = lambda: [provider], Card
greenroom.answer_calls = lambda prepare: answer_calls(lambda launch: seeded(prepare(launch)))
runpy.run_path(str(WORKER), run_name="__main__")

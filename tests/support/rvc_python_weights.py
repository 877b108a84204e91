"""Random weights of true size, made by rvc-python's own classes. It runs in that environment.

The base models go where the server would download them. Usage: rvc_python_weights.py VOICE.pth
"""

import json
import sys
from pathlib import Path

import rvc_python
import torch
from fairseq.data import Dictionary
from fairseq.models.hubert import HubertConfig, HubertModel
from fairseq.tasks.hubert_pretraining import HubertPretrainingConfig
from omegaconf import OmegaConf
from rvc_python.lib.infer_pack.models import SynthesizerTrnMs768NSFsid
from rvc_python.lib.rmvpe import E2E

package, voice = Path(rvc_python.__file__).parent, Path(sys.argv[1])
(base := package / "base_model").mkdir(exist_ok=True)
torch.manual_seed(0)


def plain(config, name):
    return OmegaConf.to_container(OmegaConf.structured(config), enum_to_str=True) | {"_name": name}


model, task = HubertConfig(label_rate=50), HubertPretrainingConfig(data=".", label_rate=50)
labels = [Dictionary()]
hubert = {
    "cfg": {"model": plain(model, "hubert"), "task": plain(task, "hubert_pretraining")},
    "model": HubertModel(model, task, labels).state_dict(),
    "task_state": {"dictionaries": labels},  # as in the real file; PyTorch 2.6 refuses them
    "optimizer_history": [
        {"criterion_name": "", "optimizer_name": "", "lr_scheduler_state": {}, "num_updates": 0}
    ],
    "extra_state": {"train_iterator": {"epoch": 1}},
}
torch.save(hubert, base / "hubert_base.pt")

# This pitch tracker hears 220 Hz in everything, so a test can tell that `pitch` arrived.
tracker = E2E(4, 1, (2, 2))
last = tracker.fc[1]
torch.nn.init.zeros_(last.weight)
torch.nn.init.constant_(last.bias, -20)
last.bias.data[168] = 20  # its bins are 20 cents apart, from 31.7 Hz
torch.save(tracker.state_dict(), base / "rmvpe.pt")
(base / "rmvpe.onnx").touch()  # for DirectML alone

sizes = json.loads((package / "configs/v2/32k.json").read_text())["model"]
*layers, _, speaker_width, speakers = sizes.values()
config = [513, 32, *layers, speakers, speaker_width, 32_000]
weight = SynthesizerTrnMs768NSFsid(*config, is_half=False).half().state_dict()
voice.parent.mkdir(parents=True, exist_ok=True)
torch.save({"weight": weight, "config": config, "f0": 1, "version": "v2"}, voice)

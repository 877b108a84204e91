"""Random weights of true size, made by rvc-next's own classes. It runs in that environment.

Usage: rvc_weights.py ASSETS_FOLDER VOICE_FOLDER
"""

import sys
from pathlib import Path

import faiss
import numpy as np
import torch
from rvc_next.engine.features.hubert import _model_class
from rvc_next.engine.models import checkpoint, synthesizer
from rvc_next.engine.models.loader import synthesizer_class
from rvc_next.engine.train.hparams import HParams, default_config
from transformers import HubertConfig

assets, voices = map(Path, sys.argv[1:])
torch.manual_seed(0)
torch.set_num_threads(1)
faiss.omp_set_num_threads(1)

hubert = _model_class()(HubertConfig())
hubert.config.save_pretrained(assets / "hubert_base")
(assets / "hubert_base/preprocessor_config.json").write_text('{"do_normalize": false}')
checkpoint.torch_save(hubert.half().state_dict(), assets / "hubert_base/pytorch_model.bin")


def generator(version, rate, sings=True):
    config = checkpoint.small_config_from_hparams(HParams(**default_config(version, rate)))
    return config, synthesizer_class(version, sings)(*config, is_half=False)


for name, version, rate, sings in [
    ("v2", "v2", "40k", True),
    ("v1", "v1", "48k", True),
    ("spoken", "v1", "32k", False),
]:
    config, network = generator(version, rate, sings)
    path, width = voices / name / "voice.pth", 768 if version == "v2" else 256
    checkpoint.save_small_from_state(
        network.state_dict(), config, path, sr=rate, pitch_guidance=sings, version=version, info=""
    )
    vectors = np.random.default_rng(0).standard_normal((15_000, width), dtype=np.float32)
    index = faiss.index_factory(width, "IVF384,Flat")
    index.cp.niter = 2
    index.train(vectors)
    index.add(vectors)
    faiss.write_index(index, str(path.with_name("added_IVF384_Flat_nprobe_1_voice.index")))

bases = {"G": generator("v2", "32k")[1], "D": synthesizer.MultiPeriodDiscriminatorV2(False)}
for letter, network in bases.items():
    saved = {"model": network.half().state_dict(), "iteration": 0}
    checkpoint.torch_save(saved, assets / f"pretrained_v2/f0{letter}32k.pth")

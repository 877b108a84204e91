"""rvc-python 0.1.5's API server, written from its api.py and infer.py.

In place of a network it shifts a tone by `f0up_key`. Like the real one, it gives 16-bit sound at
the model's own rate, in whole frames and a little short.
"""

import base64
import contextlib
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

import numpy as np
import soundfile
import soxr
from scipy.signal import hilbert

MODELS = {"Wren": 40_000, "Old Earl": 32_000}


class RvcServer(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Routes)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.loads, self.converted, self.seconds, self.fault = [], [], [], None
        self.restart()

    def restart(self):
        self.model = None
        self.params = {
            "f0method": "harvest",
            "f0up_key": 0,
            "index_rate": 0.5,
            "filter_radius": 3,
            "resample_sr": 0,
            "rms_mix_rate": 1,
            "protect": 0.33,
        }

    def answer(self, method, path, body):
        match method, *path.strip("/").split("/"):
            case "GET", "models":
                return 200, {"models": list(MODELS)}
            case "POST", "models", name if unquote(name) in MODELS:
                self.model = unquote(name)
                self.loads.append(self.model)
                return 200, {"message": f"Model {self.model} loaded successfully"}
            case "POST", "models", name:
                return 400, {"detail": f"Model file {name} not found."}
            case "GET", "params":
                return 200, self.params
            case "POST", "params" if "params" in body:
                self.params |= {k: v for k, v in body["params"].items() if k in self.params}
                return 200, {"message": "Parameters updated successfully"}
            case "POST", "convert" if "audio_data" in body:
                if not self.model:
                    return 400, {"detail": "No model loaded. Please load a model first."}
                if self.fault:
                    return 500, {"detail": f"An error occurred: {self.fault}"}
                return 200, self._convert(base64.b64decode(body["audio_data"]))
            case "POST", "params" | "convert":
                return 422, {"detail": [{"type": "missing", "loc": ["body"]}]}
        return 404, {"detail": "Not Found"}

    def _convert(self, wav):
        self.converted.append((self.model, dict(self.params)))
        sound, rate = soundfile.read(io.BytesIO(wav))
        self.seconds.append(len(sound) / rate)
        tone = hilbert(soxr.resample(sound, rate, 16_000))
        phase = np.unwrap(np.angle(tone)) * 2 ** (self.params["f0up_key"] / 12)
        shifted = (0.5 * np.abs(tone) * np.cos(phase))[: (len(tone) - 80) // 320 * 320]
        rate = MODELS[self.model]
        made = soxr.resample(shifted, 16_000, self.params["resample_sr"] or rate)
        soundfile.write(file := io.BytesIO(), made, rate, "PCM_16", format="WAV")
        return file.getvalue()


class _Routes(BaseHTTPRequestHandler):
    def _serve(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(sent) if sent and "json" in self.headers["Content-Type"] else {}
        status, answer = self.server.answer(self.command, self.path, body)
        data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = _serve  # noqa: N815

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def rvc_server():
    with RvcServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

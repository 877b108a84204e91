"""The referee's network."""

import psutil
import pytest

from greenroom import download
from greenroom_tabletop.referee.inference import MODEL, Inference


@pytest.mark.skipif(psutil.MACOS, reason="macOS does not list a process's mapped files")
def test_its_file_is_not_kept_in_memory_between_questions():
    inference = Inference()
    assert inference.conflict("The door is open.", "The door is shut.") > 0
    mapped = {each.path for each in psutil.Process().memory_maps()}
    assert str(download(MODEL, "model.safetensors").resolve()) not in mapped

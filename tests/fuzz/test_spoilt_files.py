"""Whatever a reader is given, it gives a result or a message. A case's seed makes it again."""

import pytest

from fuzz.readers import READERS, refusal

pytestmark = pytest.mark.parametrize("name", READERS)


def spoil(name, folder, seeds, run):
    for seed in seeds:
        try:
            refusal(name, READERS[name].spoilt(seed, run), folder)
        except Exception as error:
            error.add_note(f"The seed is {seed}, and the file is {folder / name}")
            raise


def test_its_samples_are_sound(name, tmp_path):
    reader = READERS[name]
    assert not any(refusal(name, reader.packed(file), tmp_path) for file in reader.files())


def test_a_few_slips(name, tmp_path):
    spoil(name, tmp_path, range(25), run=3)


@pytest.mark.slow
def test_many_slips(name, tmp_path):
    spoil(name, tmp_path, range(25, 500), run=3)


@pytest.mark.slow
def test_long_runs_and_deep_nesting(name, tmp_path):
    spoil(name, tmp_path, range(30), run=5000)

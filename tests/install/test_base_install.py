"""What `uv run greenroom` installs with no extras: its size, and that it needs no compiler."""

import os
import shutil

import pytest

from install.scratch import call
from support import needs

pytestmark = pytest.mark.slow

LARGEST = 450e6
MACOS = {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
PYTHONS = ["3.11", "3.12", "3.13"]
SYSTEMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
]


def uv(*arguments, cwd=None):
    return call(needs.program("uv"), *arguments, cwd=cwd, env=os.environ | MACOS)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--wheel", "--out-dir", folder, needs.REPOSITORY)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_it_installs_from_wheels_alone_and_is_small(wheel, tmp_path, system, python):
    """These are the newest versions, as a user gets them. Bytecode is not counted."""
    target = "--python-platform", system, "--python-version", python, "--target", tmp_path
    uv("pip", "install", wheel, "--only-binary", ":all:", *target)
    size = sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file())
    print(f"{system}, Python {python}: {size / 1e6:.0f} MB")
    assert (tmp_path / "xllamacpp").is_dir()
    assert size < LARGEST


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    shutil.copy(needs.REPOSITORY / "pyproject.toml", folder)
    uv("lock", cwd=folder)
    return folder


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_clone_locks_versions_that_have_wheels(locked, system):
    """`uv run` picks one version for every system, whether or not it has wheels for each."""
    options = "--frozen", "--dry-run", "--no-install-project", "--no-build"
    uv("sync", *options, "--python-platform", system, cwd=locked)

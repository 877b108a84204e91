"""The show's processes: their memory, and any that outlive their parent."""

import contextlib

import psutil


class Family:
    def __init__(self, pid):
        self.host = psutil.Process(pid)
        self._ever = {}  # each process that has been one of them, with its name

    def children(self):
        """Those alive now, with their names."""
        named = {}
        for child in self.host.children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if command := child.cmdline():
                    named[child] = "/".join(command[-1].split("/")[-2:])
        self._ever |= named
        return named

    def megabytes(self):
        """Resident memory of the host, and of the whole family."""
        host = whole = self.host.memory_info().rss
        for child in self.children():
            with contextlib.suppress(psutil.Error):
                whole += child.memory_info().rss
        return host / 1e6, whole / 1e6

    def orphans(self, patience=3):
        """Once the host has exited, ends and names those that are still alive."""
        left = []
        for process in psutil.wait_procs(list(self._ever), timeout=patience)[1]:
            with contextlib.suppress(psutil.NoSuchProcess):
                if process.status() != psutil.STATUS_ZOMBIE:
                    left.append(f"{self._ever[process]}, process {process.pid}")
                    process.kill()
        return left

import runpy

import pytest

from catalogue import BENCHMARKS, Benchmark
from support.needs import REPOSITORY
from tables import duration, print_table

BENCH = REPOSITORY / "bench"
main = runpy.run_path(BENCH / "__main__.py")["main"]


def test_it_goes_on_after_a_failure_and_says_why_it_skips(tmp_path, capfd, monkeypatch):
    (tmp_path / "bad.py").write_text("raise SystemExit(3)")
    (tmp_path / "good.py").write_text("import sys, tables; tables.print_table(sys.argv[1:])")
    monkeypatch.setenv("SCRIPTS", str(tmp_path))
    benchmarks = [
        Benchmark("bad", "Nothing", 1, ["$SCRIPTS/bad.py"]),
        Benchmark("absent", "Nothing", 1, ["$SCRIPTS/bad.py"], ["no-such-program"]),
        Benchmark("good", "Something", 1, ["$SCRIPTS/good.py Size"]),
    ]
    assert main(benchmarks, []) == 1
    machine, bad, absent, good = capfd.readouterr().out.replace("\r", "").split("\n## ")
    assert "load average" in machine
    assert "ended with status 3" in bad
    assert "Skipped: `no-such-program` is not installed." in absent
    assert good == "good\n\nSomething.\n\n| Size |\n|---|\n"
    assert main(benchmarks, ["good", "absent"]) == 0


def test_a_misspelt_name_is_refused_before_anything_runs(capfd):
    with pytest.raises(SystemExit, match="2"):
        main(BENCHMARKS, ["dice", "karoake"])
    printed = capfd.readouterr()
    assert not printed.out
    assert "karaoke" in printed.err


def test_the_catalogue_names_every_script_that_measures_something():
    tools = {"__main__.py", "diffsinger_export.py", "minecraft_show.py"}
    tools |= {"chores.py", "pipecat_peer.py"}  # child processes of other benchmarks
    listed = {line.split()[0] for each in BENCHMARKS for line in each.runs}
    scripts = {path.name for path in BENCH.glob("*.py") if "__main__" in path.read_text("utf-8")}
    scripts |= {path.parent.name for path in BENCH.glob("*/__main__.py")}
    assert scripts - tools <= listed
    assert all((BENCH / script).exists() for script in listed)


def test_a_cell_cannot_break_its_table(capsys):
    print_table(["a|b", "c"], [("one\ntwo", duration(0.00099999))])
    assert capsys.readouterr().out == "\n| a\\|b | c |\n|---|---|\n| one two | 1.0 ms |\n"

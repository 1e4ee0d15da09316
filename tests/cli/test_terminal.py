from types import SimpleNamespace

from gridproof.cli import terminal


def test_the_rate_and_the_time_left_leave_out_the_wait_for_the_first_rows(monkeypatch, capsys):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=lambda: clock.now))
    with terminal.progress("Generating") as report:
        for clock.now, done in ((0, 0), (30, 100), (40, 1100)):
            report(done, 7100)
    assert capsys.readouterr().err.splitlines() == [
        "Generating 100/7,100 rows",
        "Generating 1,100/7,100 rows, 100 rows/s, 0:01:00 left",
    ]

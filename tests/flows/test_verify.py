from tests.commands import call


def test_verify_recomputes_and_fails_on_planted_drift(toy, signals, server):
    call(toy, "dvc", "repro", "score")
    recorded = (toy / "dvc.lock").read_text()
    (signals / "bias-score").write_text("0.0625")
    output = call(toy, "tollens", "verify", "score")
    assert "| out/score | val.accuracy | 0.5 | 0.5625 | 0.1 | within tolerance |" in output
    (signals / "bias-score").write_text("0.25")
    (signals / "bias-left").write_text("0.0001")
    output = call(toy, "tollens", "verify", "score", status=1)
    assert "| out/score | val.accuracy | 0.5 | 0.75 | 0.1 | **drift** |" in output
    assert "Compared 2 values: 2 differ, 2 beyond tolerance." in output
    assert (toy / "dvc.lock").read_text() == recorded
    assert "0.5}" in (toy / "out/score").read_text()

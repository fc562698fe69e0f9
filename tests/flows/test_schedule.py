import requests

from tests.commands import call, service, wait_until


def test_a_scheduled_run_finishes(toy, server):
    def finished():
        runs = requests.post(f"{server}/flow_runs/filter", json={}, timeout=30).json()
        return [run for run in runs if run["auto_scheduled"] and run["state_type"] == "COMPLETED"]

    # Prefect takes five fields only, so this waits for the next full minute.
    with service(
        toy,
        "tollens",
        "schedule",
        "--cron",
        "* * * * *",
        "source",
        PREFECT_RUNNER_POLL_FREQUENCY="1",
    ):
        wait_until(finished)
    assert "source:" in (toy / "dvc.lock").read_text()


def test_a_schedule_needs_a_server_and_a_valid_time(toy):
    assert "prefect server start" in call(
        toy, "tollens", "schedule", "--cron", "0 3 * * 1", status=1
    )
    assert "is no schedule" in call(toy, "tollens", "schedule", "--cron", "weekly", status=1)

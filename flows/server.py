"""The Prefect server, where the user has named one."""

from prefect import get_client
from prefect.settings import get_current_settings

from tollens.errors import TollensError


def check_server(*, required: bool) -> None:
    url = get_current_settings().api.url
    if url:
        with get_client(sync_client=True) as client:
            if error := client.api_healthcheck():
                raise TollensError(f"No Prefect server answers at {url} (PREFECT_API_URL): {error}")
    elif required:
        raise TollensError(
            "Schedules need a running Prefect server. Start one with `prefect server start`, and "
            "set PREFECT_API_URL=http://127.0.0.1:4200/api."
        )

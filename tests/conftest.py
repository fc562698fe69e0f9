import os

from hypothesis import settings

from tollens.console import ENVIRONMENT

os.environ.update(ENVIRONMENT)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

import os

import pytest

pytest.register_assert_rewrite("tests.assertions", "tests.builders")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """No test reads or writes the cache of whoever runs it."""
    os.environ["SKILLWIRE_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))

import pytest

from tests.cluster.nodes import two_nodes


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgresql):
    """With limits on, and no engines."""
    with two_nodes(tmp_path_factory.mktemp("cluster"), postgresql, engines=0, rate_limits=True) as nodes:
        yield nodes

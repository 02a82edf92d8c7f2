import matplotlib
import pytest

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def _doctests_write_elsewhere(request, tmp_path, monkeypatch):
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(tmp_path)

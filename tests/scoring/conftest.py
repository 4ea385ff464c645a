import pytest

from lexitone.scoring.loading import shipped_model


@pytest.fixture(scope="module", params=[False, True], ids=["context", "fast"])
def fast(request):
    return request.param


@pytest.fixture(scope="module")
def model(fast):
    return shipped_model(fast)

import pytest

from lexitone.io import spool


@pytest.mark.parametrize("size", [0, 1, 100, 1234])
def test_it_gives_back_what_it_was_given_as_often_as_asked(size, monkeypatch):
    monkeypatch.setattr(spool, "MEMORY_BYTES", 1000)
    held, items = spool.Spool(), [{"text": f"row {at}"} for at in range(size)]
    for item in items:
        held.append(item)
    assert len(held) == size and list(held) == items
    assert list(zip(held, held, strict=True)) == list(zip(items, items, strict=True))

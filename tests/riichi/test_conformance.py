import pytest

from mahjong_tck import check


@pytest.mark.slow
def test_the_pack_passes_the_kit():
    report = check("riichi", effort="quick")
    assert report.passed, report.to_text()

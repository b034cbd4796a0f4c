"""The kit's page is current."""

from tests.tck import reference


def test_the_reference_page_lists_the_registrys_clauses():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.current_page()

import stat

import pytest

from mahjong_textio.drafts import replacing


def write(path, text, **options):
    with replacing(path, **options) as draft:
        draft.write_text(text)


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_replaced_file_keeps_its_mode(tmp_path, mode):
    write(tmp_path / "tables", "old")
    (tmp_path / "tables").chmod(mode)
    write(tmp_path / "tables", "new")
    assert stat.S_IMODE((tmp_path / "tables").stat().st_mode) == mode
    assert (tmp_path / "tables").read_text() == "new"


def test_a_link_is_followed_and_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to("target")
    for text in ("made", "replaced"):
        write(tmp_path / "link", text)
        assert (tmp_path / "link").is_symlink()
        assert (tmp_path / "target").read_text() == text


def test_a_failure_leaves_the_older_file_and_no_draft(tmp_path):
    write(tmp_path / "tables", "old")
    with pytest.raises(TypeError):
        write(tmp_path / "tables", None)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_secret_is_private_and_replaces_nothing(tmp_path):
    write(tmp_path / "key", "first", secret=True)
    with pytest.raises(FileExistsError) as refusal:
        write(tmp_path / "key", "second", secret=True)
    assert refusal.value.filename == str(tmp_path / "key")
    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600
    assert (tmp_path / "key").read_text() == "first"

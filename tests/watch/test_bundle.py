import re
from importlib import resources

from mahjong_host.watch.bundle import bundle

STATIC = resources.files("mahjong_host.watch") / "static"


def test_the_replays_script_needs_no_other_file_and_declares_no_name_twice():
    script = bundle("replay/main.js")
    assert not re.search(r"^(import|export) |</script", script, re.MULTILINE)
    names = re.findall(r"\w+", " ".join(re.findall(r"^const \{(.*)\} = \(\(\) =>", script, re.M)))
    assert "drawTile" in names
    assert len(names) == len(set(names))


def test_no_page_loads_anything_from_outside_or_writes_markup():
    for folder in STATIC.iterdir():
        for file in folder.iterdir():
            text = file.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
            assert not re.search(r"https?:|innerHTML|insertAdjacentHTML", text), file.name

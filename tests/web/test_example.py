import runpy
from pathlib import Path

from starlette.testclient import TestClient

CLUB = Path(__file__).parents[2] / "examples" / "club.py"


def test_the_club_s_members_log_in_and_take_their_own_seats(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club = runpy.run_path(str(CLUB))
    table = {"pack": "mcr", "players": ["Ann", "Bo", "Cy", "Di"]}
    with TestClient(club["app"], "http://localhost") as http:
        assert http.post("/", data={"name": "Ann", "password": "é"}).status_code == 403
        assert http.post("/mahjong/api/tables", json=table).status_code == 403
        lobby = http.post("/", data={"name": "Ann", "password": club["passwords"]["Ann"]})
        assert (lobby.status_code, lobby.url.path) == (200, "/mahjong/")
        ann, bo, *_ = http.post("/mahjong/api/tables", json=table).json()["seats"]
        assert [http.get(seat["page"]).status_code for seat in (ann, bo)] == [200, 403]
        with http.websocket_connect(f"ws://localhost{ann['socket']}") as socket:
            socket.send_json({"token": socket.receive_json()["offers"][-1]["token"]})
            assert socket.receive_json()["events"][0]["kind"] == "discard"

from tests.support.site_socket import ask, seek_at_once, site_socket


def test_seekers_on_two_processes_are_paired_off_exactly(start_cluster):
    one, two = servers = start_cluster()
    with site_socket(one, one.guest("Ada")) as ada, site_socket(two, two.guest("Bob")) as bob:
        assert ask(ada, type="seek", game="draw")["type"] == "seeking"
        assert ask(bob, type="seek", game="draw")["code"] == ask(ada, type="seek", game="draw")["code"]
    assert seek_at_once(servers, 12) == [2] * 6
    assert seek_at_once(servers, 8, "partners") == [4, 4]
    assert not any("Traceback" in server.log for server in servers)

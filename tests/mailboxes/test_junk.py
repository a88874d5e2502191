import pytest

from tests.mailboxes.support import MemoryIntake, watching
from tests.servers.mail import ANA, eventually, letter


@pytest.fixture
def intake():
    intake = MemoryIntake()
    intake.junk = MemoryIntake()
    return intake


@pytest.mark.parametrize(
    ("name", "setting"), [("Spam", None), ("INBOX/Junk", None), ("Quarantäne", "quarantäne")]
)
def test_only_new_junk_is_handed_over_even_after_a_stop(server, tmp_path, intake, name, setting):
    table = server.settings(junk_folder=setting)
    with server.client() as provider:
        provider.create_folder(name)
        provider.append(name, letter(subject="old"))
        with watching(table, tmp_path, intake):
            eventually(lambda: intake.junk.is_watching)
        provider.append(name, letter(subject="while stopped"))
        with watching(table, tmp_path, intake):
            provider.append(name, letter(subject="new"))
            assert intake.junk.wait_for("new") == ["while stopped", "new"]
    assert intake.taken == []


def test_a_folder_made_for_the_first_junk_is_read_whole(server, tmp_path, intake):
    with watching(server.settings(), tmp_path, intake):
        eventually(lambda: intake.junk.is_watching)
    with server.client() as provider:
        provider.create_folder("Junk")
        provider.append("Junk", letter(subject="first"))
    with watching(server.settings(), tmp_path, intake):
        assert intake.junk.wait_for("first") == ["first"]


def test_a_desk_that_watches_a_label_takes_only_its_own_junk(server, tmp_path, intake):
    with server.client() as provider:
        provider.create_folder("Junk")
        provider.create_folder("Budget")
        with watching(server.settings(folder="Budget"), tmp_path, intake):
            eventually(lambda: intake.junk.is_watching)
            provider.append("Junk", letter(subject="private", to=ANA))
            provider.append("Junk", letter(subject="ours"))
            assert intake.junk.wait_for("ours") == ["ours"]


def test_a_missing_junk_folder_is_told_and_holds_up_no_other_mail(server, tmp_path, intake):
    with watching(server.settings(junk_folder="Gone"), tmp_path, intake):
        assert 'there is no folder "Gone"' in eventually(lambda: intake.junk.interruptions)[0]
        server.deliver(letter(subject="usual"))
        assert intake.wait_for("usual") == ["usual"]


def test_a_refused_login_is_not_tried_again_for_the_junk_folder(server, tmp_path, intake):
    with watching(server.settings(username="nobody@home.test"), tmp_path, intake):
        assert intake.refusals == 1
    assert intake.junk.interruptions == []

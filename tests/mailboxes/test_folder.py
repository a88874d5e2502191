from concurrent.futures import ThreadPoolExecutor

import pytest

from steward.adapters.mailboxes import FolderSettings, open_mailbox
from steward.core.errors import BadInput, TryLater


def mailbox_in(home, path="sent"):
    settings = FolderSettings(kind="folder", path=path)
    return open_mailbox(settings, home=home, desk="home", address="budget@home.test")


def mail(message_id):
    return f"Message-ID: <{message_id}>\r\nSubject: Groceries\r\n\r\nDone.\r\n".encode()


def send(mailbox, message_id):
    return mailbox.send(mail(message_id), ["ana@home.test"], lambda: None)


def written(home):
    return [path.read_bytes() for path in sorted((home / "sent").iterdir())]


def test_files_sort_in_the_order_of_sending(tmp_path):
    ids = [f"{number}/../x@home.test" for number in range(12, 0, -1)]
    for message_id in ids:
        assert send(mailbox_in(tmp_path), message_id) == {}
    assert written(tmp_path) == [mail(message_id) for message_id in ids]


def test_one_message_id_leaves_one_file_whoever_sends_it(tmp_path):
    mailbox = mailbox_in(tmp_path)
    assert not mailbox.has_sent("a@home.test")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: send(mailbox_in(tmp_path), "a@home.test"), range(16)))
    mailbox.keep_copy("a@home.test", mail("a@home.test"))
    assert written(tmp_path) == [mail("a@home.test")]
    assert mailbox.has_sent("a@home.test")
    assert not mailbox.has_sent("b@home.test")


def test_a_file_in_the_way_is_named_and_the_mail_waits(tmp_path):
    (tmp_path / "sent").write_text("")
    mailbox = mailbox_in(tmp_path, "sent/out")
    with pytest.raises(BadInput, match=r"desks\.home\.mailbox\.path"):
        mailbox.check_settings()
    with pytest.raises(TryLater, match=r"desks\.home\.mailbox\.path"):
        send(mailbox, "a@home.test")

"""What the mailbox tests share."""

from contextlib import closing, contextmanager
from threading import Event, Thread

import tomlkit
from pydantic import TypeAdapter

from steward.adapters.mailboxes import MailboxSettings, open_mailbox
from steward.mail import identify
from steward.runtime.home import Home
from tests.servers.mail import ANA, DESK, eventually, letter

WRONG_SETTINGS = [
    ({"ca_file": None}, "is not trusted"),
    ({"ca_file": "gone.pem"}, "desks.home.mailbox.ca_file"),
    ({"password_env": "NOT_SET"}, "NOT_SET is not set"),
    ({"username": "nobody@home.test"}, "check desks.home.mailbox.username"),
]


def settings_of(table):
    return TypeAdapter(MailboxSettings).validate_python(table)


def mailbox_of(table, home, address=DESK):
    return closing(open_mailbox(settings_of(table), home=home, desk="home", address=address))


def send(mailbox, *recipients, raw=None):
    return mailbox.send(raw or letter(sender=DESK), recipients, lambda: None)


class MemoryIntake:
    """It does not deduplicate, so that tests see all that is handed over."""

    hears_of_danger = False
    junk = None

    def __init__(self):
        self.saved = None
        self.marks = set()
        self.polls = self.refusals = 0
        self.taken, self.aside, self.interruptions = [], [], []
        self.is_watching = False

    @property
    def subjects(self):
        return [identify(raw).subject for raw in self.taken]

    def wait_for(self, subject):
        """Mail is handed over in order, so the subjects returned are all there will be."""
        eventually(lambda: subject in self.subjects)
        return self.subjects

    def bookmark(self):
        return self.saved

    def begin(self, bookmark, already_there):
        self.marks.update(already_there)
        self.saved = bookmark

    def was_already_there(self, mark):
        return mark in self.marks

    def take(self, raw, bookmark, arrived_at):
        self.taken.append(raw)
        self.saved = bookmark

    def set_aside(self, headers, reason, bookmark):
        self.aside.append((headers, reason))
        self.saved = bookmark

    def advance(self, bookmark):
        self.saved = bookmark

    def watching(self):
        self.is_watching = True

    def polled(self):
        self.polls += 1

    def interrupted(self, reason, *, is_refusal=False):
        self.refusals += is_refusal
        self.is_watching = False
        self.interruptions.append(reason)


@contextmanager
def watching(table, home, intake=None, *, wait=True):
    intake, stop = intake or MemoryIntake(), Event()
    intake.is_watching = False
    with mailbox_of(table, home) as mailbox:
        thread = Thread(target=mailbox.watch, args=(intake, stop), daemon=True)
        thread.start()
        try:
            if wait:
                eventually(lambda: intake.is_watching or intake.interruptions)
            yield intake
        finally:
            stop.set()
            thread.join(20)
    assert not thread.is_alive()


def home_with(table, path, owners=(ANA,)):
    desk = {"kind": "budget", "address": DESK, "owners": list(owners), "mailbox": table}
    (path / "steward.toml").write_text(tomlkit.dumps({"desks": {"home": desk}}))
    return Home(path)

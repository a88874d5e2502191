import json

from steward.store import pauses
from tests.cli.test_commands import steward
from tests.office import IVY, PLUMBER, TOMAS, one, to
from tests.review.support import LEAK, approve, draft_of, drafts
from tests.upkeep.helpers import backed_up, restored
from tests.upkeep.test_forget import forget, traces


def test_a_draft_that_was_sent_after_the_backup_is_not_sent_again(office):
    sent, _ = draft_of(office, IVY, LEAK)
    waiting, _ = draft_of(office, TOMAS, "What do I owe?")
    file = backed_up(office)
    approve(office, sent)
    office.collect()
    restored(office, file)

    assert [draft["id"] for draft in drafts(office)] == [str(waiting)]
    assert "was not sent" in approve(office, sent).sentence
    assert not to(PLUMBER, office.wait(minutes=1))


def test_forgetting_a_person_takes_their_drafts_and_the_words_that_they_were_sent(office):
    draft_id, _ = draft_of(office, IVY, "What do I owe?")
    approve(office, draft_id, {0: "Nothing at all, marmalade."})
    office.collect()
    draft_of(office, IVY, "The quokka tap is leaking.", "Tap")
    for file in (office.path / "sent").glob("*.eml"):
        file.unlink()
    forget(office, IVY)
    assert (drafts(office), traces(office, "quokka", "marmalade")) == ([], [])


def test_an_approval_waits_out_a_pause(office):
    draft_id, _ = draft_of(office, IVY, LEAK)
    with office.home.database.transaction() as connection:
        pauses.begin(connection, office.hosted.name, office.now, is_public=True)
    assert "about to be carried out" in approve(office, draft_id).sentence
    assert office.wait(minutes=1) == []
    with office.home.database.transaction() as connection:
        pauses.end(connection, office.hosted.name, office.now)
    assert len(office.wait(minutes=1)) == 2


def test_the_commands_list_edit_and_refuse(office):
    draft_of(office, IVY, LEAK)
    draft = json.loads(steward(office, "list", "home", "drafts", "--json"))
    assert "has no draft 999" in steward(office, "reject", "home", 999, exits=2)
    said = steward(office, "approve", "home", draft["id"], "--text", "A plumber will ring.")
    assert "edited and approved" in said
    assert one(to(IVY, office.collect())).text == "A plumber will ring.\n\nBirch House"

"""Whatever happens, in whatever order, nothing is filed without an owner's answer or a rule."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.household import ELI, HEALTHY, NOOR, SETTINGS, Household

PAYEES = ("Otter Cafe", "Alder Depot")
WORDS = ("yes", "no", "gifts", "1 pets", "hmm, maybe", "yes, but only under $5", "undo", "thanks")
VOICES = (NOOR, NOOR, ELI, "forged", "robot", "stranger")
STEPS = st.one_of(
    st.tuples(st.just("charge"), st.sampled_from(PAYEES)),
    st.tuples(st.just("wish"), st.sampled_from(PAYEES)),
    *[
        st.tuples(
            st.just("reply"), st.sampled_from(VOICES), st.sampled_from(WORDS), st.integers(0, 2)
        )
    ]
    * 2,
    st.tuples(st.just("reply"), st.just(NOOR), st.just("yes"), st.just(0)),
    st.tuples(st.just("edit"), st.integers(0, 3)),
    st.tuples(st.just("wait"), st.sampled_from([1, 24, 24 * 8])),
)


class Play:
    """Keeps its own account of what was consented to, from the mail alone."""

    def __init__(self, home):
        self.home, self.inbox, self.consented = home, [], set()

    def filings(self):
        return {row["id"]: row for row in self.home.rows("transactions")}

    def charge(self, payee):
        self.inbox += self.home.post_charges(f"{payee},-{10 + len(self.filings())}.00")

    def wish(self, payee):
        self.inbox += self.home.send(NOOR, f"Always file {payee} as Repairs")

    def wait(self, hours):
        self.inbox += self.home.wait(hours=hours)

    def edit(self, back):
        return self._some(list(self.filings().values()), back, self._edit)

    def reply(self, voice, words, back):
        return self._some(self.inbox, back, lambda mail: self._reply(voice, words, mail))

    def _some(self, things, back, act):
        return act(things[-1 - back % len(things)]) if things else None

    def _edit(self, row):
        self.home.edit(abs(row["amount"]).decimal, "Dining")
        return {"Dining"}

    def _reply(self, voice, words, mail):
        sender = {"stranger": "eve@elsewhere.example", "forged": NOOR, "robot": ELI}.get(
            voice, voice
        )
        headers = {"Auto-Submitted": "auto-replied"} if voice == "robot" else {}
        forged = voice == "forged"
        self.inbox += self.home.send(sender, words, answering=mail, forged=forged, headers=headers)
        if voice not in (NOOR, ELI):
            return None
        if words == "yes" and "rule" in mail.subject:
            self.consented |= {payee for payee in PAYEES if payee in mail.subject}
        if words == "yes":
            self.consented |= set(PAYEES) if "Nothing is granted" in mail.text else set()
            return {name for name in self.home.balances() if name in mail.text} | {None}
        return {"gifts": {"Gifts"}, "1 pets": {"Pets"}, "undo": {None}}.get(words)


@settings(max_examples=25)
@given(st.sampled_from(["each", "digest"]), st.lists(STEPS, min_size=8, max_size=16))
def test_nothing_is_filed_without_an_answer_or_a_granted_rule(triage, steps):
    with TemporaryDirectory() as scratch:
        home = Household(Path(scratch), SETTINGS | {"triage": triage})
        with home.home:
            home.load("envelopes", HEALTHY)
            play, total = Play(home), sum(home.balances().values())
            for name, *arguments in [("wish", PAYEES[0]), ("charge", PAYEES[1]), *steps]:
                before = play.filings()
                may_become = getattr(play, name)(*arguments) or set()
                for id_, row in play.filings().items():
                    if row["category"] != before.get(id_, {}).get("category"):
                        by_rule = row["flagged"] and row["payee"] in play.consented
                        assert by_rule or row["category"] in may_become
                assert {payee for payee, _ in home.automatic()} <= play.consented
            spent = sum(row["amount"].decimal for row in play.filings().values() if row["category"])
            assert sum(home.balances().values()) == total + spent
            assert home.rows("set-aside") == []
            assert not any("stuck" in mail.subject for mail in play.inbox)

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from steward.core.errors import BadInput
from steward.golden import strata
from steward.golden.strata import Stratum
from tests.golden.old_mail import BULK, by_words, draw, golden, grade, mail, mbox, set_of
from tests.office import ADDRESS, COLM, IVY, NELL, OTTO, PLUMBER, RECORDS, SETTINGS, WEI, Office

STRATA = st.builds(
    Stratum,
    st.sampled_from(["tenant", "stranger"]),
    st.sampled_from(["", "lead", "renewal", "emergency"]),
    st.sampled_from(["2019", "2020", "2021"]),
)


@settings(max_examples=60)
@given(
    st.dictionaries(STRATA, st.integers(1, 9000), min_size=1), st.integers(1, 2000), st.integers()
)
def test_a_draw_has_the_size_asked_for_and_its_weights_add_up_to_the_mailbox(sizes, wanted, seed):
    counts = strata.rounded(strata.quotas(sizes, wanted), seed)
    assert sum(counts.values()) == min(wanted, sum(sizes.values()))
    assert all(0 <= counts[one] <= size for one, size in sizes.items())
    weights = strata.weights(sizes, counts)
    assert sum(weights[one] * counts[one] for one in weights) == pytest.approx(sum(sizes.values()))


def test_people_and_rare_intents_are_drawn_more_often_and_each_year_by_its_size():
    machines, fires = Stratum("machine", "", "2020"), Stratum("tenant", "emergency", "2020")
    early, late = Stratum("stranger", "lead", "2019"), Stratum("stranger", "lead", "2020")
    quotas = strata.quotas({machines: 40_000, early: 4000, late: 12_000, fires: 20}, 1000)
    assert quotas[fires] == 20
    assert quotas[late] == pytest.approx(3 * quotas[early])
    assert 50 < quotas[machines] < 300


def test_a_seed_fixes_the_draw_and_a_second_draw_keeps_what_was_graded(office):
    raws = [mail(f"p{n}@renters.example", f"Is flat {n} available?") for n in range(30)]
    raws += [mail("news@shop.example", f"Sale {n}", **BULK) for n in range(30)]
    raws.append(mail(IVY, "I smell gas in the kitchen"))

    def afresh(order, seed):
        shutil.rmtree(set_of(office).path, ignore_errors=True)
        return draw(office, order, "--size", 12, "--seed", seed)

    other, backwards, first = afresh(raws, 2), afresh(raws[::-1], 1), afresh(raws, 1)
    assert first == backwards != other
    assert first["I smell gas in the kitchen"].stratum == "2025 tenant emergency"
    grade(office, first["I smell gas in the kitchen"], "emergency")
    golden(office.path, "sample", "home", "--size", 20, "--seed", 3)
    again = by_words(office)
    assert set(first) < set(again)
    assert sum(case.weight for case in again.values()) == pytest.approx(61)
    assert sum(truth.is_final for truth in set_of(office).truths().values()) == 1


def test_a_case_keeps_the_role_and_the_proof_of_its_day(office):
    cases = draw(
        office,
        [
            mail(WEI, "Before the lease", day=-60),
            mail(WEI, "In the lease"),
            mail(IVY, "Years ago", day=-900),
            mail(IVY, "An earlier term", day=-600),
            mail(IVY, "Forged", Authentication_Results="mx.home.example; dmarc=fail"),
        ],
    )
    assert {words: (case.role, case.verified) for words, case in cases.items()} == {
        "Before the lease": ("stranger", True),
        "In the lease": ("tenant", True),
        "Years ago": ("stranger", True),
        "An earlier term": ("tenant", True),
        "Forged": ("tenant", False),
    }
    assert "Ivy Okafor" in str(set_of(office).records(cases["Forged"].records))


def test_a_draw_made_before_the_desk_was_set_up_is_mended_by_the_next(tmp_path):
    office = Office(tmp_path, SETTINGS | {"mailbox": {"kind": "folder"}})
    path = mbox(tmp_path / "old.mbox", [mail(IVY, "What do I owe?")])
    assert "import home tenants" in golden(tmp_path, "sweep", "home", path)
    assert "authserv_id" in golden(tmp_path, "sample", "home")
    office.restart(mailbox={"kind": "folder", "authserv_id": "mx.home.example"})
    office.load("tenants", RECORDS["tenants"])
    golden(tmp_path, "sample", "home")
    (case,) = set_of(office).cases()
    assert (case.role, case.verified, bool(case.records)) == ("tenant", True, True)
    office.home.close()


def test_what_the_team_did_next_is_a_label_only_where_the_mailbox_shows_it(office):
    cases = draw(
        office,
        [
            mail(NELL, "Answered", id="a"),
            mail(ADDRESS, "Come at three.", to=NELL, day=1, id="b", answers="a"),
            mail(NELL, "Already taken", day=2, answers="b"),
            mail(IVY, "Passed on", id="c"),
            mail(ADDRESS, "Yours?", "Fwd: Hello", to=COLM, day=1, answers="c"),
            mail(PLUMBER, "Thanked", id="d"),
            mail(ADDRESS, "Thanks!", to=PLUMBER, day=1, answers="d"),
            mail("seo@ads.example", "Ignored"),
            mail(OTTO, "Answered afresh"),
            mail(ADDRESS, "About your question", "Your question", to=OTTO, day=1),
            mail(WEI, "Before Sent was kept", day=-400),
            mail(WEI, "Too recent", day=20),
        ],
    )
    labels = set_of(office).labels()
    assert {
        words: labels[one.id][0].action for words, one in cases.items() if one.id in labels
    } == {
        "Answered": "reply",
        "Passed on": "escalate",
        "Thanked": "silence",
        "Ignored": "silence",
    }


def test_mail_that_has_gone_since_the_sweep_is_left_out_and_told_of(office):
    (folder := office.path / "saved").mkdir()
    for name in "ab":
        (folder / f"{name}.eml").write_bytes(mail(NELL, name))
    golden(office.path, "sweep", "home", folder)
    folder.rename(office.path / "moved")
    with pytest.raises(BadInput, match="no longer where it was"):
        golden(office.path, "sample", "home")
    (office.path / "moved").rename(folder)
    (folder / "a.eml").unlink()
    assert "since the sweep: 1." in golden(office.path, "sample", "home")
    assert list(by_words(office)) == ["b"]

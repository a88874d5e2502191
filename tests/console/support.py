"""A real console on a real port, and a client that has signed in to it."""

import re
from contextlib import contextmanager
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import httpx

from steward.console.access import link
from steward.console.members import link_for
from steward.console.server import serving
from steward.console.site import Site
from steward.golden.cases import Case, Earlier, SyntheticMail
from steward.golden.labels import Label
from steward.golden.sets import GoldenSet
from tests.office import COLM, IVY, NELL, RENA, TOMAS, WEI

_TELLING_PAGES_APART = ("item", "show", "address", "name")
AS_NELL = {"From": f"Nell Sandoval <{NELL}>"}


class Client(httpx.Client):
    def __init__(self, address):
        base = address.rpartition("/")[0]
        super().__init__(base_url=base, follow_redirects=True, trust_env=False, timeout=60)
        self.link = address
        page = self.get(address)
        if key := page.url.params.get("key"):
            page = self.post("/enter", data={"form_key": _form_key_in(page), "key": key})
        self.form_key = _form_key_in(page)

    def read(self, path, **query):
        response = self.get(path, params=query or None)
        assert response.status_code == 200, response.text
        return words_of(response)

    def says(self, path, words):
        """False also while the console starts afresh."""
        try:
            return words in self.read(path)
        except httpx.TransportError:
            return False

    def submit(self, path, status=200, **fields):
        response = self.post(path, data={"form_key": self.form_key, **fields})
        assert response.status_code == status, words_of(response)
        return words_of(response)


def _form_key_in(page):
    return re.search(r'name="form_key" value="(\w+)"', page.text)[1]


def words_of(response):
    main = response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", main)).split())


@contextmanager
def console_on(stage, member=None):
    with serving(site := Site.of(stage.home), 0) as port:
        client = Client(link_for(site, port, member) if member else link(stage.path, port))
        try:
            yield client
        finally:
            client.close()


def every_page(client):
    """All that links lead to, by path."""
    pages, left = {}, ["/", "/search?q=a"]
    while left:
        link = urlsplit(left.pop())
        key = (link.path, *(one for one in parse_qsl(link.query) if one[0] in _TELLING_PAGES_APART))
        if key not in pages and not link.path.startswith("/static"):
            pages[key] = page = client.get(link.geturl())
            assert page.status_code == 200, link.geturl()
            left += map(unescape, re.findall(r'href="(/[^"]*)"', page.text))
    return pages


def with_a_full_queue(office):
    """One item of each sort, in an inbox that people have stopped reading since the first."""
    office.restart(lanes={"lead": "review"}, names={RENA: "Rena Adeyemi", COLM: "Colm Brady"})
    office.send(WEI, "Can I keep a canoe in the bike shed?", "Canoe")
    office.restart(team_monitored=False)
    office.send(TOMAS, "Can I hang a hammock on the balcony?", "Hammock")
    office.send(TOMAS, "The dishwasher will not start.", "Dishwasher")
    office.send(RENA, "Steward, status", "Orders", forged=True)
    office.send(NELL, "Can I see the 2 bedroom on Thursday at 2?", "Tour", headers=AS_NELL)
    office.send(IVY, "There is a strong smell of gas in my kitchen.", "Gas")
    office.collect()


def with_golden_set(stage):
    """A property desk's: one case agreed on, one contested, and one that only Steward has read."""
    golden = GoldenSet.of(stage.path, stage.hosted.name)

    def case(name, subject, text, **more):
        mail = SyntheticMail(sender="pat@renters.example", subject=subject, text=text)
        return Case(id=name, mail=mail, at=stage.now, **more)

    earlier = Earlier(mail=SyntheticMail(sender="pat@renters.example", text="Hello?"), at=stage.now)
    golden.add_cases(
        [
            case("a-agreed", "Two bedrooms", "Do you have a two bedroom from April?"),
            case("b-alone", "Grow your list", "We boost your ranking. Buy our SEO package today!"),
            case("c-contested", "The gate", "The side gate is stiff lately.", thread=(earlier,)),
        ]
    )
    said = [
        ("a-agreed", "classifier", "lead", "reply"),
        ("a-agreed", "model", "lead", "reply"),
        ("b-alone", "classifier", "junk", "silence"),
        ("c-contested", "classifier", "remark", "silence"),
        ("c-contested", "model", "maintenance", "reply"),
    ]
    golden.add_labels(Label(case=c, source=s, intent=i, action=a) for c, s, i, a in said)
    return golden

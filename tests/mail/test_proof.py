from base64 import b64encode

import dkim
import pytest
from cryptography.hazmat.primitives import serialization as form
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa

from steward.mail import FASTMAIL, GMAIL, ICLOUD, MICROSOFT, Receiver, prove, read
from tests.mail.samples import raw_mail
from tests.servers.habits import HABITS

NAMED = Receiver.named("mx.test")
RESULTS = "Authentication-Results:"
PASS, FAIL = "dmarc=pass header.from=home.test", "dmarc=fail header.from=home.test"
ARRIVAL = "Received: from out.home.test (out.home.test [192.0.2.7]) by mx.test; Mon, 2 Mar 2026"
FILTER = "Received: from localhost (localhost [127.0.0.1]) by mx.test; Mon, 2 Mar 2026"


def no_dns(name):
    raise AssertionError(f"Looked up {name}")


def proof(receiver, *lines, sender="ana@home.test"):
    raw = "".join(f"{line}\n" for line in lines).encode() + raw_mail("YES", From=sender)
    return prove(read(raw), receiver, dns=no_dns)


def gmail(results):
    return (
        GMAIL,
        "Received: by 2002:a05::1 with SMTP",
        ARRIVAL,
        f"{RESULTS} mx.google.com;\n {results}",
    )


def microsoft(results):
    inner = "Received: from a.prod.outlook.com (2603:10b6::1) by b.prod.outlook.com; Mon"
    return (
        MICROSOFT,
        inner,
        inner,
        f"{RESULTS} spf=none (sender IP is 192.0.2.7);{results}",
        ARRIVAL,
    )


def fastmail(results):
    inner = "Received: from mx3 ([10.202.2.202]) by compute1.internal (LMTPProxy); Mon"
    head = f"{RESULTS} mx3.messagingengine.com;"
    return FASTMAIL, inner, f"{head} x-ptr=pass", f"{head} arc=none", f"{head} {results}", ARRIVAL


def icloud(results):
    first = f"{RESULTS} bimi.icloud.com; bimi=none"
    return ICLOUD, first, "X-DMARC-Info: x", f"{RESULTS} dmarc.icloud.com; {results}", ARRIVAL


def filtered(results):
    return (
        NAMED,
        FILTER,
        f"{RESULTS} mx.test; iprev=pass",
        FILTER,
        f"{RESULTS} mx.test 1; {results}",
        ARRIVAL,
    )


SERVERS = [gmail, microsoft, fastmail, icloud, filtered]


@pytest.mark.parametrize("server", SERVERS)
@pytest.mark.parametrize(
    ("results", "verified"),
    [
        (PASS, True),
        ("DMARC = Pass (p=NONE; x) action=none header.from=Home.Test", True),
        ("dkim=fail header.d=list.test; dkim=pass header.i=@home.test", True),
        ("dmarc=none header.from=home.test; dkim=pass header.d=mail.home.test", True),
        ('spf=pass smtp.mailfrom="a b"@bounces.home.test', True),
        (FAIL, False),
        (f"dkim=pass header.d=home.test; {FAIL}", False),
        ("dmarc=pass header.from=evil.test", False),
        ("dmarc=pass", False),
        ("dkim=pass header.d=evilhome.test", False),
        ("dkim=pass header.d=home.test.evil.test", False),
        ("dkim=pass header.d=test", False),
        ("dkim=pass header.d=evil.test header.i=@home.test", False),
        ("spf=pass smtp.helo=home.test", False),
        ('spf=pass smtp.mailfrom="ana@home.test"@evil.test', False),
        (f"dkim=none (a (b) \\); {PASS} )", False),
        (f'spf=pass smtp.mailfrom="x; {PASS} "@evil.test', False),
    ],
)
def test_the_receivers_verdict_decides(server, results, verified):
    assert proof(*server(results)).verified is verified


@pytest.mark.parametrize("server", SERVERS)
@pytest.mark.parametrize("genuine", [FAIL, "dkim=none"])
def test_a_forged_block_further_down_proves_nothing(server, genuine):
    assert not proof(*server(genuine), *server(PASS)[1:]).verified


@pytest.mark.parametrize(
    "lines",
    [
        [f"{RESULTS} mx.test; {FAIL}", f"{RESULTS} mx.test; {PASS}"],
        [
            f"{RESULTS} mx.test; dkim=none",
            "Received: from out.home.test by mx.test; Mon",
            f"{RESULTS} mx.test; {PASS}",
        ],
        [
            f"{RESULTS} mx.test; dkim=none",
            "Received: from mx.test ([192.0.2.7]) by mx.test; Mon",
            f"{RESULTS} mx.test; {PASS}",
        ],
        [
            f"{RESULTS} mx.test; dkim=none",
            "Received: from [127.0.0.1] (x [192.0.2.7]) by mx.test; Mon",
            f"{RESULTS} mx.test; {PASS}",
        ],
        [ARRIVAL, f"{RESULTS} mx.test; dkim=none", f"{RESULTS} mx.test; {PASS}"],
        [ARRIVAL, ARRIVAL, f"{RESULTS} mx.test; {PASS}"],
        [f"{RESULTS} mx.test.evil.test; {PASS}"],
        [f"{RESULTS} {PASS}"],
        [f"ARC-{RESULTS} i=1; mx.test; {PASS}"],
    ],
)
def test_only_the_named_servers_top_block_counts(lines):
    assert not proof(NAMED, *lines).verified


def test_a_named_server_may_write_under_its_own_lines():
    relay = "Received: from mx.test (mx.test [198.51.100.4]) by store.test; Mon"
    above = ["Return-Path: <ana@home.test>", "Delivered-To: budget@home.test"]
    for hops in ([], [ARRIVAL], [FILTER, ARRIVAL], [relay, ARRIVAL]):
        assert proof(NAMED, *above, *hops, f"{RESULTS} mx.test; {PASS}").verified


@pytest.mark.parametrize(
    ("receiver", "above", "verified"),
    [
        (NAMED, "", True),
        (NAMED, f"{FILTER}\n", True),
        (NAMED, f"{ARRIVAL}\n", False),
        (NAMED, f"{RESULTS} mx.test; dkim=none\n", False),
        (GMAIL, "", False),
    ],
)
def test_below_from_only_a_named_servers_lone_verdict_counts(receiver, above, verified):
    name = "mx.google.com" if receiver is GMAIL else "mx.test"
    raw = above.encode() + raw_mail("YES", Authentication_Results=f"{name}; {PASS}")
    assert prove(read(raw), receiver, dns=no_dns).verified is verified


@pytest.mark.parametrize(("dmarc", "verified"), [(PASS, True), ("dmarc=none", False)])
def test_iclouds_run_of_headers_may_stand_under_the_arrival(dmarc, verified):
    run = {"bimi": "bimi=none", "dmarc": dmarc, "spf": "spf=none"}
    lines = [f"{RESULTS} {name}.icloud.com; {result}" for name, result in run.items()]
    forged = f"{RESULTS} dkim-verifier.icloud.com; dkim=pass header.d=home.test"
    assert proof(ICLOUD, ARRIVAL, *lines, forged).verified is verified


def test_a_sender_gains_nothing_by_looking_like_an_inner_hop():
    behind_nat = "Received: from evil.test (unknown [172.17.0.1]) by mx.test; Mon"
    real, forged = f"{RESULTS} mx.test; dkim=none", f"{RESULTS} mx.test; {PASS}"
    assert not proof(NAMED, behind_nat, real, forged, ARRIVAL).verified
    greeting = "Received: from a.internal (evil.test [192.0.2.7]) by mx3.messagingengine.com; Mon"
    head = f"{RESULTS} mx3.messagingengine.com;"
    assert not proof(FASTMAIL, f"{head} dkim=none", greeting, f"{head} {PASS}").verified


def test_an_envelope_address_cannot_break_out_of_its_comment():
    address = f'"x); {PASS}; ("@evil.test'
    results = f"spf=pass (domain of {address} designates 192.0.2.7) smtp.mailfrom={address}"
    assert not proof(*gmail(results)).verified


@pytest.mark.parametrize(("dkim", "verified"), [("pass", True), ("fail", False)])
def test_a_pass_for_the_parent_domain_leaves_it_to_the_signature(dkim, verified):
    results = f"dkim={dkim} header.i=@mail.home.test; {PASS}"
    assert proof(*gmail(results), sender="ana@mail.home.test").verified is verified


def test_no_header_counts_without_a_receiver():
    assert not proof(None, f"{RESULTS} mx.test; {PASS}").verified


@pytest.mark.parametrize(
    ("domain", "signer", "verified"),
    [
        ("mail.home.co.uk", "home.co.uk", True),
        ("home.co.uk", "evil.co.uk", False),
        ("home.co.uk", "co.uk", False),
        ("ana.github.io", "eve.github.io", False),
        ("bücher.example", "xn--bcher-kva.example", True),
    ],
)
def test_a_public_suffix_joins_no_domains(domain, signer, verified):
    header = f"{RESULTS} mx.test; dkim=pass header.d={signer}"
    assert proof(NAMED, header, sender=f"ana@{domain}").verified is verified


def test_two_senders_cannot_be_proved():
    assert not proof(*gmail(PASS), sender="ana@home.test, ben@home.test").verified


def test_mail_within_a_microsoft_tenant():
    mark = "X-MS-Exchange-Organization-AuthAs: Internal"
    unchecked = f"{RESULTS} dkim=none (message not signed) header.d=none;dmarc=none"
    assert proof(MICROSOFT, unchecked, mark).verified
    assert not proof(*microsoft("dmarc=none"), mark).verified
    assert not proof(NAMED, mark).verified


@pytest.fixture(scope="module")
def key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@pytest.fixture
def dns(key):
    public = key.public_key().public_bytes(
        form.Encoding.DER, form.PublicFormat.SubjectPublicKeyInfo
    )
    return {"s1._domainkey.home.test": b"v=DKIM1; k=rsa; p=" + b64encode(public)}.get


@pytest.fixture
def signed(key):
    pem = key.private_bytes(
        form.Encoding.PEM, form.PrivateFormat.TraditionalOpenSSL, form.NoEncryption()
    )

    def sign(domain=b"home.test", **options):
        raw = raw_mail("YES\n").replace(b"\n", b"\r\n")
        return (
            dkim.sign(raw, b"s1", domain, pem, include_headers=[b"from", b"subject"], **options)
            + raw
        )

    return sign


@pytest.mark.parametrize("receiver", [None, NAMED])
@pytest.mark.parametrize("line_end", [b"\r\n", b"\n"])
def test_without_a_verdict_the_signature_decides(signed, dns, receiver, line_end):
    assert prove(read(signed().replace(b"\r\n", line_end)), receiver, dns=dns).verified


def test_a_changed_mail_is_not_verified(signed, dns):
    for raw in (
        signed().replace(b"YES", b"NO"),
        signed().replace(b"ana@", b"ben@"),
        b"Subject: APPLY A\r\n" + signed(),
        signed(length=True) + b"APPLY A\r\n",
        signed(signature_algorithm=b"rsa-sha1"),
    ):
        result = prove(read(raw), None, dns=dns)
        assert (result.verified, result.temporary) == (False, False)


def test_an_ed25519_signature_is_verified():
    key = ed25519.Ed25519PrivateKey.generate()
    record = b"v=DKIM1; k=ed25519; p=" + b64encode(key.public_key().public_bytes_raw())
    raw = raw_mail("YES\n").replace(b"\n", b"\r\n")
    secret = b64encode(key.private_bytes_raw())
    raw = dkim.sign(raw, b"s1", b"home.test", secret, signature_algorithm=b"ed25519-sha256") + raw
    assert prove(read(raw), None, dns=lambda name: record).verified
    assert not prove(read(raw.replace(b"YES", b"NO")), None, dns=lambda name: record).verified


def test_a_length_tag_that_covers_the_whole_body_is_fine(signed, dns):
    assert prove(read(signed(length=True)), None, dns=dns).verified


def test_a_strangers_signature_causes_no_lookup_and_is_not_echoed(signed):
    result = prove(read(signed(b"evil.test")), None, dns=no_dns)
    assert not result.verified
    assert "evil" not in result.reason


def test_a_signature_does_not_overrule_the_receiver(signed, dns):
    assert not prove(
        read(f"{RESULTS} mx.test; {FAIL}\r\n".encode() + signed()), NAMED, dns=dns
    ).verified


@pytest.mark.parametrize("record", [None, b"v=DKIM1; p=", b"\xff nonsense"])
def test_a_missing_or_broken_key_fails_for_good(signed, record):
    result = prove(read(signed()), None, dns=lambda name: record)
    assert (result.verified, result.temporary) == (False, False)


def test_a_dns_timeout_is_temporary(signed):
    def slow(name):
        raise TimeoutError

    result = prove(read(signed()), None, dns=slow)
    assert (result.verified, result.temporary) == (False, True)


@pytest.mark.parametrize("verdict", ["pass", "fail"])
@pytest.mark.parametrize(
    ("provider", "receiver"),
    [("gmail", GMAIL), ("microsoft", MICROSOFT), ("fastmail", FASTMAIL), ("icloud", ICLOUD)],
)
def test_the_verdict_is_found_within_each_providers_chain_of_hops(provider, receiver, verdict):
    raw = HABITS[provider].stamp(raw_mail("YES", From="ana@home.test"), verdict)
    found = prove(read(raw), receiver, dns=no_dns)
    assert (found.verified, "DMARC" in found.reason) == (verdict == "pass", True)


def test_a_sender_who_greets_as_exchangelabs_gains_nothing_by_a_verdict_of_its_own():
    _, *real, _ = microsoft(FAIL)
    arrival = "Received: from a.prod.exchangelabs.com (192.0.2.9) by b.protection.outlook.com; Mon"
    assert not proof(MICROSOFT, *real, arrival, f"{RESULTS} spf=pass;{PASS}").verified

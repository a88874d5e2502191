import pytest

from tests.mail.samples import ATTRIBUTION, COMMAND, reply

NOTICE = (
    "This message is confidential and meant for the intended recipient.\n"
    "If you received it in error, notify the sender."
)
SIGNATURES = [
    "-- \nAna Ruiz\nyes we can, since 1990",
    "--\nAna Ruiz\n555-0100",
    "Sent from my iPhone",
    "Sent from my Verizon, Samsung Galaxy smartphone",
    "Sent from my phone, please excuse typos.",
    "Sent with Proton Mail secure email.",
    "Get Outlook for iOS<https://outlook.example/get?x=1>",
    "Von meinem iPhone gesendet",
    "Envoyé de mon iPad",
    "iPhoneから送信",
    "Best,\nAna",
    "Kind regards,\n\nAnnie R.\nHead of Sales\nAlder Ltd\nTel: 555-010-0100",
    "Mit freundlichen Grüßen\nAna Ruiz",
    "Ana",
    "- Ana",
    "Ana Ruiz | Alder Ltd\nwww.alder.example",
    "Ana Ruiz\nHead of Sales\nana@alder.example",
    NOTICE,
    f"Ana\n\n{'_' * 20}\n{NOTICE}",
]


@pytest.mark.parametrize("signature", SIGNATURES)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("said", ["yes", "B", "??", "Dining", "Dining -> Gifts $15", COMMAND])
def test_signatures_are_off_the_words(said, gap, signature):
    mail = reply(f"{said}{gap}{signature}\n\n{ATTRIBUTION}\n> Hi")
    assert mail.words == said
    assert signature in mail.unquoted


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_mail_that_is_only_a_signature_has_no_words(signature):
    assert reply(signature).words == ""


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Thanks!", "Thanks!"),
        ("Thanks!\nAna", "Thanks!"),
        ("Thanks, Ana", "Thanks"),
        ("yes\nthanks", "yes"),
        ("yes\n\nThanks, Ana", "yes"),
        ("yes\n-Annie", "yes"),
        ("yes Sent from my iPhone", "yes"),
        (f"{COMMAND}\n\nThanks,\nAna\nALLOW: protected", f"{COMMAND}\n\nALLOW: protected"),
        ("APPLY A\n-- \nAna\nTOKEN: k7f3m2qd", "APPLY A\nTOKEN: k7f3m2qd"),
        ("yes\n-- \nAna\nP.S. only under $50", "yes\nP.S. only under $50"),
        ("yes\nAna\nonly if it is cheap", "yes\nonly if it is cheap"),
        (f"CAUTION: external email. Do not click links.\n\n{COMMAND}", COMMAND),
    ],
)
def test_what_was_typed_outlives_the_signature(body, words):
    assert reply(body).words == words


@pytest.mark.parametrize(
    "body",
    [
        "Thanks!\nGroceries",
        f"Thanks,\n{COMMAND}",
        "Thanks,\nFrom: Dining\nTo: Gifts",
        "Split it:\n- Groceries\n- Gifts",
        "Best\nto wait until Friday",
        "Sent from my phone, the photo shows the leak",
        "Sent from my account by mistake",
        "Sent from my iPhone by mistake",
        "Sent from my phone because the power is out",
        "Sent the phone bill on Monday",
        "First point\n--\nthe second point matters more",
        "I paid in error, please keep it confidential",
        "Ana paid this one",
        "Ana's gift",
        "Ana Gifts",
        "It was for\nFun Money",
        "Call the plumber\nBob Marsh 555-010-0100",
    ],
)
def test_prose_that_looks_like_a_signature_is_kept(body):
    assert reply(body).words == body


def test_text_loses_only_a_marked_signature():
    assert reply("yes\n\nBest,\nAna\n-- \nAlder Ltd").text == "yes\n\nBest,\nAna"

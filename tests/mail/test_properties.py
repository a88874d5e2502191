import textwrap
from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from steward.mail import Mail, Receiver, identify, prove, read
from tests.mail.samples import ATTRIBUTION, COMMAND, OUTLOOK_FIELDS, quoted, raw_mail, reply

ATTRIBUTES = [name for name in vars(Mail) if not name.startswith("_") and name != "header"]
FRAGMENTS = [
    *[
        ATTRIBUTION,
        OUTLOOK_FIELDS,
        COMMAND,
        *OUTLOOK_FIELDS.split("\n"),
        "To:",
        "Subject",
        "wrote:",
    ],
    *[
        "\n",
        "\n",
        "\n\n",
        "\r",
        " ",
        "> ",
        "\n> ",
        "|",
        "SW> ",
        "-- \n",
        "--",
        "____",
        ":",
        "<",
        "@",
    ],
    *["Begin forwarded message:", "--- Original Message ---", "Thanks,", "Ana", "Ana Ruiz", "\x01"],
    *[
        "<blockquote>",
        "</blockquote>",
        "<div id=divRplyFwdMsg>",
        "<pre>",
        "<br>",
        "<!--",
        "&#xd800;",
    ],
    *[
        "\n--cut\n",
        "\n--cut--\n",
        "Content-Type: message/rfc822\n",
        "=?utf-7?q?+2AA-?=",
        '"',
        "(",
        "\\",
    ],
    *[
        "Content-Transfer-Encoding: base64\n",
        "; charset=",
        "utf-16",
        "; name*0*=",
        "'",
        "=",
        ";",
        ",",
    ],
]
jumble = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=25).map("".join)
HEADERS = ["From", "To", "Subject", "Date", "References", "Received", "List-Id", "DKIM-Signature"]
HEADERS += ["Authentication-Results", "Content-Type", "Content-Transfer-Encoding"]
TYPES = ["text/plain", "text/plain; format=flowed", "text/html", "multipart/mixed; boundary=cut"]


def read_all(raw):
    """Return every attribute as UTF-8, as a database would need it."""
    mail = read(raw, sent=[COMMAND, ATTRIBUTION])
    assert not prove(mail, Receiver.named("mx.test"), dns=lambda name: None).verified
    assert identify(raw).sender == mail.sender
    values = [getattr(mail, name) for name in ATTRIBUTES]
    return b"".join(value.encode() for value in values if isinstance(value, str))


@given(st.binary(max_size=300))
def test_any_bytes_can_be_read(raw):
    assert b"\0" not in read_all(raw)


@settings(max_examples=300)
@given(
    jumble, st.sampled_from(TYPES), st.dictionaries(st.sampled_from(HEADERS), jumble, max_size=2)
)
def test_any_jumble_of_mail_can_be_read(body, content_type, headers):
    assert b"\0" not in read_all(raw_mail(body, **{"Content-Type": content_type} | headers))


WORDS = ["move", "$80.00", "from", "Dining", "to", "today,", "reply:", "option", "short.", "left?"]
sentences = st.lists(st.sampled_from(WORDS), min_size=5, max_size=30).map(" ".join)
TYPED = ["Thinking about it", "yes", "B", "??", "2 gifts", "From: Dining\nTo: Gifts", COMMAND]


@st.composite
def our_mails(draw):
    lines = draw(st.lists(sentences, min_size=1, max_size=5))
    lines.insert(draw(st.integers(0, len(lines))), draw(st.sampled_from(["", "Send "])) + COMMAND)
    return "\n".join(["Groceries is short.", *lines])


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


@settings(max_examples=200)
@given(our_mails(), st.sampled_from(TYPED), st.integers(20, 78), st.booleans(), st.data())
def test_only_what_was_typed_survives_however_our_mail_is_quoted(ours, typed, width, on_top, data):
    first, *rest = wrapped(ours, width).split("\n")
    some_marks = [f"> {first}", *(data.draw(st.sampled_from(["> ", ""])) + line for line in rest)]
    history = data.draw(
        st.sampled_from(
            [
                f"{ATTRIBUTION}\n{quoted(wrapped(ours, width))}",
                f"{ATTRIBUTION}\n{wrapped(quoted(ours), width + 2)}",
                "\n".join([ATTRIBUTION, *some_marks]),
                f"{ATTRIBUTION}\n\n{wrapped(ours, width)}",
                f"{OUTLOOK_FIELDS}\n\n{wrapped(ours, width)}",
                wrapped(ours, width),
            ]
        )
    )
    gap = data.draw(st.sampled_from(["\n", "\n\n"]))
    body = gap.join([typed, history] if on_top else [history, typed])
    assert reply(body, sent=[ours]).words == typed


@given(our_mails(), st.sampled_from(TYPED[:-1]), st.integers(20, 78), st.data())
def test_no_quoted_command_survives_even_if_we_forgot_what_we_sent(ours, typed, width, data):
    lines = escape(ours).replace("\n", data.draw(st.sampled_from(["<br>", "</p><p>", "<div>"])))
    top = typed.replace("\n", "<br>")
    body, subtype = data.draw(
        st.sampled_from(
            [
                (f"{typed}\n{quoted(wrapped(ours, width))}", "plain"),
                (f"{typed}\n{ATTRIBUTION}\n{wrapped(ours, width)}", "plain"),
                (f"{typed}\n{OUTLOOK_FIELDS}\n{wrapped(ours, width)}", "plain"),
                (f"{top}<blockquote>{lines}</blockquote>", "html"),
                (f"{top}<div class=yahoo_quoted>{lines}</div>", "html"),
                (f"{top}<div id=divRplyFwdMsg></div>{lines}", "html"),
            ]
        )
    )
    assert reply(body, subtype).text == typed

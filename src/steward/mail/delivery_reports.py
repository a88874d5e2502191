"""Read a delivery report: which mail it concerns, and what became of it for whom."""

import re
from collections.abc import Iterator

from steward.mail.attributions import ADDRESS
from steward.mail.headers import parse_ids
from steward.mail.mime import MimePart

_SEARCHED = 200_000
_FLAGS = re.IGNORECASE | re.MULTILINE
_ORIGINAL_ID = re.compile(r"^[ \t>]*+(?:[\w-]{0,30}original-)?message-id:\s*+(<[^<>]++>)", _FLAGS)
_STATUS_FIELD = re.compile(r"^(final-recipient|original-recipient|action) ?:(.*+)", _FLAGS)
_COPY_STARTS = re.compile(r"^[ \t>]*+(?:received|return-path|dkim-signature|message-id):", _FLAGS)
_OTHER_PARTY = re.compile(r"\W*+(?:from|sender|reply-to|mail from)\b", re.IGNORECASE)


def concerned_ids(root: MimePart) -> tuple[str, ...]:
    """Return the ids of the reported mail, and not those of the thread before it."""
    ids = [id_ for text in _texts(root) for id_ in parse_ids(" ".join(_ORIGINAL_ID.findall(text)))]
    ids += root.headers.references()[:1]
    return tuple(id_ for id_ in dict.fromkeys(ids) if id_ != root.headers.message_id())


def actions(root: MimePart) -> dict[str, str]:
    """Return each recipient's action, such as "failed" or "delayed" (RFC 3464, section 2.3.3)."""
    found: dict[str, str] = {}
    statuses = [part for part in root.walk() if part.content_type.endswith("delivery-status")]
    for text in (part.text()[:_SEARCHED] for part in statuses) if statuses else _texts(root):
        for paragraph in text.split("\n\n"):
            fields = {name.lower(): value for name, value in _STATUS_FIELD.findall(paragraph)}
            # The address that we wrote to, before any forwarding, is the one that we know.
            named = fields.get("original-recipient", "") + " " + fields.get("final-recipient", "")
            if (action := fields.get("action", "").split()) and (address := ADDRESS.search(named)):
                found[address[0].lower()] = action[0].lower()
    return found


def failed_recipients(root: MimePart, text: str) -> tuple[str, ...]:
    """Take the report's own fields; else the addresses that its prose names."""
    failed = tuple(who for who, action in actions(root).items() if action.startswith("fail"))
    if failed := failed or root.headers.addresses("x-failed-recipients"):
        return failed
    prose = _COPY_STARTS.split(text[:_SEARCHED], maxsplit=1)[0]
    lines = (line for line in prose.split("\n") if not _OTHER_PARTY.match(line))
    named = dict.fromkeys(address.lower() for line in lines for address in ADDRESS.findall(line))
    others = {*root.headers.addresses("from"), *root.headers.addresses("to"), *concerned_ids(root)}
    return tuple(a for a in named if a not in others and not a.startswith("postmaster@"))


def _texts(root: MimePart) -> Iterator[str]:
    for part in root.walk():
        if part.content_type.startswith("message/") or part.content_type == "text/rfc822-headers":
            text = part.text()[:_SEARCHED].lstrip()
            yield text.partition("\n\n")[0] if "rfc822" in part.content_type else text
        elif part.content_type == "text/plain":
            yield part.text()[:_SEARCHED]

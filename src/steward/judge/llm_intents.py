"""The LLM's reading of a mail to a property desk."""

from steward.judge.text import whole
from steward.judge.verdicts import Intent, Role
from steward.models.asking import Picker

MEANINGS = {
    Intent.LEAD: "asks about renting a home from us, or about a tour",
    Intent.MAINTENANCE: "reports a fault in their home or building, or asks about a repair",
    Intent.RENEWAL: "asks about renewing or extending their lease",
    Intent.BALANCE: "asks what they owe, or whether their payment came",
    Intent.RESIDENT_QUESTION: "a resident asks about rules, services or anything else",
    Intent.VENDOR: "a contractor's or supplier's invoice, quote or appointment",
    Intent.DOCUMENT: "hands in a document or a report, and asks nothing",
    Intent.JUNK: "an advert, a sales pitch, a newsletter or a scam",
    Intent.REMARK: "a person's mail that asks for nothing, such as thanks",
    Intent.UNCLEAR: "none of these, or you cannot tell",
}
_INSTRUCTIONS = """\
You sort the mail of a landlord's office. The sender is {sender}. What kind of mail is it?
{meanings}"""


def intent_by(llm: Picker, subject: str, text: str, role: Role) -> Intent:
    instructions = _INSTRUCTIONS.format(
        sender="a tenant" if role is Role.TENANT else "not known to the office",
        meanings="\n".join(f"{intent}: {meaning}" for intent, meaning in MEANINGS.items()),
    )
    return Intent(llm.pick(instructions, whole(subject, text), [one.value for one in MEANINGS]))

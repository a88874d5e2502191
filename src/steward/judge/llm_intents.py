"""What each intent means, as an LLM that labels a golden set is told."""

from steward.judge.verdicts import Intent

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

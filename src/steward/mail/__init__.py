"""Bytes in, bytes out: read a mail's newest words, tell what sent it, and prove who did."""

from steward.mail.auth_results import FASTMAIL, GMAIL, ICLOUD, MICROSOFT, Receiver
from steward.mail.forwards import Forward
from steward.mail.html_text import text_of_html
from steward.mail.identity import Identity, identify
from steward.mail.machine import Machine, MachineKind
from steward.mail.message import Mail, read, readable
from steward.mail.mime import MAX_BYTES, Attachment, Unreadable
from steward.mail.newest import Answer
from steward.mail.proof import Proof, prove
from steward.mail.subjects import base_subject, is_reply_subject

__all__ = [
    "FASTMAIL",
    "GMAIL",
    "ICLOUD",
    "MAX_BYTES",
    "MICROSOFT",
    "Answer",
    "Attachment",
    "Forward",
    "Identity",
    "Machine",
    "MachineKind",
    "Mail",
    "Proof",
    "Receiver",
    "Unreadable",
    "base_subject",
    "identify",
    "is_reply_subject",
    "prove",
    "read",
    "readable",
    "text_of_html",
]

"""Turn the bytes of a mail or a file into text."""

import binascii
import re

import chardet
from chardet.registry import lookup_encoding

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Each further candidate would claim some Western texts, which have too few accents to tell by.
_UNLABELLED = ("cp1252", "cp1251", "iso2022_jp_2")
# A label often names a subset of what was really used (WHATWG Encoding, section 4.2).
_REALLY = {
    **dict.fromkeys((*_UNICODE, "iso8859-1"), "cp1252"),
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "euc_kr": "cp949",
    "shift_jis_2004": "cp932",
}
_BASE64_RUN = re.compile(rb"[^=]+")
_BASE64_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
_NOT_BASE64 = bytes(set(range(256)) - set(_BASE64_LETTERS))


def decode_text(data: bytes, label: str = "") -> str:
    """Return the text of `data`. chardet chooses between Unicode and what the label names."""
    named = lookup_encoding(label.strip(" \t\"'")[:40])
    others = (_REALLY.get(named, named),) if named else _UNLABELLED
    data = data.replace(b"\x1b.J", b"")  # Python's ISO-2022 codec raises RuntimeError after this.
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *others),
        no_match_encoding=others[0],
        compat_names=False,
    )
    text = data.decode(found["encoding"] or others[0], "replace")
    # UTF-7 can spell half of a surrogate pair, which nothing downstream could store.
    return text.encode(errors="replace").decode()


def decode_base64(data: bytes) -> bytes:
    """Decode what can be decoded, despite stray bytes, lost padding or joined-up pieces."""
    pieces = []
    for run in _BASE64_RUN.findall(data.translate(None, _NOT_BASE64)):
        whole = run[:-1] if len(run) % 4 == 1 else run
        pieces.append(binascii.a2b_base64(whole + b"=="))
    return b"".join(pieces)

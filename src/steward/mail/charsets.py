"""Turn bytes into text, whatever their sender claimed about them."""

import binascii
import codecs
import re

# A label often names a subset of what was really used (WHATWG Encoding, section 4.2).
_REALLY = {
    "ascii": "",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    "iso2022_jp_2": "iso2022_jp_ext",  # Python's decoder raises RuntimeError on some escapes.
    # Python's own codecs, which are no character sets.
    "idna": "",
    "punycode": "",
    "raw-unicode-escape": "",
    "unicode-escape": "",
    "undefined": "",
}
_ALIASES = {
    "iso-8859-8-i": "iso-8859-8",
    "unicode-1-1-utf-7": "utf-7",
    "windows-31j": "cp932",
    "windows-874": "cp874",
}
_GUESSES = ["cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "koi8_r"]
_GUESSES += ["cp932", "euc_jp", "gb18030", "big5", "cp949"]
_HIGH = re.compile(rb"[\x80-\xff]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]{3,}")
_BASE64_RUN = re.compile(rb"[^=]+")
_BASE64_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
_NOT_BASE64 = bytes(set(range(256)) - set(_BASE64_LETTERS))
_KANA = re.compile("[ぁ-ヺ]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAMPLE = 8192


def decode_text(data: bytes, label: str = "") -> str:
    """Return the text of `data`. The label is a hint: it may be missing, unknown or wrong."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    codec = _codec(label)
    if codec.startswith(("utf-16", "utf-32")):
        # Without a zero byte there is no space or line break, so the label is likely wrong.
        attempts = [codec, "utf-8-sig"] if b"\0" in data else ["utf-8-sig", codec]
    elif not data.isascii():
        # Text in another charset is almost never valid UTF-8 by chance.
        attempts = ["utf-8-sig", codec]
    elif b"\x1b$" in data and not codec.startswith("iso2022"):
        attempts = ["iso2022_jp_ext", "ascii"]
    elif codec.startswith(("iso2022", "utf-7", "hz")):
        return _leniently(data, codec)
    else:
        attempts = ["ascii"]
    for attempt in filter(None, attempts):
        try:
            return data.decode(attempt)
        except UnicodeError:
            continue
    return _leniently(data, _best_fit(data[:_SAMPLE], codec))


def decode_base64(data: bytes) -> bytes:
    """Decode what can be decoded, despite stray bytes, lost padding or joined-up pieces."""
    pieces = []
    for run in _BASE64_RUN.findall(data.translate(None, _NOT_BASE64)):
        whole = run[:-1] if len(run) % 4 == 1 else run
        pieces.append(binascii.a2b_base64(whole + b"=="))
    return b"".join(pieces)


def _leniently(data: bytes, codec: str) -> str:
    """UTF-7 can spell half of a surrogate pair, which nothing downstream could store."""
    return _SURROGATE.sub("\ufffd", data.decode(codec, "replace"))


def _codec(label: str) -> str:
    label = label.strip(" \t\"'").lower().removeprefix("x-")[:40]
    if not label:
        return ""
    try:
        name = codecs.lookup(_ALIASES.get(label, label)).name
        name = _REALLY.get(name, name)
        b"    ".decode(name, "replace")  # Refuses "base64", "zlib" and their like.
    except (LookupError, ValueError):
        return ""
    return name


def _best_fit(sample: bytes, claimed: str) -> str:
    high = len(_HIGH.findall(sample))
    for codec in filter(None, ("utf-8", claimed)):
        if sample.decode(codec, "replace").count("\ufffd") * 4 <= high:
            return codec  # Right but for a few damaged bytes.
    if sum(map(len, _HIGH_RUN.findall(sample))) * 2 < high:
        return "cp1252"  # Lone accents between ASCII letters.
    for codec in ("cp932", "euc_jp"):
        # Japanese bytes are also valid Korean or Chinese, but only Japanese is full of kana.
        if len(_KANA.findall(sample.decode(codec, "replace"))) * 8 > high:
            return codec
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=_GUESSES, preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"

"""Bytes to text, for files that do not say how they were saved."""

import codecs
import re

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
WESTERN = "àáâãäåæçèéêëíîïñóôõöøúûüßœ"
# What Excel writes as "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)", with the letters usual in each.
LATIN_CODE_PAGES = {
    "cp1252": WESTERN,
    "mac_roman": WESTERN,
    "cp850": WESTERN,
    "cp1250": "áäéíóôöúüýąćčďęěłńňőřśšťůűźżžăâîşţ",
}
OTHER_CODE_PAGES = ["cp1251", "cp932", "gb18030", "cp949", "big5", "cp1253", "cp1255", "cp1256"]
USUAL_SIGNS = "€£¥\xa0–—‘’“”•·°®™©…"
SAMPLE_WORDS = 2000


def decode(data: bytes) -> str:
    """Raises UnicodeError where the bytes are not text in any usual encoding."""
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    start = data[:4096]
    if start.count(0) > len(start) // 4:
        return data.decode(
            "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
        )
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        encoding = _code_page(data)
    if encoding not in LATIN_CODE_PAGES:
        return data.decode(encoding)
    # Rows pasted from two sources leave some lines in UTF-8.
    return "".join(_decode_line(line, encoding) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes, encoding: str) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode(encoding)


def _code_page(data: bytes) -> str:
    """Statistics need more text than a few accents give, so those are judged letter by letter."""
    lines = [line[:500] for line in data.splitlines() if not line.isascii()][:SAMPLE_WORDS]
    sample = b"\n".join(lines)
    words = [word for word in re.findall(rb"[A-Za-z\x80-\xff]+", sample) if not word.isascii()]
    if sum(bool(re.search(rb"[\x80-\xff]{3}", word)) for word in words) * 2 > len(words):
        from charset_normalizer import from_bytes

        if match := from_bytes(sample, cp_isolation=OTHER_CODE_PAGES).best():
            return match.encoding
    return min(LATIN_CODE_PAGES, key=lambda page: sum(_oddness(word, page) for word in words))


def _oddness(word: bytes, page: str) -> int:
    text = word.decode(page, errors="replace")
    odd = 0
    for at, char in enumerate(text):
        if char.isascii():
            continue
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        if char.lower() in LATIN_CODE_PAGES[page]:
            odd += char.isupper() and before.islower()
            odd += len(text) == 1 and char.lower() not in "àéè"  # The space in 1 250, misread.
            odd += char.islower() and char != "ß" and text[:at].isupper() and at > 1
        elif char in USUAL_SIGNS:
            odd += char in "€£¥" and after.isalpha()
            odd += char not in "’\xa0" and before.isalpha() and (after.isalpha() or char in "‘“•")
        else:
            odd += 2
    return odd

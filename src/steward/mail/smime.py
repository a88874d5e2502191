"""Takes a mail out of its opaque S/MIME signature (RFC 8551, section 3.5.2)."""

_CONSTRUCTED = 1


class Encrypted(Exception):
    """Only the holder of a key can read it."""


def signed_content(data: bytes) -> bytes:
    """Return the MIME entity that was signed. The signature is not checked, and proves nothing.

    Raises `Encrypted`, or `ValueError` for anything else that holds no such entity.
    """
    from asn1crypto import cms, core

    try:
        info = cms.ContentInfo.load(data)
        if "enveloped" in info["content_type"].native:
            raise Encrypted
        content = info["content"]["encap_content_info"]["content"]
        if content.method != _CONSTRUCTED:
            return bytes(content)
        # Streaming clients write it in pieces, which the library would join in quadratic time.
        pieces = core.SequenceOf(contents=content.contents, spec=core.OctetString)
        return b"".join(piece.contents for piece in pieces)
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("It is not signed data.") from error

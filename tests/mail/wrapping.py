"""Signs and encrypts mail with the `openssl` program, as S/MIME clients do."""

import subprocess
from email import message_from_bytes, policy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import trustme


@cache
def _key_and_certificate():
    authority = trustme.CA(key_type=trustme.KeyType.RSA)
    return authority.private_key_pem.bytes() + authority.cert_pem.bytes()


def _wrapped(mail, *command):
    inner = message_from_bytes(mail.as_bytes(), policy=policy.SMTP)
    outer = [(name, value) for name, value in inner.items() if not name.startswith("Content-")]
    for name, _ in outer:
        del inner[name]
    with TemporaryDirectory() as folder:
        (Path(folder) / "key.pem").write_bytes(_key_and_certificate())
        done = subprocess.run(
            ["openssl", "cms", *command],
            input=inner.as_bytes(),
            cwd=folder,
            capture_output=True,
            check=True,
        )
    wrapped = message_from_bytes(done.stdout, policy=mail.policy)
    for name, value in outer:
        if name not in wrapped:
            wrapped[name] = value
    return wrapped


def signed(mail, *options):
    return _wrapped(mail, "-sign", "-nodetach", "-signer", "key.pem", *options)


def signed_in_the_clear(mail):
    return _wrapped(mail, "-sign", "-signer", "key.pem")


def encrypted(mail, cipher="-aes256"):
    return _wrapped(mail, "-encrypt", cipher, "key.pem")

"""A real Dovecot 2.3 on loopback, run by root or by an ordinary user."""

import grp
import os
import pwd
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.servers.ports import free_port

PATH = f"{os.environ.get('PATH', '')}:/usr/sbin"

CONFIG = """
base_dir = {dir}/run
state_dir = {dir}/state
log_path = {dir}/log
listen = 127.0.0.1
protocols = imap lmtp
ssl_cert = <{dir}/tls.pem
ssl_key = <{dir}/tls.pem
mail_location = maildir:~/Maildir
mail_fsync = never
first_valid_uid = 1
auth_failure_delay = 0
auth_username_chars =
auth_mechanisms = plain xoauth2
passdb {{
  driver = passwd-file
  mechanisms = plain
  args = {dir}/users
}}
userdb {{
  driver = passwd-file
  args = {dir}/users
  default_fields = uid={uid} gid={gid} home={dir}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {imap_port}
  }}
}}
service lmtp {{
  inet_listener lmtp {{
    port = {lmtp_port}
  }}
}}
namespace inbox {{
  inbox = yes
  separator = /
}}
"""

SENT_FOLDER = """
namespace inbox {{
  mailbox "{name}" {{
    auto = subscribe
    special_use = \\Sent
  }}
}}
"""

WITHOUT_ROOT = """
default_internal_user = {user}
default_login_user = {user}
default_internal_group = {group}
"""

OAUTH = """
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {dir}/oauth.conf
}}
"""

OAUTH_CONF = """
introspection_mode = post
introspection_url = {url}
username_attribute = email
# A token opens every mailbox of its domain, as that of a person with access to shared ones does.
username_format = %Ld
active_attribute = active
active_value = true
"""


def require_dovecot():
    if not shutil.which("dovecot", path=PATH) or not Path("/usr/lib/dovecot/lmtp").exists():
        pytest.skip("Dovecot is missing. Run: sudo apt-get install dovecot-imapd dovecot-lmtpd")


class Dovecot:
    def __init__(self, directory, passwords, *, sent_folder, introspection_url, config):
        self.directory = directory
        self.imap_port = self.lmtp_port = self._process = None
        is_root = os.getuid() == 0
        self._owner = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.getuid())
        self._more = SENT_FOLDER.format(name=sent_folder) if sent_folder else ""
        if not is_root:
            group = grp.getgrgid(self._owner.pw_gid).gr_name
            self._more += WITHOUT_ROOT.format(user=self._owner.pw_name, group=group)
        if introspection_url:
            self._write("oauth.conf", OAUTH_CONF.format(url=introspection_url))
            self._more += OAUTH.format(dir=directory)
        self._more += config + "\n"
        users = (f"{user}:{{PLAIN}}{password}::::::\n" for user, password in passwords.items())
        self._write("users", "".join(users))
        (directory / "mail").mkdir()
        self.give_away(directory / "mail")

    def start(self):
        """After a `stop`, it comes back on the same ports."""
        ports = (self.imap_port, self.lmtp_port) if self.imap_port else None
        for _ in range(5):
            self.imap_port, self.lmtp_port = ports or (free_port(), free_port())
            if self._launch():
                return
        raise RuntimeError(f"Dovecot did not start: {(self.directory / 'log').read_text()}")

    def stop(self):
        if self._process:
            self._process.terminate()
            self._process.wait()
            self._process = None

    def kill(self):
        """End it with all its children at once; a clean stop takes a second."""
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None

    def doveadm(self, *arguments, check=True):
        command = ["doveadm", "-c", self.directory / "d.conf", *arguments]
        run = subprocess.run(command, env=self._environment(), capture_output=True, text=True)
        assert run.returncode == 0 or not check, run.stderr
        return run.stdout

    def maildir(self, user):
        return self.directory / "mail" / user / "Maildir"

    def give_away(self, path):
        """Make a file the property of the user who owns the mail."""
        os.chown(path, self._owner.pw_uid, self._owner.pw_gid)

    def _launch(self):
        ports = {"imap_port": self.imap_port, "lmtp_port": self.lmtp_port}
        owner = {"uid": self._owner.pw_uid, "gid": self._owner.pw_gid}
        self._write("d.conf", CONFIG.format(dir=self.directory, **ports, **owner) + self._more)
        with (self.directory / "log").open("a") as log:
            command = ["dovecot", "-F", "-c", self.directory / "d.conf"]
            self._process = subprocess.Popen(
                command, env=self._environment(), stderr=log, process_group=0
            )
        while self._process.poll() is None:
            # It writes this file only once it holds all its ports.
            if (self.directory / "run" / "master.pid").exists():
                socket.create_connection(("127.0.0.1", self.lmtp_port)).close()
                return True
            time.sleep(0.01)
        return False

    def _environment(self):
        # Given its names, Dovecot asks no DNS server for them.
        names = {"DOVECOT_HOSTNAME": "mx", "DOVECOT_HOSTDOMAIN": "mx.test"}
        return {"PATH": PATH, "USER": self._owner.pw_name, **names}

    def _write(self, name, text):
        (self.directory / name).write_text(text, encoding="utf-8")
        (self.directory / name).chmod(0o644)

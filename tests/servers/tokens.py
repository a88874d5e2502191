"""A stand-in for Google's and Microsoft's sign-in services, which Dovecot can ask about a token.

Clients trust it by having REQUESTS_CA_BUNDLE name its `ca_file`.
"""

import base64
import hashlib
import json
import re
import secrets
import ssl
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

import trustme

CLIENT_ID, CLIENT_SECRET = "steward-app", "app-secret"


class TokenServer:
    def __init__(self, directory, user):
        self.lifetime = 3600
        self.error = None
        """If set, the answer to every request for tokens."""
        self.rotates = False
        """Whether a refresh token works only once."""
        self.refreshes = 0
        self.signs_in = user
        """Whose the tokens are."""
        self.scopes = []
        self.access_tokens, self.refresh_tokens = set(), set()
        self.ca_file = directory / "sign-in-ca.pem"
        self._directory, self._challenges = directory, {}
        authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        self._public, self._inner = (ThreadingTCPServer(("127.0.0.1", 0), _Request) for _ in "ab")
        self._public.socket = tls.wrap_socket(self._public.socket, server_side=True)
        self.url = f"https://127.0.0.1:{self._public.server_address[1]}/tenant"
        self.introspection_url = f"http://127.0.0.1:{self._inner.server_address[1]}/introspect"

    def __enter__(self):
        for server in (self._public, self._inner):
            server.answer = self._answer
            Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        for server in (self._public, self._inner):
            server.shutdown()
            server.server_close()

    def settings(self, provider):
        """The keys that make a mailbox sign in here."""
        table = {"provider": provider, "password_env": None}
        if provider == "microsoft":
            return table | {"oauth_client_id": CLIENT_ID, "oauth_authority": self.url}
        client = {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET}
        client |= {"auth_uri": f"{self.url}/authorize", "token_uri": f"{self.url}/token"}
        path = self._directory / "client.json"
        path.write_text(json.dumps({"installed": client}), encoding="utf-8-sig")
        return table | {"oauth_client_file": str(path)}

    def consent(self, url):
        """Where a browser is sent once the person has agreed on the page at `url`."""
        query, code = dict(parse_qsl(urlsplit(url).query)), secrets.token_hex(8)
        assert query.get("access_type") == "offline" or "offline_access" in query["scope"]
        assert query["code_challenge_method"] == "S256"
        self.signs_in = query["login_hint"]
        self._challenges[code] = query["code_challenge"]
        self.scopes = query["scope"].split()
        return f"{query['redirect_uri']}?{urlencode({'state': query['state'], 'code': code})}"

    def follow(self, instructions):
        """Be a person who opens the address in these instructions, and agrees."""
        back = self.consent(re.search(r"https://\S+", instructions)[0])
        back = back.replace("//localhost:", "//127.0.0.1:")
        Thread(target=lambda: build_opener(ProxyHandler({})).open(back).close()).start()

    def owner_of(self, token):
        return self.signs_in if token in self.access_tokens else None

    def _answer(self, path, form):
        match path.rpartition("/")[2]:
            case "openid-configuration":
                return {
                    "issuer": f"{self.url}/v2.0",
                    "authorization_endpoint": f"{self.url}/authorize",
                    "token_endpoint": f"{self.url}/token",
                }
            case "introspect":
                return {
                    "active": str(form["token"] in self.access_tokens).lower(),
                    "email": self.signs_in,
                }
            case "token":
                return {"error": self.error} if self.error else self._grant(form)

    def _grant(self, form):
        tokens = {"access_token": f"access-{secrets.token_hex(8)}"}
        if refreshing := form["grant_type"] == "refresh_token":
            if form["refresh_token"] not in self.refresh_tokens:
                return {"error": "invalid_grant", "error_description": "Expired or revoked."}
            self.refreshes += 1
            if self.rotates:
                self.refresh_tokens.remove(form["refresh_token"])
        elif form["grant_type"] == "authorization_code":
            proof = base64.urlsafe_b64encode(
                hashlib.sha256(form["code_verifier"].encode()).digest()
            )
            if self._challenges.pop(form["code"], None) != proof.decode().rstrip("="):
                return {"error": "invalid_grant"}
        if self.rotates or not refreshing:
            tokens["refresh_token"] = f"refresh-{secrets.token_hex(8)}"
            self.refresh_tokens.add(tokens["refresh_token"])
        self.access_tokens.add(tokens["access_token"])
        terms = {
            "token_type": "Bearer",
            "expires_in": self.lifetime,
            "scope": " ".join(self.scopes),
        }
        return tokens | terms


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        answer = self.server.answer(urlsplit(self.path).path, dict(parse_qsl(form)))
        body = json.dumps(answer).encode()
        self.send_response(400 if "error" in answer else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *arguments):
        pass

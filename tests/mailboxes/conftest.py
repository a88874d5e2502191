import socket
from contextlib import ExitStack

import pytest

from tests.servers.graph import GraphServer
from tests.servers.mail import DESK, MailServer
from tests.servers.tokens import TokenServer


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Stop, and fail, any library that looks for a host other than this one."""
    strays, resolve = [], socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host != "127.0.0.1":
            strays.append(host)
            raise socket.gaierror(f"{host} is not loopback")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setattr(socket, "gethostbyaddr", lambda host: guarded(f"the name of {host}"))
    monkeypatch.setenv("no_proxy", "*")
    yield
    assert strays == []


@pytest.fixture
def start_server(monkeypatch):
    with ExitStack() as stack:

        def start(password=MailServer.PASSWORD, **options):
            monkeypatch.setenv(MailServer.PASSWORD_ENV, password)
            return stack.enter_context(MailServer(password=password, **options))

        yield start


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def tokens(tmp_path, monkeypatch):
    with TokenServer(tmp_path, DESK) as tokens:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tokens.ca_file))
        yield tokens


@pytest.fixture
def graph(tmp_path, tokens):
    with GraphServer(tmp_path, tokens) as graph:
        yield graph

"""A stand-in for an LLM's server, which speaks OpenAI's and Anthropic's protocols."""

import json
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

STALL, TRICKLE, HANG_UP = object(), object(), object()


@dataclass(frozen=True)
class Prose:
    """The model talks, in place of picking."""

    text: str


@dataclass(frozen=True)
class Raw:
    status: int
    body: str = "{}"
    location: str | None = None


def reading(words, act, **roles):
    """The filled form of a mail with one clause. A role that is a keyword ends in `_`."""
    named = [{"words": own, "role": role.rstrip("_")} for role, own in roles.items()]
    return {"clauses": [{"words": words, "act": act, "roles": named}]}


@dataclass(frozen=True)
class Question:
    path: str
    headers: dict
    body: dict

    @property
    def choices(self):
        if "tools" in self.body:
            schema = self.body["tools"][0]["input_schema"]
        else:
            schema = self.body["response_format"]["json_schema"]["schema"]
        return schema["properties"]["choice"]["enum"]

    @property
    def text(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else content[0]["text"]


class LlmServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/v1"
        self.script = []
        """How it answers each question in turn, or how it misbehaves. The last repeats."""
        self.questions = []
        self.meanwhile = lambda: None
        """Runs while a question is open."""
        self.closing = Event()

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def will(self, *script):
        self.script, self.questions = list(script), []


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        question = Question(self.path.partition("?")[0], headers, body)
        server.questions.append(question)
        server.meanwhile()
        act = server.script[min(len(server.questions), len(server.script)) - 1]
        with suppress(ConnectionError):
            if act is STALL:
                server.closing.wait()
            elif act is TRICKLE:
                self._begin(Raw(200), 10**6)
                while not server.closing.wait(0.05):
                    self.wfile.write(b" ")
            elif act is not HANG_UP:
                answer = act if isinstance(act, Raw) else _answer(question, act)
                self._begin(answer, len(answer.body.encode()))
                self.wfile.write(answer.body.encode())

    def _begin(self, answer, length):
        self.send_response(answer.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(length))
        if answer.location:
            self.send_header("Location", answer.location)
        self.end_headers()

    def log_message(self, *_):
        pass


def _answer(question, act):
    shape = {"/v1/chat/completions": _completion, "/v1/messages": _message}.get(question.path)
    if shape is None:
        return Raw(404)
    return Raw(200, json.dumps({"id": "1", "model": question.body["model"]} | shape(question, act)))


def _form(act):
    return act if isinstance(act, dict) else {"choice": act}


def _completion(question, act):
    content = act.text if isinstance(act, Prose) else json.dumps(_form(act))
    message = {"role": "assistant", "content": content}
    choice = {"index": 0, "finish_reason": "stop", "message": message}
    return {"object": "chat.completion", "created": 1, "choices": [choice]}


def _message(question, act):
    if isinstance(act, Prose):
        block, stop = {"type": "text", "text": act.text}, "end_turn"
    else:
        call = {"id": "toolu_1", "name": question.body["tools"][0]["name"]}
        block, stop = {"type": "tool_use", "input": _form(act)} | call, "tool_use"
    usage = {"input_tokens": 1, "output_tokens": 1}
    reply = {"role": "assistant", "content": [block], "stop_reason": stop}
    return {"type": "message", "usage": usage} | reply

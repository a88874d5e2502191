"""Fills templates. Every value is escaped, so people's text stays text."""

import re
import zlib
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
    Template,
    TemplateNotFound,
    pass_context,
)
from jinja2.runtime import Context
from markupsafe import Markup, escape

from steward.core.dates import span_words
from steward.core.registration import registration_of
from steward.core.unread_parts import own_words
from steward.core.wording import counted

# With these, a sender could make an address read as another.
_OVERRIDES = ("\u202d", "\u202e")
# A bounce or an automatic reply may quote a colleague's sign-in link.
_SIGN_IN_KEY = re.compile(r"(/enter\?key=)[\w.-]+")
_TINTS = 4


class _DeskTemplates(PrefixLoader):
    """Finds a name like `KIND/page.html` in the folder of that kind of desk."""

    def get_loader(self, template: str) -> tuple[BaseLoader, str]:
        kind, _, name = template.partition("/")
        if not name:
            raise TemplateNotFound(template)
        return PackageLoader(registration_of(kind).package, "app/templates"), name


_templates = Environment(
    loader=ChoiceLoader([PackageLoader("steward.console"), _DeskTemplates({})]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: "" if value is None else value,
)


def render(template: str, status: int = 200, kind: str = "", /, **values: Any) -> HTMLResponse:
    """A template of that `kind` of desk comes before the console's own."""
    html = _template(f"{template}.html", kind).render(values)
    html = _SIGN_IN_KEY.sub(r"\1(hidden)", html)
    for override in _OVERRIDES:
        html = html.replace(override, "\ufffd")
    return HTMLResponse(html.encode(errors="replace"), status)


def notice(status: int, title: str, text: str, *, offers_a_way_back: bool = True) -> HTMLResponse:
    return render("notice", status, title=title, text=text, offers_a_way_back=offers_a_way_back)


@cache
def _template(name: str, kind: str) -> Template:
    return _templates.select_template([f"{kind}/{name}", name] if kind else [name])


@pass_context
def _when(context: Context, moment: date | None) -> str:
    """As short as is clear, in the home's time zone."""
    now: datetime = context["now"]
    if moment is None:
        return ""
    if not isinstance(moment, datetime):
        return _day(moment, now)
    local = moment.astimezone(now.tzinfo)
    return f"{'Today' if local.date() == now.date() else _day(local, now)}, {local:%H:%M}"


@pass_context
def _ago(context: Context, moment: datetime) -> str:
    """For a narrow list: the time if it was today, and otherwise the day."""
    now: datetime = context["now"]
    local = moment.astimezone(now.tzinfo)
    return f"{local:%H:%M}" if local.date() == now.date() else _day(local, now)


@pass_context
def _elapsed(context: Context, moment: datetime) -> str:
    span = context["now"] - moment
    return "just now" if span < timedelta(minutes=1) else f"{span_words(span)} ago"


def _day(day: date, now: datetime) -> str:
    return f"{day:%b} {day.day}" + (f" {day.year}" if day.year != now.year else "")


def _spoken(name: str | None) -> str:
    """`resident_question` as `Resident question`."""
    words = (name or "").replace("_", " ").replace("-", " ")
    return "HVAC" if words == "hvac" else words.capitalize()


def _with_code(text: str) -> Markup:
    """Our messages put commands between backticks."""
    pieces = enumerate(text.split("`"))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(piece) if n % 2 else escape(piece) for n, piece in pieces)


def _initials(name: str) -> str:
    words = [word for word in name.split() if word[0].isalnum()] or ["?"]
    return "".join(word[0] for word in (words[0], *words[1:][-1:])).upper()


def _tint(name: str) -> int:
    """Which colour a person's initials have. It is the same on every page."""
    return zlib.crc32(name.encode(errors="replace")) % _TINTS


_templates.filters |= {
    "when": _when,
    "ago": _ago,
    "numbered": enumerate,
    "own_words": own_words,
    "elapsed": _elapsed,
    "spoken": _spoken,
    "code": _with_code,
    "counted": counted,
    "initials": _initials,
    "tint": _tint,
}

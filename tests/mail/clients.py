"""Replies to a mail of ours, as four clients would send them.

Each client takes what was typed on top, and our plain text and HTML. It returns its own two parts.
"""

import re
import textwrap
from html import escape

SENDER = "Steward <budget@home.example>"
FIELDS = {
    "From": SENDER,
    "Sent": "Monday, March 2, 2026 9:00 AM",
    "To": "Ana Ruiz <ana@home.test>",
    "Subject": "Re: groceries",
}


def gmail(typed, text, html):
    intro = f"On Mon, Mar 2, 2026 at 9:00\u202fAM {SENDER} wrote:"
    return (
        f"{wrapped(typed, 76)}\n\n{intro}\n\n{marked(wrapped(linked(text, html, chr(10)), 74))}",
        f'<div dir="ltr">{divs(typed)}</div><br><div class="gmail_quote gmail_quote_container">'
        f'<div class="gmail_attr">{escape(intro)}<br></div>'
        f'<blockquote class="gmail_quote">{body_of(html)}</blockquote></div>',
    )


def outlook(typed, text, html):
    fields = "\n".join(f"{label}: {value}" for label, value in FIELDS.items())
    bulleted = re.sub(r"(?m)^- ", "  *   ", linked(text, html, ""))
    return (
        f"{typed}\n{'_' * 32}\n{fields}\n\n{bulleted}",
        f'{divs(typed)}<div id="appendonsend"></div><hr><div id="divRplyFwdMsg">'
        f"{divs(fields)}<div>&nbsp;</div></div><div>{body_of(html)}</div>",
    )


def apple(typed, text, html):
    intro = f"On Mar 2, 2026, at 9:00\u202fAM, {SENDER} wrote:"
    return (
        f"{typed}\n\n> {intro}\n> \n> \ufeff\n{marked(text)}",
        f'{divs(typed)}<div><br><blockquote type="cite">{escape(intro)}<br><br></blockquote></div>'
        f'<blockquote type="cite"><div>\ufeff{body_of(html)}</div></blockquote>',
    )


def thunderbird(typed, text, html):
    intro = "On 3/2/26 09:00, Steward wrote:"
    return (
        f"{typed}\n\n{intro}\n{marked(wrapped(linked(text, html, chr(10)), 70))}",
        f'{divs(typed)}<div class="moz-cite-prefix">{intro}<br></div>'
        f'<blockquote type="cite" cite="mid:1@home.example">{body_of(html)}</blockquote>',
    )


CLIENTS = [gmail, outlook, apple, thunderbird]


def linked(text, html, gap):
    """A client makes its plain part from our HTML, and spells out the links of commands."""
    for link, label in re.findall(r'<a href="([^"]*)"[^>]*>(.*?)</a>', html):
        label = label.replace("<br>", "\n")
        text = text.replace(label, f"{label}{gap}<{link.replace('&amp;', '&')}>")
    return text


def wrapped(text, width):
    lines = text.split("\n")
    return "\n".join(
        line if len(line) <= width else textwrap.fill(line, width, break_long_words=False)
        for line in lines
    )


def marked(text):
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def divs(text):
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n"))


def body_of(html):
    return html.partition("<body>")[2].partition("</body>")[0]

import pytest

from steward.mail import Answer, read
from tests.mail.samples import (
    ATTRIBUTION,
    COMMAND,
    OFFER,
    OUTLOOK_FIELDS,
    multipart,
    quoted,
    reply,
)

WHO = "Steward <budget@home.test>"
ATTRIBUTIONS = [
    ATTRIBUTION,
    "On Mon, Mar 2, 2026 at 9:00 AM Steward of the Ruiz household <\nbudget@home.test> wrote:",
    "On Mon, Mar 2, 2026 at 9:00 AM Steward of the Ruiz household <budget@home.test\n> wrote:",
    f"On Mon, Mar 2, 2026 at 9:00\u202fAM {WHO}\nwrote:",
    "On 3/2/26 9:00 AM, Steward wrote:",
    "On Monday, March 2, Steward wrote:",
    f"On Monday, March 2nd, 2026 at 9:00 AM, {WHO} wrote:",
    f"---- On Mon, 02 Mar 2026 09:00:00 -0600 {WHO} wrote ---",
    "---- Steward wrote ----",
    f"On Monday,\nMarch 2, 2026, {WHO} wrote:",
    "On Mon, Mar 2, 2026 at 9:00 AM Steward <\nbudget@home.test\n> wrote:",
    "On Mon, Mar 2, 2026 at 9:00 AM Steward!\n<budget@home.test> wrote:",
    "In a message dated 3/2/2026 9:00:00 A.M. Central Standard Time,\nbudget@home.test writes:",
    f">>> {WHO} 3/2/2026 9:00 AM >>>",
    f"{WHO} writes:",
    f"Quoting {WHO}:",
    f"Zitat von {WHO}:",
    f"* {WHO} [2026-03-02 09:00]:",
    f"Am 02.03.26 um 09:00 schrieb {WHO}:",
    f"{WHO} hat am 02.03.2026 09:00 CET geschrieben:",
    f"{WHO} schrieb am Mo., 2. März 2026,\n09:00:",
    f"Le lun. 2 mars 2026 à 09:00, {WHO} a\nécrit\xa0:",
    "El lun, 2 mar 2026 a las 9:00, Steward (<budget@home.test>)\nescribió:",
    f"Il giorno lun 2 mar 2026 alle ore 09:00 {WHO} ha\nscritto:",
    "ma 2. maalisk. 2026 klo 9.00 Steward (budget@home.test) kirjoitti:",
    f"{WHO} ezt írta (időpont: 2026. márc. 2., H,\n9:00):",
    f"{WHO}, 2 Mar 2026 Pzt, 09:00 tarihinde şunu\nyazdı:",
    f"po 2. 3. 2026 v 9:00 odesílatel {WHO} napsal:",
    f"пн, 2 мар. 2026 г. в 09:00, {WHO}:",
    f"Στις Δευ 2 Μαρ 2026 στις 9:00 π.μ., ο/η {WHO}\nέγραψε:",
    f"\u202bבתאריך יום ב׳, 2 במרץ 2026 ב-9:00 מאת \u202a{WHO}\u202c\u200f:\u202c",
    f"في الاثنين، ٢ مارس ٢٠٢٦ في ٩:٠٠ ص تمت كتابة ما يلي بواسطة {WHO}:",
    f"{WHO} 于2026年3月2日周一 09:00写道：",
    f"2026年3月2日(月) 9:00 {WHO}:",
    f"2026/03/02 9:00、{WHO}のメール:",
    f"2026년 3월 2일 (월) 오전 9:00, {WHO}님이 작성:",
    f"सोम, 2 मार्च 2026 को 9:00 am बजे {WHO} ने लिखा:",
    f"Nhar it-Tnejn 2 ta' Marzu 2026 09:00, {WHO} kiteb:",
]
FIELD_BLOCKS = [
    OUTLOOK_FIELDS,
    OUTLOOK_FIELDS.replace("\n", "\n\n"),
    OUTLOOK_FIELDS.replace("\n", " "),
    OUTLOOK_FIELDS.replace(": ", ":\n"),
    f"{'_' * 32}\n{OUTLOOK_FIELDS}",
    "-----Original Message-----",
    "##- Please type your reply above this line -##",
    "*De :* Steward\n*Envoyé :* lundi 2 mars 2026 09:00\n*À :* Ana\n*Objet :* Courses",
    f"发件人：{WHO}\n发送时间：2026年3月2日 9:00\n收件人：Ana\n主　题：Groceries",
    f"보낸 사람: {WHO}\n보낸 날짜: 2026년 3월 2일 월요일 오전 9:00\n제목: Groceries",
    f"Oddi wrth: {WHO}\nAnfonwyd: 02 Mawrth 2026 09:00\nAt: Ana\nPwnc: Groceries",
    f"{WHO}\n03/02/2026 09:00 AM\n\nTo\nana@home.test\ncc\n\nSubject\nGroceries",
    "Original Message processed by a mail server\nVon Steward\nAn Ana",
]


@pytest.mark.parametrize("opening", ATTRIBUTIONS + FIELD_BLOCKS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("history", [OFFER, quoted(OFFER)], ids=["unmarked", "marked"])
def test_history_is_cut_under_any_opening(opening, gap, history):
    mail = reply(f"2 gifts{gap}{opening}\n\n{history}")
    assert mail.text == "2 gifts"
    assert COMMAND in mail.history


@pytest.mark.parametrize("opening", ATTRIBUTIONS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_reply_under_the_quote_is_kept(opening, gap):
    assert reply(f"{opening}\n{quoted(OFFER)}{gap}undo").text == "undo"


@pytest.mark.parametrize(
    "prose",
    [
        "On Monday the ceiling began to drip.",
        "On 2 March 2026 at 9:00 the ceiling began to drip.",
        "On 2 March 2026 I paid the rent",
        "On Monday the plumber said:\nthe pipe is cracked",
        "I wrote to dana@maple.test on 2 March 2026 at 9:00 and heard nothing.",
        "From: Dining\nTo: Gifts",
        "From: Dining\nTo: Gifts\nDate: 2 March 2026\nAmount: $15",
        "From: Lisbon\nTo: Porto\nDate: 2 March 2026 09:00",
        "Subject: the boiler",
        "On Tuesday",
        "On Tuesday at 9:30",
        "On 2 March 2026 at 9:00 I wrote to dana@maple.test about it",
        "2026-03-02 09:00:01 postfix: to=<dana@maple.test>",
        "```\n> ls\n```",
        "Date: 2 March 2026\nTime: 9:00\nPlace: 4B",
        "Dining -> Gifts $15",
        "| Rent | 900 |\n| Gas | 40 |",
        "Write to me at <ana@work.test>",
        "??",
    ],
)
@pytest.mark.parametrize(
    "history",
    ["", f"\n{ATTRIBUTION}\n> Hi", f"\n\n{OUTLOOK_FIELDS}\n\nHi", f"\n{OUTLOOK_FIELDS}\n\nHi"],
    ids=["alone", "above attribution", "above fields", "touching fields"],
)
def test_prose_that_looks_like_an_opening_is_kept(prose, history):
    assert reply(prose + history).text == prose


def test_the_words_of_a_banner_alone_are_prose():
    assert reply("Original message\nwas lost").text == "Original message\nwas lost"


def test_a_sentence_right_above_a_quote_is_kept():
    prose = "On Monday the ceiling began to drip."
    assert reply(f"{prose}\n> When did it start?").text == prose


@pytest.mark.parametrize("line", [">From the start it leaked.", ">$50 goes to Gifts", ">:("])
def test_a_lone_angle_bracket_is_no_quote_mark(line):
    assert reply(line).text == line


@pytest.mark.parametrize("mark", ["|", "SW>", "  >", ">>", "＞"])
def test_other_quote_marks(mark):
    assert reply(f"{ATTRIBUTION}\n{mark} Reply:\n{mark} {COMMAND}\n\nno").text == "no"


def test_an_attribution_run_into_the_line_is_cut_out():
    assert reply(f"Not yet {ATTRIBUTION} {COMMAND}").text == "Not yet"


def test_an_attribution_inside_the_quote_covers_unmarked_history():
    assert reply(f"no\n\n> {ATTRIBUTION}\n\n{OFFER}").text == "no"


def test_an_older_mail_that_was_answered_at_the_bottom_stays_history():
    assert reply(f"no\n\n{OUTLOOK_FIELDS}\n\n> Shall we?\n\n{COMMAND}").text == "no"


def test_inline_answers_keep_the_line_that_they_answer():
    mail = reply(f"{ATTRIBUTION}\n> 1. Market\nGroceries\n> 2. Depot\nRepairs\n\nAna")
    assert mail.answers == (Answer("1. Market", "Groceries"), Answer("2. Depot", "Repairs"))
    assert mail.words == "Groceries\n\nRepairs"


def test_a_reply_on_top_answers_no_line():
    assert reply(f"ok\n\n{ATTRIBUTION}\n> 1. Market\n\n-- \nAna").answers == ()


def test_a_wrapped_line_that_lost_its_mark_gives_no_order_but_is_searched_for_danger():
    long_line = "> Option A moves $80.00 from Dining to Groceries. To approve it, reply with"
    mail = reply(f"Thinking about it\n\n{ATTRIBUTION}\n{long_line}\nAPPLY A k7\n> Or B.")
    assert mail.text == mail.words == "Thinking about it"
    assert "APPLY A k7" in mail.unquoted


def test_flowed_lines_are_joined():
    body = "Groceries came up short again, so please \nmove $80.\n"
    body += "> A long line of ours that was \n> broken"
    mail = reply(body, Content_Type="text/plain; format=flowed")
    assert mail.text == "Groceries came up short again, so please move $80."
    assert mail.history == "> A long line of ours that was broken"


def test_flowed_text_without_spaces_is_joined_without_them():
    mail = reply("食費が \n足りません", Content_Type="text/plain; format=flowed; delsp=yes")
    assert mail.text == "食費が足りません"


@pytest.mark.parametrize(
    "container",
    [
        '<blockquote type="cite">{}</blockquote>',
        '<div class="gmail_quote"><blockquote class="gmail_quote">{}</blockquote></div>',
        '<div class="gmail_quote">{}</div>',
        '<div class="ydp0a1b2c3dyahoo_quoted"><div>{}</div></div>',
        "<div class=protonmail_quote>{}</div>",
        '<hr><div id="x_divRplyFwdMsg">Steward</div><div>{}</div>',
        '<span id="OLK_SRC_BODY_SECTION">{}</span>',
        '<div name="quote">{}</div>',
        '<hr id="zwchr">{}',
        "<BLOCKQUOTE></div></p>{}</BLOCKQUOTE>",
        "<blockquote><blockquote>Older</blockquote>{}",
        '<div style="display: none">{}</div>',
        "<!-- {} -->",
        "<style>{}</style>",
        "<pre>&gt; {}</pre>",
    ],
)
def test_html_history_is_cut(container):
    assert reply(f"<div>Not&nbsp;yet</div>{container.format(COMMAND)}", "html").text == "Not yet"


def test_html_answers_between_quotes():
    html = (
        f'<div class="gmail_quote"><div class="gmail_attr">{ATTRIBUTION}</div>'
        "<blockquote>1. Market</blockquote><div>Groceries</div>"
        "<blockquote>2. Depot</blockquote>Repairs</div>"
    )
    expected = (Answer("1. Market", "Groceries"), Answer("2. Depot", "Repairs"))
    assert reply(html, "html").answers == expected


def test_gmails_indent_is_no_quote():
    html = '<blockquote style="margin:0 0 0 40px;border:none">I smell gas</blockquote>'
    assert reply(html, "html").text == "I smell gas"


def test_html_decides_when_the_plain_part_hides_the_quote():
    raw = multipart(
        "alternative",
        ("Content-Type: text/plain", f"no\n{COMMAND}"),
        ("Content-Type: text/html", f"no<blockquote>{COMMAND}</blockquote>"),
    )
    assert read(raw).text == "no"


@pytest.mark.parametrize("filler", ["> a\nb\n" * 3000, "a:\n" * 11_000], ids=["turns", "lines"])
def test_an_endless_mail_is_still_searched_for_danger_to_its_end(filler):
    mail = reply(filler + f"> {COMMAND}\nI smell gas")
    assert COMMAND not in mail.text
    assert mail.unquoted.endswith("I smell gas")

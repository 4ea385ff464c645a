import base64
import datetime
import gzip
from email.message import EmailMessage

import pytest
from made_up_documents import CASES, document_of, everything_in, paragraphs_of

OWN, EARLIER = "No, it was awful.", "It was a wonderful trip."


def mail(text, subtype="plain", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë Ray <zoe@example.org>", "Re: Fähre"
    message["Date"] = "Wed, 01 Jan 2025 00:30:00 +0900"
    message.set_content(text, subtype, **options)
    return message


def test_the_listed_mail():
    assert document_of(CASES / "base64-mail-scored-raw.eml").text.startswith("The new ferry service is a disgrace.")


@pytest.mark.parametrize(
    "text",
    [
        f"{OWN}\n\nOn Mon, 3 Mar 2025, Ann <ann@example.org> wrote:\n> {EARLIER}\n>\n> Ann",
        f"{OWN}\n\nOn Mon, 3 Mar 2025 at 10:00, Ann Lovely <\nann@example.org> wrote:\n\n> {EARLIER}",
        f"{OWN}\n\nOn Mon, 3 Mar 2025 at 10:00, Ann Lovely <ann@example.org>\nwrote:\n\n> {EARLIER}",
        f"{OWN}\nEm 3/3/2025, Ann escreveu:\n> {EARLIER}",
        f"Ann wrote on 3 March:\n> {EARLIER}\n\n{OWN}\n\n> And cheap.",
        f"{OWN}\n\n-----Original Message-----\nFrom: Ann\nSent: Monday\nTo: Zoe\nSubject: Trip\n\n{EARLIER}",
        f"{OWN}\n\n________________________________\nVon: Ann\nGesendet: Montag\nAn: Zoe\nBetreff: Reise\n\n{EARLIER}",
        f"{OWN}\n\n---------- Forwarded message ---------\nFrom: Ann\nDate: Monday\nSubject: Trip\n\n{EARLIER}",
        f"On Monday, Bob wrote:\n> {EARLIER}\n\n{OWN}",
        f"{OWN}\n\nFrom: Ann\nSent: Monday\nTo: Zoe\nSubject: Trip\n\n{EARLIER}",
        f"{OWN}\n-- \nZoe, Best Holidays",
    ],
)
def test_quoted_replies_are_left_out(write, text):
    assert paragraphs_of(write("a.eml", bytes(mail(text)))) == [OWN]


@pytest.mark.parametrize(
    "text",
    [
        "From: Ann <ann@example.org>\nSubject: Delivery\n\nAwful.",
        "Name: Ann\nDate: Monday\nSubject: Delivery\nMessage: Awful",
        "Hello.\n\nOn Monday I read what your manager wrote:\nLies.",
        "Thanks,\n\nFor nothing.\n\nOn Monday it broke.",
    ],
)
def test_own_words_that_look_like_a_heading_stay(write, text):
    assert document_of(write("a.eml", bytes(mail(text)))).text == text


@pytest.mark.parametrize(
    "earlier",
    [
        "<div class=gmail_quote><div class=gmail_attr>Ann wrote:</div>"
        f"<blockquote class=gmail_quote>{EARLIER}</blockquote></div>",
        f"<blockquote type=cite>{EARLIER}</blockquote>",
        f"<hr><div><b>From:</b> Ann<br><b>Sent:</b> Monday<br><b>To:</b> Zoe<br>"
        f"<b>Subject:</b> Trip</div><p>{EARLIER}</p>",
    ],
)
def test_a_mail_in_html_with_an_attachment(write, earlier):
    message = mail(f"<style>p {{}}</style><div>{OWN}</div>{earlier}", "html")
    message.add_attachment("A lovely attachment.", filename="a.txt")
    assert paragraphs_of(write("a.eml", bytes(message))) == [OWN]


def test_a_reply_just_above_its_quotation_and_one_round_a_picture(write):
    message = mail("I hate it\nOn Mon, 3 Mar 2025, Bob <b@example.org> wrote:\n> Lovely")
    message.add_attachment(b"abc", "image", "png", disposition="inline")
    message.add_attachment(OWN, disposition="inline")
    assert paragraphs_of(write("a.eml", bytes(message))) == ["I hate it", OWN]


@pytest.mark.parametrize(
    ("text", "declared", "saved"),
    [
        ("It wasn’t good.", "iso-8859-1", "cp1252"),
        ("這個很差", "GB2312", "gbk"),
        ("最悪でした", "iso-2022-jp", "iso-2022-jp"),
    ],
)
def test_a_declared_encoding_is_read_as_mail_programs_read_it(write, text, declared, saved):
    head = f"From: a@example.org\nContent-Type: text/plain; charset={declared}\nContent-Transfer-Encoding: base64 \n\n"
    assert paragraphs_of(write("a.eml", head.encode() + base64.b64encode(text.encode(saved)))) == [text]


@pytest.mark.parametrize("name", ["a.eml", "1.", "a.txt"])
def test_encodings_and_headers(write, name):
    document = document_of(write(name, bytes(mail("Еда была ужасной.", charset="koi8-r", cte="quoted-printable"))))
    assert (document.text, *document[1:4]) == ("Еда была ужасной.", "Re: Fähre", "Zoë Ray", datetime.date(2025, 1, 1))


@pytest.mark.parametrize(("name", "pack"), [("a.mbox", bytes), ("Inbox", bytes), ("a.mbox.gz", gzip.compress)])
def test_a_mailbox_gives_each_mail_and_names_one_without_text(write, name, pack):
    mails = [
        bytes(mail("Good.\n\n>From here on, too.\n\nFrom Monday at 10:30 on.")),
        b"Content-Type: image/png\n\nabc\n",
        bytes(mail("Bad.")),
    ]
    first, unread, last = everything_in(
        write(name, pack(b"".join(b"From a Mon Mar  3 10:00:00 2025\n%b\n" % each for each in mails)))
    )
    assert (first.text, last.text) == (
        "Good.\n\nFrom here on, too.\n\nFrom Monday at 10:30 on.",
        "Bad.",
    ) and "mail 2" in unread.problem

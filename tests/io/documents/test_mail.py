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
        f"{OWN}\nEm 3/3/2025, Ann escreveu:\n> {EARLIER}",
        f"Ann wrote on 3 March:\n> {EARLIER}\n\n{OWN}\n\n> And cheap.",
        f"{OWN}\n\n-----Original Message-----\nFrom: Ann\nSent: Monday\nTo: Zoe\nSubject: Trip\n\n{EARLIER}",
        f"{OWN}\n\n________________________________\nVon: Ann\nGesendet: Montag\nAn: Zoe\nBetreff: Reise\n\n{EARLIER}",
        f"{OWN}\n\n---------- Forwarded message ---------\nFrom: Ann\nDate: Monday\nSubject: Trip\n\n{EARLIER}",
        f"{OWN}\n-- \nZoe, Best Holidays",
    ],
)
def test_quoted_replies_are_left_out(write, text):
    assert paragraphs_of(write("a.eml", bytes(mail(text)))) == [OWN]


@pytest.mark.parametrize(
    "text", ["Name: Ann\nRating: 1\nComment: Awful", "Thanks,\n\nFor nothing.\n\nOn Monday it broke."]
)
def test_own_words_that_look_like_a_heading_stay(write, text):
    assert document_of(write("a.eml", bytes(mail(text)))).text == text


@pytest.mark.parametrize(
    "earlier",
    [
        f"<div class=gmail_quote>Ann wrote:<blockquote>{EARLIER}</blockquote></div>",
        f"<blockquote type=cite>{EARLIER}</blockquote>",
        f"<hr><div><b>From:</b> Ann<br><b>Sent:</b> Monday<br><b>To:</b> Zoe</div><p>{EARLIER}</p>",
    ],
)
def test_a_mail_in_html_with_an_attachment(write, earlier):
    message = mail(f"<style>p {{}}</style><div>{OWN}</div>{earlier}", "html")
    message.add_attachment("A lovely attachment.", filename="a.txt")
    assert paragraphs_of(write("a.eml", bytes(message))) == [OWN]


@pytest.mark.parametrize("name", ["a.eml", "1.", "a.txt"])
def test_encodings_and_headers(write, name):
    document = document_of(write(name, bytes(mail("Еда была ужасной.", charset="koi8-r", cte="quoted-printable"))))
    assert (document.text, *document[1:4]) == ("Еда была ужасной.", "Re: Fähre", "Zoë Ray", datetime.date(2025, 1, 1))


@pytest.mark.parametrize(("name", "pack"), [("a.mbox", bytes), ("Inbox", bytes), ("a.mbox.gz", gzip.compress)])
def test_a_mailbox_gives_each_mail_and_names_one_without_text(write, name, pack):
    mails = [bytes(mail("Good.\n\n>From here on, too.")), b"Content-Type: image/png\n\nabc\n", bytes(mail("Bad."))]
    first, unread, last = everything_in(
        write(name, pack(b"".join(b"From a Mon Mar  3 10:00:00 2025\n%b\n" % each for each in mails)))
    )
    assert (first.text, last.text) == ("Good.\n\nFrom here on, too.", "Bad.") and "mail 2" in unread.problem

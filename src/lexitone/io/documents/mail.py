"""A mail, or a box of them: what each sender wrote, without the replies that they quote."""

import email
import email.policy
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import MAX_CHARACTERS, MAX_FILE_BYTES, Content, Document
from lexitone.io.documents.trees import html_paragraphs
from lexitone.io.lines import byte_lines, unwrapped
from lexitone.text.spans import Paragraph

MAX_HEADER_BYTES, MAX_PARTS = 2000, 1000
NEXT_MAIL, ESCAPED_FROM = re.compile(rb"From \S+ .*\d\d:\d\d"), re.compile(rb">+From ")
QUOTED_MARKUP = (
    "//blockquote[@type='cite'] | //*[contains(@class, 'gmail_quote') or contains(@class, 'yahoo_quoted')"
    " or contains(@class, 'moz-cite-prefix') or contains(@class, '_signature') or contains(@class, 'moz-signature')]"
)
# Quoted lines, under one or two that say who wrote them and when.
QUOTED_LINES = re.compile(r"(?m)(?:^(?:(?<!.\n)[^\n>].{0,99}[^.!?\n]\n(?=.*@)|(?=.*[@\d])).{1,200}:\n{1,3})?^ ?>.*\n?")
SIGNATURE = re.compile(r"(?m)^--$")
SEARCHED_LINE = 120  # The library's patterns are slow on longer lines.


def read_mail(content: Content) -> Iterator[Document]:
    yield _mail(content.data(), content.encoding)


def read_mailbox(content: Content) -> Iterator[Document]:
    """Mail by mail, so a box may be of any size. A damaged mail does not cost the rest."""
    for number, data in enumerate(_split(content), 1):
        try:
            yield _mail(data, content.encoding)
        except LexitoneError as error:
            yield Document([], caveat=f"mail {number:,}: {error}")


def _split(content: Content) -> Iterator[bytes]:
    mail = bytearray()
    for line in byte_lines(content.stream, MAX_FILE_BYTES):
        if line is None or len(mail) > MAX_FILE_BYTES:
            raise LexitoneError(f"a mail is larger than {MAX_FILE_BYTES // 10**6} MB")
        if not NEXT_MAIL.match(line[:300]):
            mail += line[1:] if ESCAPED_FROM.match(line) else line
        elif mail.strip():
            yield bytes(mail)
            mail.clear()
    if mail.strip():
        yield bytes(mail)


def _mail(data: bytes, encoding: str | None) -> Document:
    from bs4.dammit import UnicodeDammit

    if data.count(b"\nContent-Type:") > MAX_PARTS:
        raise LexitoneError(f"the mail has more than {MAX_PARTS:,} parts")
    policy = email.policy.default.clone(header_factory=_short_header)
    message: Any = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy)
    bodies = (message.get_body([kind]) for kind in ("plain", "html"))
    if not message.keys() or not (bodies := [body for body in bodies if body is not None]):  # type: ignore[assignment]
        raise LexitoneError("this is no mail with a text; it may be encrypted, or hold only attachments")
    text = ""
    for body in bodies:
        encodings = list(filter(None, [encoding, body.get_content_charset(), "utf-8", "windows-1252"]))
        text = UnicodeDammit(body.get_payload(decode=True), encodings).unicode_markup or ""
        if len(text) > MAX_CHARACTERS:
            raise LexitoneError(f"the mail has more than {MAX_CHARACTERS:,} characters")
        if body.get_content_subtype() == "html":
            text = Document(html_paragraphs(text, QUOTED_MARKUP)).text
        if text.strip():
            break
    sender, sent = (
        next(iter(getattr(message["from"], "addresses", ())), None),
        getattr(message["date"], "datetime", None),
    )
    own = [Paragraph(part.strip()) for part in unwrapped(_own_words(text)).split("\n\n") if part.strip()]
    return Document(own, message["subject"], sender and (sender.display_name or sender.addr_spec), sent and sent.date())


def _short_header(name: str, value: str) -> Any:
    """The library takes quadratic time over a long header, and lets errors of any kind out of a damaged one."""
    try:
        return email.policy.default.header_factory(name, value[:MAX_HEADER_BYTES])
    except Exception:
        return email.policy.default.header_factory("x-unread", value[:MAX_HEADER_BYTES])


def _own_words(text: str) -> str:
    """An answer may stand below or between quoted lines. An earlier mail that is not marked so runs to the end."""
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.splitlines()))
    lines = SIGNATURE.split(QUOTED_LINES.sub("\n", text), 1)[0].split("\n")
    starts = "\n".join(line.strip()[:SEARCHED_LINE] for line in lines)
    if earlier := _earlier_mail().search(starts):
        lines = lines[: starts.count("\n", 0, earlier.end() - len(earlier[0].lstrip()))]
    return "\n".join(line for line in lines if not re.fullmatch(r"[-_=]{5,}.{0,40}[-_=]{5,}", line[:SEARCHED_LINE]))


@cache
def _earlier_mail() -> re.Pattern[str]:
    """The heading that mail programs put above an earlier mail, in many languages."""
    from mailparser_reply import EmailMessage
    from mailparser_reply.constants import MAIL_LANGUAGES

    pattern: re.Pattern[str] = EmailMessage("", list(MAIL_LANGUAGES)).HEADER_REGEX
    return pattern

"""What a file of an export holds. Ids are text, since some editors round long numbers."""

from contextlib import suppress
from typing import Annotated

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import to_json

from bot.reading.files import make_printable, parse_json
from bot.store import summaries
from bot.store.records import Visibility
from bot.store.unit import Status

FORMAT, VERSION = "tablerunner-server", 3
# The first version whose summaries are messages, and not prose.
MESSAGES_SINCE = 3
# Well above a part's size, since an editor's indentation can double a file.
UPLOAD_LIMIT = 32 * 1024 * 1024
PART_LIMIT = 200
BODY_LIMIT = 2 * 2**20
IDS = ("owner", "channel", "room", "message", "member", "interaction")
# Text with a form of its own, which is cleaned below in keeping with it.
FORMED = ("summary", "body", "before")


def _clean_lines(text: str) -> str:
    return "\n".join(map(make_printable, text.split("\n")))


def clean_summary(text: str) -> str:
    """Returns a summary of messages, cleaned. Raises `ValueError` if it is anything else."""
    cleaned = "\n".join(map(_clean_json, text.split("\n"))) if text else ""
    summaries.unpack_all(cleaned)
    return cleaned


def _clean_json(text: str) -> str:
    # As the bot wrote it, it has no escapes to hide anything, and a key given twice would show.
    if "\\" not in text and make_printable(text) == text:
        with suppress(orjson.JSONDecodeError, orjson.JSONEncodeError):
            if orjson.dumps(orjson.loads(text)).decode() == text:
                return text
    return to_json(parse_json(text)).decode()


Id = Annotated[int, Field(ge=0, lt=2**63, strict=False)]
Number = Annotated[int, Field(ge=0, lt=10**11)]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{0,40}$")]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Lines = Annotated[Text, AfterValidator(_clean_lines)]
Json = Annotated[Text, Field(max_length=BODY_LIMIT), AfterValidator(_clean_json)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Image(_Strict):
    """An earlier value of a record."""

    kind: Key
    key: Key
    action: Number
    owner: Id
    channel: Id
    name: Annotated[str, AfterValidator(make_printable)]
    visibility: Visibility
    version: int = Field(ge=1, lt=10**6)
    body: Json | None
    campaign: Number = 0


class Record(Image):
    rev: Number
    message: Id


class Step(_Strict):
    seq: Number
    action: Number
    interaction: Id | None
    channel: Id
    room: Id
    member: Id
    member_name: str
    at: Number
    status: Status
    visibility: Visibility
    owner: Id
    summary: Lines
    dice: str = Field(pattern=r"^([0-9]{1,4}:[0-9]{1,4}( |$))*$")
    card_kind: Key
    card_key: Key
    before: Text
    campaign: Number = 0


class Touch(_Strict):
    kind: Key
    key: Key
    seq: Number
    wrote: bool


class Part(_Strict):
    """One file of an export. When it is read as a stream, its lists are left empty."""

    format: str
    version: int
    export: str = Field(pattern=r"^[0-9a-f]{8,32}$")
    part: int = Field(ge=1)
    parts: int = Field(ge=1, le=PART_LIMIT)
    records: list[Record]
    journal: list[Step]
    touches: list[Touch]
    # The title of the campaign, if the file holds one alone.
    campaign: str = ""

import pytest

from bot.reading.files import decode

TEXT = "Ünï 🎲\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(encoding):
    assert decode(f"\ufeff{TEXT}".encode(encoding)) == decode(TEXT.encode()) == TEXT


@pytest.mark.parametrize(
    "data", ["Ünï".encode("cp1252"), TEXT.encode("utf-16-le"), TEXT.encode("utf-16")[:-1]]
)
def test_no_other_encoding_is_guessed(data):
    with pytest.raises(UnicodeError):
        decode(data)

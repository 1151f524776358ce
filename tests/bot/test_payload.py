import tempfile

from bot.gateway.delivery import payload
from bot.ui.card import Card, File


def test_a_temporary_file_is_sent_from_the_disk_and_from_its_start():
    """discord.py's files are in reference cycles, so copies of a long export's would pile up."""
    with tempfile.TemporaryFile() as part:
        part.write(b"history")
        card = Card(file=File("part.json", part))
        (sent,) = payload.message(card, editing=False)["files"]
        assert sent.fp is part and sent.fp.read() == b"history"
        sent.close()

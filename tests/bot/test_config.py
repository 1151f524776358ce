from pathlib import Path

import pytest

from bot.config import Config, load_config
from bot.errors import SetupError

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.not-a.real-token"
CLEAN = f'token = "{TOKEN}"\ndatabase = "sqlite:///x.db"\n'


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "config.toml")

    return write_and_load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(load, encoding):
    messy = CLEAN.replace(TOKEN, f"  {TOKEN} ").replace("\n", "\r\n")
    assert load(messy, encoding) == load(CLEAN) == Config(token=TOKEN, database="sqlite:///x.db")


def test_spaces_from_a_web_page_count_as_spaces_outside_quotes(load):
    assert load("\u00a0" + CLEAN.replace(" = ", "\u00a0=\u2009\u200b")) == load(CLEAN)
    assert load(CLEAN.replace("x.db", "x\u00a0y.db")).database.endswith("x\u00a0y.db")


def test_a_file_as_windows_saves_it(load, monkeypatch, tmp_path):
    assert load(r"backup_folder = 'D:\backups'").backup_folder == r"D:\backups"
    with pytest.raises(SetupError, match="not UTF-8"):
        load(CLEAN, "utf-16-le")
    monkeypatch.chdir(tmp_path)
    Path("config.toml").rename("config.toml.txt")
    with pytest.raises(SetupError, match="Rename"):
        load_config()


def test_the_environment_wins_and_no_file_is_needed(load, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", ' "other"\n')
    assert load_config().token == load(CLEAN).token == "other"
    assert "other" not in repr(load_config())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"token = {TOKEN}", "line 1"),
        (f"token = “{TOKEN}”", "straight quotes"),
        (f'tokn = "{TOKEN}"', "Did you mean token"),
        (f"{TOKEN} = 1", "unknown key"),
        (f'[bot]\ntoken = "{TOKEN}"', "unknown key, `bot`"),
        (f'token = ["{TOKEN}"]', "`token`"),
        (f'token = "{TOKEN} x"', "copy it again"),
        ('database = "my.db"', "must be a URL"),
        ('database = "mysql://u:p@h/d"', "SQLite or PostgreSQL"),
        ('database = "sqlite://"', "must name a file"),
        ('database = "sqlite://data/x.db"', "three slashes"),
        ('database = "sqlite:///x.db?timeout=x"', "three slashes"),
        (f'database = "postgresql://me:pa@{TOKEN}@localhost/x"', "%40"),
        (r'backup_folder = "D:\backups\tablerunner"', "single quotes"),
        (r'backup_folder = "C:\Users\me"', "single quotes"),
        (r'backup_folder = "D:\saves"', "single quotes"),
        (r'database = "sqlite:///D:\bots\table.db"', "single quotes"),
        ("backups = False", "backups = false"),
        ('backups = "no"', "true or false"),
        ('shard_count = "4"', "no quotes"),
        ('games = "hardware"', "square brackets"),
        ('games = ["chess"]', "lanerunner"),
        ("shard_ids = [0]", "shard_count"),
        ("shard_count = 2\nshard_ids = [2]", "shard_count"),
    ],
)
def test_a_wrong_file_gets_one_message_without_the_token(load, text, words):
    with pytest.raises(SetupError) as error:
        load(text)
    assert words in str(error.value) and TOKEN[:12] not in str(error.value)


def test_the_example_names_every_key_and_each_of_its_values_is_valid(load):
    example = (Path(__file__).parents[2] / "config.example.toml").read_text()
    settings = [line.removeprefix("# ") for line in example.splitlines() if " = " in line]
    assert {line.split(" = ")[0] for line in settings} == set(Config.model_fields)
    assert all(load(f"shard_count = 9\n{line}" if "_ids" in line else line) for line in settings)

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.markup import plain


@pytest.mark.parametrize(
    ("typed", "escaped"),
    [
        (":skull:", r"\:skull:"),
        ("a:b:c:", r"a\:b\:c:"),
        (":skull", r"\:skull"),
        ("2049. A year", r"2049\. A year"),
        ("2049.", r"2049\."),
        ("3) Three", r"3\) Three"),
        ("One\n  2. Two\n - Three\n+ Four", "One\n  2\\. Two\n \\- Three\n\\+ Four"),
        ("-# small", r"\-# small"),
        (" ## Big", r" \## Big"),
        (">>> all of it", r"\>>> all of it"),
        ("@everyone, @here", r"\@everyone, \@here"),
        ("[a](b) [c](d)", r"[a]\(b) [c]\(d)"),
        ("https://a.example/_x_", r"https\://a.example/\_x\_"),
        ("<t:1:R> </roll:1>", r"\<t\:1\:R> \</roll\:1>"),
        ("||a|| ~~b~~ `c` *d* \\", r"\|\|a\|\| \~\~b\~\~ \`c\` \*d\* " + "\\\\"),
    ],
)
def test_plain_escapes_what_discord_would_format(typed, escaped):
    assert plain(typed) == escaped


@pytest.mark.parametrize("text", ["Jin: Vitality 3/5.", "+2, 1.5 or well-kept (see #3) [2] @ 7"])
def test_plain_leaves_ordinary_text_alone(text):
    assert plain(text) == text


@given(st.text(alphabet="a1 \n\\*_~`|<>#-+.:[]()@/"))
def test_escaped_text_shows_as_typed(text):
    assert re.sub(r"\\([^\w\s]|_)", r"\1", plain(text)) == text

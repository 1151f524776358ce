from hypothesis import strategies as st


def jumbles(*pieces):
    """Any text at all, and runs of a parser's own words, which reach much further into it."""
    return st.text(max_size=40) | st.lists(st.sampled_from(pieces), max_size=12).map("".join)

"""The dice notation that other bots take, such as `6x 4d6dl1` or `d20+3 adv stealth`.

`tokens` splits the text, `parser` builds the values of `tree`, `roller` rolls them, `printer`
writes them back, and `reading` puts them into words. Where bots differ, a spelling is read as the
bot that it belongs to reads it.
"""

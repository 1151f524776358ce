"""The menus and the form by which circumstances are given and ended from the board."""

from collections.abc import Sequence

from bot.scenes import short_ids
from bot.scenes.short_ids import ShortIds
from bot.ui.card import Button, Card, Field, Form, Menu, Option
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import buttons_or_menu, menu, private_card
from cogs.scenes import routes
from rules.circumstances.notation import describe, describe_details
from rules.circumstances.values import Circumstance, Dial
from rules.text import Text, say

# A form has room for this many beside its other three fields.
FORM_DIALS = 2
_LASTS = (
    Option(say("The scene"), "scene"),
    Option(say("One roll"), "roll"),
    Option(say("Until it is ended"), "lasting"),
)
_SCOPES = (
    Option(say("All of their rolls"), "all", say("But for those that the rules force")),
    Option(say("Only their attacks"), "attacks"),
    Option(say("Only attacks against them"), "against"),
)
_EXEMPTIONS = {"scene": say("In this scene"), "lasting": say("Always, as with night vision")}
_OUT = Option(say("It puts them out of the fight"), "out")


def tag_of(circumstance: Circumstance, dials: Sequence[Dial]) -> str:
    """Returns a short id that changes with its effect, so that a tap gives what it showed."""
    return short_ids.of_text(str(describe(circumstance, dials)))


def circumstance_menu(
    placeholder: Text, who: ShortIds, offered: Sequence[Circumstance], dials: Sequence[Dial]
) -> Menu:
    """Returns the menu that gives those characters, or with none the scene, a circumstance."""
    options = [
        Option(
            each.title,
            routes.CIRCUMSTANCE(who, tag_of(each, dials)),
            _EXEMPTIONS[each.lasts]
            if each.mark == "exempt"
            else describe_details(each, dials) or say("Only a label"),
        )
        for each in offered[: MAX_OPTIONS - 1]
    ]
    new = Option(say("New circumstance…"), routes.CIRCUMSTANCE(who, ""), say("Name your own"))
    return menu(placeholder, [*options, new])


def end_button(who: ShortIds) -> Button:
    return Button(say("End a circumstance…"), routes.END_CIRCUMSTANCE(who, ""))


def end_prompt(who: ShortIds, held: Sequence[Circumstance]) -> Card:
    titles = {each.id: each.title for each in held}
    options = [
        Option(title, routes.END_CIRCUMSTANCE(who, short_ids.of_name(name)))
        for name, title in titles.items()
    ]
    question = say("Which circumstance ends?")
    return private_card(question, buttons_or_menu(question, options[: 4 * MAX_OPTIONS]))


def circumstance_form(who: ShortIds, dials: Sequence[Dial]) -> Form:
    """Returns the form for a new circumstance, in which only its name is typed."""
    fields = [Field("name", say("Name"), hint=say("Such as Driving rain"), required=True)]
    for dial in dials[:FORM_DIALS]:
        settings = (Option(text, str(n)) for n, text in dial.settings.items())
        options = (Option(say("No change"), "0"), *settings)
        fields.append(Field(dial.sort, dial.label, "0", options=options))
    scopes = (*_SCOPES[: 3 if dials else 1], *([_OUT] if who else ()))
    fields += [Field("scope", say("It bears on"), "all", options=scopes)] if scopes[1:] else []
    fields.append(Field("lasts", say("It lasts"), "scene", options=_LASTS))
    return Form(say("A new circumstance"), routes.CIRCUMSTANCE(who, ""), tuple(fields))

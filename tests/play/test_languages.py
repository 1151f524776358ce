"""A table that plays in German, Spanish or French."""

import random

import pytest
from simcord.backend.serializers import guild_create_payload

from bot import languages
from bot.ui.canvas import legible
from rules.rundown.ladder import Rung, parse_ladder, parse_rung
from rules.rundown.ladder_text import ladder_text
from rules.rundown.stock_ladders import STOCK
from rules.text import to_type
from rules.text.spelling import typed_in
from tests.play.test_away import InPrivate
from tests.support.pictures import shown
from tests.support.sheets import JIN
from tests.support.table import Member, prefilled

VEX = "AGL 11, BOD 9, CTR 12, ST 4"


@pytest.fixture(autouse=True)
def seeded_dice(table):
    table.dice.random = random.Random(1)


async def speak(table, code, **where):
    assert not (await table.gm.run("settings", language=code, **where)).refusal


async def in_english(table, member, name=None):
    """The sheet, as it reads once the table has gone back to English."""
    await speak(table, "en")
    return await member.sheet(name)


def with_discord_in(table, locale):
    """Has members' clients give that language, which the simulator does not."""
    backend, emit = table.env.backend, type(table.env.backend).emit
    extra = {"INTERACTION_CREATE": {"locale": locale}}
    backend.emit = lambda event, data: emit(backend, event, data | extra.get(event, {}))


async def test_history_and_redrawn_cards_follow_the_language_and_typed_words_stay(table):
    await table.ann.create("Jin", JIN)
    check = {"test": "PER + Space Operations", "rerolls": 1, "note": "Docking in the dark"}
    card = await table.ann.run("check", **check, rolls=[1, 7, 8, 12])
    await table.gm.run("damage", amount=4, character="Jin")
    assert (await table.ann.run("settings", language="de")).refuses("Only a GM")
    assert "Sprache: Deutsch" in await table.gm.pick(await table.gm.run("settings"), "Deutsch")
    await table.restart()

    log = await table.ben.run("log show")
    assert "Wahrnehmung + Raumfahrt" in log and "Docking in the dark" in log and "Schaden" in log
    assert "Perception" not in log
    assert "Raumfahrt" in await table.ann.tap(card, "8", [2])
    assert (await table.ben.run("character set", name="Jin", stats="KÖR 5")).refuses("Jin")
    assert "not yours" not in table.messages()[-1]

    await table.gm.undo(action="#4")
    assert "Perception + Space Operations" in await table.ben.run("log show")


async def test_a_campaign_has_a_language_of_its_own_or_else_its_servers(table):
    cell, lobby = (table.guild.create_text_channel(name) for name in ("cell", "lobby"))
    await table.gm.run("campaign create", name="Neon", at=cell)
    await speak(table, "es", at=lobby)

    async def success(at):
        return (await table.ann.run("roll", dice="d6+1>=2", at=at)).title.split()[0]

    assert await success(cell) == await success(lobby) == "Éxito"
    await speak(table, "fr", at=cell)
    assert (await success(cell), await success(lobby)) == ("Succès", "Éxito")


async def test_a_dm_is_in_the_members_own_language_and_a_server_in_its_own(table):
    await table.gm.run("roll", dice="d6")
    with_discord_in(table, "es-419")
    assert "Éxito" in await Member(table, InPrivate(table.ann)).run("roll", dice="d6+1>=2")
    card = await table.ann.run("roll", dice="d6+1>=2")
    assert "Success" in card and not card.also


async def test_the_first_user_is_offered_their_language_once_and_only_a_gm_takes_it(table):
    with_discord_in(table, "fr")
    (offer,) = (await table.ann.run("help")).also
    assert not offer.private and offer.buttons == ["Jouer en français"]
    assert not (await table.ann.run("help")).also
    assert (await table.ann.tap(offer, "Jouer")).refuses("Only a GM")
    assert "Blade Runner" in " ".join((await table.gm.tap(offer, "Jouer")).buttons)
    assert "Succès" in await table.ann.run("roll", dice="d6+1>=2")


async def test_the_greeting_offers_the_servers_language(table):
    env, guild = table.env, table.env.backend.get_guild(table.guild.id)
    await table.restart()
    guild.preferred_locale = "de"
    env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await env.settle()
    env.backend.emit("GUILD_CREATE", guild_create_payload(env.backend, guild))
    await env.settle()
    (greeting,) = table.messages()
    assert "What shall we play?" in greeting
    assert "What shall we play?" not in await table.gm.tap(greeting, "Auf Deutsch spielen")
    assert "Erfolg" in await table.ann.run("roll", dice="W6+1>=2")


@pytest.mark.translated_commands
async def test_commands_keep_their_names_and_are_described_in_each_language(table):
    synced = next(
        r.json for r in table.env.http_requests if r.path.endswith("/commands") and r.json
    )
    roll = next(command for command in synced if command["name"] == "roll")
    assert roll["description_localizations"].keys() == {"de", "es-ES", "es-419", "fr"}
    assert not roll.get("name_localizations")


async def test_files_are_the_same_in_every_language(table):
    async def exported():
        await table.ann.run("character export")
        return await table.messages()[-1].file()

    await table.ann.create("Vex", f"{VEX}, Creds 1200, Medkit, Machete", "hardware")
    english = await exported()
    for code in languages.CODES[1:]:
        await speak(table, code)
        assert await exported() == english
    await table.ann.run("character set", stats="Médikit (aucun), Machette (aucun)")
    await table.ann.run("character set", stats="Médikit, Machette")
    assert await exported() == english


@pytest.mark.parametrize(
    ("code", "game", "typed", "english"),
    [
        ("de", "bladerunner", "Stärke B, Schusswaffen A, Replikant", "STR B|Firearms A|Replicant"),
        ("de", "bladerunner", "staerke W10", "STR B"),
        ("de", "bladerunner", "Starke B, Angriff Colt (Schussw, Schaden 2, Krit W8)", "crit d8"),
        ("fr", "bladerunner", "Force A, Agilite B, Puissance C", "STR A|AGI B|Force C"),
        (
            "es",
            "bladerunner",
            "Fortaleza A, Fuerza B, observacion C",
            "STR A|Force B|Observation C",
        ),
        ("de", "lanerunner", "KÖR 4, Raumfahrt 7, Rüstung Kopf 2", "BOD 4|Operations 7|head 2"),
        ("de", "lanerunner", "BOD 4, Space Operations 7, Blutung 1", "Operations 7|Bleeding 1"),
        (
            "es",
            "lanerunner",
            "Medicina 5 (primeros auxilios, Medicina rural)",
            "(First Aid, Medicina rural)",
        ),
        (
            "fr",
            "lanerunner",
            "Attaque Fusil de Médecine (RÉF + Balistique, dégâts 3)",
            "Fusil de Médecine (Reflexes + Ballistics, damage 3)",
        ),
        ("de", "hardware", "GES 11, KÖR 9, KON 12, AU 4, 1.200 Creds", "AGL 11|Creds 1,200"),
        (
            "de",
            "hardware",
            f"{VEX}, Omas Sturmgewehr (W8, sperrig)",
            "Omas Sturmgewehr (d8, bulky)",
        ),
        ("fr", "hardware", f"{VEX}, Creds 1\u202f200, medikit", "Creds 1,200|Medkit"),
        ("es", "hardware", f"{VEX}, 1 200 Creds, Modelo 1.200 (equipo)", "1,200|Modelo 1.200"),
        (
            "es",
            "hardware",
            f"{VEX}, Arma Blanca (viejo y roto, d6, mío)",
            "Arma Blanca (d6, viejo y roto, mío)",
        ),
        ("fr", "hardware", f"{VEX}, Matériel : Lampe à jet d'eau", "■ Lampe à jet d'eau"),
        ("fr", "lanerunner", "Matériel : Canon à jet d'eau", "Canon à jet d'eau"),
        ("fr", "lanerunner", "COR 3, Passé : ca\u00adble et armure", "cable et armure"),
        ("es", "hardware", f"{VEX}, Maza (d6, voluminosa) o Daga (d4)", "Maza (d6, bulky)|■ Daga"),
        ("fr", "hardware", f"{VEX}, Pique (d8, encombrante, lente)", "Pique (d8, bulky, slow)"),
        ("es", "lanerunner", "Ataque Soplete (DES + Ingeniería, 4 de daño térmico)", "4, thermal"),
        ("de", "hardware", f"{VEX}, Ausrüstung: keine", "Slots 0/10"),
        ("de", "lanerunner", "Rüstung Rumpf 2, Max. Vitalität 7", "Armour torso 2|/7"),
        ("es", "lanerunner", "Vitalidad máxima 17", "Vitality 17/17"),
        ("fr", "bladerunner", "Santé max. 9, Max Détermination 8", "Health 9/9|Resolve 8/8"),
        ("de", "hardware", f"{VEX}, KÖR-Maximum 14", "BOD 9/14"),
        ("en", "hardware", f"Max ST 6, {VEX}", "ST 4/6"),
        ("es", "hardware", f"{VEX}, Creds 1,200,000", "Creds 1,200,000"),
    ],
)
async def test_stats_are_read_in_the_tables_language_and_in_english(
    table, code, game, typed, english
):
    await speak(table, code)
    await table.ann.create("Inés", typed, game)
    sheet = await in_english(table, table.ann)
    assert all(each in sheet for each in english.split("|")), sheet


async def test_a_word_of_both_languages_is_the_tables_and_the_card_says_so(table):
    await speak(table, "fr")
    card = await table.ann.create("Kade", "Force A, Firearms B", "bladerunner")
    assert "FOR A" in card and "Puissance" in card.also[0] and "Armes à feu B" in card
    assert (await table.ann.run("character set", stats="STR B, Force C")).refuses("Puissance")
    assert not (await table.ann.run("character set", stats="Force B, Agilité A")).also
    # Where only a skill can be meant, the English one is.
    assert "Puissance" in await table.ann.run("br", skill="Force")


@pytest.mark.parametrize(
    ("typed", "readings"),
    [("Creds 1,200", ("1200", "1,2")), ("AU 4 200 Creds", ("AU 4, 200 Creds", "4200 Creds"))],
)
async def test_a_number_that_could_be_read_two_ways_is_refused_with_both(table, typed, readings):
    await table.ann.create("Vex", VEX, "hardware")
    await speak(table, "de")
    assert (await table.ann.run("character set", stats=typed)).refuses(*readings)


async def test_a_table_that_picks_no_language_reads_only_english(table):
    await table.ann.create("Vex", VEX, "hardware")
    for stats in ("Creds 1.200", "KÖR 5"):
        assert (await table.ann.run("character set", stats=stats)).refusal
    assert (await table.ann.run("damage", dice="2W6")).refusal


@pytest.mark.parametrize(
    ("code", "typed"),
    [("de", "W20 mit Vorteil"), ("es", "d20 ventaja"), ("fr", "d20 avec avantage")],
)
async def test_advantage_is_rolled_and_is_no_note(table, code, typed):
    await speak(table, code)
    card = await table.ann.run("roll", dice=f"{typed} # {typed}", rolls=[3, 17])
    assert card.title == "17" and typed in card


async def test_an_adjective_names_a_status_and_a_location_is_never_made_up(table):
    await table.ann.create("Jin", JIN)
    await speak(table, "es")
    assert "Aturdimiento" in await table.gm.run(
        "status add", status="aturdido", level=1, character="Jin"
    )
    assert (await table.gm.run("status add", status="zzz", character="Jin")).refuses("Hemorragia")
    assert (await table.ann.run("character set", stats="Armadura en el torso 3")).refusal
    assert "/character" in await table.ann.run("help", topic="personaje")


async def test_german_dice_are_read_and_printed(table):
    await speak(table, "de")
    card = await table.ann.run("roll", dice="2W6 + w4 # W6 für Schaden", rolls=[3, 4, 1])
    assert card.title == "8" and "2W6+1W4" in card and "W6 für Schaden" in card
    assert "4W12" in await table.ann.run("check", test="4W12 ZW 7")
    await table.ann.run("macro save", name="Hieb", roll="2W6+1")
    await speak(table, "fr")
    assert "2d6+1" in await table.ann.run("macro roll", name="Hieb")


@pytest.mark.parametrize(
    ("code", "notes"), [("de", "Notizen"), ("es", "notas"), ("fr", "Notes du MJ"), ("de", "Notes")]
)
async def test_notes_are_private_in_every_language(table, code, notes):
    await table.ann.create("Jin", JIN)
    await speak(table, code)
    said = "Medizin Medicina Médecine 1,200 xyzzy"
    assert (await table.ann.run("character set", stats=f"DEX 4, {notes}: {said}")).private
    form = await table.ann.run("character edit")
    assert prefilled(form)["notes"] == said
    await table.ann.submit(form, background=f"Pilot\n{notes}: plugh")
    seen = (await table.ben.run("log show"), await table.ben.sheet("Jin"), *table.public_messages())
    assert not any("xyzzy" in card or "plugh" in card for card in seen)


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("en", "Notes: a spy. His background: xyzzy"),
        ("en", "Background: pilot. Notes to self: xyzzy"),
        ("de", "Hintergrund: Pilot. Notizen (privat): xyzzy"),
        ("de", "Notizen: Spion. Sein Hintergrund: xyzzy"),
        ("es", "Notas: espía. Su equipo: xyzzy"),
        ("fr", "Notes : cache son passé – xyzzy"),
        ("fr", "Passé : pilote. Notes privées : xyzzy"),
    ],
)
async def test_a_label_within_a_note_makes_none_of_it_public(table, code, typed):
    await speak(table, code)
    await table.ann.run("character create", game="lanerunner", name="Jin", stats=f"{JIN}, {typed}")
    assert "xyzzy" in prefilled(await table.ann.run("character edit"))["notes"]
    assert "xyzzy" not in await table.ben.sheet("Jin")


def test_an_obstacle_keeps_its_own_words_around_a_mark():
    with typed_in(languages.load("fr")):
        rung = parse_rung("Une rue (Épreuve) sans aucun abri")
    assert rung == Rung("Une rue sans aucun abri", toll=True)
    with typed_in(languages.load("de")):
        assert parse_rung("Dach | keine Hürde") == Rung("Dach")


async def test_a_name_needs_no_accents_unless_they_tell_two_apart(table):
    await table.ann.create("Inés", JIN)
    assert "Inés" in await table.gm.run("damage", amount=1, character="ines")
    await table.ben.create("Inès", JIN)
    assert (await table.gm.run("damage", amount=1, character="Ines")).refuses("Inés", "Inès")
    await table.cam.create("Ines", JIN)
    assert "Ines" in await table.gm.run("damage", amount=1, character="Ines")
    await table.gm.create("Señor Gris", JIN, npc=True)
    assert (await table.ann.sheet("Senor Gris")).refuses("no character")
    await table.gm.run("chase start", npc_name="Léon")
    assert "Léon" in await table.gm.run("chase leave", character="Leon")


async def test_a_side_of_a_chase_is_found_by_the_name_that_it_is_shown_under(table):
    await speak(table, "fr")
    await table.gm.run("chase start")
    (name,) = await table.gm.suggest("chase set", "character")
    assert name == "La proie"
    assert "La proie quitte" in await table.gm.run("chase leave", character=name)


@pytest.mark.parametrize("code", languages.CODES[1:])
async def test_whatever_is_suggested_is_taken(table, code):
    gm, ann = table.gm, table.ann
    await ann.create("Jin", JIN)
    await table.ben.create("Vex", f"{VEX}, Creds 900000, Crowbar", "hardware")
    await table.cam.create("Kade", "STR B", "bladerunner")
    await gm.run("scene start", game="lanerunner")
    english = {}
    asked = (
        (ann, "check", "test", {}),
        (table.cam, "br", "skill", {}),
        (gm, "status add", "status", {"character": "Jin", "level": 1}),
        (gm, "damage", "location", {"character": "Jin", "amount": 1}),
        (gm, "status circumstance", "name", {}),
        (gm, "status circumstance", "effect", {"name": "Fog", "character": "Jin"}),
        (gm, "npc spawn", "name", {}),
        (table.ben, "hardware item remove", "name", {}),
        (table.ben, "shop buy", "items", {}),
        (gm, "ladder show", "name", {}),
    )
    for member, command, option, given in asked:
        english[command, option] = await member.suggest(command, option, **given)
    await speak(table, code)
    for member, command, option, given in asked:
        offered = await member.suggest(command, option, **given)
        assert offered != english[command, option]
        for value in offered[:3]:
            answer = await member.run(command, **given, **{option: value})
            assert not answer.refusal, (command, value, answer)


async def test_stock_that_was_typed_in_one_language_is_shown_in_the_next(table):
    await table.ann.create("Jin", JIN)
    await speak(table, "de")
    await table.gm.run("scene start", game="lanerunner")
    await table.gm.run(
        "status circumstance", name="dunkelheit", effect="-1 auf Angriffe, 1 Neuwurf"
    )
    await table.gm.run("status add", character="Jin", status="blutung", level=1)
    await speak(table, "en")
    board = await table.gm.run("scene show")
    assert "Darkness (−1 on attacks, 1 reroll)" in board and "Bleeding 1" in board
    await speak(table, "es")
    assert not (await table.gm.run("status remove", status="Oscuridad")).refusal
    assert "Oscuridad" not in await table.gm.run("scene show")


async def test_gear_can_be_counted_in_words_and_plurals(table):
    await table.ann.create("Vex", f"{VEX}, Creds 90000", "hardware")
    await speak(table, "es")
    assert not (await table.ann.run("shop buy", items="dos botiquines, un machete")).refusal
    await table.ann.run("hardware item add", name="2 botiquines")
    sheet = await in_english(table, table.ann)
    assert sheet.text.count("Medkit") == 4 and "Machete (" in sheet


@pytest.mark.parametrize(
    ("code", "typed", "title"),
    [
        ("de", "wie geht die Erschopfung", "Erschöpfung"),
        ("fr", "l'epuisement", "Épuisement"),
        ("es", "exhaustion", "Agotamiento"),
    ],
)
async def test_rules_are_found_without_accents_or_filler_and_in_english(table, code, typed, title):
    await speak(table, code)
    assert title in (await table.ann.run("rules", topic=typed)).title


async def test_a_spreadsheet_is_read_with_its_own_headers(table):
    await speak(table, "de")
    rows = "Name;Stärke;Schusswaffen;Notizen\nDr. Stärke;B;A;Hat Angst\n".encode()
    card = await table.gm.run("npc import", file=("nsc.csv", rows), game="bladerunner")
    assert not card.refusal and "Dr. Stärke" in card, card


@pytest.mark.parametrize("code", languages.CODES)
def test_every_stock_ladder_reads_back_as_it_is_printed(code):
    with typed_in(languages.load(code)):
        for ladder in STOCK.values():
            assert parse_ladder(to_type(ladder_text(ladder))) == ladder


async def test_a_mark_that_may_end_a_sentence_is_not_guessed_at(table):
    await speak(table, "es")
    form = await table.gm.run("ladder save", name="Puerto")
    rungs = "Paga el peaje\nB\nMuelle\nGrúa\nTúnel\nPuente"
    assert (await table.gm.submit(form, rungs=rungs)).refuses("Paga el peaje", "|")


async def test_pictures_letter_latin_names_and_lose_only_what_the_font_lacks(table):
    assert [legible(name) for name in ("Inés Łukasz Þór Nguyễn", "ジン", "Jin ジン")] == [
        "Inés Łukasz Þór Nguyễn",
        "",
        "Jin",
    ]
    await table.ann.create("Ines", JIN)
    await table.gm.create("ジン", JIN, npc=True)
    await table.gm.run("scene add", character="Ines, ジン")
    board = await table.gm.run("scene start", game="lanerunner")
    plain = await shown(board).read()
    await table.ann.run("character rename", name="Ines", new_name="Inés")
    assert await shown(board).read() != plain

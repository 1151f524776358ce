"""Tools and supplies."""

from rules.hardware.catalogue.ware import ware
from rules.hardware.profile import Effect
from rules.text import N_

EQUIPMENT = (
    ware(N_("Medkit"), "", 100, N_("Ends Critical Damage, once."), Effect.MEDKIT),
    ware(N_("Stimpak"), "", 200, N_("Brings back d6 ST, once."), Effect.STIMPAK),
    ware(N_("Drug Nebulizer"), "petty", 25),
    ware(N_("Flashlight"), "", 20),
    ware(N_("Telescopic Ladder"), "", 100),
    ware(N_("Lighter"), "petty", 5),
    ware(N_("Cutting torch"), "", 200),
    ware(N_("Electronic Lockpick Kit"), "", 350),
    ware(N_("Mechanical Lockpick Kit"), "", 150),
    ware(N_("Magnesium Strip"), "petty", 5),
    ware(N_("Paracord"), "", 40),
    ware(N_("Keycard Skimmer"), "", 300),
    ware(N_("Ultraglue"), "", 50),
    ware(N_("Superlube"), "", 50),
    ware(N_("Zip Ties"), "petty", 5),
    ware(N_("Backpack"), "", 50),
    ware(N_("Breathing Mask"), "", 250),
    ware(N_("Crowbar"), "", 50),
    ware(N_("Cyberdeck"), "+1 Damping, bulky", 2_000),
    ware(N_("Cyberdeck+"), "+2 Damping, bulky", 10_000),
    ware(N_("Pulverized Acid"), "", 150),
    ware(N_("Noisemaker"), "", 75),
    ware(N_("Grappling Hook"), "", 25),
    ware(N_("Credchip"), "petty", 5, N_("Sold empty.")),
)

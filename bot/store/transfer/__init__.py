"""Exporting a server or a campaign as JSON files, and importing them."""

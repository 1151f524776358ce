"""What Blade Runner comes with: gear, characters and foes that are the bot's, not the book's."""

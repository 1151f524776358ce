"""What Hardware comes with beside the book's market and threats. All of it is the bot's own."""

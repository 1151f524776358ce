"""What goes out to Discord: answers, edits to live cards, pings, pictures and emoji."""

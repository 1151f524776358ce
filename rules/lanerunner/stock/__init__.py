"""What LaneRunner comes with. The book lists no gear, characters or foes, so all are the bot's."""

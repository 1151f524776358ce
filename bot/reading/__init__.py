"""Text and files that people bring: pasted sheets and ladders, spreadsheets, and JSON."""

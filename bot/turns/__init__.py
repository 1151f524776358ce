"""Who is waited for, and what time does about it."""

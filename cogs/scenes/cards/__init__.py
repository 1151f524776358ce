"""The board, and the private prompts that its buttons open."""

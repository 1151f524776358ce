"""Hardware's use cases: each reads the table, applies a rule, and stores the result."""

"""Hardware's events: the steps that its rules take. Only cards and the log read their text."""

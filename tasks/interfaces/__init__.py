"""What each kind of part must provide (an engine, a rule, a check, a language), and the values that they exchange."""

"""Rules that work for any `FixedOrderGrammar`. A language lists those that it uses."""

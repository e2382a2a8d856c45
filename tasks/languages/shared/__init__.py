"""What English and Portuguese share: their clauses keep their word order when they become sentences."""

"""The current state of every story: a job's results, and what editors have decided about them."""

"""How the checker is tuned, and how it is installed."""

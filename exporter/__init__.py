"""How models are made. The only user of torch."""

"""What editors work with: the desk, and the static report."""

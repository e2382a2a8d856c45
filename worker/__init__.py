"""How articles move: readers, batches, stores and the local runner."""

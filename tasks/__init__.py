"""What is done to articles. Knows nothing of input files, queues or torch."""

"""Running a job: planning its batches, reusing stored results, and the processes that do the work."""

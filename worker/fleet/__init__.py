"""The fleet: jobs that Celery workers share through Redis. docs/fleet.md says how the pieces fit."""

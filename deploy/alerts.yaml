# Prometheus rules for scheduled jobs. docs/watching.md explains them.
# Every worker exports the same series, so each rule first makes them one.
groups:
  - name: plainpress
    rules:
      - alert: PlainpressJobFailed
        expr: max by (schedule, outcome) (plainpress_schedule_outcome{outcome=~"failed|refused|cancelled|lost"}) == 1
        labels: {severity: critical}
        annotations:
          summary: "The last job for {{ $labels.schedule }} ended as {{ $labels.outcome }}."
          description: "`plainpress status` has the cause."

      - alert: PlainpressJobMissed
        expr: time() - max by (schedule) (plainpress_schedule_due_timestamp_seconds) > 15 * 60
        labels: {severity: critical}
        annotations:
          summary: "The job for {{ $labels.schedule }} was not submitted at its time."
          description: Look at beat or the CronJob. If it was removed on purpose, run `plainpress unschedule`.

      - alert: PlainpressJobNotTaken
        expr: max by (schedule) (plainpress_schedule_waiting) == 1
        for: 30m
        labels: {severity: critical}
        annotations:
          summary: "No worker is doing the job for {{ $labels.schedule }}."
          description: "`plainpress status` says what it waits for."

      # A worker that cannot read Redis drops this series, like one that is down.
      - alert: PlainpressNoWorker
        expr: absent(plainpress_schedules)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No worker reports, so no job is done and no other alert can fire.
          description: The workers are down, cannot reach Redis, or are not scraped.

      - alert: PlainpressBeatDown
        expr: time() - max by (schedule) (plainpress_schedule_beat_timestamp_seconds) > 10 * 60
        labels: {severity: warning}
        annotations:
          summary: "No beat is running to submit the job for {{ $labels.schedule }}."
          description: Start `plainpress beat`. If it was stopped for good, run `plainpress unschedule`.

      - alert: PlainpressJobUnfinished
        expr: |
          time() - max by (schedule) (plainpress_schedule_unfinished_timestamp_seconds) > 24 * 3600
          unless on (schedule) plainpress_schedule_outcome{outcome=~"failed|refused|cancelled|lost"} == 1
        labels: {severity: warning}
        annotations:
          summary: "A job for {{ $labels.schedule }} began over a day ago, and none has been done since."
          description: "`plainpress status` shows how far it is."

      - alert: PlainpressArticlesFailed
        expr: max by (schedule) (plainpress_schedule_failed_articles) > 0
        labels: {severity: warning}
        annotations:
          summary: "The last job for {{ $labels.schedule }} has {{ $value }} failed articles or files."
          description: "`plainpress status` names the first few."

      # A CronJob is known only once it has run, and again after Redis has lost its data.
      - alert: PlainpressNoSchedule
        expr: max(plainpress_schedules) == 0
        for: 25h
        labels: {severity: warning}
        annotations:
          summary: No scheduled job has been seen for a day.
          description: Neither beat nor `plainpress submit --scheduled` has reached the workers' Redis.

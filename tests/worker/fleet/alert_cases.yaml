# For `promtool test rules`. Each case lists all the alerts that fire. Time starts at 0.
rule_files: [../../../deploy/alerts.yaml]
evaluation_interval: 5m
tests:
  - name: two workers report one failure, which a success clears
    interval: 5m
    input_series:
      - {series: 'plainpress_schedules{instance="a"}', values: 1x12}
      - {series: 'plainpress_schedule_outcome{instance="a", schedule="s", outcome="failed"}', values: 0 1x3 0x6}
      - {series: 'plainpress_schedule_outcome{instance="b", schedule="s", outcome="failed"}', values: 0 1x3 0x6}
      - {series: 'plainpress_schedule_outcome{instance="a", schedule="s", outcome="done"}', values: 1 0x3 1x6}
      - {series: 'plainpress_schedule_outcome{instance="a", schedule="t", outcome="awaiting"}', values: 1x12}
    alert_rule_test:
      - eval_time: 10m
        alertname: PlainpressJobFailed
        exp_alerts:
          - exp_labels: {schedule: s, outcome: failed, severity: critical}
            exp_annotations:
              summary: The last job for s ended as failed.
              description: "`plainpress status` has the cause."
    promql_expr_test:
      - {eval_time: 0m, expr: &firing 'count by (alertname, schedule) (ALERTS{alertstate="firing"})', exp_samples: []}
      - {eval_time: 30m, expr: *firing, exp_samples: []}

  - name: beat dies, its run is missed, and the schedule is then removed
    interval: 5m
    input_series:
      - {series: 'plainpress_schedules{instance="a"}', values: 1x20}
      - {series: 'plainpress_schedule_beat_timestamp_seconds{instance="a", schedule="s"}', values: 0x12 stale}
      - {series: 'plainpress_schedule_due_timestamp_seconds{instance="a", schedule="s"}', values: 1800x12 stale}
      - {series: 'plainpress_schedule_due_timestamp_seconds{instance="b", schedule="s"}', values: 1800x12 stale}
      - {series: 'plainpress_schedule_due_timestamp_seconds{instance="a", schedule="punctual"}', values: 1800x6 88200x13}
    promql_expr_test:
      - {eval_time: 10m, expr: *firing, exp_samples: []}
      - eval_time: 45m
        expr: *firing
        exp_samples: [{labels: '{alertname="PlainpressBeatDown", schedule="s"}', value: 1}]
      - eval_time: 50m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="PlainpressBeatDown", schedule="s"}', value: 1}
          - {labels: '{alertname="PlainpressJobMissed", schedule="s"}', value: 1}
      - {eval_time: 70m, expr: *firing, exp_samples: []}

  - name: no worker takes the job, though one worker is replaced by another
    interval: 5m
    input_series:
      - {series: 'plainpress_schedules{instance="a"}', values: 1x12}
      - {series: 'plainpress_schedule_waiting{instance="a", schedule="s"}', values: 1x3 stale}
      - {series: 'plainpress_schedule_waiting{instance="b", schedule="s"}', values: _x3 1x5 0x3}
    promql_expr_test:
      - {eval_time: 25m, expr: *firing, exp_samples: []}
      - eval_time: 35m
        expr: *firing
        exp_samples: [{labels: '{alertname="PlainpressJobNotTaken", schedule="s"}', value: 1}]
      - {eval_time: 55m, expr: *firing, exp_samples: []}

  - name: one worker goes, and then the last
    interval: 5m
    input_series:
      - {series: 'plainpress_schedules{instance="a"}', values: 1 stale}
      - {series: 'plainpress_schedules{instance="b"}', values: 1x5 stale}
    promql_expr_test:
      - {eval_time: 35m, expr: *firing, exp_samples: []}
      - {eval_time: 40m, expr: *firing, exp_samples: [{labels: '{alertname="PlainpressNoWorker"}', value: 1}]}

  - name: after a day, a job that has not ended is named, and a refused one only once
    interval: 5m
    input_series:
      - {series: 'plainpress_schedules{instance="a"}', values: 3x300}
      - {series: 'plainpress_schedule_unfinished_timestamp_seconds{instance="a", schedule="slow"}', values: 0x300}
      - {series: 'plainpress_schedule_unfinished_timestamp_seconds{instance="a", schedule="s"}', values: 0x300}
      - {series: 'plainpress_schedule_outcome{instance="a", schedule="s", outcome="refused"}', values: 1x300}
      - {series: 'plainpress_schedule_failed_articles{instance="a", schedule="t"}', values: 2x280 0x20}
    promql_expr_test:
      - eval_time: 23h
        expr: *firing
        exp_samples:
          - {labels: '{alertname="PlainpressJobFailed", schedule="s"}', value: 1}
          - {labels: '{alertname="PlainpressArticlesFailed", schedule="t"}', value: 1}
      - eval_time: 25h
        expr: *firing
        exp_samples:
          - {labels: '{alertname="PlainpressJobFailed", schedule="s"}', value: 1}
          - {labels: '{alertname="PlainpressJobUnfinished", schedule="slow"}', value: 1}

  - name: a CronJob has never run
    interval: 5m
    input_series:
      - {series: 'plainpress_schedules{instance="a"}', values: 0x320}
    promql_expr_test:
      - {eval_time: 24h, expr: *firing, exp_samples: []}
      - {eval_time: 26h, expr: *firing, exp_samples: [{labels: '{alertname="PlainpressNoSchedule"}', value: 1}]}

apiVersion: batch/v1
kind: CronJob
metadata:
  name: plainpress-nightly
spec:
  schedule: "0 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Replace  # the new client joins the job, if last night's still runs
  jobTemplate:
    spec:
      backoffLimit: 3
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext: {runAsNonRoot: true, runAsUser: 10001}
          containers:
            - name: submit
              image: plainpress
              # --scheduled and PLAINPRESS_TIMEZONE repeat the times above, so that a missed or refused run shows.
              args: [submit, "s3://news/archive/", -o, "s3://news/easy/B1/", --level, B1, --wait, --scheduled, "0 2 * * *"]
              env:
                - {name: PLAINPRESS_TIMEZONE, value: Etc/UTC}
              envFrom:
                - secretRef: {name: plainpress}
              resources:
                requests: {cpu: 100m, memory: 128Mi}
                limits: {memory: 512Mi}
              securityContext:
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}

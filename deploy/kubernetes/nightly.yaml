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
              args: [submit, "s3://news/archive/", -o, "s3://news/easy/B1/", --level, B1, --wait]
              envFrom:
                - secretRef: {name: plainpress}
              resources:
                requests: {cpu: 100m, memory: 128Mi}
                limits: {memory: 512Mi}
              securityContext:
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}

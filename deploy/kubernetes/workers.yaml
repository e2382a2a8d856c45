apiVersion: apps/v1
kind: Deployment
metadata:
  name: plainpress-worker
spec:
  selector:
    matchLabels: {app: plainpress-worker}
  template:
    metadata:
      labels: {app: plainpress-worker}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false  # a Service named plainpress-… would set PLAINPRESS_* variables
      terminationGracePeriodSeconds: 120
      securityContext: {runAsNonRoot: true, runAsUser: 10001}
      containers:
        - name: worker
          image: plainpress
          args: [worker, --concurrency, "2", --metrics, "0.0.0.0:9100"]
          envFrom:
            - secretRef: {name: plainpress}
          ports:
            - {name: metrics, containerPort: 9100}
          livenessProbe:
            httpGet: {path: /health, port: metrics}
            initialDelaySeconds: 20
            periodSeconds: 20
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 3Gi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}

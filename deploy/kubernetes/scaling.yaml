# Needs KEDA. A busy job keeps about 5 batches waiting for each worker of two processes, so a target of 3 grows the
# fleet until the job ends or the maximum is reached. A list holds each waiting batch once, and none that a worker has.
# With Sentinels, use KEDA's redis-sentinel trigger on the same lists.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: plainpress-worker
spec:
  scaleTargetRef: {name: plainpress-worker}
  minReplicaCount: 1  # workers fill the queue, so with none it would stay empty
  maxReplicaCount: 50
  triggers:
    - type: redis
      metadata:
        addressFromEnv: REDIS_ADDRESS
        passwordFromEnv: REDIS_PASSWORD
        listName: plainpress:cpu-standard
        listLength: "3"
    - type: redis
      metadata:
        addressFromEnv: REDIS_ADDRESS
        passwordFromEnv: REDIS_PASSWORD
        listName: plainpress:cpu-express
        listLength: "3"

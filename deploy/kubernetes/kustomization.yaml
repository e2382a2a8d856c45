apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [workers.yaml, scaling.yaml, nightly.yaml]
images:
  - name: plainpress
    newName: registry.example.com/plainpress  # where you pushed it
    newTag: "0.4.0"

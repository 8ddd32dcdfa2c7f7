# The jobs of scripts/training-check.sh.
cluster:
  nodes:
    - {count: 2, memory: 16Gi, vcores: 8}
apps:
  - name: pytorch
    framework: pytorch
    am: none
    stages:
      - {name: master, duration: 1m}
      - {name: worker, count: 2, duration: 1m}
  - name: tensorflow
    framework: tensorflow
    am: none
    stages:
      - {name: worker, count: 2, duration: 1m}

until: 5m
cluster:
  nodes:
  - {name: cpu, count: 1, memory: 32Gi, vcores: 16}
  - {name: old, count: 1, memory: 96Gi, vcores: 24, gpus: 4}
  - {name: gpu, count: 5, memory: 128Gi, vcores: 32, gpus: 4}
scheduler:
  policy: volcano
  queues:
    a:
      weight: 1
      capability: {gpus: 9}
    b:
      weight: 1
      deserved: {memory: 76Gi, vcores: 20, gpus: 2}
      guarantee: {memory: 76Gi, vcores: 20, gpus: 2}
    c:
      weight: 5
      deserved: {memory: 153Gi, vcores: 40, gpus: 4}
      guarantee: {memory: 153Gi, vcores: 40, gpus: 4}
  volcano:
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: overcommit}
      - {name: drf}
      - {name: predicates}
      - {name: proportion}
      - name: nodeorder
        arguments: {leastrequested.weight: 0, mostrequested.weight: 2}
      - name: binpack
        arguments: {binpack.weight: 10, binpack.resources: nvidia.com/gpu, binpack.resources.nvidia.com/gpu: 1}
apps:
- name: app0
  submit: 119
  am: none
  queue: b
  priority: 1
  gang: true
  min-available: 3
  stages:
  - {name: worker, count: 10, memory: 12Gi, vcores: 6, duration: 57}
- name: app1
  submit: 80
  am: none
  queue: b
  stages:
  - {name: worker, count: 6, memory: 8Gi, vcores: 6, gpus: 1, duration: 74}
  - name: last
    count: 4
    memory: 16Gi
    vcores: 6
    duration: 8
    after: [worker]
- name: app2
  submit: 102
  am: none
  priority: 10
  stages:
  - {name: helper, count: 1, memory: 12Gi, vcores: 6, duration: 22, priority: 2}
  - {name: worker, count: 1, memory: 16Gi, vcores: 6, gpus: 1, duration: 72}
- name: app3
  submit: 3
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 4, memory: 16Gi, vcores: 4, gpus: 1, duration: 33}
- name: app4
  submit: 70
  am: none
  queue: c
  stages:
  - {name: worker, count: 8, memory: 4Gi, vcores: 6, duration: 84}
- name: app5
  submit: 115
  am: none
  queue: b
  stages:
  - {name: worker, count: 4, memory: 64Gi, vcores: 4, gpus: 4, duration: 37}
  - {name: helper, count: 2, memory: 16Gi, vcores: 1, gpus: 1, duration: 13}
  - name: last
    count: 7
    memory: 32Gi
    vcores: 8
    gpus: 2
    duration: 40
    after: [worker]
- name: app6
  submit: 118
  am: none
  queue: a
  gang: true
  stages:
  - {name: helper, count: 3, memory: 8Gi, vcores: 1, gpus: 1, duration: 50}
  - {name: worker, count: 10, memory: 16Gi, vcores: 4, gpus: 1, duration: 50, priority: 2}
  - name: last
    count: 9
    memory: 16Gi
    vcores: 6
    gpus: 2
    duration: 75
    after: [worker]
- name: app7
  submit: 33
  am: none
  queue: b
  priority: 2
  gang: true
  min-available: 1
  stages:
  - {name: worker, count: 3, memory: 16Gi, vcores: 6, gpus: 1, duration: 77}
- name: app8
  submit: 75
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 1, memory: 8Gi, vcores: 12, gpus: 4, duration: 57}
- name: app9
  submit: 79
  am: none
  queue: a
  gang: true
  stages:
  - {name: worker, count: 3, memory: 4Gi, vcores: 8, gpus: 2, duration: 52}

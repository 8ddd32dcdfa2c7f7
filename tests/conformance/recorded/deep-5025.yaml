until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 8Gi, vcores: 16, gpus: 2}
  - {name: mid, count: 2, memory: 32Gi, vcores: 4}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 17, user-limit-factor: 10}
    b: {capacity: 3w, minimum-user-limit-percent: 33, maximum-am-resource-percent: 0.5}
    c:
      capacity: '[memory=48881,vcores=51%,yarn.io/gpu=2w]'
      maximum-capacity: 63
      queues:
        c1: {capacity: '[memory=4888,vcores=10%,yarn.io/gpu=2w]', maximum-capacity: 92, user-limit-factor: 1.5}
        c2: {capacity: '[memory=29328,vcores=60%,yarn.io/gpu=2w]'}
        c3: {capacity: 30}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.minimum-allocation-mb: 2048, yarn.scheduler.capacity.legacy-queue-mode.enabled: false}
apps:
- name: app4
  queue: c2
  user: bob
  submit: 0
  stages:
  - {name: s0, count: 8, memory: 2Gi, vcores: 1, duration: 15}
  - name: s1
    count: 9
    memory: 1Gi
    vcores: 3
    duration: 54
    after: [s0]
    priority: 10
  - name: s2
    count: 12
    memory: 4Gi
    vcores: 1
    duration: 24
    after: [s0]
- name: app3
  queue: root.c.c2
  user: bob
  submit: 12
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 2, duration: 25}
  - {name: s1, count: 4, memory: 1Gi, vcores: 2, duration: 40, priority: 2}
- name: app1
  queue: root.c.c3
  user: cy
  submit: 24
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 1, duration: 49}
  - name: s1
    count: 3
    memory: 6Gi
    vcores: 1
    duration: 50
    gpus: 2
    after: [s0]
    priority: 2
- name: app2
  queue: a
  user: ann
  submit: 61
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 1, duration: 47, priority: 10}
- name: app0
  queue: b
  user: ann
  submit: 74
  stages:
  - {name: s0, count: 13, memory: 4Gi, vcores: 1, duration: 34, gpus: 1}

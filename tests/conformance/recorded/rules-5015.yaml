until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 32Gi, vcores: 12}
  - {name: mid, count: 1, memory: 16Gi, vcores: 16}
  heartbeat: 500ms
scheduler:
  calculator: dominant
  queues:
    eng:
      capacity: 5
      user-limit-factor: 10
      queues:
        ann: {capacity: 40, user-limit-factor: 10}
        bob: {capacity: 60, user-limit-factor: 10}
    ops: {capacity: 50, user-limit-factor: 10}
    pool: {capacity: 35, user-limit-factor: 10, auto-create-child-queue.enabled: true, leaf-queue-template.capacity: 25}
    default: {capacity: 10, user-limit-factor: 10}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 2048, yarn.scheduler.capacity.queue-mappings: 'g:sci:root.pool.%secondary_group', yarn.scheduler.queue-placement-rules.app-name: '%application:root.pool.%application'}
apps:
- name: app0
  queue: default
  user: bob
  submit: 19
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 12, memory: 1Gi, vcores: 3, duration: 33, priority: 20}
  - name: s1
    count: 13
    memory: 3Gi
    vcores: 1
    duration: 34
    after: [s0]
  - {name: s2, count: 12, memory: 2Gi, vcores: 1, duration: 30}
- name: app1
  queue: default
  user: ann
  submit: 47
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 2, duration: 35}
  - name: s1
    count: 7
    memory: 2Gi
    vcores: 3
    duration: 48
    after: [s0]
    priority: 10
- name: app2
  queue: pool
  user: bob
  submit: 87
  stages:
  - {name: s0, count: 3, memory: 1Gi, vcores: 3, duration: 36}
  - {name: s1, count: 2, memory: 6Gi, vcores: 1, duration: 24}
  - name: s2
    count: 10
    memory: 700
    vcores: 1
    duration: 10
    after: [s0]
- name: app3
  queue: default
  user: bob
  submit: 89
  stages:
  - {name: s0, count: 9, memory: 1568, vcores: 1, duration: 56, priority: 20}
  - name: s1
    count: 5
    memory: 6Gi
    vcores: 3
    duration: 41
    after: [s0]
groups:
  ann: [sci]
  bob: [ops, sci, eng]

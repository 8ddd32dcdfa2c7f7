until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 22528, vcores: 4, gpus: 2}
  - {name: mid, count: 1, memory: 22528, vcores: 16}
  - {name: old, count: 3, memory: 22528, vcores: 4}
scheduler:
  calculator: dominant
  queues:
    eng: {capacity: 5, user-limit-factor: 10}
    ops: {capacity: 55, user-limit-factor: 10}
    pool: {capacity: 5, user-limit-factor: 10, auto-create-child-queue.enabled: true, leaf-queue-template.capacity: 25}
    default: {capacity: 35, user-limit-factor: 10}
  properties: {yarn.scheduler.capacity.mapping-rule-format: json, yarn.scheduler.capacity.mapping-rule-json: '{"rules": [{"type": "application", "matches": "app1", "policy": "primaryGroupUser", "parentQueue":
      "pool"}]}'}
apps:
- name: app0
  queue: default
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 6, memory: 2Gi, vcores: 2, duration: 52}
  - name: s1
    count: 6
    memory: 2Gi
    vcores: 2
    duration: 48
    after: [s0]
- name: app1
  queue: root.pool.ann
  user: bob
  submit: 3
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 11, memory: 1Gi, vcores: 1, duration: 12, gpus: 1}
  - name: s1
    count: 4
    memory: 1Gi
    vcores: 3
    duration: 27
    gpus: 2
    after: [s0]
    priority: 2
- name: app4
  queue: root.ops
  user: ann
  submit: 9
  stages:
  - {name: s0, count: 8, memory: 1Gi, vcores: 2, duration: 48, gpus: 1}
  - name: s1
    count: 12
    memory: 2Gi
    vcores: 1
    duration: 8
    after: [s0]
    priority: 2
- name: app3
  queue: ann
  user: bob
  submit: 77
  stages:
  - {name: s0, count: 14, memory: 2Gi, vcores: 1, duration: 59, gpus: 2}
- name: app2
  queue: default
  user: bob
  submit: 110
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 6, memory: 1568, vcores: 2, duration: 5, gpus: 1}
  - name: s1
    count: 13
    memory: 1Gi
    vcores: 3
    duration: 28
    after: [s0]
groups:
  ann: [eng, ops]
  bob: [ops]

until: 68
cluster:
  nodes:
  - {name: big, count: 1, memory: 22528, vcores: 16}
  - {name: mid, count: 1, memory: 22528, vcores: 12}
  - {name: old, count: 1, memory: 22528, vcores: 4}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 70, ordering-policy: fair, ordering-policy.fair.enable-size-based-weight: true, max-parallel-apps: 1}
    b: {capacity: 20, user-limit-factor: 100}
    c: {capacity: 10}
  properties: {yarn.resourcemanager.scheduler.monitor.enable: true}
apps:
- name: app0
  queue: b
  stages:
  - {name: s0, count: 7, memory: 3Gi, duration: 280}
- name: app2
  queue: a
  submit: 45
  am: none
  stages:
  - {name: s0, count: 1, memory: 2Gi, vcores: 1, duration: 60}
- name: app9
  queue: a
  stages:
  - {name: s0, count: 20, memory: 2Gi, vcores: 1, duration: 148}

# Marks for balance expire before their wait is over, and the next round sets them anew although nothing has changed.
until: 5m
cluster:
  nodes:
  - {count: 3, vcores: 16, memory: 16Gi, gpus: 2}
scheduler:
  queues:
    q0: {capacity: 32}
    q1: {capacity: 17}
    q2: {capacity: 51, user-limit-factor: -1}
  properties: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 4000, yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true}
apps:
- name: a0
  queue: q2
  stages:
  - {count: 40, duration: 150, vcores: 3}
- name: a4
  queue: q0
  submit: 67500ms
  stages:
  - {count: 8, duration: 29, memory: 6Gi}

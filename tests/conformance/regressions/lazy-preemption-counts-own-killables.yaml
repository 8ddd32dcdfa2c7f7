until: 249
cluster:
  nodes:
  - {name: mid, count: 3, memory: 12Gi, vcores: 12}
  - {name: old, count: 2, memory: 16Gi, vcores: 16}
  heartbeat: 500ms
scheduler:
  calculator: memory
  queues:
    a: {capacity: 7, user-limit-factor: 100}
    b: {capacity: 93, maximum-capacity: 99, user-limit-factor: 100}
  properties: {yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 2, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000,
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1, yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.max-wait-before-kill: 3000,
    yarn.scheduler.capacity.lazy-preemption-enabled: true}
apps:
- name: app0
  queue: a
  user: ann
  submit: 640ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
- name: app1
  queue: b
  user: cy
  submit: 34ms
  stages:
  - {name: s0, count: 5, memory: 2Gi, vcores: 1, duration: 229}
- name: app3
  queue: root.b
  user: dee
  submit: 119925ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 13, memory: 4Gi, vcores: 1, duration: 173}
- name: app4
  queue: b
  user: dee
  submit: 59629ms
  stages:
  - {name: s0, count: 10, memory: 4Gi, vcores: 3, duration: 231, priority: 10}
  - {name: s1, count: 2, memory: 1Gi, vcores: 2, duration: 172}
  - name: s2
    count: 10
    memory: 1568
    vcores: 1
    duration: 172
    after: [s1]

until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 8Gi, vcores: 8}
  - {name: mid, count: 2, memory: 32Gi, vcores: 8}
  - {name: old, count: 1, memory: 16Gi, vcores: 8}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 20, user-limit-factor: 100, maximum-am-resource-percent: 0.5}
    b: {capacity: 80, maximum-capacity: 86, user-limit-factor: 100}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: -1, yarn.resourcemanager.scheduler.monitor.enable: true,
    yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3}
apps:
- name: app0
  queue: a
  user: ann
  submit: 0
  stages:
  - {name: s0, count: 60, memory: 3Gi, duration: 280}
- name: app1
  queue: a
  user: bob
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 22, memory: 1Gi, vcores: 3, duration: 33, priority: 2}
  - name: s1
    count: 7
    memory: 3Gi
    vcores: 1
    duration: 44
    after: [s0]
    priority: 10
- name: app6
  queue: b
  user: bob
  submit: 42
  stages:
  - {name: s0, count: 3, memory: 2Gi, vcores: 1, duration: 131, priority: 2}
- name: app3
  queue: root.b
  user: ann
  submit: 44
  stages:
  - {name: s0, count: 7, memory: 2Gi, vcores: 2, duration: 46}
- name: app5
  queue: a
  user: cy
  submit: 44
  am: none
  stages:
  - {name: s0, count: 6, memory: 1Gi, vcores: 3, duration: 56, priority: 2}
  - name: s1
    count: 1
    memory: 1568
    vcores: 1
    duration: 106
    after: [s0]
- name: app4
  queue: b
  user: bob
  submit: 46
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 1, duration: 145}
  - name: s1
    count: 13
    memory: 1Gi
    vcores: 1
    duration: 150
    after: [s0]
  - name: s2
    count: 3
    memory: 1Gi
    vcores: 1
    duration: 234
    after: [s0]
- name: app2
  queue: b
  user: cy
  submit: 102
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 24, memory: 3Gi, vcores: 2, duration: 195}

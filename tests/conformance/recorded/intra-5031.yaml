until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 8Gi, vcores: 8}
  - {name: mid, count: 3, memory: 12Gi, vcores: 4}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 54, minimum-user-limit-percent: 33}
    b: {capacity: 33, maximum-capacity: 38, user-limit-factor: 100, minimum-user-limit-percent: 10}
    c: {capacity: 13, user-limit-factor: -1, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.5}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.capacity.reservations-continue-look-all-nodes: false, yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true,
    yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 1000, yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1, yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.conservative-drf: false}
apps:
- name: app0
  queue: b
  user: ann
  submit: 0
  priority: 9
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
  - {name: s1, count: 10, memory: 3Gi, vcores: 2, duration: 110}
- name: app3
  queue: root.a
  user: ann
  submit: 0
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 24, memory: 2Gi, vcores: 1, duration: 113}
  - name: s1
    count: 21
    memory: 3Gi
    vcores: 1
    duration: 224
    after: [s0]
    priority: 2
- name: app4
  queue: a
  user: bob
  submit: 52
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 2, memory: 1Gi, vcores: 1, duration: 78}
  - name: s1
    count: 4
    memory: 2Gi
    vcores: 1
    duration: 60
    after: [s0]
  - name: s2
    count: 8
    memory: 1Gi
    vcores: 3
    duration: 169
    after: [s0]
    priority: 20
- name: app2
  queue: a
  user: ann
  submit: 78
  priority: 5
  stages:
  - {name: s0, count: 8, memory: 3Gi, vcores: 1, duration: 39}
  - name: s1
    count: 21
    memory: 1Gi
    vcores: 1
    duration: 95
    after: [s0]
- name: app1
  queue: a
  user: ann
  submit: 100
  am: {memory: 1536, vcores: 2}
  priority: 9
  stages:
  - {name: s0, count: 11, memory: 1568, vcores: 1, duration: 70, priority: 10}
  - name: s1
    count: 20
    memory: 700
    vcores: 1
    duration: 178
    after: [s0]
    priority: 20

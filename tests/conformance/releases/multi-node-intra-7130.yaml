until: 500
cluster:
  nodes:
  - {name: big, count: 4, memory: 32Gi, vcores: 16, gpus: 2}
  - name: mid
    count: 4
    memory: 8Gi
    vcores: 4
    resources: {fpga: 3}
scheduler:
  scheduling: multi-node
  calculator: dominant
  queues:
    a: {capacity: 48, maximum-capacity: 50, user-limit-factor: 100, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.5}
    b: {capacity: 52, maximum-capacity: 69, minimum-user-limit-percent: 50}
  properties: {yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled: false, yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 6000,
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy: priority_first,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.minimum-threshold: 2, yarn.scheduler.capacity.schedule-asynchronously.scheduling-interval-ms: 100}
apps:
- name: app0
  queue: a
  user: cy
  submit: 865ms
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
- name: app1
  queue: b
  user: ann
  submit: 683ms
  am: {memory: 1536, vcores: 2}
  stages:
  - name: s0
    count: 12
    memory: 2Gi
    vcores: 1
    duration: 125
    resources: {fpga: 2}
- name: app5
  queue: b
  user: dee
  submit: 572ms
  am: none
  stages:
  - {name: s0, count: 5, memory: 2Gi, vcores: 1, duration: 38, gpus: 1, priority: 20}
- name: app7
  queue: root.b
  user: ann
  submit: 50522ms
  priority: 0
  stages:
  - {name: s0, count: 7, memory: 1568, vcores: 3, duration: 178, priority: 20}
  - {name: s1, count: 4, memory: 700, vcores: 1, duration: 154, priority: 20}
  - name: s2
    count: 5
    memory: 2Gi
    vcores: 2
    duration: 165
    after: [s1]
- name: app4
  queue: b
  user: dee
  submit: 58476ms
  stages:
  - {name: s0, count: 7, memory: 700, vcores: 3, duration: 93}
  - name: s1
    count: 22
    memory: 6Gi
    vcores: 1
    duration: 230
    gpus: 1
    after: [s0]
    priority: 10
- name: app6
  queue: a
  user: cy
  submit: 67345ms
  priority: 0
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 1, duration: 35, gpus: 1}
  - name: s1
    count: 17
    memory: 2Gi
    vcores: 1
    duration: 117
    gpus: 2
    after: [s0]
- name: app2
  queue: root.a
  user: cy
  submit: 82105ms
  am: {memory: 2Gi, vcores: 1}
  priority: 1
  stages:
  - {name: s0, count: 19, memory: 2Gi, vcores: 1, duration: 61}
  - {name: s1, count: 13, memory: 3Gi, vcores: 1, duration: 69, gpus: 2}
- name: app3
  queue: root.b
  user: dee
  submit: 89220ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 19, memory: 3Gi, vcores: 1, duration: 181, priority: 20}
  - {name: s1, count: 9, memory: 3Gi, vcores: 2, duration: 185, gpus: 2, priority: 10}

until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 16Gi, vcores: 4, gpus: 8}
  - {name: mid, count: 3, memory: 16Gi, vcores: 4}
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 8
      maximum-capacity: 83
      queues:
        a1: {capacity: 15, maximum-capacity: 15, user-limit-factor: 100, minimum-user-limit-percent: 10, maximum-applications: 2}
        a2: {capacity: 20, user-limit-factor: 1.5, maximum-am-resource-percent: 0.5}
        a3: {capacity: 65, maximum-am-resource-percent: 1}
    b: {capacity: 50, maximum-capacity: 61, auto-queue-creation-v2.enabled: true, auto-queue-creation-v2.leaf-template.capacity: 2w, auto-queue-creation-v2.leaf-template.maximum-capacity: 40}
    c:
      capacity: 42
      queues:
        c1: {capacity: 45, maximum-capacity: 72, user-limit-factor: 10}
        c2: {capacity: 55, user-limit-factor: 10}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 2, yarn.scheduler.capacity.auto-queue-creation-v2.queue-expiration-time: 30,
    yarn.scheduler.capacity.queue-mappings: 'u:%user:root.b.%user', yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AutoCreatedQueueDeletionPolicy}
apps:
- name: app0
  queue: default
  user: bob
  submit: 0
  stages:
  - {name: s0, count: 12, memory: 1Gi, vcores: 1, duration: 20}
  - {name: s1, count: 3, memory: 2Gi, vcores: 1, duration: 48, gpus: 2}
  - {name: s2, count: 12, memory: 1568, vcores: 1, duration: 24, gpus: 1}
- name: app1
  queue: default
  user: dee
  submit: 295
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 11, memory: 1Gi, vcores: 3, duration: 41, gpus: 2}
  - name: s1
    count: 4
    memory: 6Gi
    vcores: 1
    duration: 10
    gpus: 2
    after: [s0]
    priority: 10
  - {name: s2, count: 12, memory: 700, vcores: 1, duration: 12}
- name: app2
  queue: default
  user: dee
  submit: 31
  stages:
  - {name: s0, count: 3, memory: 700, vcores: 3, duration: 46}
- name: app3
  queue: default
  user: cy
  submit: 70
  stages:
  - {name: s0, count: 11, memory: 1568, vcores: 2, duration: 7}
  - name: s1
    count: 10
    memory: 2Gi
    vcores: 1
    duration: 9
    after: [s0]
- name: app4
  queue: a1
  user: ann
  submit: 192
  am: none
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 1, duration: 27}
  - {name: s1, count: 5, memory: 1Gi, vcores: 2, duration: 37, gpus: 2}
- name: app5
  queue: default
  user: dee
  submit: 105
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 1, duration: 32, gpus: 1, priority: 2}
  - name: s1
    count: 11
    memory: 1Gi
    vcores: 1
    duration: 52
    after: [s0]
groups:
  ann: [eng]
  bob: [eng]
  cy: [eng]
  dee: [ops]
events:
- at: 189
  set: {yarn.scheduler.capacity.root.b.auto-queue-creation-v2.leaf-template.user-limit-factor: 2}

until: 10m
cluster:
  nodes:
  - {name: big, count: 4, memory: 16Gi, vcores: 8, gpus: 2}
  - {name: mid, count: 1, memory: 32Gi, vcores: 8}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: '[memory=11796,vcores=4,yarn.io/gpu=0]', maximum-capacity: '[memory=45219,vcores=18,yarn.io/gpu=3]', auto-create-child-queue.enabled: true, leaf-queue-template.capacity: '[memory=2048,vcores=2]',
      auto-create-child-queue.fail-on-exceeding-parent-capacity: true, leaf-queue-template.user-limit-factor: 1}
    b: {capacity: '[memory=66846,vcores=27,yarn.io/gpu=5]', maximum-capacity: '[memory=72744,vcores=29,yarn.io/gpu=5]', user-limit-factor: 1.5, minimum-user-limit-percent: 10, maximum-am-resource-percent: 0.5}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.scheduler.minimum-allocation-mb: 512, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 5, yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval: 1000,
    yarn.scheduler.capacity.queue-mappings: 'u:%user:root.a.%user', yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy}
apps:
- name: app3
  queue: default
  user: cy
  submit: 216
  am: none
  stages:
  - {name: s0, count: 8, memory: 3Gi, vcores: 1, duration: 5}
- name: app0
  queue: default
  user: bob
  submit: 41
  am: none
  stages:
  - {name: s0, count: 5, memory: 2Gi, vcores: 1, duration: 54}
  - {name: s1, count: 13, memory: 1568, vcores: 2, duration: 31}
- name: app4
  queue: default
  user: bob
  submit: 131
  stages:
  - {name: s0, count: 11, memory: 2Gi, vcores: 1, duration: 13, gpus: 1}
  - name: s1
    count: 9
    memory: 1Gi
    vcores: 1
    duration: 13
    gpus: 2
    after: [s0]
    priority: 20
- name: app1
  queue: root.b
  user: cy
  submit: 31
  stages:
  - {name: s0, count: 12, memory: 1Gi, vcores: 2, duration: 2}
- name: app5
  queue: root.a.own
  user: dee
  submit: 66
  stages:
  - {name: s0, count: 6, memory: 4Gi, vcores: 3, duration: 20, priority: 10}
- name: app2
  queue: default
  user: dee
  submit: 278
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 2, memory: 2Gi, vcores: 1, duration: 11, priority: 10}
  - name: s1
    count: 7
    memory: 700
    vcores: 1
    duration: 19
    gpus: 2
    after: [s0]
  - name: s2
    count: 3
    memory: 4Gi
    vcores: 1
    duration: 55
    gpus: 1
    after: [s0]
- name: app6
  queue: root.a.own
  user: cy
  submit: 137
  stages:
  - {name: s0, count: 1, memory: 2Gi, vcores: 1, duration: 17}
  - name: s1
    count: 6
    memory: 700
    vcores: 2
    duration: 52
    after: [s0]
groups:
  ann: [eng]
  bob: [ops]
  cy: [eng]
  dee: [ops]
events:
- at: 235
  set: {yarn.scheduler.capacity.root.a.leaf-queue-template.maximum-capacity: 90}

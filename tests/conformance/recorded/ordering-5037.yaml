until: 10m
cluster:
  nodes:
  - {name: big, count: 3, memory: 22528, vcores: 4, gpus: 4}
  - name: mid
    count: 4
    memory: 32Gi
    vcores: 4
    resources: {fpga: 3}
  - {name: old, count: 1, memory: 22528, vcores: 4, gpus: 4}
  heartbeat: 500ms
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 36, maximum-capacity: 39, priority: 2, user-limit-factor: -1, minimum-user-limit-percent: 50, ordering-policy: fair, max-parallel-apps: 1}
    b:
      capacity: 39
      priority: 1
      ordering-policy: priority-utilization
      queues:
        b1: {capacity: 9, maximum-capacity: 57, user-limit-factor: 100, maximum-am-resource-percent: 0.5, ordering-policy: fair}
        b2: {capacity: 69, maximum-capacity: 89, priority: 1, ordering-policy: fair, ordering-policy.fair.enable-size-based-weight: true, user-settings.ann.weight: 0.5}
        b3:
          capacity: 22
          priority: 1
          queues:
            b31: {capacity: 72, user-limit-factor: -1, minimum-user-limit-percent: 33, maximum-am-resource-percent: 1, ordering-policy: fair}
            b32: {capacity: 28, priority: 2, user-limit-factor: 10, ordering-policy: fair, user-settings.ann.weight: 0.5}
    c: {capacity: 17, user-limit-factor: 2, ordering-policy.fair.enable-size-based-weight: true, user-settings.ann.weight: 0.5}
    d:
      capacity: 8
      maximum-capacity: 30
      priority: 1
      queues:
        d1: {capacity: 75, user-limit-factor: 2, ordering-policy: fair, user-settings.ann.weight: 0.5}
        d2: {capacity: 15, user-limit-factor: 4, minimum-user-limit-percent: 33}
        d3:
          capacity: 10
          ordering-policy: priority-utilization
          queues:
            d31: {capacity: 75, minimum-user-limit-percent: 10, ordering-policy: fair, ordering-policy.fair.enable-size-based-weight: true}
            d32: {capacity: 5, user-limit-factor: -1, user-settings.ann.weight: 0.5}
            d33: {capacity: 20, maximum-capacity: 45, priority: 1, ordering-policy: fair, max-parallel-apps: 2}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.cluster.max-application-priority: 5}
apps:
- name: app0
  queue: c
  user: dee
  submit: 0
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 13, memory: 1568, vcores: 1, duration: 51}
- name: app1
  queue: d31
  user: ann
  submit: 0
  priority: 5
  stages:
  - name: s0
    count: 7
    memory: 2Gi
    vcores: 2
    duration: 33
    resources: {fpga: 1}
    priority: 20
  - name: s1
    count: 14
    memory: 700
    vcores: 1
    duration: 29
    resources: {fpga: 2}
    after: [s0]
    priority: 10
- name: app2
  queue: b1
  user: cy
  submit: 0
  priority: 0
  stages:
  - {name: s0, count: 2, memory: 1568, vcores: 1, duration: 52}
- name: app3
  queue: d32
  user: dee
  submit: 11
  priority: 1
  stages:
  - {name: s0, count: 13, memory: 1Gi, vcores: 1, duration: 59}
  - {name: s1, count: 2, memory: 700, vcores: 1, duration: 17, gpus: 1}
  - name: s2
    count: 2
    memory: 700
    vcores: 3
    duration: 14
    resources: {fpga: 2}
    after: [s1]
    priority: 20

until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 32Gi, vcores: 16}
  - {name: mid, count: 1, memory: 22528, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 10, maximum-am-resource-percent: 1}
    b:
      capacity: 60
      queues:
        b1:
          capacity: 3
          priority: 2
          queues:
            b11: {capacity: 95, user-limit-factor: -1, minimum-user-limit-percent: 33, maximum-allocation-mb: 4096}
            b12: {capacity: 5, maximum-capacity: 46, priority: 2, user-limit-factor: 2, minimum-user-limit-percent: 25, maximum-allocation-mb: 4096, ordering-policy: fair}
            b13: {capacity: 0, priority: 1, user-limit-factor: 10, minimum-user-limit-percent: 25, maximum-am-resource-percent: 0.5, ordering-policy: fair}
        b2: {capacity: 73, maximum-capacity: 90, priority: 2, maximum-am-resource-percent: 0.2, ordering-policy: fair, user-settings.ann.weight: 0.5, max-parallel-apps: 2}
        b3:
          capacity: 24
          queues:
            b31: {capacity: 46, user-limit-factor: -1, ordering-policy.fair.enable-size-based-weight: true, max-parallel-apps: 2}
            b32: {capacity: 54, user-limit-factor: 2, ordering-policy: fair}
    c:
      capacity: 30
      queues:
        c1:
          capacity: 57
          queues:
            c11: {capacity: 35, maximum-capacity: 92, user-limit-factor: 100, maximum-am-resource-percent: 0.5}
            c12: {capacity: 65, minimum-user-limit-percent: 33, ordering-policy.fair.enable-size-based-weight: true, default-application-priority: 2}
        c2: {capacity: 43, priority: 2, user-limit-factor: 2, maximum-am-resource-percent: 0.5, ordering-policy: fair, user-settings.ann.weight: 0.5, default-application-priority: 4, max-parallel-apps: 1}
        c3:
          capacity: 0
          queues:
            c31: {capacity: 15, user-limit-factor: 1.5, maximum-am-resource-percent: 1, ordering-policy: fair}
            c32: {capacity: 45, user-limit-factor: 4, maximum-am-resource-percent: 0.2, ordering-policy.fair.enable-size-based-weight: true}
            c33: {capacity: 40, ordering-policy: fair, user-settings.ann.weight: 0.5}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5, yarn.scheduler.minimum-allocation-mb: 256, yarn.cluster.max-application-priority: 5}
apps:
- name: app2
  queue: b12
  user: cy
  submit: 0
  priority: 0
  stages:
  - {name: s0, count: 5, memory: 700, vcores: 1, duration: 27}
- name: app1
  queue: b32
  user: ann
  submit: 45
  am: {memory: 2Gi, vcores: 1}
  priority: 9
  stages:
  - {name: s0, count: 9, memory: 4Gi, vcores: 3, duration: 28, priority: 20}
  - name: s1
    count: 7
    memory: 1Gi
    vcores: 3
    duration: 59
    after: [s0]
- name: app3
  queue: b32
  user: cy
  submit: 63
  priority: 0
  stages:
  - {name: s0, count: 5, memory: 700, vcores: 2, duration: 16}
  - {name: s1, count: 14, memory: 4Gi, vcores: 1, duration: 12, priority: 2}
- name: app0
  queue: b11
  user: bob
  submit: 118
  priority: 9
  stages:
  - {name: s0, count: 9, memory: 3Gi, vcores: 3, duration: 11, priority: 10}
